package dev.backlot.ui.marks;

import atlantafx.base.theme.Styles;
import dev.backlot.catalog.appearance.Colour;
import dev.backlot.marks.Mark;
import dev.backlot.marks.Marks;
import dev.backlot.marks.SearchText;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Menus;
import dev.backlot.ui.common.Widgets;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.shape.Circle;
import org.controlsfx.control.PopOver;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Writes terms into the search, and takes them out again, so that nobody must learn them. */
public final class FilterButton extends Button {
  private static final int MOST_NAMES = 10;

  private final StringProperty search;

  /** Takes what can be done with a search. */
  public FilterButton(StringProperty search, Supplier<Marks> marks, List<Action> keeping) {
    super("Filter", new FontIcon(Feather.FILTER));
    this.search = search;
    Widgets.named(this, "filters", "Filter");
    setMinWidth(USE_PREF_SIZE);
    setOnAction(
        event -> {
          GridPane rows = terms(marks.get());
          PopOver popOver = Widgets.popOver(rows);
          HBox foot = new HBox(8);
          keeping.forEach(action -> foot.getChildren().add(action.button(action.text())));
          foot.addEventFilter(ActionEvent.ACTION, pressed -> popOver.hide());
          rows.add(foot, 1, rows.getRowCount());
          popOver.show(this, -6);
        });
  }

  private GridPane terms(Marks marks) {
    GridPane rows = Widgets.styled(new GridPane(), "filter-terms");
    row(
        rows,
        "Kind",
        term("Models", "type:model"),
        term("Textures", "type:texture"),
        term("Animated", "is:animated"),
        term("Loaded", "is:loaded"),
        term("Favourites", "is:favourite"),
        term("With a note", "note:*"));
    row(rows, "Colour", Stream.of(Colour.values()).map(this::swatch).toArray(Node[]::new));
    names(rows, "Tag", "tag", marks.names(Mark.Kind.TAG));
    names(rows, "Collection", "in", marks.names(Mark.Kind.COLLECTION));
    row(
        rows,
        "Changed",
        term("In a day", "modified<1d"),
        term("In a week", "modified<7d"),
        term("In a month", "modified<30d"));
    row(
        rows,
        "Triangles",
        term("Under 1k", "tris<1k"),
        term("Under 10k", "tris<10k"),
        term("Over 10k", "tris>10k"),
        term("Over 50k", "tris>50k"),
        term("Over 500k", "tris>500k"));
    row(
        rows,
        "Texture width",
        term("Up to 512", "width<=512"),
        term("2048 or more", "width>=2k"),
        term("4096 or more", "width>=4k"));
    row(
        rows,
        "Memory",
        term("Over 5 MB", "memory>5mb"),
        term("Over 20 MB", "memory>20mb"),
        term("Over 100 MB", "memory>100mb"));
    row(
        rows,
        "Problem",
        term("Failed", "is:failed"),
        term("Misses a file", "is:missing"),
        term("Warning", "is:warning"),
        term("Guessed reference", "is:guessed"),
        term("No power of two", "is:npot"),
        term("No UVs", "is:nouv"),
        term("Overlapping UVs", "is:overlapping"),
        term("Pivot off the floor", "is:offfloor"),
        term("Unused", "is:unused"),
        term("Duplicate", "is:duplicate"),
        term("Has a twin", "is:lookalike"));
    return rows;
  }

  private static void row(GridPane rows, String title, Node... terms) {
    FlowPane flow = new FlowPane(4, 4, terms);
    flow.setPrefWrapLength(440);
    rows.addRow(rows.getRowCount(), Widgets.label(title, "muted"), flow);
  }

  private void names(GridPane rows, String title, String field, List<String> names) {
    Stream<Node> more =
        names.size() > MOST_NAMES
            ? Stream.of(
                Menus.button(
                    Action.menu(
                        "More",
                        () ->
                            names.stream()
                                .skip(MOST_NAMES)
                                .map(name -> action(name, SearchText.term(field, name)))
                                .toList())))
            : Stream.empty();
    if (!names.isEmpty()) {
      row(
          rows,
          title,
          Stream.concat(
                  names.stream()
                      .limit(MOST_NAMES)
                      .map(name -> term(name, SearchText.term(field, name))),
                  more)
              .toArray(Node[]::new));
    }
  }

  private Node term(String text, String term) {
    return Widgets.styled(action(text, term).button(text), Styles.SMALL);
  }

  private Node swatch(Colour colour) {
    ButtonBase button = action(Widgets.title(colour), "colour:" + colour.word()).button("");
    button.setGraphic(Widgets.styled(new Circle(7), "swatch", colour.word()));
    return Widgets.styled(button, Styles.SMALL, Styles.BUTTON_ICON);
  }

  private Action action(String text, String term) {
    ObservableValue<Boolean> present =
        search.map(typed -> (" " + typed + " ").contains(" " + term + " "));
    return new Action(
        text,
        () ->
            search.set(
                present.getValue()
                    ? (" " + search.get() + " ").replace(" " + term + " ", " ").strip()
                    : SearchText.both(withoutRivals(term), term)),
        present);
  }

  /**
   * An asset has one type, main colour, age, width and number of triangles, so a second term would
   * replace the first.
   */
  private String withoutRivals(String term) {
    String field = term.replaceFirst("\\W.*", "");
    return field.matches("type|colour|modified|tris|width|memory")
        ? search.get().replaceAll("(?<=^| )" + field + "[:<>=][^ ()]*", "")
        : search.get();
  }
}
