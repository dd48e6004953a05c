package dev.backlot.importer.gltf;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.ModelFacts.Up;
import dev.backlot.format.Node;
import dev.backlot.format.Transform;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.scene.Transforms;
import dev.backlot.importer.source.Faults;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Reads a glTF document's default scene: its nodes, skins and clips. */
public final class GltfReader {
  private final SceneBuilder scene;
  private final Json root;
  private final Accessors accessors;
  private final GltfMeshes meshes;
  private final GltfClips clips;
  private final List<Json> nodes;
  private final int[] parents;

  /** Where each of the document's nodes is in the scene, or -1. */
  private final int[] placed;

  private final Set<Integer> animated;
  private final Set<Integer> drawn = new HashSet<>();
  private final List<Integer> skins = new ArrayList<>();

  /** The parent of the document's roots, or -1. */
  private int top = -1;

  private GltfReader(SceneBuilder scene, Json root, BufferViews views) throws CompileException {
    this.scene = scene;
    this.root = root;
    accessors = new Accessors(root, views, scene.job().limits());
    GltfMaterials materials = new GltfMaterials(scene, root, views);
    meshes = new GltfMeshes(scene, root, views, accessors, materials);
    clips = new GltfClips(scene, root, accessors, materials);
    animated = GltfClips.movedNodes(root);
    nodes = root.children("nodes");
    parents = new int[nodes.size()];
    Arrays.fill(parents, -1);
    placed = parents.clone();
  }

  public static void read(SceneBuilder scene) throws IOException {
    Document document = Document.read(scene.job());
    try (BufferViews views = new BufferViews(scene, document)) {
      // Our own conversions keep the axes and the unit of the file that they were made from.
      Json stated = document.root().child("asset").extension("BACKLOT_conventions");
      scene.conventions(
          stated.text("up", "Y").equals("Z") ? Up.Z : Up.Y, stated.number("metresPerUnit", 1));
      new GltfReader(scene, document.root(), views).readScene();
    }
  }

  private void readScene() throws IOException {
    findParents();
    GltfExtras.readHeader(root, scene.model);
    for (Json image : root.children("images")) {
      if (GltfMaterials.isFile(image)) {
        scene.textures().mention(image.text("uri", ""), scene.job().source());
      }
    }
    // An avatar of VRM 0 faces -Z, where glTF's front is +Z.
    if (root.child("extensions").has("VRM") && !root.child("extensions").has("VRMC_vrm")) {
      Transform turn = new Transform.Trs(Vec3.ZERO, new Vec4(0, 1, 0, 0), Vec3.ONE);
      top = scene.add(new Node(scene.fileStem(), -1, turn, -1, -1));
    }
    for (int node : roots()) {
      if (placed[checked(node)] < 0) {
        place(node, top, true);
      }
    }
    if (drawn.isEmpty() && root.size("meshes") > 0) {
      scene.warn("The file's scene places none of its meshes, so they are all shown as stored.");
      for (int i = 0; i < root.size("meshes"); i++) {
        String name = root.element("meshes", i).text("name", "Mesh " + i);
        scene.add(new Node(name, -1, Transform.IDENTITY, meshes.get(i, new double[0]), -1));
      }
    }
    GltfExtras.read(root, placed, scene.model);
    for (int skin : skins) {
      readSkin(root.element("skins", skin));
    }
    for (Json animation : root.children("animations")) {
      clips.read(animation, placed, drawn);
    }
  }

  private void findParents() throws CompileException {
    for (int parent = 0; parent < nodes.size(); parent++) {
      for (int child : nodes.get(parent).indices("children")) {
        if (parents[checked(child)] >= 0) {
          throw nodes.get(child).fault("has more than one parent");
        }
        parents[child] = parent;
      }
    }
  }

  private int checked(int node) throws CompileException {
    root.element("nodes", node);
    return node;
  }

  private int[] roots() throws CompileException {
    if (root.size("scenes") > 1) {
      scene.warn("The file has " + root.size("scenes") + " scenes; only its default is shown.");
    }
    if (root.size("scenes") > 0) {
      return root.element("scenes", root.index("scene", 0)).indices("nodes");
    }
    return IntStream.range(0, parents.length).filter(node -> parents[node] < 0).toArray();
  }

  /** Adds a node and all below it. The recursion is no deeper than the limit on levels. */
  private void place(int index, int parent, boolean inScene) throws IOException {
    Json node = nodes.get(index);
    if (placed[index] >= 0) {
      throw node.fault("is in the scene twice, or is its own ancestor");
    }

    int mesh = -1;
    int skin = -1;
    if (inScene && node.has("mesh")) {
      mesh = meshes.get(node.index("mesh"), node.numbers("weights"));
      drawn.add(index);
    }
    if (mesh >= 0 && node.has("skin")) {
      if (!skins.contains(node.index("skin"))) {
        skins.add(node.index("skin"));
      }
      skin = skins.indexOf(node.index("skin"));
    }
    Json copies = node.extension("EXT_mesh_gpu_instancing").child("attributes");
    boolean copied = mesh >= 0 && !copies.keys().isEmpty();
    String name = node.text("name", "Node " + index);
    Transform transform = transform(node, animated.contains(index));
    placed[index] =
        scene.add(
            new Node(name, parent, transform, copied ? -1 : mesh, copied ? -1 : skin)
                .withHidden(!node.extension("KHR_node_visibility").flag("visible", true))
                .withMetadata(node.metadata("")));
    if (copied) {
      drawn.remove(index);
      drawn.add(-1);
      placeCopies(copies, name, placed[index], mesh);
    }
    for (int child : node.indices("children")) {
      place(child, placed[index], inScene);
    }
  }

  private static Transform transform(Json node, boolean animated) throws CompileException {
    if (node.has("matrix")) {
      return Transforms.of(node.numbers("matrix", new double[16]), animated);
    }
    double[] q = node.numbers("rotation", 0, 0, 0, 1);
    return new Transform.Trs(
        node.vector("translation", 0),
        Transforms.rotation(q[0], q[1], q[2], q[3]),
        node.vector("scale", 1));
  }

  private void placeCopies(Json copies, String name, int parent, int mesh) throws IOException {
    Map<String, float[]> values = new HashMap<>();
    int count = -1;
    for (String key : List.of("TRANSLATION", "ROTATION", "SCALE")) {
      if (copies.has(key)) {
        int width = key.equals("ROTATION") ? 4 : 3;
        float[] read = accessors.floats(copies.index(key), width);
        if (count >= 0 && count != read.length / width) {
          throw copies.fault(key, "does not have one value for each instance");
        }
        count = read.length / width;
        values.put(key, read);
      }
    }
    float[] t = values.get("TRANSLATION");
    float[] r = values.get("ROTATION");
    float[] s = values.get("SCALE");
    for (int i = 0; i < Math.abs(count); i++) {
      Transform transform =
          new Transform.Trs(
              t == null ? Vec3.ZERO : new Vec3(t[3 * i], t[3 * i + 1], t[3 * i + 2]),
              r == null
                  ? Transform.IDENTITY.rotation()
                  : Transforms.rotation(r[4 * i], r[4 * i + 1], r[4 * i + 2], r[4 * i + 3]),
              s == null ? Vec3.ONE : new Vec3(s[3 * i], s[3 * i + 1], s[3 * i + 2]));
      scene.add(new Node(name + " " + (i + 1), parent, transform, mesh, -1));
    }
  }

  private void readSkin(Json skin) throws IOException {
    List<Integer> joints = new ArrayList<>();
    for (int joint : skin.indices("joints")) {
      if (placed[checked(joint)] < 0) {
        // Exporters sometimes leave the skeleton out of the scene.
        int highest = joint;
        for (int depth = 1; parents[highest] >= 0; depth++) {
          Faults.checkDepth(scene.job().limits(), depth);
          highest = parents[highest];
        }
        place(highest, top, false);
      }
      joints.add(placed[joint]);
    }
    float[] inverseBinds = new float[16 * joints.size()];
    if (skin.has("inverseBindMatrices")) {
      float[] stored = accessors.floats(skin.index("inverseBindMatrices"), 16);
      if (stored.length < inverseBinds.length) {
        throw skin.fault("has fewer matrices than joints");
      }
      System.arraycopy(stored, 0, inverseBinds, 0, inverseBinds.length);
    } else {
      for (int i = 0; i < inverseBinds.length; i++) {
        inverseBinds[i] = i % 16 % 5 == 0 ? 1 : 0;
      }
    }
    scene.addSkin(joints, inverseBinds);
  }
}
