package dev.backlot.ui.marks;

import dev.backlot.base.OperatingSystem;
import dev.backlot.catalog.search.Budget;
import dev.backlot.catalog.search.SearchContext;
import dev.backlot.marks.Mark;
import dev.backlot.marks.SearchText;
import dev.backlot.ui.browser.BrowserViewModel;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Questions;
import dev.backlot.ui.common.Toasts;
import dev.backlot.ui.common.Widgets;
import dev.backlot.workspace.library.MarkBook;
import dev.backlot.workspace.library.Place;
import java.util.List;
import java.util.Map;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.TextField;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;

/** Saves a search, and renames, merges or deletes the tag, collection or search that is listed. */
public final class ListActions {
  public final Action saveSearch;

  public final Action saveBudget;
  public final Action copyBudgets;

  private final MarkBook book;
  private final BrowserViewModel browser;
  private final Questions questions;
  private final List<Action> onList;

  public ListActions(MarkBook book, BrowserViewModel browser, Questions questions, Toasts toasts) {
    this.book = book;
    this.browser = browser;
    this.questions = questions;
    ObservableValue<Boolean> named =
        browser.placeProperty().map(place -> place.mark().isPresent() && !place.name().isEmpty());
    saveSearch =
        new Action("Save this search…", this::saveSearch)
            .key("Shortcut+S")
            .unless(browser.searchProperty().map(String::isBlank));
    saveBudget =
        new Action(
                "Use as a budget",
                () -> {
                  String query = browser.searchProperty().get().strip();
                  String name = query.replace("\"", "");
                  book.edit(
                      "budget “" + name + "”",
                      editor -> {
                        editor.saveSearch(name, query);
                        editor.setBudget(name, true);
                      });
                  toasts.inform(
                      "A new budget",
                      "What “"
                          + query
                          + "” finds is marked as over budget. Rename it in the sidebar.");
                })
            .unless(browser.searchProperty().map(String::isBlank));
    ObjectProperty<List<String>> budgets = new SimpleObjectProperty<>(List.of());
    book.changed().listen(() -> budgets.set(book.marks().names(Mark.Kind.BUDGET)));
    ObservableValue<Boolean> isSearch =
        browser.placeProperty().map(place -> place.kind() == Place.Kind.SEARCH);
    BooleanBinding isBudget =
        Bindings.createBooleanBinding(
            () -> place().kind() == Place.Kind.SEARCH && budgets.get().contains(place().name()),
            budgets,
            browser.placeProperty());
    copyBudgets =
        new Action(
                "Copy the budgets for backlot check",
                () -> {
                  String arguments =
                      Budget.asArguments(
                          Budget.saved(SearchContext.of(book.marks())),
                          OperatingSystem.CURRENT == OperatingSystem.WINDOWS);
                  Clipboard.getSystemClipboard()
                      .setContent(Map.of(DataFormat.PLAIN_TEXT, arguments));
                  toasts.inform("Copied", arguments);
                })
            .unless(budgets.map(List::isEmpty));
    onList =
        List.of(
            new Action(
                    "Use as a budget",
                    () -> {
                      String name = place().name();
                      boolean on = !isBudget.get();
                      book.edit("budget “" + name + "”", editor -> editor.setBudget(name, on));
                    },
                    isBudget)
                .when(isSearch),
            new Action("Rename or merge…", () -> rename(place())).key("F2").when(named),
            new Action("Change the saved search…", () -> changeSearch(place().name()))
                .when(isSearch),
            new Action(
                    "Delete the tag, collection or search",
                    () -> {
                      Place place = place();
                      book.edit(
                          "delete “" + place.name() + "”",
                          editor -> editor.delete(place.mark().orElseThrow(), place.name()));
                      browser.go(
                          book.marks().roots().isEmpty() ? Place.FAVOURITES : Place.EVERYTHING);
                      toasts.inform(
                          "Deleted “" + place.name() + "”",
                          "No file is touched, and Undo brings it back.");
                    })
                .when(named));
  }

  public List<Action> onList() {
    return onList;
  }

  private Place place() {
    return browser.placeProperty().get();
  }

  private void rename(Place place) {
    Mark.Kind kind = place.mark().orElseThrow();
    List<String> others =
        book.marks().names(kind).stream()
            .filter(name -> !name.equals(place.name()) && kind != Mark.Kind.SEARCH)
            .toList();
    new NameForm(
            "A new name for “"
                + place.name()
                + "”."
                + (others.isEmpty() ? "" : " Choose another's, and the two become one."),
            place.name(),
            others,
            false)
        .ask(
            questions,
            "Rename",
            (pressed, names) -> {
              book.edit(
                  "rename “" + place.name() + "”",
                  editor -> {
                    editor.rename(kind, place.name(), names.get(0));
                    if (kind != Mark.Kind.SEARCH) {
                      editor
                          .before()
                          .names(Mark.Kind.SEARCH)
                          .forEach(
                              search ->
                                  editor.saveSearch(
                                      search,
                                      SearchText.renamed(
                                          editor.before().query(search).orElseThrow(),
                                          kind == Mark.Kind.TAG ? "tag" : "in",
                                          place.name(),
                                          names.get(0))));
                    }
                  });
              book.then(
                  () -> browser.go(Place.of(kind, book.marks().spelling(kind, names.get(0)))));
            },
            Questions.yes("Rename"),
            Questions.CANCEL);
  }

  private void saveSearch() {
    Place place = place();
    String scope =
        switch (place.kind()) {
          case FAVOURITES -> "is:favourite";
          case TAG -> SearchText.term("tag", place.name());
          case COLLECTION -> SearchText.term("in", place.name());
          case SEARCH -> book.marks().query(place.name()).orElse("");
          case NOWHERE, FOLDER, EVERYTHING, PROBLEMS, GROUP -> "";
        };
    String query = SearchText.both(scope, browser.searchProperty().get());
    new NameForm(
            "A name for “"
                + query
                + "”. It will search the whole library, and replace any search of that name.",
            "",
            book.marks().names(Mark.Kind.SEARCH),
            false)
        .ask(
            questions,
            "Save this search",
            (pressed, names) -> {
              book.edit(
                  "save “" + names.get(0) + "”", editor -> editor.saveSearch(names.get(0), query));
              book.then(
                  () -> {
                    browser.go(
                        Place.of(
                            Mark.Kind.SEARCH,
                            book.marks().spelling(Mark.Kind.SEARCH, names.get(0))));
                    browser.searchProperty().set("");
                  });
            },
            Questions.yes("Save"),
            Questions.CANCEL);
  }

  private void changeSearch(String name) {
    TextField query =
        Widgets.named(new TextField(book.marks().query(name).orElse("")), "query", "The search");
    questions.ask(
        name,
        Questions.form(query),
        pressed -> {
          String text = query.getText();
          book.edit("change “" + name + "”", editor -> editor.saveSearch(name, text));
        },
        Questions.yes("Save"),
        Questions.CANCEL);
    query.requestFocus();
  }
}
