package dev.backlot.importer.usd;

import dev.backlot.format.Attribute;
import dev.backlot.format.Vec3;
import dev.backlot.importer.scene.Geometry;
import dev.backlot.importer.scene.Influences;
import dev.backlot.importer.scene.IntList;
import dev.backlot.importer.scene.Offsets;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.scene.Shape;
import dev.backlot.importer.scene.Solid;
import dev.backlot.importer.usd.stage.Prim;
import dev.backlot.importer.usd.stage.Property;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** Converts what a prim draws. Prims of which the layers say the same share one mesh. */
final class Meshes {
  private static final int SEGMENTS = 32;

  /** All that shapes a prim, but for its primvars. */
  private static final List<String> SHAPING =
      List.of(
          ("points faceVertexIndices faceVertexCounts holeIndices orientation normals subdivisionScheme"
                  + " size radius radiusTop radiusBottom height axis width length")
              .split(" ", -1));

  private final SceneBuilder scene;
  private final Materials materials;
  private final Skeletons skeletons;
  private final Notes notes;
  private final Map<List<Object>, Integer> converted = new HashMap<>();

  /** Which of a shape's subsets, and last its other faces, draw anything. */
  private final Map<List<Object>, BitSet> partsWithFaces = new HashMap<>();

  Meshes(SceneBuilder scene, Materials materials, Skeletons skeletons, Notes notes) {
    this.scene = scene;
    this.materials = materials;
    this.skeletons = skeletons;
    this.notes = notes;
  }

  /** Gives a branch its prim's mesh, with its skin and its morphs. */
  void fill(Branch branch, Prim prim, Inherited own) throws IOException {
    List<Prim> parts = new ArrayList<>();
    for (Prim child : prim.children()) {
      if (isMaterialSubset(child)) {
        parts.add(child);
      }
    }
    List<Property> subsets = parts.stream().map(part -> part.property("indices")).toList();
    parts.add(prim);
    List<Object> shape =
        List.of(prim.type(), SHAPING.stream().map(prim::property).toList(), subsets);
    Cut fresh = partsWithFaces.containsKey(shape) ? null : cut(prim, subsets);
    if (fresh != null) {
      partsWithFaces.put(shape, fresh.used);
    }
    BitSet used = Objects.requireNonNull(partsWithFaces.get(shape));
    if (used.isEmpty()) {
      return;
    }
    Materials.Looks looks = materials.of(used.stream().mapToObj(parts::get).toList(), prim, own);
    Optional<Skeletons.Skin> skin = skeletons.skinOf(prim, own);
    BlendShapes morphs = skeletons.morphsOf(prim, own);
    List<Object> key =
        List.of(shape, own.primvars(), looks, skin.map(Skeletons.Skin::order), morphs.key());
    if (!converted.containsKey(key)) {
      List<MeshParts.Made> made =
          make(prim, own, fresh == null ? cut(prim, subsets) : fresh, looks);
      if (skin.isPresent() || !morphs.atRest().isEmpty()) {
        deform(made, prim, own, skin, morphs);
      }
      converted.put(
          key,
          scene.add(
              new Shape(
                  prim.name,
                  made.stream().map(MeshParts.Made::geometry).toList(),
                  morphs.atRest())));
    }
    branch.mesh = converted.get(key);
    branch.skin = skin.orElse(null);
    morphs.animate(branch);
  }

  private static boolean isMaterialSubset(Prim child) {
    String family = child.property("familyName").text("");
    return child.type().equals("GeomSubset")
        && child.isPresent()
        && child.property("elementType").text("face").equals("face")
        && (family.equals("materialBind")
            || (family.isEmpty() && !child.propertyNames("material:binding").isEmpty()));
  }

  private void deform(
      List<MeshParts.Made> parts,
      Prim prim,
      Inherited own,
      Optional<Skeletons.Skin> skin,
      BlendShapes morphs) {
    int points =
        1 + parts.stream().flatMapToInt(part -> Arrays.stream(part.points())).max().orElse(0);
    Optional<Influences> influences =
        skin.map(bound -> skeletons.influences(prim, own, bound, points));
    boolean dual = own.primvar("skel:skinningMethod").values().text("").equals("dualQuaternion");
    List<Offsets> targets = morphs.offsets(points);
    for (MeshParts.Made part : parts) {
      influences.ifPresent(all -> all.applyTo(part.geometry(), part.points(), scene));
      if (skin.isPresent() && dual) {
        part.geometry().put(Attribute.DUAL_QUATERNION, MeshParts.ones(part.points().length));
      }
      part.geometry().morph(targets, part.points());
    }
  }

  /** A prim's faces, by subset, and which of those groups draw anything. */
  private record Cut(MeshFaces faces, List<BitSet> groups, BitSet used) {}

  private Cut cut(Prim prim, List<Property> subsets) {
    MeshFaces faces = new MeshFaces(prim);
    BitSet used = new BitSet();
    if (!prim.type().equals("Mesh")) {
      used.set(subsets.size(), !prim.type().equals("Points") || faces.pointCount() > 0);
      return new Cut(faces, List.of(), used);
    }
    Optional<String> fault = faces.pointCount() == 0 ? Optional.empty() : faces.fault();
    fault.ifPresent(why -> notes.brokenMesh(prim, why));
    List<BitSet> groups =
        fault.isPresent() || faces.pointCount() == 0 ? List.of() : faces.split(subsets);
    IntStream.range(0, groups.size()).filter(i -> !groups.get(i).isEmpty()).forEach(used::set);
    return new Cut(faces, groups, used);
  }

  private List<MeshParts.Made> make(Prim prim, Inherited own, Cut cut, Materials.Looks looks) {
    if (PrimTypes.SHAPES.contains(prim.type())) {
      notes.builtInShape(prim.type());
      Materials.Look look = looks.parts().get(0);
      Geometry solid = solid(prim).geometry(look.material());
      if (!look.colours().isConstant() || !look.opacities().isConstant()) {
        notes.notRead("colours that vary over a built-in shape");
      }
      MeshParts.paintEvenly(solid, look);
      return List.of(new MeshParts.Made(solid, IntList.sequence(solid.vertexCount())));
    }
    if (prim.property("points").changes()) {
      notes.notRead("points that move by themselves");
    }
    MeshParts parts = new MeshParts(prim, own, cut.faces, looks.uvs(), notes);
    if (prim.type().equals("Points")) {
      notes.notRead("the widths of Points");
      return List.of(parts.dots(looks.parts().get(0)));
    }
    Iterator<Materials.Look> each = looks.parts().iterator();
    return cut.groups.stream()
        .filter(group -> !group.isEmpty())
        .map(group -> parts.triangles(group, each.next()))
        .toList();
  }

  private static Solid solid(Prim prim) {
    String type = prim.type().replace("_1", "");
    boolean capsule = type.equals("Capsule");
    double radius = prim.property("radius").number(capsule ? 0.5 : 1);
    double top = prim.property("radiusTop").number(radius);
    double bottom = prim.property("radiusBottom").number(radius);
    double height = prim.property("height").number(capsule ? 1 : 2);
    int axis = Math.max(0, List.of("X", "Y", "Z").indexOf(prim.property("axis").text("Z")));
    return switch (type) {
      case "Cube" ->
          Solid.box(Vec3.ONE.times(prim.property("size").number(2)), new int[] {1, 1, 1}, false);
      case "Sphere" -> Solid.sphere(radius, 2 * radius, SEGMENTS, SEGMENTS / 2);
      case "Cone" -> Solid.cylinder(0, radius, height, SEGMENTS).along(axis);
      case "Cylinder" -> Solid.cylinder(top, bottom, height, SEGMENTS).along(axis);
      case "Capsule" ->
          Solid.capsule(Math.max(top, bottom), height + top + bottom, SEGMENTS).along(axis);
      default -> plane(axis, prim.property("width").number(2), prim.property("length").number(2));
    };
  }

  private static Solid plane(int axis, double width, double length) {
    Vec3 right = axis == 0 ? new Vec3(0, 0, -width) : new Vec3(width, 0, 0);
    Vec3 down = axis == 1 ? new Vec3(0, 0, length) : new Vec3(0, -length, 0);
    return Solid.sheet(right.plus(down, 1).times(-0.5), right, down, 1, 1);
  }
}
