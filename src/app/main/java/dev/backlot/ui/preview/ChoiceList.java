package dev.backlot.ui.preview;

import dev.backlot.base.CaseFold;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Widgets;
import java.util.List;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import javafx.stage.Modality;
import javafx.stage.Stage;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;

/** Offers more choices than a menu can hold, in a list that typing narrows. */
final class ChoiceList {
  private ChoiceList() {}

  static void show(List<Action> choices) {
    TextField filter = Widgets.named(new TextField(), "choice-filter", "Narrow the list");
    filter.setPromptText("Type to narrow the list");
    ListView<Action> list = Widgets.named(new ListView<>(), "choices", "Choices");
    list.setFixedCellSize(24);
    list.setCellFactory(
        unused ->
            new ListCell<>() {
              @Override
              protected void updateItem(@Nullable Action choice, boolean empty) {
                super.updateItem(choice, empty);
                setText(choice == null ? null : choice.text());
              }
            });
    list.getSelectionModel()
        .selectedItemProperty()
        .subscribe(
            choice -> {
              if (choice != null) {
                choice.run();
              }
            });
    filter
        .textProperty()
        .subscribe(
            text ->
                list.getItems()
                    .setAll(
                        choices.stream()
                            .filter(
                                choice -> CaseFold.of(choice.text()).contains(CaseFold.of(text)))
                            .toList()));
    filter.setOnAction(
        event -> {
          list.getSelectionModel().selectFirst();
          list.requestFocus();
        });

    // A choice takes effect as it is selected, so the preview stays usable beside the list.
    Dialog<ButtonType> dialog = new Dialog<>();
    Window.getWindows().stream()
        .filter(Stage.class::isInstance)
        .findFirst()
        .ifPresent(dialog::initOwner);
    dialog.initModality(Modality.NONE);
    dialog.setTitle("Choose");
    dialog.getDialogPane().setContent(new VBox(8, filter, list));
    dialog
        .getDialogPane()
        .getButtonTypes()
        .add(new ButtonType("Close", ButtonBar.ButtonData.CANCEL_CLOSE));
    dialog.show();
    filter.requestFocus();
  }
}
