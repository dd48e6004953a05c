package dev.backlot.ui.preview;

import dev.backlot.format.Clip;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** Which clip plays, and how far it has got. Models side by side share clips of the same name. */
final class Playback {
  private static final double STEPS_A_SECOND = 30;

  final ObservableList<String> clips = FXCollections.observableArrayList();

  /** Null for the rest pose. */
  final ObjectProperty<@Nullable String> clip = new SimpleObjectProperty<>();

  final BooleanProperty playing = new SimpleBooleanProperty();
  final DoubleProperty seconds = new SimpleDoubleProperty();
  final DoubleProperty length = new SimpleDoubleProperty();
  final DoubleProperty speed = new SimpleDoubleProperty(1);

  private final Map<Path, Map<String, Integer>> indices = new HashMap<>();
  private final Map<String, Double> lengths = new LinkedHashMap<>();
  private boolean chosen;

  void show(List<PreviewItem.OfModel> models, boolean otherSelection) {
    chosen &= !otherSelection;
    indices.clear();
    lengths.clear();
    for (PreviewItem.OfModel item : models) {
      Map<String, Integer> own = new HashMap<>();
      for (Clip each : item.content().model().clips()) {
        int index = own.size();
        String name = each.name().isBlank() ? "Clip " + (index + 1) : each.name();
        while (own.putIfAbsent(name, index) != null) {
          name += " (" + (index + 1) + ")";
        }
        lengths.merge(name, each.seconds(), Math::max);
      }
      indices.put(item.path(), own);
    }
    if (!clips.equals(List.copyOf(lengths.keySet()))) {
      clips.setAll(lengths.keySet());
    }
    if (otherSelection) {
      playing.set(false);
    }
    String current = clip.get();
    if (!chosen || (current != null && !models.isEmpty() && !lengths.containsKey(current))) {
      choose(clips.isEmpty() ? null : clips.get(0));
      chosen = !clips.isEmpty();
    } else if (!models.isEmpty()) {
      length.set(lengths.getOrDefault(current, 0.0));
    }
  }

  void choose(@Nullable String name) {
    clip.set(name);
    length.set(lengths.getOrDefault(name, 0.0));
    seconds.set(0);
    if (name == null) {
      playing.set(false);
    }
  }

  /** Returns the index of the chosen clip in one model, or -1. */
  int clipOf(Path model) {
    String name = clip.get();
    return name == null ? -1 : indices.getOrDefault(model, Map.of()).getOrDefault(name, -1);
  }

  void playOrPause() {
    if (clip.get() == null && !clips.isEmpty()) {
      choose(clips.get(0));
    }
    playing.set(!playing.get() && clip.get() != null);
  }

  void advance(double elapsed) {
    if (playing.get() && length.get() > 0) {
      seconds.set((seconds.get() + elapsed * speed.get()) % length.get());
    }
  }

  /** Pauses, and moves by whole frames, round the ends. */
  void step(int frames) {
    playing.set(false);
    long count = (long) Math.ceil(length.get() * STEPS_A_SECOND - 1e-3) + 1;
    long now =
        seconds.get() >= length.get() ? count - 1 : Math.round(seconds.get() * STEPS_A_SECOND);
    seconds.set(Math.min(length.get(), Math.floorMod(now + frames, count) / STEPS_A_SECOND));
  }
}
