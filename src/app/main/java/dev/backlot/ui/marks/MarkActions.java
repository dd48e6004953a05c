package dev.backlot.ui.marks;

import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.Units;
import dev.backlot.marks.Mark;
import dev.backlot.ui.browser.BrowserViewModel;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Questions;
import dev.backlot.ui.common.Widgets;
import dev.backlot.workspace.library.FormatChoice;
import dev.backlot.workspace.library.MarkBook;
import dev.backlot.workspace.library.Place;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBar.ButtonData;
import javafx.scene.control.ButtonType;
import javafx.scene.control.DialogPane;
import javafx.scene.control.TextArea;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/** Marks the browser's selection. A tile that stands for several formats marks them all. */
public final class MarkActions {
  public final Action favourite;
  public final Action tag;
  public final Action tagAll;
  public final Action collect;
  public final Action note;

  public final Action takeOut;
  private final MarkBook book;
  private final BrowserViewModel browser;
  private final Questions questions;

  /** What was selected when the user asked. Its files are listed off the FX thread. */
  private record Subject(List<CatalogEntry> tiles, FormatChoice formats) {
    List<Path> files() {
      return tiles.stream()
          .flatMap(tile -> formats.files(tile).stream())
          .map(CatalogEntry::path)
          .toList();
    }

    String words() {
      return tiles.size() == 1 ? tiles.get(0).name() : Units.count(tiles.size(), "asset");
    }
  }

  public MarkActions(MarkBook book, BrowserViewModel browser, Questions questions) {
    this.book = book;
    this.browser = browser;
    this.questions = questions;
    BooleanBinding some = browser.selection().sizeProperty().greaterThan(0);
    favourite =
        new Action("Favourite", () -> withSelection(this::toggleFavourite)).key("S").when(some);
    tag =
        new Action("Tag…", () -> withSelection(subject -> askForNames(Mark.Kind.TAG, subject)))
            .key("A")
            .when(some);
    tagAll =
        new Action(
                "Tag all that is found…",
                () ->
                    browser.whenAnswered(
                        () -> {
                          browser.selection().selectAll();
                          tag.run();
                        }))
            .unless(browser.searchProperty().map(String::isBlank));
    collect =
        new Action(
                "Add to a collection…",
                () -> withSelection(subject -> askForNames(Mark.Kind.COLLECTION, subject)))
            .key("C")
            .when(some);
    note = new Action("Note…", () -> withSelection(this::askForNote)).key("N").when(some);
    takeOut =
        new Action("Take out of this list", () -> set(browser.placeProperty().get(), false))
            .key("Delete")
            .when(
                Bindings.createBooleanBinding(
                    () -> some.get() && browser.placeProperty().get().takesAssets(),
                    some,
                    browser.placeProperty()));
  }

  /** Returns Undo and Redo, which name the edit that they would take back or make again. */
  public List<Action> undoAndRedo() {
    return List.of(
        step("Undo", book::undo, book::nextUndo).key("Shortcut+Z"),
        step("Redo", book::redo, book::nextRedo).key("Shortcut+Shift+Z"));
  }

  private Action step(String verb, Runnable effect, Supplier<Optional<String>> step) {
    BooleanProperty possible = new SimpleBooleanProperty();
    book.changed().listen(() -> possible.set(step.get().isPresent() || !book.isIdle()));
    return new Action(verb, effect)
        .when(possible)
        .titled(() -> verb + step.get().map(name -> ": " + name).orElse(""));
  }

  /** Puts the selection into the favourites, a tag or a collection, or takes it out. */
  public void set(Place place, boolean on) {
    place
        .mark()
        .ifPresent(kind -> withSelection(subject -> set(kind, List.of(place.name()), subject, on)));
  }

  private void withSelection(Consumer<Subject> action) {
    browser.whenAnswered(
        () -> {
          Subject subject =
              new Subject(browser.selection().rows(), browser.formatsProperty().getValue());
          if (!subject.tiles().isEmpty()) {
            action.accept(subject);
          }
        });
  }

  private void set(Mark.Kind kind, List<String> names, Subject subject, boolean on) {
    String where =
        kind == Mark.Kind.FAVOURITE ? "Favourites" : "“" + String.join(", ", names) + "”";
    book.edit(
        (on ? "add " : "take ") + subject.words() + (on ? " to " : " out of ") + where,
        editor -> names.forEach(name -> editor.set(kind, name, subject.files(), on)));
  }

  private void toggleFavourite(Subject subject) {
    book.edit(
        "favourite " + subject.words(),
        editor ->
            editor.set(
                Mark.Kind.FAVOURITE,
                "",
                subject.files(),
                !subject.tiles().stream()
                    .allMatch(tile -> subject.formats().marks(tile, editor.before()).favourite())));
  }

  private void askForNames(Mark.Kind kind, Subject subject) {
    boolean tags = kind == Mark.Kind.TAG;
    ButtonType add = Questions.yes("Add");
    new NameForm(
            (tags ? "Tags for " : "A collection for ")
                + subject.words()
                + ". Tab completes a name"
                + (tags ? ", and commas separate several." : "."),
            "",
            book.marks().names(kind),
            tags)
        .ask(
            questions,
            tags ? "Tag" : "Add to a collection",
            (pressed, names) -> set(kind, names, subject, pressed == add),
            add,
            new ButtonType("Remove", ButtonData.LEFT),
            Questions.CANCEL);
  }

  private void askForNote(Subject subject) {
    List<String> notes =
        subject.tiles().stream()
            .map(tile -> subject.formats().marks(tile, book.marks()).note())
            .distinct()
            .limit(2)
            .toList();
    TextArea text =
        Widgets.named(new TextArea(notes.size() == 1 ? notes.get(0) : ""), "note", "Note");
    text.setWrapText(true);
    text.setPrefRowCount(5);
    ButtonType save = Questions.yes("Save");
    String hint =
        "A note on "
            + subject.words()
            + ". "
            + (notes.size() > 1 ? "It replaces the notes that they have. " : "")
            + "Shift+Enter starts a line.";
    DialogPane pane =
        questions.ask(
            "Note",
            Questions.form(Widgets.paragraph(hint), text),
            pressed -> {
              String written = text.getText();
              book.edit(
                  "note on " + subject.words(), editor -> editor.setNote(subject.files(), written));
            },
            save,
            Questions.CANCEL);
    text.addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getCode() == KeyCode.ENTER) {
            event.consume();
            if (event.isShiftDown()) {
              text.replaceSelection("\n");
            } else {
              ((Button) pane.lookupButton(save)).fire();
            }
          }
        });
    text.requestFocus();
    text.end();
  }
}
