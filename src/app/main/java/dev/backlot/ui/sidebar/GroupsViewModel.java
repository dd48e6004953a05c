package dev.backlot.ui.sidebar;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.AssetState;
import dev.backlot.asset.LoadGroup;
import dev.backlot.ui.common.Throttle;
import dev.backlot.ui.common.Units;
import dev.backlot.workspace.Workspace;
import dev.backlot.workspace.loading.AssetPipeline;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** The groups that are loaded or saved, and what can be done with the chosen one. */
public final class GroupsViewModel {
  private final Workspace workspace;
  private final StringProperty chosen = new SimpleStringProperty("");
  private final ReadOnlyObjectWrapper<List<Row>> rows = new ReadOnlyObjectWrapper<>(List.of());

  /** A group by its name. It may be loaded, saved or both. */
  record Row(String name, boolean loaded, boolean saved, String figure) {}

  public GroupsViewModel(Workspace workspace) {
    this.workspace = workspace;
    Runnable refresh = new Throttle(this::refresh);
    workspace.held().changed().listen(refresh);
    workspace.loadsChanged().listen(refresh);
    refresh();
  }

  /** Queues files as a group, and saves it too if asked or if it replaces a saved one. */
  public void submit(String name, List<Path> files, boolean save) {
    List<AssetId<?>> ids = files.stream().<AssetId<?>>map(workspace.pipeline()::idOf).toList();
    workspace.held().submit(name, ids);
    if (save || isSavedOtherwise(name, files)) {
      workspace.savedGroups().save(name, files);
    }
    chosen.set(name);
    refresh();
  }

  /** Returns the name, with a number after it if a group already has it. */
  public String freeName(String wanted) {
    String name = wanted;
    for (int number = 2; isTaken(name); number++) {
      name = wanted + " " + number;
    }
    return name;
  }

  public boolean isTaken(String name) {
    return rows.get().stream().anyMatch(row -> row.name().equals(name));
  }

  ReadOnlyObjectProperty<List<Row>> rowsProperty() {
    return rows.getReadOnlyProperty();
  }

  StringProperty chosenProperty() {
    return chosen;
  }

  Optional<Row> chosenRow() {
    return rows.get().stream().filter(row -> row.name().equals(chosen.get())).findFirst();
  }

  /** Loads the chosen group as it was saved, or else as it was submitted. */
  void load() {
    chosenRow()
        .ifPresent(
            row ->
                submit(
                    row.name(),
                    row.saved() ? workspace.savedGroups().members(row.name()) : submitted(),
                    false));
  }

  void unload() {
    workspace.held().group(chosen.get()).ifPresent(workspace.held()::unload);
  }

  void save() {
    workspace.savedGroups().save(chosen.get(), submitted());
    refresh();
  }

  void forget() {
    workspace.savedGroups().forget(chosen.get());
    refresh();
  }

  private boolean isSavedOtherwise(String name, List<Path> files) {
    return workspace.savedGroups().names().contains(name)
        && !workspace.savedGroups().members(name).equals(files);
  }

  private List<Path> submitted() {
    return workspace
        .held()
        .group(chosen.get())
        .map(workspace.held()::submitted)
        .orElse(List.of())
        .stream()
        .map(AssetPipeline::fileOf)
        .toList();
  }

  private void refresh() {
    List<String> saved = workspace.savedGroups().names();
    Set<String> names = new LinkedHashSet<>(saved);
    workspace.held().groups().forEach(group -> names.add(group.name()));
    List<Row> next =
        names.stream()
            .map(
                name -> {
                  Optional<LoadGroup> group = workspace.held().group(name);
                  String figure =
                      group
                          .map(GroupsViewModel::figure)
                          .orElseGet(
                              () -> Units.count(workspace.savedGroups().members(name).size()));
                  return new Row(name, group.isPresent(), saved.contains(name), figure);
                })
            .toList();
    if (!next.equals(rows.get())) {
      rows.set(next);
    }
  }

  private static String figure(LoadGroup group) {
    return group.isDone()
        ? Units.count(
                group.members().stream()
                    .filter(member -> member.state() == AssetState.READY)
                    .count())
            + " loaded"
        : (int) (100 * group.progress()) + "%";
  }
}
