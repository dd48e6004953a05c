package dev.backlot.takeout.fit;

import dev.backlot.format.Model;
import dev.backlot.format.TexturedModel;
import dev.backlot.format.pose.Pose;
import dev.backlot.render.Renderer;
import dev.backlot.render.pose.Arrangement;
import dev.backlot.render.pose.Framing;
import dev.backlot.render.pose.Poses;
import dev.backlot.render.scene.Camera;
import dev.backlot.render.scene.ModelStage;
import dev.backlot.render.scene.Picture;
import dev.backlot.render.scene.ShownModel;
import dev.backlot.render.scene.ViewSettings;
import dev.backlot.render.scene.Visibility;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.stream.DoubleStream;

/**
 * Measures how unlike a model other versions of it look, from several sides and in several poses.
 */
public final class Likeness {
  /** Yaw and pitch in degrees. The first two see most of a model between them. */
  private static final int[][] SIDES = {{35, 25}, {215, -10}, {125, 50}, {305, 5}};

  private static final int ROUGH_VIEWS = 2;
  private static final int MOST_CLIPS = 3;

  private final Renderer renderer;
  private final TexturedModel original;
  private final int side;
  private final List<View> views = new ArrayList<>();
  private final Map<View, Future<Picture>> pictures = new ConcurrentHashMap<>();

  private record View(Camera camera, Pose pose) {}

  /** Takes the side of the pictures, in pixels. */
  public Likeness(TexturedModel original, int side, Renderer renderer) {
    this.original = original;
    this.side = side;
    this.renderer = renderer;
    Model model = original.model();
    List<Pose> poses = new ArrayList<>(Collections.nCopies(SIDES.length, Pose.REST));
    int clips = Math.min(MOST_CLIPS, model.clips().size());
    for (int i = 0; i < clips; i++) {
      int clip = i * model.clips().size() / clips;
      poses.add(new Pose(clip, 0.4 * model.clips().get(clip).seconds(), Map.of()));
    }
    Map<Pose.Morph, Double> morphs = new HashMap<>();
    for (int mesh = 0; mesh < model.meshes().size(); mesh++) {
      for (int target = 0, all = model.meshes().get(mesh).morphs().size(); target < all; target++) {
        morphs.put(new Pose.Morph(mesh, target), 1 / Math.sqrt(all));
      }
    }
    // Meshes have other numbers in a file, so only a lone one can be morphed alike in both.
    if (!morphs.isEmpty() && model.meshes().size() == 1) {
      poses.add(new Pose(-1, 0, morphs));
    }
    for (Pose pose : poses) {
      int[] from = SIDES[views.size() % SIDES.length];
      Camera facing = Camera.THREE_QUARTER.facing(Math.toRadians(from[0]), Math.toRadians(from[1]));
      views.add(
          new View(
              new Framing(0.94, true)
                  .place(
                      facing,
                      new Arrangement(
                          stage(original, new View(facing, pose)), any -> new Poses(), false),
                      1),
              pose));
    }
    drawOriginal(views.subList(0, ROUGH_VIEWS));
  }

  /** Starts on the original's pictures, so that {@link #error} has less to wait for. */
  void drawAhead() {
    drawOriginal(views);
  }

  /**
   * Returns the mean error over the model's pixels, from 0 to 255, in the view where it is largest.
   */
  public double error(TexturedModel other) throws IOException {
    return errors(other, views).max().orElseThrow();
  }

  /** Looks from two sides only. */
  double roughError(TexturedModel other) throws IOException {
    return errors(other, views.subList(0, ROUGH_VIEWS)).max().orElseThrow();
  }

  private DoubleStream errors(TexturedModel other, List<View> some) throws IOException {
    drawOriginal(some);
    List<Future<Picture>> drawn = some.stream().map(view -> draw(other, view)).toList();
    DoubleStream.Builder errors = DoubleStream.builder();
    try {
      for (int i = 0; i < some.size(); i++) {
        Picture wanted = Objects.requireNonNull(pictures.get(some.get(i))).get();
        errors.add(between(wanted, drawn.get(i).get()));
      }
    } catch (ExecutionException e) {
      throw new IOException(Objects.requireNonNullElse(e.getCause(), e).getMessage(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    } finally {
      drawn.forEach(picture -> picture.cancel(false));
    }
    return errors.build();
  }

  private void drawOriginal(List<View> some) {
    for (View view : some) {
      pictures.computeIfAbsent(view, first -> draw(original, view));
    }
  }

  /** Compares on black and on white, so that a changed outline counts whatever its colour. */
  private static double between(Picture one, Picture other) {
    long sum = 0;
    long pixels = 0;
    for (int i = 0; i < one.argb().length; i++) {
      int a = one.argb()[i];
      int b = other.argb()[i];
      pixels += (a | b) >>> 24 == 0 ? 0 : 1;
      for (int shift = 0; a != b && shift < 24; shift += 8) {
        int onBlack = (a >> shift & 255) * (a >>> 24) - (b >> shift & 255) * (b >>> 24);
        sum += Math.max(Math.abs(onBlack), Math.abs(onBlack - 255 * ((a >>> 24) - (b >>> 24))));
      }
    }
    return sum / (3 * 255.0 * Math.max(1, pixels));
  }

  private static ModelStage stage(TexturedModel content, View view) {
    Pose pose = view.pose.clip() < content.model().clips().size() ? view.pose : Pose.REST;
    return new ModelStage(
        List.of(new ShownModel(content, content.model().facts().up(), pose, Visibility.ALL)),
        view.camera,
        ViewSettings.PLAIN);
  }

  private Future<Picture> draw(TexturedModel content, View view) {
    Camera camera = view.camera.moved(original.model(), content.model());
    return renderer.picture(stage(content, new View(camera, view.pose)), side, side);
  }
}
