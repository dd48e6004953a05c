package dev.backlot.ui.monitor;

import dev.backlot.ui.common.Throttle;
import dev.backlot.ui.common.Widgets;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import javafx.application.Platform;
import javafx.scene.Group;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Paint;
import javafx.scene.shape.Rectangle;

/** Shapes of no size, through which a canvas gets its colours from the stylesheet. */
final class ChartColours extends Group {
  private static final double LETTER_WIDTH = 6.2;

  private final Map<Role, Rectangle> shapes = new EnumMap<>(Role.class);

  enum Role {
    TEXT,
    RULE,
    READ,
    IMPORT,
    THUMBNAIL,
    FINISH,
    LABEL,
    MEMORY,
    QUEUE,
    MODEL,
    TEXTURE,
    SHARED,
    OUTLINE
  }

  ChartColours(Runnable onThemeChange) {
    setManaged(false);
    Runnable soon = new Throttle(() -> Platform.runLater(onThemeChange));
    for (Role role : Role.values()) {
      Rectangle shape =
          Widgets.styled(new Rectangle(), "chart-" + role.name().toLowerCase(Locale.ROOT));
      Widgets.onChange(soon, shape.fillProperty());
      shapes.put(role, shape);
      getChildren().add(shape);
    }
  }

  Paint of(Role role) {
    return Objects.requireNonNull(shapes.get(role)).getFill();
  }

  /** Writes as much of a text as fits, or nothing if that is only a few letters. */
  void write(GraphicsContext pen, Role role, String text, double x, double baseline, double room) {
    int letters = (int) (room / LETTER_WIDTH);
    if (letters >= Math.min(7, text.length())) {
      pen.setFill(of(role));
      pen.fillText(
          text.length() <= letters ? text : text.substring(0, letters - 1) + "…",
          x,
          baseline,
          room);
    }
  }
}
