package dev.backlot.ui.monitor;

import dev.backlot.ui.common.Wheel;
import dev.backlot.ui.common.Widgets;
import dev.backlot.workspace.monitor.Activity;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import javafx.scene.AccessibleRole;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;
import javafx.scene.text.Font;

/**
 * The timeline beside the chart, over the same stretch of time. That ends with the loader's latest
 * work, so the pictures stand still when it is idle. The wheel, or plus and minus, zooms.
 */
final class ActivityView extends Region {
  private static final double TIMELINE_SHARE = 0.62;
  private static final long SHORTEST = TimeUnit.MILLISECONDS.toNanos(50);
  private static final long LONGEST = TimeUnit.MINUTES.toNanos(10);
  private static final long USUAL = TimeUnit.SECONDS.toNanos(15);
  private static final double ZOOM_STEP = 1.4;

  private final Supplier<Activity> activity;
  private final Canvas canvas = new Canvas();
  private final ChartColours colours = new ChartColours(this::requestLayout);
  private final Timeline timeline = new Timeline(colours);
  private final Chart chart = new Chart(colours);
  private long chosenLength;
  private long length = USUAL;

  ActivityView(Supplier<Activity> activity) {
    this.activity = activity;
    Widgets.named(
        this, "activity", "Timeline of the workers, and chart of memory and queue length");
    setAccessibleRole(AccessibleRole.IMAGE_VIEW);
    setFocusTraversable(true);
    canvas.setManaged(false);
    getChildren().addAll(canvas, colours);
    setMinHeight(0);
    Tooltip tip = new Tooltip();
    Tooltip.install(canvas, tip);
    setOnMouseMoved(
        event ->
            tip.setText(timeline.describe(event.getX(), event.getY()).orElse("Scroll to zoom.")));
    Wheel wheel = new Wheel(this);
    setOnScroll(event -> zoom(wheel.steps(event)));
    setOnKeyPressed(
        event -> {
          KeyCode key = event.getCode();
          if (key == KeyCode.PLUS || key == KeyCode.EQUALS || key == KeyCode.ADD) {
            zoom(1);
          } else if (key == KeyCode.MINUS || key == KeyCode.SUBTRACT) {
            zoom(-1);
          }
        });
  }

  void refresh() {
    requestLayout();
  }

  private void zoom(double steps) {
    chosenLength =
        Math.max(SHORTEST, Math.min(LONGEST, Math.round(length / Math.pow(ZOOM_STEP, steps))));
    requestLayout();
  }

  @Override
  protected void layoutChildren() {
    canvas.setWidth(getWidth());
    canvas.setHeight(getHeight());
    GraphicsContext pen = canvas.getGraphicsContext2D();
    pen.clearRect(0, 0, getWidth(), getHeight());
    List<Activity.Span> spans = activity.get().spans(System.nanoTime());
    List<Activity.Sample> samples = activity.get().samples();
    if (spans.isEmpty() || samples.isEmpty()) {
      return;
    }
    long end =
        Math.max(
            samples.get(samples.size() - 1).time(),
            spans.stream().mapToLong(Activity.Span::end).max().orElseThrow());
    long first =
        spans.stream()
            .mapToLong(Activity.Span::start)
            .filter(start -> end - start < USUAL)
            .min()
            .orElse(end - USUAL);
    length = chosenLength > 0 ? chosenLength : Math.max(SHORTEST, (end - first) * 21 / 20);
    pen.setFont(Font.font(11));
    double split = Math.floor(getWidth() * TIMELINE_SHARE);
    timeline.draw(pen, spans, new Plot(88, 24, split - 100, getHeight() - 44, end - length, end));
    chart.draw(
        pen,
        samples,
        new Plot(split + 16, 24, getWidth() - split - 30, getHeight() - 44, end - length, end));
  }
}
