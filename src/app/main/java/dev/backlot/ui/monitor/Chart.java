package dev.backlot.ui.monitor;

import dev.backlot.catalog.facts.Units;
import dev.backlot.ui.monitor.ChartColours.Role;
import dev.backlot.workspace.monitor.Activity.Sample;
import java.util.List;
import java.util.function.ToLongFunction;
import javafx.scene.canvas.GraphicsContext;

/** Draws the loaded memory and the queue's length as two stepped lines, each to its own peak. */
final class Chart {
  private final ChartColours colours;

  Chart(ChartColours colours) {
    this.colours = colours;
  }

  void draw(GraphicsContext pen, List<Sample> all, Plot plot) {
    int first = all.size() - 1;
    while (first > 0 && all.get(first).time() - plot.start() > 0) {
      first--;
    }
    List<Sample> samples = all.subList(first, all.size());
    plot.drawAxis(pen, colours);
    long memory = line(pen, samples, plot, Role.MEMORY, Sample::bytes);
    long queue = line(pen, samples, plot, Role.QUEUE, Sample::queued);
    double x =
        plot.drawKey(pen, colours, Role.MEMORY, "memory, peak " + Units.bytes(memory), plot.left());
    plot.drawKey(pen, colours, Role.QUEUE, "queue, peak " + Units.count(queue), x);
  }

  /** Returns the peak. */
  private long line(
      GraphicsContext pen,
      List<Sample> samples,
      Plot plot,
      Role role,
      ToLongFunction<Sample> value) {
    long peak = samples.stream().mapToLong(value).max().orElse(0);
    double scale = (plot.height() - 4) / Math.max(1, peak);
    double y = plot.bottom() - scale * value.applyAsLong(samples.get(0));
    pen.beginPath();
    pen.moveTo(plot.x(samples.get(0).time()), y);
    for (Sample sample : samples) {
      pen.lineTo(plot.x(sample.time()), y);
      y = plot.bottom() - scale * value.applyAsLong(sample);
      pen.lineTo(plot.x(sample.time()), y);
    }
    pen.lineTo(plot.x(plot.end()), y);
    pen.setStroke(colours.of(role));
    pen.setLineWidth(1.5);
    pen.stroke();
    return peak;
  }
}
