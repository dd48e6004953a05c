package dev.backlot.ui.preview;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import dev.backlot.ui.common.Widgets;
import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The tree of the previewed models' parts, beside sliders for their morph targets. */
public final class PartsPane extends StackPane {
  public PartsPane(PreviewViewModel preview) {
    Parts parts = preview.stage.parts;
    PreviewActions actions = new PreviewActions(preview);
    VBox tree =
        column(
            new PartsTree(parts),
            actions.hide().tool("Hide"),
            actions.isolate().tool("Isolate"),
            actions.showAll().tool("Show all"));
    MorphList list = new MorphList(parts);
    VBox morphs =
        column(list, new Label("Morph targets"), new Spacer(), actions.resetMorphs().tool("Reset"));
    morphs.getStyleClass().add("morphs");
    Widgets.shownWhile(morphs, Bindings.isNotEmpty(list.getItems()));

    ObservableValue<Boolean> empty = parts.outlines.map(List::isEmpty);
    HBox columns = new HBox(tree, morphs);
    columns.visibleProperty().bind(empty.map(none -> !none));
    Label hint = new Label("Select a model to list its parts.");
    hint.getStyleClass().add(Styles.TEXT_MUTED);
    hint.visibleProperty().bind(empty);
    getChildren().addAll(columns, hint);
    getStyleClass().add("parts");
    setMinSize(0, 0);
  }

  private static VBox column(Control list, Node... tools) {
    list.getStyleClass().addAll(Styles.DENSE, Tweaks.EDGE_TO_EDGE);
    VBox.setVgrow(list, Priority.ALWAYS);
    VBox column = new VBox(Bars.bar("parts-bar", new SimpleBooleanProperty(true), tools), list);
    column.setPrefWidth(200);
    HBox.setHgrow(column, Priority.ALWAYS);
    return column;
  }
}
