package dev.backlot.ui.marks;

import dev.backlot.catalog.search.Query;
import dev.backlot.marks.Mark;
import dev.backlot.marks.Marks;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Widgets;
import java.util.List;
import java.util.function.Supplier;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Writes terms into the search, and takes them out again, so that nobody must learn them. */
public final class FilterMenu extends MenuButton {
  private static final int MOST_NAMES = 30;

  private final StringProperty search;

  public FilterMenu(StringProperty search, Supplier<Marks> marks, Action save) {
    super("Filter", new FontIcon(Feather.FILTER));
    this.search = search;
    Widgets.named(this, "filters", "Filter");
    setMinWidth(USE_PREF_SIZE);
    MenuItem saving = save.contextItem();
    setOnShowing(
        event ->
            getItems()
                .setAll(
                    term("Models", "type:model"),
                    term("Textures", "type:texture"),
                    term("Animated", "is:animated"),
                    new SeparatorMenuItem(),
                    term("Favourites", "is:favourite"),
                    names("Tag", "tag", marks.get().names(Mark.Kind.TAG)),
                    names("Collection", "in", marks.get().names(Mark.Kind.COLLECTION)),
                    term("With a note", "note:*"),
                    new SeparatorMenuItem(),
                    new Menu(
                        "Changed",
                        null,
                        term("In the last day", "modified<1d"),
                        term("In the last week", "modified<7d"),
                        term("In the last month", "modified<30d")),
                    new Menu(
                        "Triangles",
                        null,
                        term("Under 1,000", "tris<1k"),
                        term("Under 10,000", "tris<10k"),
                        term("Over 50,000", "tris>50k"),
                        term("Over 500,000", "tris>500k")),
                    new Menu(
                        "Texture width",
                        null,
                        term("Up to 512", "width<=512"),
                        term("2048 or more", "width>=2k"),
                        term("4096 or more", "width>=4k")),
                    new Menu(
                        "Memory",
                        null,
                        term("Over 5 MB", "memory>5mb"),
                        term("Over 20 MB", "memory>20mb"),
                        term("Over 100 MB", "memory>100mb")),
                    new Menu(
                        "State",
                        null,
                        term("Failed", "is:failed"),
                        term("Misses a file", "is:missing"),
                        term("Has a warning", "is:warning"),
                        term("Has a guessed reference", "is:guessed"),
                        term("A texture is no power of two", "is:npot"),
                        term("Has no UVs", "is:nouv"),
                        term("Unused", "is:unused"),
                        term("Duplicate", "is:duplicate"),
                        term("Loaded", "is:loaded")),
                    new SeparatorMenuItem(),
                    saving));
  }

  private Menu names(String title, String field, List<String> names) {
    Menu menu = new Menu(title);
    names.stream()
        .limit(MOST_NAMES)
        .forEach(name -> menu.getItems().add(term(name, Query.term(field, name))));
    if (names.size() > MOST_NAMES) {
      menu.getItems()
          .add(
              new Action("Another…", () -> search.set(Query.both(search.get(), field + ":")))
                  .contextItem());
    }
    menu.setDisable(names.isEmpty());
    return menu;
  }

  private MenuItem term(String text, String term) {
    String padded = " " + search.get() + " ";
    boolean present = padded.contains(" " + term + " ");
    return new Action(
            text,
            () ->
                search.set(
                    present
                        ? padded.replace(" " + term + " ", " ").strip()
                        : Query.both(withoutRivals(term), term)),
            new SimpleBooleanProperty(present))
        .contextItem();
  }

  /**
   * An asset has one type, age, width and number of triangles, so a second term would replace the
   * first.
   */
  private String withoutRivals(String term) {
    String field = term.replaceFirst("\\W.*", "");
    return field.matches("type|modified|tris|width|memory")
        ? search.get().replaceAll("(?<=^| )" + field + "[:<>=][^ ()]*", "")
        : search.get();
  }
}
