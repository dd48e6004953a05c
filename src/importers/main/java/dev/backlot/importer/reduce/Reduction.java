package dev.backlot.importer.reduce;

import dev.backlot.format.Mesh;
import dev.backlot.format.Model;
import dev.backlot.format.Node;
import dev.backlot.format.Primitive;
import dev.backlot.format.Skin;
import dev.backlot.format.Storage;
import dev.backlot.format.pose.Affine;
import dev.backlot.format.pose.Pose;
import dev.backlot.format.pose.PosedModel;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A model's meshes with fewer triangles.
 *
 * @param errors how far each mesh's surface may have moved, in its own units
 */
public record Reduction(List<Mesh> meshes, List<Double> errors) {
  private static final double MOST_CHANGE = 4;

  private record Simpler(Mesh mesh, double error) {}

  /** Returns a model that draws at most so many triangles. Its new buffers are in this storage. */
  public static Model to(long triangles, Model model, Storage storage) {
    if (triangles >= model.facts().triangles()) {
      return model;
    }
    Model.Builder copy = model.toBuilder();
    copy.standIns.clear();
    copy.meshes.clear();
    copy.meshes.addAll(of(model, triangles, storage).meshes);
    return copy.build();
  }

  /** Shares the triangles out so that every mesh has about the same error where it stands. */
  static Reduction of(Model model, long triangles, Storage storage) {
    int count = model.meshes().size();
    double[] instances = new double[count];
    double[] scales = new double[count];
    PosedModel rest = new PosedModel(model, Pose.REST);
    for (int node = 0; node < model.nodes().size(); node++) {
      Node own = model.nodes().get(node);
      if (own.mesh() >= 0 && !rest.hides(node)) {
        instances[own.mesh()]++;
        scales[own.mesh()] = Math.max(scales[own.mesh()], scaleOf(rest, node));
      }
    }
    double share = (double) triangles / Math.max(1, model.facts().triangles());
    double[] whole = model.meshes().stream().mapToDouble(Reduction::trianglesOf).toArray();
    double[] targets = DoubleStream.of(whole).map(all -> all * share).toArray();
    if (IntStream.range(0, count).filter(mesh -> instances[mesh] * whole[mesh] > 0).count() > 1) {
      double[] even = targets.clone();
      double[] errors =
          IntStream.range(0, count)
              .parallel()
              .mapToDouble(
                  mesh -> {
                    if (instances[mesh] * whole[mesh] == 0) {
                      return 0;
                    }
                    try (SimplerMesh trial =
                        new SimplerMesh(
                            model.meshes().get(mesh), model.materials(), (long) even[mesh])) {
                      return trial.error() * scales[mesh];
                    }
                  })
              .toArray();
      // A mesh's error falls about as its triangles rise. This bisects for the error that all can
      // have.
      double high = MOST_CHANGE * DoubleStream.of(errors).max().orElseThrow() + Double.MIN_NORMAL;
      double low = high * 1e-9;
      for (int step = 0; step <= 50; step++) {
        double error = step == 50 ? high : Math.sqrt(low) * Math.sqrt(high);
        Arrays.setAll(
            targets,
            mesh ->
                instances[mesh] == 0
                    ? even[mesh]
                    : Math.floor(
                        Math.min(
                            whole[mesh],
                            even[mesh]
                                * Math.max(0.5, Math.min(4 * MOST_CHANGE, errors[mesh] / error)))));
        boolean fits =
            IntStream.range(0, count).mapToDouble(mesh -> instances[mesh] * targets[mesh]).sum()
                <= triangles;
        high = fits ? error : high;
        low = fits ? low : error;
      }
    }
    List<Simpler> all =
        IntStream.range(0, count)
            .parallel()
            .mapToObj(mesh -> simplify(model, mesh, (long) (targets[mesh] + 1e-6), storage))
            .toList();
    return new Reduction(
        all.stream().map(Simpler::mesh).toList(), all.stream().map(Simpler::error).toList());
  }

  /** A skinned mesh is placed by its joints. */
  private static double scaleOf(PosedModel rest, int node) {
    int skin = rest.model().nodes().get(node).skin();
    Skin bones = skin < 0 ? null : rest.model().skins().get(skin);
    Affine place =
        bones == null || bones.joints().isEmpty()
            ? rest.world(node)
            : rest.world(bones.joints().get(0))
                .times(Affine.of(bones.inverseBinds().asFloatBuffer(), 0));
    return Math.max(place.x().length(), Math.max(place.y().length(), place.z().length()));
  }

  private static Simpler simplify(Model model, int index, long triangles, Storage storage) {
    Mesh mesh = model.meshes().get(index);
    if (triangles >= trianglesOf(mesh)) {
      return new Simpler(mesh, 0);
    }
    try (SimplerMesh simpler = new SimplerMesh(mesh, model.materials(), triangles)) {
      return new Simpler(simpler.mesh(storage), simpler.error());
    }
  }

  static long trianglesOf(Mesh mesh) {
    return mesh.primitives().stream()
        .mapToLong(part -> part.count(Primitive.Topology.TRIANGLES))
        .sum();
  }
}
