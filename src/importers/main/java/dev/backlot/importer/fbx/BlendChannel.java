package dev.backlot.importer.fbx;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.Mesh;
import dev.backlot.importer.fbx.objects.FbxObject;
import dev.backlot.importer.fbx.objects.Motion;
import dev.backlot.importer.fbx.objects.Take;
import dev.backlot.importer.fbx.tree.Element;
import dev.backlot.importer.scene.Geometry;
import dev.backlot.importer.scene.IntList;
import dev.backlot.importer.scene.Offsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;

/**
 * One slider of a blend shape. Each of its shapes, in-betweens too, becomes a morph target.
 *
 * @param sliders the properties that may drive it; the first has its value at rest
 * @param fulls the per cent at which each shape is whole
 * @param strengths Blender's per cent for each point that a lone shape moves, which it lists in the
 *     place of those
 */
record BlendChannel(
    String name,
    List<Take.AnimatedProperty> sliders,
    double rest,
    List<Element> shapes,
    List<Double> fulls,
    Element strengths) {
  static List<BlendChannel> of(FbxObject geometry, FbxObject model) throws CompileException {
    List<BlendChannel> channels = new ArrayList<>();
    // Version 6 has the shapes in the mesh, and their sliders among its properties.
    for (Element shape : geometry.element.children("Shape")) {
      String name = shape.text(0);
      channels.add(
          new BlendChannel(
              name,
              List.of(
                  new Take.AnimatedProperty(geometry, name),
                  new Take.AnimatedProperty(model, name)),
              geometry.number(name, model.number(name, 0)),
              List.of(shape),
              List.of(100.0),
              Element.NONE));
    }
    for (FbxObject deformer : geometry.inputs("Deformer", "BlendShape")) {
      for (FbxObject channel : deformer.inputs("Deformer", "BlendShapeChannel")) {
        List<Element> shapes =
            channel.inputs("Geometry").stream().map(shape -> shape.element).toList();
        double[] fulls = channel.element.child("FullWeights").doubles();
        String name =
            channel.name.startsWith(deformer.name + ".")
                ? channel.name.substring(deformer.name.length() + 1)
                : channel.name;

        boolean stated = fulls.length == shapes.size();
        channels.add(
            new BlendChannel(
                name,
                List.of(
                    new Take.AnimatedProperty(channel, "DeformPercent"),
                    new Take.AnimatedProperty(geometry, name),
                    new Take.AnimatedProperty(model, name)),
                channel.number("DeformPercent", channel.element.child("DeformPercent").number(0)),
                shapes,
                IntStream.range(0, shapes.size())
                    .mapToObj(i -> stated ? fulls[i] : 100.0 * (i + 1) / shapes.size())
                    .toList(),
                stated ? Element.NONE : channel.element.child("FullWeights")));
      }
    }
    return channels;
  }

  Motion motion(Take take) {
    List<Motion> all =
        sliders.stream()
            .map(slider -> take.motion(slider.object(), slider.property(), new Vector3d(rest)))
            .toList();
    return all.stream().filter(Motion::moves).findFirst().orElse(all.get(0));
  }

  List<Mesh.Morph> morphs() {
    double[] weights = new double[shapes.size()];
    weigh(rest, weights, 0);
    return IntStream.range(0, weights.length)
        .mapToObj(
            i ->
                new Mesh.Morph(
                    i == weights.length - 1 ? name : name + " at " + Math.round(fulls.get(i)) + "%",
                    weights[i]))
        .toList();
  }

  /** Shares a slider's value between the two shapes about it. The plain mesh stands at zero. */
  void weigh(double percent, double[] into, int first) {
    List<Double> stops = Stream.concat(Stream.of(0.0), fulls.stream()).distinct().sorted().toList();
    int upper = 1;
    while (upper < stops.size() - 1 && stops.get(upper) < percent) {
      upper++;
    }
    for (int i = 0; i < shapes.size() && upper < stops.size(); i++) {
      double share = (percent - stops.get(upper - 1)) / (stops.get(upper) - stops.get(upper - 1));
      into[first + i] =
          fulls.get(i).equals(stops.get(upper))
              ? share
              : fulls.get(i).equals(stops.get(upper - 1)) ? 1 - share : 0;
    }
  }

  /** Returns how a shape moves a mesh of so many points. */
  Offsets offsets(Element shape, int points) throws CompileException {
    int[] moved = shape.child("Indexes").ints();
    float[] positions = weighed(shape.child("Vertices").floats(), moved.length);
    float[] normals = weighed(shape.child("Normals").floats(), moved.length);
    BitSet seen = new BitSet();
    IntList kept = new IntList();
    for (int i = moved.length - 1; i >= 0; i--) {
      if (moved[i] >= 0 && moved[i] < points && !seen.get(moved[i])) {
        seen.set(moved[i]);
        kept.add(i);
      }
    }
    int[] places = kept.toArray();
    boolean turns = IntStream.range(0, normals.length).anyMatch(i -> normals[i] != 0);
    Offsets moving =
        Offsets.ofAll(
            Geometry.gather(positions, 3, places),
            turns ? Geometry.gather(normals, 3, places) : new float[0]);
    return new Offsets(
        Arrays.stream(moving.points()).map(i -> moved[places[i]]).toArray(),
        moving.positions(),
        moving.normals());
  }

  private float[] weighed(float[] given, int count) throws CompileException {
    float[] values = Arrays.copyOf(given, 3 * count);
    float[] percents = strengths.floats();
    for (int i = 0; percents.length == count && i < values.length; i++) {
      values[i] *= percents[i / 3] / 100;
    }
    return values;
  }
}
