package dev.backlot.ui.shell;

import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Selection;
import dev.backlot.ui.common.Widgets;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import org.kordamp.ikonli.feather.Feather;

/** Takes the preview out of its place, and fills the window with it. */
final class FullPreview extends BorderPane {
  final Action toggle =
      new Action(
              "Fill the window with the preview", () -> setVisible(!isVisible()), visibleProperty())
          .key("F11");

  /** Calls back when the preview is in its place again. */
  FullPreview(Pane place, Selection<CatalogEntry> selection, Runnable returned) {
    Widgets.named(Widgets.styled(this, "cover"), "full-preview", "Preview");
    setVisible(false);
    Node preview = place.getChildren().get(0);
    Label name = new Label();
    selection.onChange(change -> name.setText(selection.lead().map(CatalogEntry::name).orElse("")));
    HBox line =
        Widgets.styled(
            new HBox(
                name,
                Widgets.spring(),
                new Label("Arrows step through the assets"),
                new Action("Return to the browser", Feather.MINIMIZE_2, () -> setVisible(false))
                    .tool("Esc")),
            "status-bar");
    visibleProperty()
        .addListener(
            (property, before, full) -> {
              setCenter(full ? preview : null);
              setBottom(full ? line : null);
              if (full) {
                requestFocus();
              } else {
                place.getChildren().add(preview);
                returned.run();
              }
            });
    addEventHandler(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getCode() == KeyCode.ESCAPE) {
            setVisible(false);
            event.consume();
          }
        });
    addEventHandler(KeyEvent.KEY_PRESSED, event -> stepWithArrows(event, selection));
    place.addEventHandler(KeyEvent.KEY_PRESSED, event -> stepWithArrows(event, selection));
  }

  private static void stepWithArrows(KeyEvent event, Selection<CatalogEntry> selection) {
    if (event.getCode().isArrowKey() && !event.isAltDown()) {
      selection.step(event.getCode() == KeyCode.LEFT || event.getCode() == KeyCode.UP ? -1 : 1);
      event.consume();
    }
  }
}
