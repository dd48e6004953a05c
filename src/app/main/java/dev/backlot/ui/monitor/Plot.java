package dev.backlot.ui.monitor;

import dev.backlot.catalog.facts.Units;
import dev.backlot.ui.monitor.ChartColours.Role;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.text.Text;
import javafx.scene.text.TextAlignment;

/** A rectangle of a canvas, across which time runs from start to end. */
record Plot(double left, double top, double width, double height, long start, long end) {
  private static final int TICKS = 4;

  double x(long time) {
    return left + width * Math.max(0, Math.min(1, (double) (time - start) / (end - start)));
  }

  double bottom() {
    return top + height;
  }

  void drawAxis(GraphicsContext pen, ChartColours colours) {
    for (int tick = 0; tick <= TICKS; tick++) {
      double x = Math.floor(left + width * tick / TICKS);
      pen.setFill(colours.of(Role.RULE));
      pen.fillRect(x, top, 1, height);
      pen.setFill(colours.of(Role.TEXT));
      pen.setTextAlign(
          tick == 0
              ? TextAlignment.LEFT
              : tick == TICKS ? TextAlignment.RIGHT : TextAlignment.CENTER);
      String before = "−" + Units.duration((end - start) * (TICKS - tick) / TICKS);
      pen.fillText(tick == TICKS ? "latest" : before, x, bottom() + 14);
    }
    pen.setTextAlign(TextAlignment.LEFT);
  }

  /** Draws one entry of the legend above the plot, and returns where the next one starts. */
  double drawKey(GraphicsContext pen, ChartColours colours, Role role, String words, double x) {
    pen.setFill(colours.of(role));
    pen.fillRect(x, top - 16, 9, 9);
    pen.setFill(colours.of(Role.TEXT));
    pen.fillText(words, x + 13, top - 8);
    Text measure = new Text(words);
    measure.setFont(pen.getFont());
    return Math.ceil(x + measure.getLayoutBounds().getWidth() + 28);
  }
}
