package dev.backlot.importer.usd;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.Mesh;
import dev.backlot.importer.scene.Geometry;
import dev.backlot.importer.scene.IntList;
import dev.backlot.importer.scene.Offsets;
import dev.backlot.importer.usd.stage.Prim;
import dev.backlot.importer.usd.stage.Property;
import dev.backlot.importer.usd.stage.Stage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** A mesh's blend shapes. Each, and each of its in-betweens, becomes a morph target. */
final class BlendShapes {
  private static final String IN_BETWEEN = "inbetweens:";

  private final Motion motion;
  private final Property weights;
  private final List<Target> targets = new ArrayList<>();

  /**
   * One morph target.
   *
   * @param source the place of its shape's weight in the animation; or -1
   * @param stops the weights at which each of its shape's targets is whole, and 0, in rising order
   * @param stop its own place among those
   */
  private record Target(
      String name,
      Property points,
      Property offsets,
      Property normals,
      int source,
      List<Double> stops,
      int stop) {
    /** Beyond the first stop and the last, the nearest two are followed on. */
    double share(double weight) {
      int upper = 1;
      while (upper < stops.size() - 1 && weight > stops.get(upper)) {
        upper++;
      }
      double share = (weight - stops.get(upper - 1)) / (stops.get(upper) - stops.get(upper - 1));
      return stop == upper ? share : stop == upper - 1 ? 1 - share : 0;
    }
  }

  /** Takes the names of the shapes that the skeleton's animation moves, and their weights. */
  BlendShapes(Stage stage, Motion motion, Prim mesh, List<String> animated, Property weights) {
    this.motion = motion;
    this.weights = weights;
    List<String> names = mesh.property("skel:blendShapes").texts();
    List<String> paths = mesh.property("skel:blendShapeTargets").targets();
    Map<String, Integer> places = Skeletons.places(animated);
    for (int i = 0; i < Math.min(names.size(), paths.size()); i++) {
      String name = names.get(i);
      stage.prim(paths.get(i)).ifPresent(shape -> add(name, shape, places.getOrDefault(name, -1)));
    }
  }

  private void add(String name, Prim shape, int source) {
    SortedMap<Double, String> byWeight = new TreeMap<>(Map.of(0.0, "", 1.0, "offsets"));
    for (String property : shape.propertyNames(IN_BETWEEN)) {
      double weight = shape.property(property).metadata("weight", 0);
      if (Double.isFinite(weight) && weight != 0) {
        byWeight.putIfAbsent(weight, property);
      }
    }
    List<Double> stops = List.copyOf(byWeight.keySet());
    byWeight.remove(0.0);
    byWeight.forEach(
        (weight, property) -> {
          boolean whole = weight == 1;
          targets.add(
              new Target(
                  whole ? name : name + " " + property.substring(IN_BETWEEN.length()),
                  shape.property("pointIndices"),
                  shape.property(property),
                  shape.property(whole ? "normalOffsets" : property + ":normalOffsets"),
                  source,
                  stops,
                  Collections.binarySearch(stops, weight)));
        });
  }

  /** Returns what is equal for meshes that can share their morph targets. */
  Object key() {
    return List.of(targets, atRest());
  }

  private double[] weightsAt(double time) {
    return targets.stream()
        .mapToDouble(
            target -> {
              double[] given =
                  target.source < 0 ? new double[0] : weights.element(time, target.source, 1);
              return target.share(given.length == 0 ? 0 : given[0]);
            })
        .toArray();
  }

  List<Mesh.Morph> atRest() {
    double[] rest = weightsAt(motion.start);
    return IntStream.range(0, rest.length)
        .mapToObj(i -> new Mesh.Morph(targets.get(i).name, rest[i]))
        .toList();
  }

  void animate(Branch branch) throws CompileException {
    motion.morph(branch, weights, this::weightsAt);
  }

  List<Offsets> offsets(int pointCount) {
    return targets.stream().map(target -> offsets(target, pointCount)).toList();
  }

  private static Offsets offsets(Target target, int pointCount) {
    float[] positions = target.offsets.numbers().floats();
    float[] normals = target.normals.numbers().floats();
    int[] listed = target.points.numbers().ints();
    int[] points = listed.length > 0 ? listed : IntList.sequence(pointCount);
    boolean turns = normals.length == positions.length;
    int[] kept =
        IntStream.range(0, Math.min(points.length, positions.length / 3))
            .filter(i -> points[i] >= 0 && points[i] < pointCount)
            .toArray();
    Offsets moved =
        Offsets.ofAll(
            Geometry.gather(positions, 3, kept),
            turns ? Geometry.gather(normals, 3, kept) : new float[0]);
    return new Offsets(
        Arrays.stream(moved.points()).map(i -> points[kept[i]]).toArray(),
        moved.positions(),
        moved.normals());
  }
}
