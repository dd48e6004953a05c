package dev.backlot.ui.common;

import javafx.application.Platform;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import javafx.util.Duration;
import org.controlsfx.control.Notifications;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Tells the user what has just happened, in a note that goes by itself. */
public final class Toasts {
  private static final double WIDEST = 440;

  private final Stage stage;

  public Toasts(Stage stage) {
    this.stage = stage;
  }

  public void inform(String title, String text) {
    show(
        title,
        text,
        Widgets.styled(new FontIcon(Feather.CHECK_CIRCLE), "good"),
        Duration.seconds(4));
  }

  public void warn(String title, String text) {
    show(
        title,
        text,
        Widgets.styled(new FontIcon(Feather.ALERT_TRIANGLE), "caution"),
        Duration.seconds(10));
  }

  private void show(String title, String text, Node icon, Duration time) {
    // In a turn of its own, because a new window would overrun the pump's budget.
    Platform.runLater(
        () -> {
          if (stage.isShowing()) {
            // ControlsFX's own labels never wrap.
            VBox words =
                new VBox(4, Widgets.paragraph(title, "text-bold"), Widgets.paragraph(text));
            words.setPrefWidth(Math.min(WIDEST, 8.0 * Math.max(title.length(), text.length())));
            Notifications.create()
                .owner(stage)
                .position(Pos.CENTER_RIGHT)
                .graphic(new HBox(10, icon, words))
                .hideAfter(time)
                .show();
          }
        });
  }
}
