package dev.backlot.ui.common;

import java.util.List;
import java.util.function.Function;
import javafx.application.Platform;
import javafx.scene.control.ListView;
import javafx.scene.control.PopupControl;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.controlsfx.control.textfield.AutoCompletionBinding;
import org.controlsfx.control.textfield.TextFields;

/**
 * Offers ways to finish what is being typed. Enter keeps what is typed, unless Down has chosen one;
 * Tab takes the first.
 */
public final class Completion {
  private Completion() {}

  /** Takes a function from the text to whole texts, which is called off the FX thread. */
  public static void install(TextField field, Function<String, List<String>> completions) {
    AutoCompletionBinding<String> binding =
        TextFields.bindAutoCompletion(
            field,
            request ->
                request.getUserText().isBlank()
                    ? List.of()
                    : completions.apply(request.getUserText()).stream()
                        .filter(text -> !text.equals(request.getUserText()))
                        .toList());
    binding.setDelay(60);
    binding.prefWidthProperty().bind(field.widthProperty());
    PopupControl popup = binding.getAutoCompletionPopup();
    // A click beside the list does what it would without one.
    popup.setConsumeAutoHidingEvents(false);
    popup
        .skinProperty()
        .addListener(
            (property, before, skin) -> {
              if (skin != null && skin.getNode() instanceof ListView<?> list) {
                leaveKeysToTheField(popup, list);
              }
            });
  }

  private static void leaveKeysToTheField(PopupControl popup, ListView<?> list) {
    list.setFocusTraversable(false);
    // Its own stylesheet would go before the window's.
    list.getStylesheets().clear();
    // ControlsFX selects the first suggestion whenever it has new ones.
    list.getItems().subscribe(() -> Platform.runLater(list.getSelectionModel()::clearSelection));
    Platform.runLater(list.getSelectionModel()::clearSelection);
    popup
        .getScene()
        .addEventFilter(
            KeyEvent.KEY_PRESSED,
            event -> {
              Widgets.stepWithArrows(list, event);
              if (event.getCode() == KeyCode.TAB
                  || (event.getCode() == KeyCode.ENTER && !list.getSelectionModel().isEmpty())) {
                list.getSelectionModel()
                    .select(Math.max(0, list.getSelectionModel().getSelectedIndex()));
                list.getOnKeyPressed().handle(event);
                event.consume();
              } else if (event.getCode() == KeyCode.ENTER) {
                popup.hide();
              }
            });
  }
}
