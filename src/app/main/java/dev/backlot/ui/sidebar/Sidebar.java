package dev.backlot.ui.sidebar;

import dev.backlot.ui.browser.BrowserViewModel;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Menus;
import dev.backlot.ui.common.SelectionDrag;
import dev.backlot.ui.common.Shell;
import dev.backlot.ui.common.Widgets;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** The library's places. */
public final class Sidebar extends BorderPane {
  /**
   * Makes the sidebar.
   *
   * @param additions the menu of the ways to add to the library
   * @param placeMenu gives what can be done with the place that is listed
   */
  public Sidebar(
      PlacesViewModel places,
      BrowserViewModel browser,
      Action additions,
      Supplier<List<Action>> placeMenu,
      Shell shell) {
    PlaceTree folders = new PlaceTree(places, browser.placeProperty(), browser::go, shell);
    Menus.addContextMenu(folders, placeMenu);
    setOnDragDropped(
        event -> {
          List<Path> dropped = SelectionDrag.filesFromOutside(event);
          if (!dropped.isEmpty()) {
            shell.addToLibrary(dropped);
            event.setDropCompleted(true);
            event.consume();
          }
        });
    setTop(
        Widgets.styled(
            new HBox(
                Widgets.label("LIBRARY", "heading"),
                Widgets.spring(),
                Widgets.styled(Menus.button(additions, Feather.PLUS), "button-icon", "no-arrow")),
            "library-header"));
    setCenter(folders);
    getStyleClass().add("sidebar");
    setMinWidth(150);
  }
}
