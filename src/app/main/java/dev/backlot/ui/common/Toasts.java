package dev.backlot.ui.common;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.util.Duration;
import org.controlsfx.control.NotificationPane;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * Tells the user what has just happened, in a bar that slides over the foot of the panes and goes
 * by itself.
 */
public final class Toasts extends NotificationPane {
  private record Toast(String title, String text, boolean warning, List<Action> offers) {}

  private final Deque<Toast> waiting = new ArrayDeque<>();
  private final PauseTransition stay = new PauseTransition();
  private boolean warningShown;

  public Toasts() {
    setShowFromTop(false);
    setFocusTraversable(false);
    setCloseButtonVisible(false);
    stay.setOnFinished(
        event -> {
          if (getGraphic().isHover()) {
            stay.playFromStart();
          } else {
            showNext();
          }
        });
  }

  /** Safe for any thread. An offer is a button that shows what was made. */
  public void inform(String title, String text, Action... offers) {
    add(new Toast(title, text, false, List.of(offers)));
  }

  /** Safe for any thread. Later news waits until a warning has had its time. */
  public void warn(String title, String text) {
    add(new Toast(title, text, true, List.of()));
  }

  private void add(Toast toast) {
    Platform.runLater(
        () -> {
          waiting.add(toast);
          if (!warningShown) {
            showNext();
          }
        });
  }

  private void showNext() {
    Toast toast = waiting.poll();
    warningShown = toast != null && toast.warning;
    if (toast == null) {
      stay.stop();
      hide();
      return;
    }
    FontIcon icon =
        Widgets.styled(
            new FontIcon(toast.warning ? Feather.ALERT_TRIANGLE : Feather.CHECK_CIRCLE),
            toast.warning ? "caution" : "good");
    Label title = Widgets.label(toast.title, "text-bold");
    title.setMinWidth(USE_PREF_SIZE);
    HBox line =
        Widgets.styled(
            new HBox(icon, title, Widgets.paragraph(toast.text), Widgets.spring()), "toast");
    toast.offers.forEach(offer -> line.getChildren().add(offer.button("Show")));
    line.getChildren().add(new Action("Dismiss this message", this::showNext).tool(Feather.X));
    line.setPrefWidth(getWidth() - 32);
    setGraphic(line);
    show();
    stay.setDuration(Duration.seconds(toast.warning ? 10 : toast.offers.isEmpty() ? 4 : 8));
    stay.playFromStart();
  }
}
