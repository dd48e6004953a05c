package dev.backlot.ui.preview;

import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.Background;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;
import javafx.scene.shape.Rectangle;

/** A place for a picture, with the preview's backdrop and its style of captions. */
public class Screen extends StackPane {
  private static final PseudoClass LIGHT = PseudoClass.getPseudoClass("light");

  public Screen(PreviewViewModel preview) {
    getStyleClass().add("preview-viewport");
    setMinSize(0, 0);
    setPrefSize(480, 320);
    Rectangle clip = new Rectangle();
    clip.widthProperty().bind(widthProperty());
    clip.heightProperty().bind(heightProperty());
    setClip(clip);
    preview
        .darkProperty()
        .subscribe(
            dark -> {
              int argb = preview.backdrop().argb();
              setBackground(
                  Background.fill(Color.rgb(argb >> 16 & 255, argb >> 8 & 255, argb & 255)));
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
    Label label = new Label();
    label.getStyleClass().add(styleClass);
    label.setWrapText(true);
    label.setMouseTransparent(true);
    label.textProperty().bind(text);
    label.visibleProperty().bind(label.textProperty().isNotEmpty());
    label.managedProperty().bind(label.visibleProperty());
    return label;
  }
}
