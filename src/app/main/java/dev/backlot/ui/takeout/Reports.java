package dev.backlot.ui.takeout;

import dev.backlot.base.Destination;
import dev.backlot.base.Disk;
import dev.backlot.base.InOrder;
import dev.backlot.catalog.Audit;
import dev.backlot.catalog.TableExport;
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
import dev.backlot.ui.browser.Scope;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Questions;
import dev.backlot.ui.common.Widgets;
import dev.backlot.workspace.library.FormatChoice;
import dev.backlot.workspace.library.Library;
import dev.backlot.workspace.library.LibraryView;
import dev.backlot.workspace.library.Place;
import dev.backlot.workspace.stored.Setting;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;

/** The Report dialog: the listed or selected assets as a page, a picture or a table. */
public record Reports(TakeOutTools tools, Library library) {
  /** What a report can be. */
  public enum Form {
    SHEET("Contact sheet", "html", "A page with each asset's picture, figures and problems."),
    PICTURE(
        "Picture",
        "png",
        "The grid as one PNG, of up to " + Units.count(GridPicture.MOST_ASSETS, "asset") + "."),
    CSV("CSV", "csv", "Every column of the table, for a spreadsheet."),
    JSON("JSON", "json", "Every column of the table, for a script.");

    private final String title;
    private final String extension;
    private final String hint;

    Form(String title, String extension, String hint) {
      this.title = title;
      this.extension = extension;
      this.hint = hint;
    }
  }

  /** Takes the smallest selection that is offered before all that is listed. */
  public Action action(String text, Form first, int least) {
    return new Action(text, () -> tools.browser().whenAnswered(() -> ask(first, least)))
        .unless(tools.listsNothing());
  }

  private void ask(Form first, int least) {
    ObjectProperty<Form> form = new SimpleObjectProperty<>(first);
    Scope scope = new Scope(tools.browser(), EnumSet.allOf(AssetKind.class), least);
    Node forms =
        Widgets.segments(
            Stream.of(Form.values())
                .map(each -> Action.choice(each.title, form, each))
                .toArray(Action[]::new));
    tools
        .questions()
        .ask(
            "Report",
            Questions.form(forms, Widgets.label(form.map(each -> each.hint), "muted"), scope),
            pressed -> save(form.get(), scope.entries()),
            Questions.yes("Save…"),
            Questions.CANCEL);
  }

  private void save(Form form, List<CatalogEntry> entries) {
    List<CatalogEntry> drawable =
        entries.stream().filter(entry -> entry.kind() != AssetKind.ARCHIVE).toList();
    if (form == Form.PICTURE && (drawable.isEmpty() || drawable.size() > GridPicture.MOST_ASSETS)) {
      tools
          .toasts()
          .warn(
              "One picture takes 1 to " + Units.count(GridPicture.MOST_ASSETS, "asset"),
              "Narrow the search, or make a contact sheet.");
      return;
    }
    tools
        .desktop()
        .chooseFileToSave(library.place().title() + "." + form.extension)
        .ifPresent(
            file -> {
              switch (form) {
                case SHEET -> writeHtml(drawable, file);
                case PICTURE -> writeGrid(drawable, file);
                case CSV, JSON -> writeTable(TableExport.valueOf(form.name()), entries, file);
              }
            });
  }

  private void writeTable(TableExport format, List<CatalogEntry> entries, Path file) {
    tools
        .jobs()
        .run(
            "Writing the table",
            1,
            step -> {
              format.write(entries.stream().map(tools.browser()::row).toList(), file);
              return entries.stream().allMatch(CatalogEntry::isRead);
            },
            whole ->
                tools.tellOf(
                    file,
                    "Saved " + Disk.name(file),
                    Units.count(entries.size(), "asset")
                        + (whole
                            ? "."
                            : ". Some have no figures yet, because they have not been read.")));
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
