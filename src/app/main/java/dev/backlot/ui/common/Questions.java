package dev.backlot.ui.common;

import dev.backlot.base.OperatingSystem;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.application.Platform;
import javafx.event.EventHandler;
import javafx.scene.Node;
import javafx.scene.control.ButtonBar.ButtonData;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.DialogPane;
import javafx.scene.input.GestureEvent;
import javafx.scene.input.InputEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.stage.Modality;
import javafx.stage.Stage;
import javafx.stage.Window;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** Dialogs over one window. None blocks: loads go on behind it. */
public final class Questions {
  public static final ButtonType CANCEL = new ButtonType("Cancel", ButtonData.CANCEL_CLOSE);

  private final Stage stage;

  public Questions(Stage stage) {
    this.stage = stage;
  }

  public static ButtonType yes(String verb) {
    return new ButtonType(verb, ButtonData.OK_DONE);
  }

  /**
   * Returns the owner for one of the system's dialogs, which are modal and so must do without a
   * maximised one.
   */
  public static @Nullable Window chooserOwner(Window window) {
    return OperatingSystem.CURRENT == OperatingSystem.UNIX
            && window instanceof Stage owner
            && owner.isMaximized()
        ? null
        : window;
  }

  public static VBox form(Node... rows) {
    return Widgets.styled(new VBox(rows), "question");
  }

  public void tell(String title, Node content) {
    ask(title, content, pressed -> {}, new ButtonType("Close", ButtonData.CANCEL_CLOSE));
  }

  /** Shows a dialog, and calls back with any button but the one that cancels. */
  public DialogPane ask(
      String title, Node content, Consumer<ButtonType> answer, ButtonType... buttons) {
    Dialog<ButtonType> dialog = new Dialog<>();
    dialog.initOwner(stage);
    dialog.setTitle(title);
    DialogPane pane = dialog.getDialogPane();
    pane.setContent(content);
    pane.setMinHeight(Region.USE_PREF_SIZE);
    pane.getButtonTypes().addAll(buttons);
    // On Linux, JavaFX locks a modal dialog's owner by fixing its size, which un-maximises it.
    dialog.initModality(Modality.NONE);
    EventHandler<InputEvent> lock =
        event -> {
          if (isLeftToThePointer(pane, event)) {
            return;
          } else if (event.getEventType() == MouseEvent.MOUSE_PRESSED) {
            pane.getScene().getWindow().requestFocus();
          }
          event.consume();
        };
    stage.addEventFilter(InputEvent.ANY, lock);
    dialog.setOnHidden(
        event -> {
          stage.removeEventFilter(InputEvent.ANY, lock);
          Optional.ofNullable(dialog.getResult())
              .filter(pressed -> !pressed.getButtonData().isCancelButton())
              .ifPresent(pressed -> Platform.runLater(() -> answer.accept(pressed)));
        });
    dialog.show();
    if (stage.isMaximized()) {
      // JavaFX may not know where a window that opened maximised is.
      pane.getScene().getWindow().centerOnScreen();
    }
    keepFromTheCorner(pane.getScene().getWindow());
    return pane;
  }

  /** Lets the pointer go on working in one part of the window, while a dialog locks the rest. */
  public static void leaveToThePointer(DialogPane dialog, @Nullable Node part) {
    dialog.setUserData(part);
  }

  private static boolean isLeftToThePointer(DialogPane dialog, InputEvent event) {
    return (event instanceof MouseEvent || event instanceof GestureEvent)
        && event.getTarget() instanceof Node target
        && Stream.iterate(target, Objects::nonNull, Node::getParent)
            .anyMatch(node -> node == dialog.getUserData());
  }

  /**
   * On Linux, JavaFX and the window manager can race while a dialog opens, and leave it in the
   * screen's corner. It is looked at for a few seconds, and put back.
   */
  private static void keepFromTheCorner(Window dialog) {
    Timeline looks =
        new Timeline(
            new KeyFrame(
                Duration.millis(80),
                event -> {
                  if (dialog.isShowing() && dialog.getX() <= 0 && dialog.getY() <= 0) {
                    dialog.centerOnScreen();
                  }
                }));
    looks.setCycleCount(40);
    looks.play();
  }
}
