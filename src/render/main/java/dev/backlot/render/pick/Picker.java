package dev.backlot.render.pick;

import dev.backlot.base.Threads;
import dev.backlot.format.BoxTree;
import dev.backlot.format.Model;
import dev.backlot.format.Primitive;
import dev.backlot.format.Storage;
import dev.backlot.format.Vec3;
import dev.backlot.format.pose.Piece;
import dev.backlot.render.pose.Arrangement;
import dev.backlot.render.pose.Eye;
import dev.backlot.render.pose.Faces;
import dev.backlot.render.pose.Poses;
import dev.backlot.render.scene.Hit;
import dev.backlot.render.scene.Leases;
import dev.backlot.render.scene.ModelStage;
import dev.backlot.render.scene.ShownModel;
import dev.backlot.render.scene.UvPatch;
import dev.backlot.render.scene.Vectors;
import dev.backlot.render.scene.ViewMode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.joml.Intersectiond;
import org.joml.Matrix4d;
import org.joml.Vector2d;
import org.joml.Vector3d;

/** Casts rays on a thread of its own, which builds a primitive's tree when a ray first meets it. */
public final class Picker implements AutoCloseable {
  private final ThreadPoolExecutor thread =
      new ThreadPoolExecutor(
          0,
          1,
          10,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(),
          Threads.named("backlot-pick"),
          (work, closed) -> {});

  /** Those of the last stage that was picked. Only the thread touches them. */
  private Map<Storage, Trees> models = new HashMap<>();

  private volatile boolean used;

  private static final class Trees {
    final Poses poses = new Poses();
    final Map<Primitive, BoxTree> stored = new HashMap<>();

    BoxTree of(Piece piece) {
      return piece.vertices() != null
          ? BoxTree.of(piece.primitive(), piece.positions())
          : stored.computeIfAbsent(piece.primitive(), BoxTree::of);
    }
  }

  public CompletableFuture<Optional<Hit>> pick(
      ModelStage stage, double aspect, double right, double up) {
    used = true;
    CompletableFuture<Optional<Hit>> hit =
        CompletableFuture.supplyAsync(() -> cast(stage, aspect, right, up), thread);
    if (thread.isShutdown()) {
      hit.cancel(false);
    }
    return hit;
  }

  /** Finds the first of a model's faces that lies at a place on its texture. */
  public CompletableFuture<Optional<Hit>> pick(
      ModelStage stage, int model, List<UvPatch> patches, double u, double v) {
    used = true;
    return CompletableFuture.supplyAsync(
        () -> {
          try (Leases leases = new Leases()) {
            stage.shownModels().forEach(shown -> leases.hold(shown.model().storage()));
            return new Arrangement(stage, any -> new Poses(), false)
                .pieces.stream()
                    .filter(placed -> placed.index() == model)
                    .flatMap(
                        placed ->
                            patches.stream()
                                .filter(patch -> patch.part().equals(placed.piece().part()))
                                .flatMap(patch -> under(placed, patch, u, v).stream()))
                    .findFirst();
          }
        },
        thread);
  }

  private static Optional<Hit> under(Arrangement.Placed placed, UvPatch patch, double u, double v) {
    float[] uvs = patch.uvs();
    Faces faces = new Faces(patch.primitive());
    for (int i = 0; i < faces.count(); i++) {
      Vec3 weights = Triangle.of(uvs, faces, i).weightsAt(new Vector3d(u, v, 0));
      if (weights.x() >= 0 && weights.y() >= 0 && weights.z() >= 0) {
        return Optional.of(
            new Hit(placed.index(), patch.part(), Triangle.of(placed, i).at(weights), i, weights));
      }
    }
    return Optional.empty();
  }

  public void forget(Storage storage) {
    if (used) {
      thread.execute(() -> models.remove(storage));
    }
  }

  private Trees trees(Model model) {
    return models.computeIfAbsent(model.storage(), storage -> new Trees());
  }

  private Optional<Hit> cast(ModelStage stage, double aspect, double right, double up) {
    try (Leases leases = new Leases()) {
      Map<Storage, Trees> kept = new HashMap<>();
      for (ShownModel shownModel : stage.shownModels()) {
        leases.hold(shownModel.model().storage());
        kept.put(shownModel.model().storage(), trees(shownModel.model()));
      }
      models = kept;
      Arrangement arrangement = new Arrangement(stage, model -> trees(model).poses, false);

      Eye eye = Eye.of(stage.camera(), arrangement, aspect);
      Vector3d across = eye.axes().transform(new Vector3d(right, up, 0)).mul(2 * eye.half());
      Vector3d origin = new Vector3d(eye.position());
      Vector3d direction = eye.back().negate();
      if (eye.orthographic()) {
        double clear = eye.depth(arrangement.visible.centre()) - 2 * arrangement.visible.radius();
        origin.add(across).fma(Math.max(clear, eye.near()), direction);
      } else {
        direction.add(across);
      }
      return nearest(arrangement, origin, direction, stage.settings().mode());
    }
  }

  private Optional<Hit> nearest(
      Arrangement arrangement, Vector3d origin, Vector3d direction, ViewMode mode) {
    Hit hit = null;
    double nearest = Double.POSITIVE_INFINITY;
    for (Arrangement.Placed placed : arrangement.pieces) {
      Piece piece = placed.piece();
      Matrix4d inverse = placed.matrix().invertAffine(new Matrix4d());
      Vector3d from = inverse.transformPosition(origin, new Vector3d());
      Vector3d along = inverse.transformDirection(direction, new Vector3d());
      // A margin, so that a ray cannot slip past the box of a flat piece.
      Vector3d margin = new Vector3d(1e-6 * Vectors.of(piece.bounds().size()).length());
      Vector3d min = Vectors.of(piece.bounds().min()).sub(margin);
      Vector3d max = Vectors.of(piece.bounds().max()).add(margin);
      if (!placed.isSurface()
          || !Intersectiond.intersectRayAab(from, along, min, max, new Vector2d())) {
        continue;
      }
      Model model = placed.shownModel().model();
      boolean bothSides = mode == ViewMode.BACK_FACES || placed.material().doubleSided();
      // The inverse has already undone a mirror in the matrix, but not one in a skin.
      boolean reversed = piece.mirrored() != placed.matrix().determinant3x3() < 0;
      BoxTree.Faces front = reversed ? BoxTree.Faces.CLOCKWISE : BoxTree.Faces.COUNTER_CLOCKWISE;
      BoxTree.Hit met =
          trees(model)
              .of(piece)
              .cast(
                  Vectors.plain(from), Vectors.plain(along), bothSides ? BoxTree.Faces.BOTH : front)
              .orElse(null);
      if (met != null && met.distance() < nearest) {
        nearest = met.distance();
        Vector3d point = new Vector3d(origin).fma(nearest, direction);
        hit =
            new Hit(
                placed.index(),
                piece.part(),
                Vectors.plain(point),
                met.triangle(),
                Triangle.of(placed, met.triangle()).weightsAt(point));
      }
    }
    return Optional.ofNullable(hit);
  }

  @Override
  public void close() {
    thread.shutdown();
  }
}
