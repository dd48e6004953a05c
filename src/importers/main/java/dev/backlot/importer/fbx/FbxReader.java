package dev.backlot.importer.fbx;

import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Job;
import dev.backlot.format.ModelFacts.Up;
import dev.backlot.format.Node;
import dev.backlot.format.Transform;
import dev.backlot.format.Vec3;
import dev.backlot.importer.fbx.objects.FbxFile;
import dev.backlot.importer.fbx.objects.FbxObject;
import dev.backlot.importer.fbx.objects.Placement;
import dev.backlot.importer.fbx.objects.Take;
import dev.backlot.importer.fbx.objects.Takes;
import dev.backlot.importer.fbx.tree.Element;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.scene.Transforms;
import dev.backlot.importer.source.ByteWindow;
import dev.backlot.importer.source.Faults;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** Reads FBX, binary or text, from version 6 to 7.7. */
public final class FbxReader {
  /** What is not read, by an object's kind or subtype. */
  private static final Map<String, String> UNREAD =
      Map.of(
          "Nurb",
          "NURBS surfaces",
          "NurbsSurface",
          "NURBS surfaces",
          "TrimNurbsSurface",
          "NURBS surfaces",
          "Patch",
          "NURBS surfaces",
          "NurbsCurve",
          "NURBS curves",
          "Line",
          "curves",
          "Cache",
          "geometry caches",
          "VertexCacheDeformer",
          "geometry caches",
          "Constraint",
          "constraints");

  private final SceneBuilder scene;
  private final FbxFile file;
  private final FbxTextures textures;
  private final Map<FbxObject, FbxMeshes.Converted> shown = new HashMap<>();
  private final Map<Integer, List<BlendChannel>> blends = new TreeMap<>();

  private FbxReader(SceneBuilder scene, FbxFile file) {
    this.scene = scene;
    this.file = file;
    textures = new FbxTextures(scene, file);
  }

  public static void read(SceneBuilder scene) throws IOException {
    Job job = scene.job();
    job.progress("Reading", 0);
    Faults.checkBuffer(job.limits(), Files.size(job.source()), "The file");
    new FbxReader(scene, new FbxFile(Element.parse(Files.readAllBytes(job.source()), job.limits())))
        .convert();
  }

  private void convert() throws IOException {
    int axis = (int) file.settings.number("UpAxis", 1);
    Up up = axis == 0 ? Up.X : axis == 2 ? Up.Z : Up.Y;
    scene.conventions(
        file.settings.number("UpAxisSign", 1) < 0 ? up.opposite() : up,
        Math.max(0, file.settings.number("UnitScaleFactor", 1) / 100));
    convertMeshes();
    nameWhatIsLeftOut();
    List<Take> takes = Takes.of(file);
    Hierarchy hierarchy = new Hierarchy(file, takes, this::needsHolder, scene.job().limits());
    for (Hierarchy.Entry entry : hierarchy.entries) {
      addNodes(entry, hierarchy);
    }
    for (Take take : takes) {
      new FbxClips(scene, take).add(hierarchy, blends);
    }
    textures.mentionAll();
  }

  private void convertMeshes() throws IOException {
    FbxMeshes meshes = new FbxMeshes(scene, new FbxMaterials(scene, file, textures));
    List<FbxObject> models = file.objects("Model");
    for (int i = 0; i < models.size(); i++) {
      scene.job().progress("Reading", ByteWindow.READING_SHARE * (i + 1) / (models.size() + 1));
      FbxObject model = models.get(i);
      Optional<FbxObject> geometry = FbxMeshes.geometryOf(model);
      if (geometry.isPresent()) {
        meshes.of(geometry.get(), model).ifPresent(mesh -> shown.put(model, mesh));
      }
    }
  }

  private void nameWhatIsLeftOut() throws CompileException {
    String kinds =
        file.objects().stream()
            .flatMap(object -> Stream.of(object.kind, object.subtype))
            .flatMap(kind -> Stream.ofNullable(UNREAD.get(kind)))
            .distinct()
            .collect(Collectors.joining(", "));
    if (shown.isEmpty() && kinds.contains("NURBS surfaces")) {
      throw Faults.unsupported(
          "The file has only NURBS, which Backlot does not read. Convert them to polygons when you export.");
    } else if (!kinds.isEmpty()) {
      scene.warn("These are not read: " + kinds + ". Bake or convert them when you export.");
    }
  }

  /** Returns the transform from a mesh's vertices, as they are stored, to its model. */
  private static Placement.Local fromMesh(FbxObject model, FbxMeshes.Converted mesh) {
    Placement.Local place = Placement.geometric(model);
    Vec3 origin = mesh.origin().point();
    place
        .translation()
        .add(
            new Vector3d(origin.x(), origin.y(), origin.z())
                .mul(place.scale())
                .rotate(place.rotation()));
    return place;
  }

  private boolean needsHolder(FbxObject model) {
    FbxMeshes.Converted mesh = shown.get(model);
    return mesh != null
        && mesh.skin().isEmpty()
        && !matrix(fromMesh(model, mesh)).equals(new Matrix4d(), 1e-9);
  }

  private void addNodes(Hierarchy.Entry entry, Hierarchy hierarchy) throws CompileException {
    FbxObject model = entry.model;
    FbxMeshes.Converted mesh = shown.get(model);
    int skin =
        mesh == null || mesh.skin().isEmpty()
            ? -1
            : mesh.skin()
                .get()
                .addTo(scene, model, matrix(fromMesh(model, mesh)), mesh.loose(), hierarchy);
    Placement.Local rest = new Hierarchy.Course(entry, Placement::new).at(0);
    scene.add(
        new Node(
            model.name,
            entry.parentNode,
            transform(rest),
            mesh == null || entry.holder >= 0 ? -1 : mesh.mesh(),
            skin));
    scene.pivots.put(entry.node, Placement.pivot(model));
    IntStream.of(entry.twin, entry.holder)
        .filter(node -> node >= 0)
        .forEach(node -> scene.helpers.put(node, entry.node));
    if (entry.twin >= 0) {
      rest.scale().set(1);
      scene.add(new Node(model.name + " unscaled", entry.parentNode, transform(rest), -1, -1));
    }
    if (mesh != null) {
      if (entry.holder >= 0) {
        scene.add(
            new Node(
                model.name + " mesh",
                entry.node,
                transform(fromMesh(model, mesh)),
                mesh.mesh(),
                -1));
      }
      List<BlendChannel> channels =
          BlendChannel.of(FbxMeshes.geometryOf(model).orElseThrow(), model);
      if (!channels.isEmpty()) {
        blends.put(Math.max(entry.node, entry.holder), channels);
      }
    }
    int level = levelOfDetail(entry);
    for (int node : new int[] {entry.node, entry.twin}) {
      if (node >= 0
          && (model.number("Visibility", 1) == 0 || model.number("Show", 1) == 0 || level > 0)) {
        scene.change(node, own -> own.withHidden(true));
      }
      if (node >= 0 && level >= 0) {
        scene.change(node, own -> own.with(new Node.Level(level, 0)));
      }
    }
  }

  /** Returns -1 outside a group. A group's first child is its most detailed. */
  private static int levelOfDetail(Hierarchy.Entry entry) {
    Hierarchy.Entry group = entry.parent;
    return group != null && group.model.subtype.equals("LodGroup")
        ? group.model.inputs("Model").indexOf(entry.model)
        : -1;
  }

  private static Matrix4d matrix(Placement.Local local) {
    return new Matrix4d()
        .translationRotateScale(local.translation(), local.rotation(), local.scale());
  }

  private static Transform transform(Placement.Local local) {
    Vector3d t = local.translation();
    Quaterniond r = local.rotation();
    Vector3d s = local.scale();
    return new Transform.Trs(
        new Vec3(t.x, t.y, t.z), Transforms.rotation(r.x, r.y, r.z, r.w), new Vec3(s.x, s.y, s.z));
  }
}
