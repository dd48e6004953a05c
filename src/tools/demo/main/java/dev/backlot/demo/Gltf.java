package dev.backlot.demo;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import dev.backlot.demo.Shape.Corner;
import dev.backlot.demo.Surface.Use;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/**
 * Writes glTF 2.0: one {@code .glb} with all inside it, or a {@code .gltf} with files beside it.
 */
final class Gltf {
  private static final int UNSIGNED_BYTE = 5121;
  private static final int UNSIGNED_SHORT = 5123;
  private static final int FLOAT = 5126;
  private static final Map<String, Integer> WIDTHS =
      Map.of("SCALAR", 1, "VEC2", 2, "VEC3", 3, "VEC4", 4, "MAT4", 16);

  private final Map<String, List<Object>> lists = new LinkedHashMap<>();
  private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();
  private final Set<String> used = new TreeSet<>();
  private final Map<String, Object> own = new LinkedHashMap<>();
  private final List<Integer> roots = new ArrayList<>();
  private final List<Bitmap> pictures = new ArrayList<>();
  private final Map<Surface, Integer> materials = new HashMap<>();
  private final Map<Prop, Integer> meshes = new HashMap<>();
  private final Map<ByteBuffer, Integer> views = new HashMap<>();
  private final Map<String, Integer> accessors = new HashMap<>();

  static Gltf of(Prop prop) {
    Gltf gltf = new Gltf();
    gltf.addRoot(gltf.node(object("name", prop.name, "mesh", gltf.mesh(prop))));
    return gltf;
  }

  /** Returns a JSON object of keys and values in turn. */
  static Map<String, Object> object(Object... pairs) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int i = 0; i < pairs.length; i += 2) {
      object.put((String) pairs[i], pairs[i + 1]);
    }
    return object;
  }

  /** Appends to one of the file's top-level lists, and returns the index. */
  int add(String list, Map<String, Object> item) {
    List<Object> items = lists.computeIfAbsent(list, name -> new ArrayList<>());
    items.add(item);
    return items.size() - 1;
  }

  int node(Map<String, Object> node) {
    return add("nodes", node);
  }

  void addRoot(int node) {
    roots.add(node);
  }

  /** Returns an object's {@code extensions}, from names after "KHR_" and their values in turn. */
  Map<String, Object> extensions(Object... pairs) {
    Map<String, Object> all = new LinkedHashMap<>();
    object(pairs).forEach((name, value) -> all.put("KHR_" + name, value));
    used.addAll(all.keySet());
    return all;
  }

  /** Gives the document itself extensions. */
  void extend(Object... pairs) {
    own.putAll(extensions(pairs));
  }

  /** Adds a node that shows a shape, with a material in the file's own terms. */
  Map<String, Object> show(Map<String, Object> material, Shape shape) {
    Triangles triangles = Triangles.of(shape);
    Map<String, Object> primitive =
        primitive(add("materials", material), triangles, attributes(triangles));
    addRoot(
        node(
            object(
                "name",
                String.valueOf(material.get("name")),
                "mesh",
                add("meshes", object("primitives", List.of(primitive))))));
    return primitive;
  }

  Animation clip(String name, double seconds, int keys) {
    return new Animation(this, name, seconds, keys);
  }

  int mesh(Prop prop) {
    return meshes.computeIfAbsent(prop, this::newMesh);
  }

  private int newMesh(Prop prop) {
    List<Object> primitives = new ArrayList<>();
    prop.parts.forEach(
        (surface, shape) -> {
          Triangles triangles = Triangles.of(shape);
          primitives.add(primitive(surface, triangles, attributes(triangles)));
        });
    return add("meshes", object("name", prop.name, "primitives", primitives));
  }

  Map<String, Object> attributes(Triangles triangles) {
    int count = triangles.corners().size();
    FloatBuffer positions = FloatBuffer.allocate(3 * count);
    FloatBuffer normals = FloatBuffer.allocate(3 * count);
    FloatBuffer uvs = FloatBuffer.allocate(2 * count);
    for (Corner c : triangles.corners()) {
      positions.put(c.position().x()).put(c.position().y()).put(c.position().z());
      normals.put(c.normal().x()).put(c.normal().y()).put(c.normal().z());
      uvs.put(c.u()).put(c.v());
    }
    Map<String, Object> attributes = object("POSITION", floats("VEC3", positions.array()));
    attributes.put("NORMAL", floats("VEC3", normals.array()));
    attributes.put("TEXCOORD_0", floats("VEC2", uvs.array()));
    return attributes;
  }

  Map<String, Object> primitive(
      Surface surface, Triangles triangles, Map<String, Object> attributes) {
    return primitive(materials.computeIfAbsent(surface, this::newMaterial), triangles, attributes);
  }

  private Map<String, Object> primitive(
      int material, Triangles triangles, Map<String, Object> attributes) {
    int count = triangles.indices().size();
    ByteBuffer bytes = ByteBuffer.allocate(2 * count).order(LITTLE_ENDIAN);
    triangles.indices().forEach(index -> bytes.putShort(index.shortValue()));
    int indices = shared(accessor(bytes.array(), UNSIGNED_SHORT, "SCALAR", count));

    return object("attributes", attributes, "indices", indices, "material", material);
  }

  int floats(String type, float[] values) {
    int width = Objects.requireNonNull(WIDTHS.get(type));
    ByteBuffer bytes = ByteBuffer.allocate(4 * values.length).order(LITTLE_ENDIAN);
    bytes.asFloatBuffer().put(values);
    Map<String, Object> accessor = accessor(bytes.array(), FLOAT, type, values.length / width);
    Float[] least = new Float[width];
    Float[] most = new Float[width];
    for (int i = 0; i < values.length; i++) {
      least[i % width] = i < width ? values[i] : Math.min(least[i % width], values[i]);
      most[i % width] = i < width ? values[i] : Math.max(most[i % width], values[i]);
    }
    accessor.putAll(object("min", least, "max", most));
    return shared(accessor);
  }

  int joints(byte[] values) {
    return shared(accessor(values, UNSIGNED_BYTE, "VEC4", values.length / 4));
  }

  private Map<String, Object> accessor(byte[] bytes, int component, String type, int count) {
    int view = views.computeIfAbsent(ByteBuffer.wrap(bytes), key -> view(bytes));
    return object("bufferView", view, "componentType", component, "type", type, "count", count);
  }

  /** Two accessors of one view would need it to state a stride. */
  private int shared(Map<String, Object> accessor) {
    return accessors.computeIfAbsent(
        accessor.get("bufferView") + " " + accessor.get("type"), key -> add("accessors", accessor));
  }

  private int view(byte[] bytes) {
    int offset = buffer.size();
    buffer.writeBytes(bytes);
    buffer.writeBytes(new byte[-bytes.length & 3]);
    return add(
        "bufferViews", object("buffer", 0, "byteOffset", offset, "byteLength", bytes.length));
  }

  private int newMaterial(Surface surface) {
    List<Float> colour = new ArrayList<>(Colour.of(surface.colour()).linear());
    colour.add(1f);
    Map<String, Object> pbr = object("baseColorFactor", colour);
    pbr.putAll(
        object("metallicFactor", surface.metallic(), "roughnessFactor", surface.roughness()));
    Map<String, Object> material = object("name", surface.name(), "pbrMetallicRoughness", pbr);
    material.put("emissiveFactor", Colour.of(surface.glow()).linear());
    for (Map.Entry<Use, Bitmap> map : surface.maps().entrySet()) {
      pictures.add(map.getValue());
      Object texture = object("index", add("textures", object("source", pictures.size() - 1)));
      switch (map.getKey()) {
        case COLOUR -> pbr.put("baseColorTexture", texture);
        case NORMAL -> material.put("normalTexture", texture);
        case GLOW -> material.put("emissiveTexture", texture);
        case PACKED -> {
          pbr.put("metallicRoughnessTexture", texture);
          material.put("occlusionTexture", texture);
        }
      }
    }
    return add("materials", material);
  }

  void write(Path file) throws IOException {
    boolean binary = file.toString().endsWith(".glb");
    for (Bitmap picture : pictures) {
      Map<String, Object> image = object("name", picture.stem(), "mimeType", picture.mimeType());
      if (binary) {
        image.put("bufferView", view(picture.bytes()));
      } else {
        image.put("uri", picture.fileName);
        Files.write(file.resolveSibling(picture.fileName), picture.bytes());
      }
      add("images", image);
    }
    Map<String, Object> data = object("byteLength", buffer.size());
    add("buffers", data);
    add("scenes", object("nodes", roots));
    Map<String, Object> document =
        object("asset", object("version", "2.0", "generator", "Backlot demo"), "scene", 0);
    document.putAll(lists);
    if (!used.isEmpty()) {
      document.putAll(object("extensionsUsed", used, "extensions", own));
    }
    if (binary) {
      Files.write(file, glb(new Gson().toJson(document)));
    } else {
      String name = file.getFileName().toString().replace(".gltf", ".bin");
      data.put("uri", name);
      Files.write(file.resolveSibling(name), buffer.toByteArray());
      Files.writeString(
          file, new GsonBuilder().setPrettyPrinting().create().toJson(document) + "\n");
    }
  }

  private byte[] glb(String json) {
    byte[] text = (json + " ".repeat(-json.length() & 3)).getBytes(UTF_8);
    ByteBuffer glb = ByteBuffer.allocate(28 + text.length + buffer.size()).order(LITTLE_ENDIAN);
    glb.put("glTF".getBytes(UTF_8)).putInt(2).putInt(glb.capacity());
    glb.putInt(text.length).put("JSON".getBytes(UTF_8)).put(text);
    glb.putInt(buffer.size()).put("BIN\0".getBytes(UTF_8)).put(buffer.toByteArray());
    return glb.array();
  }
}
