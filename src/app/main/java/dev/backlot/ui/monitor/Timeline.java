package dev.backlot.ui.monitor;

import dev.backlot.catalog.facts.Units;
import dev.backlot.ui.monitor.ChartColours.Role;
import dev.backlot.workspace.loading.AssetPipeline;
import dev.backlot.workspace.monitor.Activity;
import dev.backlot.workspace.monitor.Activity.Span;
import dev.backlot.workspace.monitor.Statuses;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.GraphicsContext;

/** Draws a lane for each loader thread's stages, and one for the FX thread's finalize steps. */
final class Timeline {
  private static final double TALLEST_LANE = 26;

  private final ChartColours colours;
  private final List<Bar> bars = new ArrayList<>();

  private record Bar(Rectangle2D place, Span span) {}

  Timeline(ChartColours colours) {
    this.colours = colours;
  }

  void draw(GraphicsContext pen, List<Span> spans, Plot plot) {
    plot.drawAxis(pen, colours);
    double x = plot.drawKey(pen, colours, Role.IMPORT, "compiling", plot.left());
    x = plot.drawKey(pen, colours, Role.READ, "reading", x);
    x = plot.drawKey(pen, colours, Role.FINISH, "finalizing", x);
    plot.drawKey(pen, colours, Role.THUMBNAIL, "for a thumbnail", x);
    List<String> lanes =
        spans.stream()
            .map(Span::lane)
            .distinct()
            .sorted(Comparator.comparing(Timeline::rank))
            .toList();
    double height = Math.max(2, Math.floor(Math.min(TALLEST_LANE, plot.height() / lanes.size())));
    pen.setFill(colours.of(Role.TEXT));
    for (int lane = 0; lane < lanes.size(); lane++) {
      pen.fillText(title(lanes.get(lane)), 12, plot.top() + (lane + 0.5) * height + 4);
    }
    bars.clear();
    Map<String, Long> lastPixels = new HashMap<>();
    for (Span span : spans) {
      if (span.end() - plot.start() >= 0) {
        double left = plot.x(span.start());
        double width = Math.max(1, plot.x(span.end()) - left - 1);
        // Thousands of short steps can fall on a few pixels.
        if (Objects.equals(lastPixels.put(span.lane(), Math.round(left)), Math.round(left))
            && width == 1) {
          continue;
        }
        Bar bar =
            new Bar(
                new Rectangle2D(
                    left, plot.top() + lanes.indexOf(span.lane()) * height + 1, width, height - 2),
                span);
        bars.add(bar);
        draw(pen, bar);
      }
    }
  }

  /** Returns what the bar under a point stands for. */
  Optional<String> describe(double x, double y) {
    return bars.stream()
        .filter(bar -> bar.place().intersects(x - 1, y, 2, 1))
        .map(Bar::span)
        .findFirst()
        .map(
            span ->
                AssetPipeline.nameOf(span.id())
                    + ": "
                    + span.stage()
                    + ", "
                    + Units.duration(span.end() - span.start()));
  }

  private void draw(GraphicsContext pen, Bar bar) {
    Span span = bar.span();
    Rectangle2D place = bar.place();
    pen.setFill(colours.of(roleOf(span)));
    pen.fillRect(place.getMinX(), place.getMinY(), place.getWidth(), place.getHeight());
    if (place.getHeight() >= 12) {
      colours.write(
          pen,
          Role.LABEL,
          span.id().name() + " · " + span.stage(),
          place.getMinX() + 4,
          place.getMinY() + place.getHeight() / 2 + 4,
          place.getWidth() - 8);
    }
  }

  private static Role roleOf(Span span) {
    if (span.lane().equals(Activity.MAIN_LANE)) {
      return Role.FINISH;
    }
    return AssetPipeline.isSmall(span.id())
        ? Role.THUMBNAIL
        : span.isCompiling() ? Role.IMPORT : Role.READ;
  }

  private static String title(String lane) {
    return lane.equals(Activity.MAIN_LANE) ? "main thread" : Statuses.worker(lane);
  }

  private static String rank(String lane) {
    return lane.equals(Activity.MAIN_LANE) ? "~" : String.format("%12s", title(lane));
  }
}
