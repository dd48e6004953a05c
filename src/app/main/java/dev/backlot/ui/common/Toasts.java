package dev.backlot.ui.common;

import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * Tells the user what has just happened, in notes that lie over the window and go by themselves.
 */
public final class Toasts extends VBox {
  private static final int MOST = 4;

  public Toasts() {
    getStyleClass().add("toasts");
    setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
    setPickOnBounds(false);
    StackPane.setAlignment(this, Pos.CENTER_RIGHT);
  }

  /** Safe for any thread. An offer is a button that shows what was made. */
  public void inform(String title, String text, Action... offers) {
    Platform.runLater(
        () ->
            show(
                title,
                text,
                Widgets.styled(new FontIcon(Feather.CHECK_CIRCLE), "good"),
                Duration.seconds(offers.length == 0 ? 4 : 8),
                offers));
  }

  /** Safe for any thread. */
  public void warn(String title, String text) {
    Platform.runLater(
        () ->
            show(
                title,
                text,
                Widgets.styled(new FontIcon(Feather.ALERT_TRIANGLE), "caution"),
                Duration.seconds(10)));
  }

  private void show(String title, String text, Node icon, Duration time, Action... offers) {
    VBox words = new VBox(4, Widgets.paragraph(title, "text-bold"), Widgets.paragraph(text));
    Stream.of(offers).forEach(offer -> words.getChildren().add(offer.button("Show")));
    HBox.setHgrow(words, Priority.ALWAYS);
    HBox toast = Widgets.styled(new HBox(icon, words), "toast");
    Runnable dismiss = () -> getChildren().remove(toast);
    ButtonBase close = new Action("Dismiss this message", dismiss).tool(Feather.X);
    close.setFocusTraversable(false);
    toast.getChildren().add(close);
    getChildren().add(toast);
    getChildren().remove(0, Math.max(0, getChildren().size() - MOST));
    PauseTransition stay = new PauseTransition(time);
    stay.setOnFinished(
        event -> {
          if (toast.isHover()) {
            stay.playFromStart();
          } else {
            dismiss.run();
          }
        });
    stay.play();
  }
}
