package dev.backlot.ui.monitor;

import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import javafx.scene.Group;
import javafx.scene.paint.Paint;
import javafx.scene.shape.Rectangle;

/** Swatches of no size, through which a canvas gets its colours from the stylesheet. */
final class Inks extends Group {
  private final Map<Ink, Rectangle> swatches = new EnumMap<>(Ink.class);

  enum Ink {
    TEXT,
    RULE,
    READ,
    IMPORT,
    THUMBNAIL,
    FINISH,
    LABEL,
    MEMORY,
    QUEUE
  }

  Inks(Runnable onThemeChange) {
    setManaged(false);
    for (Ink ink : Ink.values()) {
      Rectangle swatch = new Rectangle();
      swatch.getStyleClass().add("ink-" + ink.name().toLowerCase(Locale.ROOT));
      swatch.fillProperty().addListener((fill, before, after) -> onThemeChange.run());
      swatches.put(ink, swatch);
      getChildren().add(swatch);
    }
  }

  Paint of(Ink ink) {
    return Objects.requireNonNull(swatches.get(ink)).getFill();
  }
}
