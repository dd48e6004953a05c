package dev.backlot.ui.marks;

import dev.backlot.base.Disk;
import dev.backlot.base.Location;
import dev.backlot.catalog.facts.Units;
import dev.backlot.marks.Marks;
import dev.backlot.marks.SharedMarks;
import dev.backlot.ui.browser.BrowserViewModel;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Desktop;
import dev.backlot.ui.common.Toasts;
import dev.backlot.workspace.library.MarkBook;
import dev.backlot.workspace.library.Place;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;

/** Adds folders and zips to the library, and acts on the one that is listed. */
public final class RootActions {
  private final MarkBook book;
  private final BrowserViewModel browser;
  private final Desktop desktop;
  private final Toasts toasts;
  private final List<Action> additions;
  private final List<Action> onRoot;

  public RootActions(MarkBook book, BrowserViewModel browser, Desktop desktop, Toasts toasts) {
    this.book = book;
    this.browser = browser;
    this.desktop = desktop;
    this.toasts = toasts;
    BooleanProperty kept = new SimpleBooleanProperty();
    BooleanProperty visiting = new SimpleBooleanProperty();
    Runnable look =
        () -> {
          kept.set(root().filter(book.marks().roots()::contains).isPresent());
          visiting.set(root().isPresent() && !kept.get());
        };
    book.changed().listen(look);
    browser.placeProperty().subscribe(place -> look.run());
    additions =
        List.of(
            new Action(
                    "Add a folder to the library…",
                    () ->
                        add(
                            desktop.chooseFolder("Add a folder", Optional.empty()).stream()
                                .toList()))
                .key("Shortcut+Shift+O"),
            new Action(
                "Add a zip to the library…",
                () -> add(desktop.chooseFileToOpen("Add a zip", "zip").stream().toList())));
    onRoot =
        List.of(
            new Action("Keep in the library", () -> root().ifPresent(root -> add(List.of(root))))
                .when(visiting),
            new Action("Point at a new place…", () -> root().ifPresent(this::repoint)).when(kept),
            new Action("Remove from the library", () -> root().ifPresent(this::remove)).when(kept),
            new Action("Export marks…", () -> root().ifPresent(this::export))
                .when(kept.or(visiting)),
            new Action("Import marks…", () -> root().ifPresent(this::merge))
                .when(kept.or(visiting)));
  }

  public List<Action> additions() {
    return additions;
  }

  public List<Action> onRoot() {
    return onRoot;
  }

  /** Adds those that are folders or zips, and lists the first. */
  public void add(List<Path> given) {
    List<Path> paths = given.stream().map(path -> path.toAbsolutePath().normalize()).toList();
    book.later(
        store -> {
          List<Path> roots = paths.stream().filter(Location::isFolder).toList();
          paths.stream()
              .filter(path -> !roots.contains(path))
              .findFirst()
              .ifPresent(
                  path ->
                      toasts.warn(
                          "Cannot add " + Disk.name(path),
                          Location.isArchive(path)
                              ? Location.whyClosed(path).orElse("")
                              : path + " is no folder or zip."));
          if (!roots.isEmpty()) {
            book.edit(
                "add "
                    + (roots.size() == 1
                        ? Disk.name(roots.get(0))
                        : Units.count(roots.size(), "folder")),
                editor -> roots.forEach(root -> editor.setRoot(root, true)));
            book.then(() -> browser.go(Place.folder(roots.get(0), "")));
          }
        });
  }

  private Optional<Path> root() {
    return browser.placeProperty().get().root();
  }

  private void remove(Path root) {
    browser.go(
        book.marks().roots().stream()
            .filter(other -> !other.equals(root))
            .findFirst()
            .map(other -> Place.folder(other, ""))
            .orElse(Place.NOWHERE));
    book.edit("remove " + Disk.name(root), editor -> editor.setRoot(root, false));
    toasts.inform(
        "Removed " + Disk.name(root), "Its files are untouched, and their marks are kept.");
  }

  private void repoint(Path root) {
    String title = "Where is " + Disk.name(root) + " now?";
    (Disk.extension(root).equals("zip")
            ? desktop.chooseFileToOpen(title, "zip")
            : desktop.chooseFolder(title, Optional.empty()))
        .map(path -> path.toAbsolutePath().normalize())
        .ifPresent(
            to -> {
              browser.go(Place.NOWHERE);
              book.edit("move " + Disk.name(root), editor -> editor.moveRoot(root, to));
              book.then(() -> browser.go(Place.folder(to, "")));
            });
  }

  private void export(Path root) {
    desktop
        .chooseFileToSave(Disk.name(root) + " marks.json")
        .ifPresent(
            file ->
                book.later(
                    store -> {
                      try {
                        int files = SharedMarks.write(store.refresh(), root, file);
                        toasts.inform(
                            "Exported",
                            "The marks of "
                                + Units.count(files, "file")
                                + " to "
                                + Disk.name(file)
                                + ".");
                      } catch (IOException e) {
                        toasts.warn("The marks could not be exported", Disk.explain(e));
                      }
                    }));
  }

  private void merge(Path root) {
    desktop
        .chooseFileToOpen("Import marks into " + Disk.name(root), "json")
        .ifPresent(
            file ->
                book.later(
                    store -> {
                      try {
                        Marks shared = SharedMarks.read(file, root);
                        long absent =
                            shared.files().stream().filter(path -> !Location.isFile(path)).count();
                        book.edit("import " + Disk.name(file), editor -> editor.merge(shared));
                        String text =
                            "The marks of "
                                + Units.count(shared.files().size(), "file")
                                + " are merged with yours.";
                        if (absent == 0) {
                          toasts.inform("Imported", text);
                        } else {
                          toasts.warn(
                              "Imported",
                              text
                                  + " "
                                  + Disk.name(root)
                                  + " lacks "
                                  + Units.count(absent)
                                  + " of them. If it is the wrong folder, use Undo.");
                        }
                      } catch (IOException e) {
                        toasts.warn("The marks could not be imported", Disk.explain(e));
                      }
                    }));
  }
}
