package dev.backlot.ui.sidebar;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.AssetState;
import dev.backlot.asset.LoadGroup;
import dev.backlot.catalog.facts.Units;
import dev.backlot.ui.common.Throttle;
import dev.backlot.workspace.loading.AssetPipeline;
import dev.backlot.workspace.loading.HeldAssets;
import dev.backlot.workspace.monitor.LoadStatuses;
import dev.backlot.workspace.stored.SavedGroups;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** The groups that are loaded or saved, and what can be done with the chosen one. */
public final class GroupsViewModel {
  private final AssetPipeline pipeline;
  private final HeldAssets held;
  private final SavedGroups savedGroups;
  private final StringProperty chosen = new SimpleStringProperty("");
  private final ReadOnlyObjectWrapper<List<Row>> rows = new ReadOnlyObjectWrapper<>(List.of());

  /** A group by its name. It may be loaded, saved or both. */
  record Row(String name, boolean loaded, boolean saved, boolean savable, String figure) {}

  public GroupsViewModel(
      AssetPipeline pipeline, HeldAssets held, LoadStatuses statuses, SavedGroups savedGroups) {
    this.pipeline = pipeline;
    this.held = held;
    this.savedGroups = savedGroups;
    Runnable refresh = new Throttle(this::refresh);
    held.changed().listen(refresh);
    statuses.changed().listen(refresh);
    refresh();
  }

  /** Queues files as a group, and saves it too if asked. */
  public void submit(String name, List<Path> files, boolean save) {
    List<AssetId<?>> ids = files.stream().<AssetId<?>>map(pipeline::idOf).toList();
    held.submit(name, ids);
    if (save) {
      savedGroups.save(name, files);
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

  /** Says what loading a group under a name would replace. */
  public String replaces(String name, boolean save) {
    return save && savedGroups.names().contains(name)
        ? "This will replace the saved group of this name."
        : held.group(name).isPresent() ? "This will replace the loaded group of this name." : "";
  }

  private boolean isTaken(String name) {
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
                    row.saved() ? savedGroups.members(row.name()) : submitted(),
                    false));
  }

  void unload() {
    held.group(chosen.get()).ifPresent(held::unload);
  }

  void save() {
    savedGroups.save(chosen.get(), submitted());
    refresh();
  }

  void forget() {
    savedGroups.forget(chosen.get());
    refresh();
  }

  private List<Path> submitted() {
    return held.group(chosen.get()).map(held::submitted).orElse(List.of()).stream()
        .map(AssetPipeline::fileOf)
        .toList();
  }

  private void refresh() {
    List<String> saved = savedGroups.names();
    Set<String> names = new LinkedHashSet<>(saved);
    held.groups().forEach(group -> names.add(group.name()));
    List<Row> next =
        names.stream()
            .map(
                name -> {
                  Optional<LoadGroup> group = held.group(name);
                  String figure =
                      group
                          .map(GroupsViewModel::figure)
                          .orElseGet(() -> Units.count(savedGroups.members(name).size()));
                  return new Row(
                      name,
                      group.isPresent(),
                      saved.contains(name),
                      group.filter(this::differsFromSaved).isPresent(),
                      figure);
                })
            .toList();
    if (!next.equals(rows.get())) {
      rows.set(next);
    }
  }

  private boolean differsFromSaved(LoadGroup group) {
    List<AssetId<?>> loaded = held.submitted(group);
    List<Path> saved = savedGroups.members(group.name());
    return loaded.size() != saved.size()
        || IntStream.range(0, saved.size())
            .anyMatch(i -> !AssetPipeline.fileOf(loaded.get(i)).equals(saved.get(i)));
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
