package dev.backlot.importer.gltf;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.Attribute;
import dev.backlot.format.Mesh;
import dev.backlot.format.Primitive.Topology;
import dev.backlot.importer.scene.Geometry;
import dev.backlot.importer.scene.Influences;
import dev.backlot.importer.scene.IntList;
import dev.backlot.importer.scene.Offsets;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.scene.Shape;
import dev.backlot.importer.source.ByteWindow;
import dev.backlot.importer.source.Faults;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the meshes that a document's scene uses. */
final class GltfMeshes {
  private static final String DRACO = "KHR_draco_mesh_compression";
  private static final Pattern SET = Pattern.compile("(TEXCOORD|COLOR)_(\\d{1,2})");

  private final SceneBuilder scene;
  private final Json root;
  private final BufferViews views;
  private final Accessors accessors;
  private final GltfMaterials materials;
  private final Map<String, Integer> indices = new HashMap<>();

  GltfMeshes(
      SceneBuilder scene,
      Json root,
      BufferViews views,
      Accessors accessors,
      GltfMaterials materials) {
    this.scene = scene;
    this.root = root;
    this.views = views;
    this.accessors = accessors;
    this.materials = materials;
  }

  static int targetCount(Json mesh) throws CompileException {
    int count = 0;
    for (Json primitive : mesh.children("primitives")) {
      count = Math.max(count, primitive.size("targets"));
    }
    return count;
  }

  /**
   * Returns the scene's index of a mesh.
   *
   * @param ownWeights a node's own morph weights, or none
   */
  int get(int index, double[] ownWeights) throws IOException {
    String key = index + Arrays.toString(ownWeights);
    Integer known = indices.get(key);
    if (known != null) {
      return known;
    }
    Json mesh = root.element("meshes", index);
    double done = Math.min(1, (double) indices.size() / root.size("meshes"));
    scene.job().progress("Reading", ByteWindow.READING_SHARE * done);
    List<Mesh.Morph> morphs = morphs(mesh, ownWeights);
    List<Geometry> parts = new ArrayList<>();
    for (Json primitive : mesh.children("primitives")) {
      if (primitive.child("attributes").has("POSITION")) {
        parts.add(primitive(primitive, morphs.size()));
      } else {
        scene.warn("A part that has no positions is left out.");
      }
    }
    int added =
        scene.add(new Shape(mesh.text("name", "Mesh " + index), parts, morphs, mesh.metadata("")));
    indices.put(key, added);
    return added;
  }

  private static List<Mesh.Morph> morphs(Json mesh, double[] ownWeights) throws CompileException {
    double[] weights = ownWeights.length > 0 ? ownWeights : mesh.numbers("weights");
    boolean named = mesh.has("extras") && mesh.object().get("extras").isJsonObject();
    List<String> names = named ? mesh.child("extras").texts("targetNames") : List.of();
    List<Mesh.Morph> morphs = new ArrayList<>();
    for (int i = 0, count = targetCount(mesh); i < count; i++) {
      morphs.add(
          new Mesh.Morph(
              i < names.size() ? names.get(i) : "Morph " + (i + 1),
              i < weights.length ? weights[i] : 0));
    }
    return morphs;
  }

  private Geometry primitive(Json primitive, int targets) throws IOException {
    Json attributes = primitive.child("attributes");
    Map<String, float[]> decoded = Map.of();
    int[] corners;
    int mode = primitive.index("mode", 4);
    if (primitive.hasExtension(DRACO)) {
      Draco draco = new Draco(scene, primitive, primitive.extension(DRACO), views, accessors);
      decoded = draco.attributes();
      corners = draco.indices();
      mode = mode == 5 ? 4 : mode;
    } else if (primitive.has("indices")) {
      corners = accessors.indices(primitive.index("indices"));
    } else {
      corners = IntList.sequence(accessors.floats(attributes.index("POSITION"), 3).length / 3);
    }
    float[] positions =
        decoded.containsKey("POSITION")
            ? decoded.get("POSITION")
            : accessors.floats(attributes.index("POSITION"), 3);
    Streams streams = new Streams(attributes, decoded, positions.length / 3);
    int material =
        primitive.has("material")
            ? materials.get(primitive.index("material"))
            : scene.defaultMaterial(attributes.has("COLOR_0"));
    Topology topology =
        mode == 0 ? Topology.POINTS : mode < 4 ? Topology.LINES : Topology.TRIANGLES;
    Geometry geometry = new Geometry(topology, material, positions, list(primitive, mode, corners));
    for (String name : attributes.keys()) {
      streams.addTo(geometry, name);
    }
    for (Json mapping : primitive.extension(GltfExtras.VARIANTS).children("mappings")) {
      for (int variant : mapping.indices("variants")) {
        root.extension(GltfExtras.VARIANTS).element("variants", variant);
        geometry.inVariant(
            scene.model.variants.get(variant), materials.get(mapping.index("material")));
      }
    }
    if (attributes.has("JOINTS_0") && attributes.has("WEIGHTS_0")) {
      streams.influences().applyTo(geometry, scene);
    }
    List<Offsets> morphs = new ArrayList<>();
    for (int i = 0; i < targets; i++) {
      morphs.add(
          i < primitive.size("targets")
              ? streams.offsets(primitive.element("targets", i))
              : Offsets.NONE);
    }
    geometry.morph(morphs, IntList.sequence(targets == 0 ? 0 : streams.count));
    return geometry;
  }

  /** Unrolls loops, strips and fans into plain lists. */
  private int[] list(Json primitive, int mode, int[] corners) throws CompileException {
    int count = corners.length;
    if (mode > 6) {
      throw primitive.fault("mode", "is unknown");
    }
    if (mode == 0 || mode == 1 || mode == 4) {
      int spare = count % (mode == 4 ? 3 : mode + 1);
      if (spare > 0) {
        scene.warn("A part ends with an unfinished face, which is left out.");
      }
      return spare == 0 ? corners : Arrays.copyOf(corners, count - spare);
    }
    Faults.checkBuffer(scene.job().limits(), 12L * count, "A strip");
    IntList list = new IntList();
    for (int i = 0; i < count - (mode == 2 ? 0 : mode == 3 ? 1 : 2); i++) {
      switch (mode) {
        case 5 -> list.add(corners[i], corners[i + 1 + i % 2], corners[i + 2 - i % 2]);
        case 6 -> list.add(corners[i + 1], corners[i + 2], corners[0]);
        default -> {
          list.add(corners[i]);
          list.add(corners[(i + 1) % count]);
        }
      }
    }
    return list.toArray();
  }

  /** The attributes of a primitive, which must all be of one length. */
  private final class Streams {
    private final Json attributes;
    private final Map<String, float[]> decoded;
    private final int count;

    Streams(Json attributes, Map<String, float[]> decoded, int count) {
      this.attributes = attributes;
      this.decoded = decoded;
      this.count = count;
    }

    float[] get(String name, int width) throws IOException {
      int accessor = attributes.index(name);
      float[] values = decoded.get(name);
      if (values == null && accessors.describe(accessor).index("count") == count) {
        values = accessors.floats(accessor, width);
      }
      if (values == null || values.length != (long) count * width) {
        throw attributes.fault(name, "does not have one value for each vertex");
      }
      return values;
    }

    /** Leaves positions, joints and weights to others. */
    void addTo(Geometry geometry, String name) throws IOException {
      Matcher set = SET.matcher(name);
      if (set.matches()) {
        int number = Integer.parseInt(set.group(2));
        boolean uvs = name.startsWith("T");
        geometry.put(
            uvs ? Attribute.uvs(number) : Attribute.colours(number),
            uvs ? get(name, 2) : colours(name));
      } else if (name.equals("NORMAL") || name.equals("TANGENT")) {
        Attribute attribute = name.equals("NORMAL") ? Attribute.NORMAL : Attribute.TANGENT;
        geometry.put(attribute, get(name, attribute.width()));
      } else if (name.startsWith("_")) {
        Json accessor = accessors.describe(attributes.index(name));
        if (accessor.text("type", "").startsWith("MAT")
            || accessor.index("count") != count
            || !(decoded.containsKey(name)
                || accessor.has("bufferView")
                || accessor.has("sparse"))) {
          scene.warn("The vertex attribute " + Faults.quote(name) + " is left out.");
        } else {
          int width = accessors.width(attributes.index(name));
          geometry.put(new Attribute(name, width), get(name, width));
        }
      }
    }

    private float[] colours(String name) throws IOException {
      if (accessors.width(attributes.index(name)) == 4) {
        return get(name, 4);
      }
      float[] rgb = get(name, 3);
      float[] rgba = new float[4 * count];
      for (int i = 0; i < rgba.length; i++) {
        rgba[i] = i % 4 == 3 ? 1 : rgb[i - i / 4];
      }
      return rgba;
    }

    Influences influences() throws IOException {
      Influences influences = new Influences(count);
      for (int set = 0; attributes.has("JOINTS_" + set); set++) {
        float[] joints = get("JOINTS_" + set, 4);
        float[] weights = get("WEIGHTS_" + set, 4);
        for (int i = 0; i < joints.length; i++) {
          influences.add(i / 4, (int) joints[i], weights[i]);
        }
      }
      return influences;
    }

    Offsets offsets(Json target) throws IOException {
      return Offsets.ofAll(offsets(target, "POSITION"), offsets(target, "NORMAL"));
    }

    private float[] offsets(Json target, String name) throws IOException {
      if (target.has(name) && accessors.describe(target.index(name)).index("count") != count) {
        throw target.fault(name, "does not have one value for each vertex");
      }
      return target.has(name) ? accessors.floatsOnce(target.index(name), 3) : new float[0];
    }
  }
}
