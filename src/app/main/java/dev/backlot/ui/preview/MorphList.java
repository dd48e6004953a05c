package dev.backlot.ui.preview;

import atlantafx.base.theme.Styles;
import dev.backlot.ui.common.Widgets;
import java.util.Locale;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.Slider;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.jspecify.annotations.Nullable;

/** A slider for each morph target. Left and Right move the selected row's. */
final class MorphList extends ListView<Parts.MorphSlider> {
  private static final double STEP = 0.1;

  private final Parts parts;

  MorphList(Parts parts) {
    this.parts = parts;
    Widgets.described(this, "Morph targets: Left and Right change the selected one");
    setCellFactory(list -> new Cell());
    parts.outlines.subscribe(
        all -> getItems().setAll(all.stream().flatMap(each -> each.targets().stream()).toList()));
    addEventFilter(KeyEvent.KEY_PRESSED, this::nudge);
  }

  private double weight(Parts.MorphSlider target) {
    return parts.weights.getOrDefault(target, target.restWeight());
  }

  private void nudge(KeyEvent event) {
    Parts.MorphSlider target = getSelectionModel().getSelectedItem();
    if (target != null && (event.getCode() == KeyCode.LEFT || event.getCode() == KeyCode.RIGHT)) {
      double next = weight(target) + (event.getCode() == KeyCode.LEFT ? -STEP : STEP);
      parts.weights.put(target, Math.max(0, Math.min(1, next)));
      event.consume();
    }
  }

  private final class Cell extends ListCell<Parts.MorphSlider> {
    private final Label name = new Label();
    private final Slider slider = Widgets.described(new Slider(0, 1, 0), "Weight");
    private final Label figure = new Label();
    private final HBox row = new HBox(8, name, slider, figure);
    private boolean updating;

    Cell() {
      setPrefWidth(0);
      row.setAlignment(Pos.CENTER_LEFT);
      name.prefWidthProperty().bind(widthProperty().multiply(0.35));
      slider.getStyleClass().add(Styles.SMALL);
      slider.setFocusTraversable(false);
      slider.setPrefWidth(40);
      HBox.setHgrow(slider, Priority.ALWAYS);
      figure.getStyleClass().add("figure");
      figure.setMinWidth(USE_PREF_SIZE);
      slider
          .valueProperty()
          .addListener(
              (property, old, value) -> {
                if (!updating && getItem() != null) {
                  parts.weights.put(getItem(), value.doubleValue());
                }
              });
      parts.weights.subscribe(this::showWeight);
    }

    @Override
    protected void updateItem(Parts.@Nullable MorphSlider target, boolean empty) {
      super.updateItem(target, empty);
      setGraphic(target == null ? null : row);
      if (target != null) {
        name.setText(target.name());
        slider.setAccessibleText(target.name());
        setAccessibleText(target.name());
        showWeight();
      }
    }

    private void showWeight() {
      if (getItem() != null) {
        updating = true;
        slider.setValue(weight(getItem()));
        updating = false;
        figure.setText(String.format(Locale.ROOT, "%.2f", weight(getItem())));
      }
    }
  }
}
