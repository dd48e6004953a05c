package dev.backlot.ui.takeout;

import dev.backlot.base.Disk;
import dev.backlot.base.Location;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.takeout.copy.Unpacker;
import dev.backlot.ui.common.Action;
import dev.backlot.workspace.stored.Setting;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;

/** Hands the selection's files to other programs: by a drag, the clipboard or Open. */
public final class Handovers {
  /** A drag may only be for the sidebar, so it does not wait for more than this to be unpacked. */
  private static final int MOST_UNPACKED_FOR_A_DRAG = 100;

  public final Action copy;
  public final Action open;
  public final Action openInSystem;
  public final Action chooseProgram;

  private final TakeOutTools tools;
  private final Executor disk;

  public Handovers(TakeOutTools tools, Executor disk) {
    this.tools = tools;
    this.disk = disk;
    copy = new Action("Copy", this::copy).key("Shortcut+C").when(tools.hasSelection());
    open =
        new Action(
                "Open in its program",
                () ->
                    lead()
                        .ifPresent(
                            file ->
                                open(
                                    file,
                                    Optional.ofNullable(
                                            tools
                                                .settings()
                                                .get(Setting.PROGRAMS)
                                                .get(Disk.extension(file)))
                                        .map(Path::of))))
            .key("O")
            .when(tools.hasSelection());
    openInSystem =
        new Action(
                "Open in the system's program",
                () -> lead().ifPresent(file -> open(file, Optional.empty())))
            .when(tools.hasSelection());
    chooseProgram =
        new Action(
                "Choose the program for this kind of file…",
                () -> lead().ifPresent(this::chooseProgram))
            .when(tools.hasSelection());
  }

  /** Returns the files for a drag, or none if they cannot be had. */
  public CompletableFuture<List<File>> forDrag() {
    List<Path> files = selected();
    long packed = files.stream().filter(Location::mayBePacked).count();
    if (packed == 0 || packed > MOST_UNPACKED_FOR_A_DRAG) {
      return CompletableFuture.completedFuture(packed == 0 ? asFiles(files) : List.of());
    }
    return CompletableFuture.supplyAsync(
        () -> {
          try {
            return asFiles(new Unpacker(tools.compiler()).onDisk(files));
          } catch (IOException e) {
            tools.toasts().warn("It cannot be unpacked", Disk.explain(e));
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
          }
          return List.of();
        },
        disk);
  }

  private void copy() {
    List<Path> files = selected();
    Consumer<List<Path>> put =
        real ->
            Clipboard.getSystemClipboard()
                .setContent(
                    Map.of(
                        DataFormat.FILES,
                        asFiles(real),
                        DataFormat.PLAIN_TEXT,
                        real.stream()
                            .map(Path::toString)
                            .collect(Collectors.joining(System.lineSeparator()))));
    if (files.stream().noneMatch(Location::mayBePacked)) {
      put.accept(files);
    } else {
      tools.jobs().run("Unpacking", 1, step -> new Unpacker(tools.compiler()).onDisk(files), put);
    }
  }

  private void chooseProgram(Path file) {
    String kind = Disk.extension(file);
    tools
        .desktop()
        .chooseFileToOpen("The program for ." + kind + " files", "")
        .ifPresent(
            program -> {
              tools
                  .settings()
                  .update(
                      Setting.PROGRAMS,
                      before -> {
                        Map<String, String> programs = new TreeMap<>(before);
                        programs.put(kind, program.toString());
                        return programs;
                      });
              open(file, Optional.of(program));
            });
  }

  private void open(Path file, Optional<Path> program) {
    tools
        .jobs()
        .run(
            "Opening " + Disk.name(file),
            1,
            step -> {
              Path real = new Unpacker(tools.compiler()).onDisk(List.of(file)).get(0);
              tools.desktop().open(real, program);
              return real;
            },
            real -> {
              if (!real.equals(file)) {
                tools
                    .toasts()
                    .inform(
                        "Opened a copy",
                        "It lies in a zip, so what you save there will not reach the zip. Use Copy to project to keep it.");
              }
            });
  }

  private Optional<Path> lead() {
    return tools.browser().selection().lead().map(CatalogEntry::path);
  }

  private List<Path> selected() {
    return tools.browser().selection().stream().map(CatalogEntry::path).toList();
  }

  private static List<File> asFiles(List<Path> paths) {
    return paths.stream().map(Path::toFile).toList();
  }
}
