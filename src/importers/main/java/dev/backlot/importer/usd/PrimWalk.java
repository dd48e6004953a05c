package dev.backlot.importer.usd;

import dev.backlot.format.Clip;
import dev.backlot.format.Model;
import dev.backlot.format.ModelFacts;
import dev.backlot.format.Transform;
import dev.backlot.format.Vec3;
import dev.backlot.format.Viewpoint;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.scene.Solid;
import dev.backlot.importer.source.Faults;
import dev.backlot.importer.usd.stage.Prim;
import dev.backlot.importer.usd.stage.Property;
import dev.backlot.importer.usd.stage.Stage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;

/** Walks a stage's prims, and makes a branch of each that shows something. */
final class PrimWalk {
  private static final int MOST_BALLS = 64;

  private final SceneBuilder scene;
  private final Stage stage;
  private final Notes notes;
  private final Motion motion;
  private final Skeletons skeletons;
  private final Meshes meshes;
  private final Map<List<Object>, List<Branch>> shared = new HashMap<>();
  private final Map<String, Optional<Branch>> prototypes = new HashMap<>();
  private final Materials materials;
  private final List<Prim> firstMaterials = new ArrayList<>();
  private int depth;

  PrimWalk(SceneBuilder scene, Stage stage, Notes notes) {
    this.scene = scene;
    this.stage = stage;
    this.notes = notes;
    motion = new Motion(scene, stage);
    skeletons = new Skeletons(stage, motion, notes);
    materials = new Materials(scene, stage, notes);
    meshes = new Meshes(scene, materials, skeletons, notes);
  }

  List<Branch> roots() throws IOException {
    return childrenOf(stage.root, Inherited.NOTHING);
  }

  /** Shows the materials that it has passed on balls, for a stage that has nothing else. */
  void showMaterials() throws IOException {
    int columns = (int) Math.ceil(Math.sqrt(firstMaterials.size()));
    int balls = 0;
    for (Prim prim : firstMaterials) {
      Integer material = materials.alone(prim).orElse(null);
      if (material != null) {
        int row = balls / columns;
        Vec3 place = new Vec3(1.2 * (balls++ % columns), 0.5, 1.2 * row);
        scene.conventions(ModelFacts.Up.Y, 1);
        scene.model.metadata.put(Model.SHOWS, "\"material\"");
        scene.addObject(
            prim.name,
            new Transform.Trs(place, Transform.IDENTITY.rotation(), Vec3.ONE),
            List.of(Solid.sphere(0.5, 1, 48, 24).geometry(material)));
      }
    }
  }

  private List<Branch> childrenOf(Prim prim, Inherited own) throws IOException {
    Optional<List<Object>> key =
        own.dependsOnPath() ? Optional.empty() : prim.contents().map(inner -> List.of(inner, own));
    List<Branch> known = key.map(shared::get).orElse(null);
    if (known != null) {
      return known;
    }
    Branch holder = new Branch("");
    for (Prim child : prim.children()) {
      Branch branch = child.isPresent() ? branch(child, own).orElse(null) : null;
      if (branch != null) {
        holder.add(branch);
      }
    }
    key.ifPresent(contents -> shared.put(contents, holder.children()));
    return holder.children();
  }

  private Optional<Branch> branch(Prim prim, Inherited above) throws IOException {
    String type = prim.type();
    if (type.equals("Material") && firstMaterials.size() < MOST_BALLS) {
      firstMaterials.add(prim);
    }
    if (PrimTypes.isNeverPlaced(type)) {
      return Optional.empty();
    }
    Faults.checkDepth(scene.job().limits(), ++depth);
    Inherited own = above.with(prim);
    Branch branch = new Branch(prim.name);
    if (prim.has("clips") || prim.has("clipAssetPaths")) {
      notes.notRead("value clips");
    }
    if (PrimTypes.isImageable(type)) {
      Property visibility = prim.property("visibility");
      motion.show(
          branch,
          motion.times(List.of(visibility)),
          time -> !visibility.textAt(time, "").equals("invisible"));
    }
    List<Branch> children =
        type.equals("PointInstancer") ? instancesOf(prim) : childrenOf(prim, own);
    for (Branch child : children) {
      branch.add(child);
    }
    fill(branch, prim, own);
    depth--;
    if (PrimTypes.hasTransform(type) && !(PrimTypes.isNotRead(type) && children.isEmpty())) {
      return Optional.of(new TransformOps(prim, notes).place(branch, motion));
    }
    return children.isEmpty() ? Optional.empty() : Optional.of(branch);
  }

  private void fill(Branch branch, Prim prim, Inherited own) throws IOException {
    String type = prim.type();
    if (type.equals("Mesh") || type.equals("Points") || PrimTypes.SHAPES.contains(type)) {
      meshes.fill(branch, prim, own);
    } else if (type.equals("Skeleton")) {
      skeletons.addJoints(branch, prim);
    } else if (type.equals("Camera")) {
      branch.camera = camera(prim);
    } else if (PrimTypes.isNotRead(type) && own.rendered()) {
      notes.notRead(type);
    }
    branch.skeletonRoot = type.equals("SkelRoot");
    if (!own.rendered() && (branch.mesh >= 0 || type.equals("PointInstancer"))) {
      // A guide or a proxy is listed among the parts, and never drawn.
      branch.hidden = true;
      branch.channels =
          branch.channels.stream()
              .filter(keys -> keys.property() != Clip.Property.VISIBLE)
              .toList();
    }
  }

  private List<Branch> instancesOf(Prim instancer) throws IOException {
    List<Optional<Branch>> kinds = new ArrayList<>();
    for (String path : instancer.property("prototypes").targets()) {
      if (!prototypes.containsKey(path)) {
        // A prototype that holds its own instancer finds nothing.
        prototypes.put(path, Optional.empty());
        Prim prim = stage.prim(path).orElse(null);
        Branch whole = prim == null ? null : branch(prim, Inherited.of(prim.parent)).orElse(null);
        prototypes.put(path, whole == null ? Optional.empty() : Optional.of(whole.squeezed()));
      }
      kinds.add(prototypes.get(path));
    }
    return new PointInstancer(instancer, motion, notes).instances(kinds);
  }

  /** An aperture is in tenths of a unit. */
  private static IntFunction<Viewpoint> camera(Prim prim) {
    boolean orthographic = prim.property("projection").text("").equals("orthographic");
    double high = positive(prim.property("verticalAperture").number(0), 15.2908);
    double wide = positive(prim.property("horizontalAperture").number(0), 20.955);
    double focal = positive(prim.property("focalLength").number(0), 50);
    double[] range = Arrays.copyOf(prim.property("clippingRange").numbers().element(0, 2), 2);
    double near = positive(range[0], 1);
    double far = positive(range[1], 1e6);
    String name = prim.name;
    return node ->
        new Viewpoint(
            name,
            node,
            orthographic,
            orthographic ? high / 20 : 2 * Math.atan(high / (2 * focal)),
            wide / high,
            near,
            far > near ? far : 0);
  }

  private static double positive(double value, double fallback) {
    return value > 0 && Double.isFinite(value) ? value : fallback;
  }
}
