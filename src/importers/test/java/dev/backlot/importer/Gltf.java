package dev.backlot.importer;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.util.Base64;

/** Builds a glTF document. It starts as a unit square with UVs, in accessors 0 to 2. */
final class Gltf {
  private final JsonObject root = new JsonObject();
  private final Bytes data = Bytes.little();

  Gltf() {
    set("asset", "{version: '2.0'}").set("scenes", "[{nodes: [0]}]").set("nodes", "[{mesh: 0}]");
    set("meshes", "[{primitives: [{attributes: {POSITION: 0, TEXCOORD_0: 1}, indices: 2}]}]");
    set("bufferViews", "[]").set("accessors", "[]");
    floats("VEC3", 4, Models.SQUARE).floats("VEC2", 4, 0, 1, 1, 1, 1, 0, 0, 0);
    accessor("type: SCALAR, count: 6, componentType: 5123", Bytes.little().u16(0, 1, 2, 0, 2, 3));
  }

  /** Sets the value at a path such as "nodes/0/scale", given as lenient JSON. */
  Gltf set(String path, String json) {
    String[] steps = path.split("/", -1);
    JsonElement at = root;
    for (int i = 0; i < steps.length - 1; i++) {
      at =
          at instanceof JsonArray array
              ? array.get(Integer.parseInt(steps[i]))
              : at.getAsJsonObject().get(steps[i]);
    }
    at.getAsJsonObject().add(steps[steps.length - 1], JsonParser.parseString(json));
    return this;
  }

  Gltf primitive(String path, String json) {
    return set("meshes/0/primitives/0/" + path, json);
  }

  Gltf material(String json) {
    return set("materials", "[" + json + "]").primitive("material", "0");
  }

  Gltf view(byte[] bytes) {
    String view = "{buffer: 0, byteOffset: " + data.size() + ", byteLength: " + bytes.length + "}";
    root.getAsJsonArray("bufferViews").add(JsonParser.parseString(view));
    data.raw(bytes).zeros(-bytes.length & 3);
    return this;
  }

  /** Adds an accessor with a view of its own. */
  Gltf accessor(String fields, Bytes values) {
    int view = root.getAsJsonArray("bufferViews").size();
    root.getAsJsonArray("accessors")
        .add(JsonParser.parseString("{bufferView: " + view + ", " + fields + "}"));
    return view(values.done());
  }

  Gltf floats(String type, int count, double... values) {
    String fields = "type: " + type + ", count: " + count + ", componentType: 5126";
    return accessor(fields, Bytes.little().f32(values));
  }

  byte[] buffer() {
    return data.done();
  }

  /** Returns the document, with its buffer at this URI. */
  String text(String uri) {
    set("buffers", "[{byteLength: " + data.size() + ", uri: '" + uri + "'}]");
    return root.toString();
  }

  String text() {
    return text(
        "data:application/octet-stream;base64," + Base64.getEncoder().encodeToString(buffer()));
  }

  byte[] glb() {
    set("buffers", "[{byteLength: " + data.size() + "}]");
    String json = root + " ".repeat(-root.toString().length() & 3);
    Bytes file = Bytes.little().text("glTF").i32(2, 28 + json.length() + data.size());
    file.i32(json.length()).text("JSON" + json);
    return file.i32(data.size()).text("BIN\0").raw(buffer()).done();
  }

  /** A second node, the one joint of a skin, has lifted the square by 2; a clip turns it. */
  static Gltf rigged() {
    return new Gltf()
        .accessor("type: VEC4, count: 4, componentType: 5121", Bytes.little().zeros(16))
        .floats("VEC4", 4, 2, 0, 0, 0, 2, 0, 0, 0, 2, 0, 0, 0, 2, 0, 0, 0)
        .floats("SCALAR", 2, 0, 1.5)
        .accessor(
            "type: VEC4, count: 2, componentType: 5122, normalized: true",
            Bytes.little().u16(0, 0, 0, 32767, 0, 0, -32768, 0))
        .floats("VEC3", 4, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0, 0)
        .primitive("attributes/JOINTS_0", "3")
        .primitive("attributes/WEIGHTS_0", "4")
        .primitive("targets", "[{POSITION: 7}]")
        .set("meshes/0/extras", "{targetNames: [Wide]}")
        .set(
            "nodes",
            "[{translation: [0, 2, 0]}, {mesh: 0, skin: 0, scale: [9, 9, 9], children: []}]")
        .set("scenes", "[{nodes: [1, 0]}]")
        .set("skins", "[{joints: [0]}]")
        .set(
            "animations",
            """
            [{name: Turn, samplers: [{input: 5, output: 6, interpolation: STEP}, {input: 5, output: 5}],
              channels: [{sampler: 0, target: {node: 0, path: rotation}},
                         {sampler: 1, target: {node: 1, path: weights}}]}]
            """);
  }
}
