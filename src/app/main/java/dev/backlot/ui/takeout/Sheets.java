package dev.backlot.ui.takeout;

import dev.backlot.base.Destination;
import dev.backlot.base.Disk;
import dev.backlot.base.InOrder;
import dev.backlot.catalog.Audit;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.Facts;
import dev.backlot.catalog.facts.Units;
import dev.backlot.catalog.problems.Problem;
import dev.backlot.catalog.problems.UnusedTextures;
import dev.backlot.takeout.files.Outputs;
import dev.backlot.takeout.sheet.ContactSheet;
import dev.backlot.takeout.sheet.GridPicture;
import dev.backlot.takeout.sheet.SheetPictures;
import dev.backlot.ui.browser.Headline;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Questions;
import dev.backlot.workspace.library.FormatChoice;
import dev.backlot.workspace.library.Library;
import dev.backlot.workspace.library.LibraryView;
import dev.backlot.workspace.library.Place;
import dev.backlot.workspace.stored.Setting;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.kordamp.ikonli.feather.Feather;

/** The contact sheet, and the grid as one picture. */
public record Sheets(TakeOutTools tools, Library library) {
  /** Takes the smallest selection that is offered before all that is listed. */
  public List<Action> actions(int least) {
    return List.of(
        new Action(
                "Contact sheet…",
                Feather.FILE,
                () -> ask("Contact sheet", ".html", least, this::writeHtml))
            .unless(tools.listsNothing()),
        new Action(
                "Save the grid as PNG…",
                Feather.GRID,
                () -> ask("Save the grid as PNG", ".png", least, this::writeGrid))
            .unless(tools.listsNothing()));
  }

  private void ask(
      String title, String ending, int least, BiConsumer<List<CatalogEntry>, Path> write) {
    tools
        .browser()
        .whenAnswered(
            () -> {
              Scope scope =
                  new Scope(tools.browser(), Set.of(AssetKind.MODEL, AssetKind.TEXTURE), least);
              tools
                  .questions()
                  .ask(
                      title,
                      Questions.form(scope),
                      pressed -> {
                        if (ending.equals(".png")
                            && (scope.entries().isEmpty()
                                || scope.entries().size() > GridPicture.MOST_ASSETS)) {
                          tools
                              .toasts()
                              .warn(
                                  "One picture takes 1 to "
                                      + Units.count(GridPicture.MOST_ASSETS, "asset"),
                                  "Narrow the search, or make a contact sheet.");
                        } else {
                          tools
                              .desktop()
                              .chooseFileToSave(library.place().title() + ending)
                              .ifPresent(file -> write.accept(scope.entries(), file));
                        }
                      },
                      Questions.yes("Save…"),
                      Questions.CANCEL);
            });
  }

  private void writeHtml(List<CatalogEntry> entries, Path file) {
    Place place = library.place();
    FormatChoice formats = tools.browser().formatsProperty().getValue();
    write(
        "Making the contact sheet",
        entries,
        file,
        (out, audit, pictures, step) -> {
          LibraryView view = library.view();
          // Whether a texture is used depends on models that may not be on the sheet.
          List<Problem> problems =
              Stream.concat(
                      audit.findings(UnusedTextures.NONE, CatalogEntry::name).problems().stream(),
                      view.problemsOf(place).stream()
                          .filter(problem -> problem.kind() == Problem.Kind.UNUSED))
                  .toList();
          new ContactSheet(
                  place.title(),
                  ContactSheet.cards(
                      audit.entries(),
                      place.root().isPresent()
                          ? CatalogEntry::folder
                          : CatalogEntry::folderInLibrary,
                      entry -> formats.marks(entry, view.marks()),
                      problems,
                      view.budgets()))
              .write(out, pictures, (card, failure) -> step.run());
        });
  }

  private void writeGrid(List<CatalogEntry> entries, Path file) {
    boolean light = tools.settings().get(Setting.LIGHT_THEME);
    write(
        "Drawing the grid",
        entries,
        file,
        (out, audit, pictures, step) ->
            GridPicture.write(out, audit.entries(), Headline::of, light, pictures, step));
  }

  private interface Page {
    void write(OutputStream out, Audit audit, SheetPictures pictures, Runnable step)
        throws IOException;
  }

  private void write(String title, List<CatalogEntry> entries, Path file, Page page) {
    SheetPictures pictures =
        new SheetPictures(tools.compiler(), tools.bitmaps().renderer(), tools.workers());
    tools
        .jobs()
        .run(
            title,
            2 * entries.size(),
            step -> {
              Audit audit = new Audit(entries, tools.compiler());
              InOrder.run(audit.entries(), pictures.workers(), audit::read, facts -> step.run());
              Destination.saveChosen(
                  file,
                  Outputs.readWith(
                      entries.stream().map(CatalogEntry::path).toList(), tools.compiler()),
                  out -> page.write(out, audit, pictures, step));
              return entries.stream()
                  .filter(entry -> entry.facts().orElse(null) instanceof Facts.Failed)
                  .count();
            },
            failed ->
                tools.tellOf(
                    file,
                    "Saved " + Disk.name(file),
                    Units.count(entries.size(), "asset")
                        + (failed == 0
                            ? "."
                            : ", of which " + Units.count(failed) + " cannot be read.")));
  }
}
