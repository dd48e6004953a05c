package dev.backlot.ui.preview;

import dev.backlot.ui.common.Widgets;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.Background;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;

/** A place for a picture, with the preview's backdrop and its style of captions. */
public class Screen extends StackPane {
  private static final PseudoClass LIGHT = PseudoClass.getPseudoClass("light");

  public Screen(PreviewViewModel preview) {
    getStyleClass().add("preview-viewport");
    setMinSize(0, 0);
    setPrefSize(480, 320);
    Widgets.clip(this);
    preview.dark.subscribe(
        dark -> {
          int argb = preview.backdrop().argb();
          setBackground(Background.fill(Color.rgb(argb >> 16 & 255, argb >> 8 & 255, argb & 255)));
          pseudoClassStateChanged(LIGHT, !dark);
        });
  }

  /** Stacks captions in a corner. */
  public static VBox column(Pos corner, Node... captions) {
    VBox column = new VBox(captions);
    column.getStyleClass().add("captions");
    column.setAlignment(corner);
    column.setPickOnBounds(false);
    return column;
  }

  /** Makes a caption that is there while it has a text. */
  public static Label caption(String styleClass, ObservableValue<String> text) {
    Label label = Widgets.label(text, styleClass);
    label.setWrapText(true);
    label.setMouseTransparent(true);
    return Widgets.shownWhile(label, label.textProperty().isNotEmpty());
  }
}
