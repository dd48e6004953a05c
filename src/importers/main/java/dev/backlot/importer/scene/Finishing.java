package dev.backlot.importer.scene;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.Attribute;
import dev.backlot.format.Bounds;
import dev.backlot.format.Mesh;
import dev.backlot.format.Model;
import dev.backlot.format.ModelFacts;
import dev.backlot.format.Node;
import dev.backlot.format.Primitive;
import dev.backlot.format.Primitive.Topology;
import dev.backlot.importer.source.ByteWindow;
import dev.backlot.importer.source.Faults;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Turns a scene as it was read into a model, by the same steps for every format. */
final class Finishing {

  private final SceneBuilder scene;
  private final Map<Geometry, Primitive> packed = new HashMap<>();
  private final List<Mesh> meshes = new ArrayList<>();
  private final List<Mesh> standIns = new ArrayList<>();
  private long allIndices;
  private long doneIndices;

  Finishing(SceneBuilder scene) {
    this.scene = scene;
  }

  Model model() throws CompileException {
    Faults.checkTriangles(scene.job().limits(), drawn(Topology.TRIANGLES));
    List<Node> allNodes = List.copyOf(scene.nodes);
    scene.extras.conceal(scene);
    clean();
    long triangles = drawn(Topology.TRIANGLES);
    long lines = drawn(Topology.LINES);
    long points = drawn(Topology.POINTS);
    if (triangles + lines + points == 0 && scene.extras.concealsMeshes()) {
      scene.warn("The file hides all of its meshes. Parts lists them.");
    } else if (triangles + lines + points == 0) {
      explainEmptiness();
    }
    StandIns plan = StandIns.forModel(triangles, lines + points);
    for (Shape shape : scene.shapes) {
      finish(shape, plan);
    }
    long vertices = 0;
    for (Primitive primitive : packed.values()) {
      vertices += primitive.vertexCount();
    }
    SceneMeasures survey = survey(allNodes);
    Bounds bounds = survey.bounds();
    if (!Double.isFinite(
        bounds.size().x() + bounds.size().y() + bounds.size().z() + survey.area())) {
      throw Faults.damaged("The scene has a transform or a morph that is not a number.");
    }
    scene.job().progress("Writing", 0.95);
    return new Model(
        new ModelFacts(
            triangles,
            vertices,
            lines,
            points,
            bounds,
            survey.area(),
            scene.up,
            scene.metresPerUnit),
        scene.nodes,
        meshes,
        standIns,
        scene.materials,
        scene.textures().links(),
        scene.skins,
        scene.clips,
        scene.packing.storage(),
        scene.extras.build(scene));
  }

  private long drawn(Topology kind) {
    long[] each = new long[scene.shapes.size()];
    for (int i = 0; i < each.length; i++) {
      for (Geometry part : scene.shapes.get(i).parts()) {
        each[i] += part.count(kind);
      }
    }
    long count = 0;
    for (Node node : scene.nodes) {
      count += node.mesh() < 0 ? 0 : each[node.mesh()];
    }
    return count;
  }

  private void clean() throws CompileException {
    long dropped = 0;
    for (int i = 0; i < scene.shapes.size(); i++) {
      Shape shape = scene.shapes.get(i);
      List<Geometry> kept = new ArrayList<>();
      for (Geometry part : shape.parts()) {
        dropped += Cleaning.clean(part);
        allIndices += part.indices.length;
        if (part.indices.length > 0) {
          kept.add(part);
        }
      }
      scene.shapes.set(i, new Shape(shape.name(), kept, shape.morphs()));
    }
    if (dropped > 0 && allIndices == 0) {
      throw Faults.damaged("No face or point has positions that are numbers.");
    } else if (dropped > 0) {
      scene.warn(
          "Faces or points whose positions are not numbers are left out: "
              + Faults.count(dropped)
              + ".");
    }
  }

  private void explainEmptiness() throws CompileException {
    if (!scene.shapes.isEmpty() || (scene.clips.isEmpty() && scene.nodes.size() < 2)) {
      throw Faults.damaged("The file holds nothing to draw: no faces, lines, points or skeleton.");
    }
    scene.warn(
        "The file has no meshes, only nodes" + (scene.clips.isEmpty() ? "." : " and clips."));
  }

  private void finish(Shape shape, StandIns plan) throws CompileException {
    List<Primitive> primitives = new ArrayList<>();
    List<Primitive> simplified = new ArrayList<>();
    for (Geometry part : shape.parts()) {
      double done = (double) doneIndices / allIndices;
      scene.job().progress("Optimizing", ByteWindow.READING_SHARE + 0.35 * done);
      doneIndices += part.indices.length;
      if (part.topology != Topology.POINTS) {
        Meshopt.merge(part);
      }
      Normals.complete(part, scene.job().argument("normals"));
      Tangents.complete(
          part,
          Stream.concat(Stream.of(part.material), part.variants.values().stream())
              .map(scene::material)
              .toList());
      CompletableFuture<Geometry> standIn = plan.simplifySoon(part);
      Primitive primitive = scene.packing.pack(part);
      packed.put(part, primitive);
      if (part.innerEdges.length > 0) {
        scene.extras.polygons.put(
            primitive,
            scene.packing.storage().allocate(part.innerEdges.length).put(0, part.innerEdges));
      }
      primitives.add(primitive);
      if (plan.areNeeded()) {
        simplified.add(scene.packing.pack(standIn.join()));
      }
    }
    meshes.add(new Mesh(shape.name(), primitives, shape.morphs()));
    if (plan.areNeeded()) {
      standIns.add(new Mesh(shape.name(), simplified, shape.morphs()));
    }
  }

  private SceneMeasures survey(List<Node> allNodes) throws CompileException {
    SceneMeasures survey = new SceneMeasures(scene);
    BoundsBuilder stored = new BoundsBuilder();
    for (int index = 0; index < scene.nodes.size(); index++) {
      Node node = allNodes.get(index);
      for (int i = 0; node.mesh() >= 0 && i < meshes.get(node.mesh()).primitives().size(); i++) {
        Geometry part = scene.shapes.get(node.mesh()).parts().get(i);
        Primitive primitive = meshes.get(node.mesh()).primitives().get(i);
        if (node.skin() >= 0 && part.has(Attribute.JOINTS)) {
          checkJoints(part, scene.skins.get(node.skin()).joints().size());
        }
        if (scene.nodes.get(index).mesh() >= 0) {
          survey.add(index, part, primitive);
          stored.add(primitive.bounds().min());
          stored.add(primitive.bounds().max());
        }
      }
    }
    scene.checkRounding(stored);
    return survey;
  }

  private static void checkJoints(Geometry part, int joints) throws CompileException {
    for (float joint : part.get(Attribute.JOINTS)) {
      if (joint < 0 || joint >= joints) {
        throw Faults.damaged("A vertex follows a joint that its skin does not have.");
      }
    }
  }
}
