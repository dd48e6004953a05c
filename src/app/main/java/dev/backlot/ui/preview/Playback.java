package dev.backlot.ui.preview;

import dev.backlot.format.Clip;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** Which clip plays, and how far it has got. Models side by side share clips of the same name. */
public final class Playback {
  private static final double STEPS_A_SECOND = 30;

  final ObservableList<String> clips = FXCollections.observableArrayList();

  /** Null for the rest pose. */
  final ObjectProperty<@Nullable String> clip = new SimpleObjectProperty<>();

  /** Other files whose clips fit the model. The owner fills it. */
  public final ObservableList<Path> clipFiles = FXCollections.observableArrayList();

  /** The one of them that the user wants. The owner puts its clips before the model's own. */
  public final ObjectProperty<@Nullable Path> clipFile = new SimpleObjectProperty<>();

  /** Whether the user wants root motion taken out. The owner does so. */
  public final BooleanProperty inPlace = new SimpleBooleanProperty();

  /** Rises whenever the clips or the files change. */
  final IntegerProperty edition = new SimpleIntegerProperty();

  final BooleanProperty playing = new SimpleBooleanProperty();
  final DoubleProperty seconds = new SimpleDoubleProperty();
  final DoubleProperty length = new SimpleDoubleProperty();
  final DoubleProperty speed = new SimpleDoubleProperty(1);

  private final Map<Path, Map<String, Integer>> indices = new HashMap<>();
  private final Map<String, Double> lengths = new LinkedHashMap<>();
  private boolean chosen;
  private int borrowed;

  Playback() {
    Stream.of(clips, clipFiles)
        .forEach(list -> list.subscribe(() -> edition.set(edition.get() + 1)));
  }

  /** Says how many of the first clips are another file's, and plays the first if asked. */
  public void borrow(int count, boolean play) {
    borrowed = Math.min(count, clips.size());
    if (play && borrowed > 0) {
      choose(clips.get(0));
      playing.set(true);
    }
  }

  /** Goes round the model's own clips, and then those of each file that fits. */
  void next(int places) {
    List<Object> order =
        new ArrayList<>(clipFile.get() == null ? clips : clips.subList(borrowed, clips.size()));
    for (Path file : clipFiles) {
      order.addAll(
          file.equals(clipFile.get()) && borrowed > 0 ? clips.subList(0, borrowed) : List.of(file));
    }
    int now = Math.max(order.indexOf(clipFile.get()), order.indexOf(clip.get()));
    Object next = order.get(Math.floorMod(now < 0 && places < 0 ? -1 : now + places, order.size()));
    if (next instanceof Path file) {
      clipFile.set(file);
    } else {
      choose((String) next);
    }
  }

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
