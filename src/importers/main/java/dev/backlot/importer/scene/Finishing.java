package dev.backlot.importer.scene;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.Attribute;
import dev.backlot.format.Bounds;
import dev.backlot.format.Material;
import dev.backlot.format.Mesh;
import dev.backlot.format.Model;
import dev.backlot.format.ModelFacts;
import dev.backlot.format.Node;
import dev.backlot.format.Primitive;
import dev.backlot.format.Primitive.Topology;
import dev.backlot.importer.source.ByteWindow;
import dev.backlot.importer.source.Faults;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Turns a scene as it was read into a model, by the same steps for every format. */
final class Finishing {

  /** As many as the preview draws. */
  private static final int MOST_LIGHTS = 32;

  private final SceneBuilder scene;
  private final boolean draft;
  private long allIndices;
  private long doneIndices;

  Finishing(SceneBuilder scene) {
    this.scene = scene;
    draft = scene.job().argument("draft").equals("true");
  }

  Model model() throws CompileException {
    Faults.checkTriangles(scene.job().limits(), placed(Topology.TRIANGLES));
    clean();
    long triangles = placed(Topology.TRIANGLES);
    long others = placed(Topology.LINES) + placed(Topology.POINTS);
    if (triangles + others == 0) {
      explainEmptiness();
    }
    checkSkins();
    StandIns plan = draft ? StandIns.NONE : StandIns.forModel(triangles, others);
    for (Shape shape : scene.shapes) {
      finish(shape, plan);
    }
    scene.model.textures.addAll(scene.textures().links());
    Model model = scene.model.build();
    ModelFacts facts = model.facts();
    model.primitives().map(Primitive::bounds).reduce(Bounds::with).ifPresent(scene::checkRounding);
    if (!Double.isFinite(facts.bounds().size().length() + facts.area())) {
      throw Faults.damaged("The scene has a transform or a morph that is not a number.");
    }
    if (triangles + others > 0 && facts.triangles() + facts.lines() + facts.points() == 0) {
      scene.warn("The file hides all of its meshes. Parts lists them.");
    }
    if (model.lights().size() > MOST_LIGHTS) {
      scene.warn(
          "The file has "
              + Faults.count(model.lights().size())
              + " lights; the preview draws the first "
              + MOST_LIGHTS
              + ".");
    }
    scene.job().progress("Writing", 0.95);
    return model;
  }

  /** Counts what nodes place, hidden or not. */
  private long placed(Topology kind) {
    long[] each = new long[scene.shapes.size()];
    for (int i = 0; i < each.length; i++) {
      for (Geometry part : scene.shapes.get(i).parts()) {
        each[i] += part.count(kind);
      }
    }
    long count = 0;
    for (Node node : scene.model.nodes) {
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
      scene.shapes.set(i, shape.with(kept));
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
    if (scene.mayBeBlank) {
      return;
    }
    if (!scene.shapes.isEmpty() || (scene.model.clips.isEmpty() && scene.model.nodes.size() < 2)) {
      throw Faults.damaged("The file holds nothing to draw: no faces, lines, points or skeleton.");
    }
    scene.warn(
        "The file has no meshes, only nodes" + (scene.model.clips.isEmpty() ? "." : " and clips."));
  }

  private void finish(Shape shape, StandIns plan) throws CompileException {
    List<Primitive> primitives = new ArrayList<>();
    List<Primitive> simplified = new ArrayList<>();
    for (Geometry part : shape.parts()) {
      double done = (double) doneIndices / allIndices;
      scene.job().progress("Optimizing", ByteWindow.READING_SHARE + 0.35 * done);
      doneIndices += part.indices.length;
      // A mesh that shares most of its vertices already is drawn as quickly as it is.
      boolean asItIs =
          draft
              && part.indices.length > 4L * part.vertexCount()
              && scene.material(part.material).alpha() != Material.Alpha.BLEND;
      if (part.topology != Topology.POINTS && !asItIs) {
        Meshopt.merge(part);
      }
      Normals.complete(part, scene.job().argument("normals"));
      Tangents.complete(
          part,
          Stream.concat(Stream.of(part.material), part.variants.values().stream())
              .map(scene::material)
              .toList(),
          !draft);
      CompletableFuture<Geometry> standIn = plan.simplifySoon(part);
      primitives.add(asItIs ? scene.packing.packAsItIs(part) : scene.packing.pack(part));
      if (plan.areNeeded()) {
        simplified.add(scene.packing.pack(standIn.join()));
      }
    }
    Mesh mesh = new Mesh(shape.name(), primitives, shape.morphs(), shape.metadata());
    scene.model.meshes.add(mesh);
    if (plan.areNeeded()) {
      scene.model.standIns.add(mesh.with(simplified));
    }
  }

  private void checkSkins() throws CompileException {
    for (Node node : scene.model.nodes) {
      for (Geometry part :
          node.mesh() < 0 || node.skin() < 0
              ? List.<Geometry>of()
              : scene.shapes.get(node.mesh()).parts()) {
        if (part.has(Attribute.JOINTS)) {
          checkJoints(part, scene.model.skins.get(node.skin()).joints().size());
        }
      }
    }
  }

  private static void checkJoints(Geometry part, int joints) throws CompileException {
    for (float joint : part.get(Attribute.JOINTS)) {
      if (joint < 0 || joint >= joints) {
        throw Faults.damaged("A vertex follows a joint that its skin does not have.");
      }
    }
  }
}
