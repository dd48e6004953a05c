package dev.backlot.gdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Camera;
import com.badlogic.gdx.graphics.g3d.Model;
import com.badlogic.gdx.graphics.g3d.ModelInstance;
import com.badlogic.gdx.graphics.g3d.Renderable;
import com.badlogic.gdx.graphics.g3d.model.Animation;
import com.badlogic.gdx.graphics.g3d.model.Node;
import com.badlogic.gdx.graphics.g3d.utils.AnimationController;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.math.collision.Ray;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.Pool;
import dev.backlot.asset.Handle;
import dev.backlot.format.Collider;
import dev.backlot.format.Vec3;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An instance that shows whatever its handle has: a grey cube, then the model, then each reload.
 * Its {@code transform} stays; its nodes, materials and animations are replaced.
 */
public final class LiveInstance extends ModelInstance implements Disposable {
  private final Handle<Model> handle;
  private final List<Runnable> listeners = new ArrayList<>();
  private @Nullable Model shown;
  private @Nullable AnimationController controller;
  private @Nullable String clip;
  private float clipSeconds;
  private @Nullable Camera camera;
  private List<DetailLevels> levels = List.of();

  /**
   * Where a ray meets an instance.
   *
   * @param point in the world
   * @param distance from the ray's origin
   * @param node the instance's node that was met
   */
  public record Hit(Vector3 point, float distance, Node node) {}

  /** Takes over a handle. */
  public LiveInstance(Handle<Model> handle) {
    super(new Model());
    this.handle = handle;
    handle.onChange(changed -> show(changed.get()));
  }

  /** Returns its handle, for its state, its progress and why it failed. */
  public Handle<Model> handle() {
    return handle;
  }

  /** Calls back now and after each replacement, to tint a material or to make a controller. */
  public LiveInstance onModel(Runnable listener) {
    listeners.add(listener);
    listener.run();
    return this;
  }

  private void show(Model next) {
    if (next.equals(shown)) {
      return;
    }
    shown = next;
    ModelInstance fresh = new ModelInstance(next);
    clear();
    nodes.addAll(fresh.nodes);
    materials.addAll(fresh.materials);
    animations.addAll(fresh.animations);
    model.nodes.addAll(next.nodes);
    model.meshes.addAll(next.meshes);
    model.meshParts.addAll(next.meshParts);
    model.materials.addAll(next.materials);
    model.animations.addAll(next.animations);
    if (next instanceof LoadedGdxModel loaded) {
      levels =
          loaded.levels.values().stream()
              .map(
                  own ->
                      new DetailLevels(
                          own.keySet().stream().map(this::getNode).toList(),
                          List.copyOf(own.values())))
              .toList();
    }
    startClip();
    listeners.forEach(Runnable::run);
  }

  private void clear() {
    Stream.of(
            nodes,
            materials,
            animations,
            model.nodes,
            model.meshes,
            model.meshParts,
            model.materials,
            model.animations)
        .forEach(Array::clear);
    levels = List.of();
    controller = null;
  }

  /**
   * Has each draw take the coarsest level of detail whose error stays under a pixel, as this camera
   * sees it.
   */
  public LiveInstance seenBy(Camera eye) {
    camera = eye;
    return this;
  }

  @Override
  public void getRenderables(Array<Renderable> renderables, Pool<Renderable> pool) {
    for (int i = 0; camera != null && i < levels.size(); i++) {
      levels.get(i).choose(transform, camera, 1);
    }
    super.getRenderables(renderables, pool);
  }

  /**
   * Sets the weight of the morph targets of this name, until the model is replaced or a clip moves
   * them.
   */
  public void morph(String target, float weight) {
    for (int i = 0; i < materials.size; i++) {
      if (materials.get(i).get(Morphs.TYPE) instanceof Morphs morphs
          && morphs.shared.names.contains(target)) {
        morphs.weights[morphs.shared.names.indexOf(target)] = weight;
      }
    }
  }

  /**
   * Loops the clip of this name, once the model is there. If that has none, the log names those
   * that it has.
   */
  public LiveInstance play(String name) {
    clip = name;
    startClip();
    return this;
  }

  private void startClip() {
    clipSeconds = 0;
    if (clip != null
        && shown instanceof LoadedGdxModel
        && model.getAnimation(clip, false) == null) {
      List<String> names =
          IntStream.range(0, model.animations.size)
              .mapToObj(i -> model.animations.get(i).id)
              .toList();
      Gdx.app.error(
          "Backlot",
          handle.id().name()
              + " has no clip \""
              + clip
              + "\". "
              + (names.isEmpty() ? "It has none." : "It has: " + String.join(", ", names) + "."));
    } else if (clip != null && getAnimation(clip) != null) {
      controller = controller == null ? new AnimationController(this) : controller;
      controller.setAnimation(clip, -1);
    }
  }

  /** Moves the clip that plays on by so many seconds. */
  public void update(float seconds) {
    if (controller != null) {
      controller.update(seconds);
    }
    Animation playing = clip == null ? null : model.getAnimation(clip, false);
    clipSeconds =
        playing == null || playing.duration == 0 ? 0 : (clipSeconds + seconds) % playing.duration;
    for (int i = 0; playing != null && i < materials.size; i++) {
      if (materials.get(i).get(Morphs.TYPE) instanceof Morphs morphs) {
        morphs.play(playing.id, clipSeconds);
      }
    }
  }

  /**
   * Returns its triangles at rest, in its file's units and axes; empty until it has loaded with
   * them.
   */
  public Optional<Collider> collider() {
    return shown instanceof LoadedGdxModel loaded ? loaded.collider : Optional.empty();
  }

  /**
   * Casts a ray at the model as it is at rest. Nothing is met while it loads.
   *
   * @throws IllegalStateException if it has loaded with no collider
   */
  public Optional<Hit> pick(Ray ray) {
    if (!(shown instanceof LoadedGdxModel loaded)) {
      return Optional.empty();
    }
    Collider collider =
        loaded.collider.orElseThrow(
            () ->
                new IllegalStateException(
                    handle.id()
                        + " has no collider. Compile it with box-tree=true, or call pickable() first."));
    Matrix4 inverse = new Matrix4(transform).mul(nodes.first().localTransform).inv();
    return collider
        .cast(plain(ray.origin.cpy().mul(inverse)), plain(ray.direction.cpy().rot(inverse)))
        .map(
            hit ->
                new Hit(
                    ray.getEndPoint(new Vector3(), (float) hit.distance()),
                    (float) hit.distance() * ray.direction.len(),
                    getNode(loaded.nodeIds.get(hit.node()))));
  }

  private static Vec3 plain(Vector3 vector) {
    return new Vec3(vector.x, vector.y, vector.z);
  }

  /** Closes its handle. It draws nothing from then on. */
  @Override
  public void dispose() {
    handle.close();
    shown = null;
    clear();
  }
}
