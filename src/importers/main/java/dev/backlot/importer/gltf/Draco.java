package dev.backlot.importer.gltf;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.backlot.compiler.CompileException;
import dev.backlot.format.Storage;
import dev.backlot.importer.scene.IntList;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.source.Faults;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.lwjgl.assimp.AIFace;
import org.lwjgl.assimp.AIMesh;
import org.lwjgl.assimp.AIScene;
import org.lwjgl.assimp.Assimp;
import org.lwjgl.system.MemoryUtil;

/**
 * Decodes one Draco primitive. The decoder is inside Assimp, which takes only whole files, so the
 * stream is wrapped in a GLB of its own. There each attribute poses as a set of float colours,
 * which Assimp hands back untouched, and the positions are the vertices' own numbers, which undoes
 * Assimp's reordering.
 */
final class Draco {
  private static final String SKELETON =
      """
      {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
       "extensionsUsed": ["KHR_draco_mesh_compression"],
       "extensionsRequired": ["KHR_draco_mesh_compression"],
       "buffers": [{"byteLength": %s}],
       "bufferViews": [{"buffer": 0, "byteLength": %s},
                       {"buffer": 0, "byteOffset": %s, "byteLength": %s}],
       "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": %s},
                     {"componentType": 5125, "type": "SCALAR", "count": %s}],
       "meshes": [{"primitives": [{"indices": 1, "attributes": {"POSITION": 0},
         "extensions": {"KHR_draco_mesh_compression": {"bufferView": 1, "attributes": {}}}}]}]}
      """;

  /** A vertex's number is split over two floats, each of which holds its part exactly. */
  private static final int NUMBER_BASE = 1 << 16;

  private final SceneBuilder scene;
  private final Json primitive;
  private final Json extension;
  private final Accessors accessors;
  private final ByteBuffer stream;
  private final int indexCount;
  private final Map<String, float[]> attributes = new HashMap<>();
  private int[] indices = new int[0];

  Draco(SceneBuilder scene, Json primitive, Json extension, BufferViews views, Accessors accessors)
      throws IOException {
    this.scene = scene;
    this.primitive = primitive;
    this.extension = extension;
    this.accessors = accessors;
    if (!primitive.has("indices")) {
      throw Faults.unsupported(
          "The file has Draco data without faces, which Backlot does not read. Export it without"
              + " Draco compression.");
    }
    scene.awaitPreparation();
    stream = views.get(extension.index("bufferView"));
    indexCount = accessors.describe(primitive.index("indices")).index("count");
    Faults.checkTriangles(scene.job().limits(), indexCount / 3);
    Json described = primitive.child("attributes");
    Json packed = extension.child("attributes");
    List<String> names = new ArrayList<>();
    for (String name : described.keys()) {
      if (packed.has(name) && accessors.width(described.index(name)) > 1) {
        names.add(name);
      }
    }
    int vertices = accessors.describe(described.index("POSITION")).index("count");
    if (!decode(names, vertices)) {
      // Some encoders leave the counts from before compression, which adds or merges vertices.
      decode(List.of(), indexCount);
      if (indices.length == 0 || !decode(names, Arrays.stream(indices).max().orElse(0) + 1)) {
        throw extension.fault("holds compressed data that cannot be decoded");
      }
    }
  }

  Map<String, float[]> attributes() {
    return attributes;
  }

  int[] indices() {
    return indices;
  }

  /** Returns whether every face was decoded. */
  private boolean decode(List<String> names, int vertices) throws CompileException {
    int most = Assimp.AI_MAX_NUMBER_OF_COLOR_SETS;
    if (names.size() > most) {
      return decode(names.subList(0, most), vertices)
          && decode(names.subList(most, names.size()), vertices);
    }
    try (Storage storage = new Storage()) {
      AIScene imported = Assimp.aiImportFileFromMemory(wrap(names, vertices, storage), 0, "glb");
      if (imported == null) {
        return false;
      }
      try {
        var meshes = imported.mMeshes();
        return meshes != null && unwrap(AIMesh.create(meshes.get(0)), names, vertices);
      } finally {
        Assimp.aiReleaseImport(imported);
      }
    }
  }

  private ByteBuffer wrap(List<String> names, int vertices, Storage storage)
      throws CompileException {
    int numbers = Faults.checkBuffer(scene.job().limits(), 16L * vertices, "A mesh") / 4 * 3;
    long binary = (numbers + (long) stream.limit() + 3) & ~3;
    JsonObject root =
        JsonParser.parseString(
                SKELETON.formatted(binary, numbers, numbers, stream.limit(), vertices, indexCount))
            .getAsJsonObject();
    Json part = new Json(root, "").element("meshes", 0).element("primitives", 0);
    JsonArray list = root.getAsJsonArray("accessors");
    for (int i = 0; i < names.size(); i++) {
      JsonObject accessor = new JsonObject();
      accessor.addProperty("componentType", 5126);
      accessor.addProperty("count", vertices);
      accessor.addProperty("type", "VEC" + width(names.get(i)));
      part.child("attributes").object().addProperty("COLOR_" + i, list.size());
      list.add(accessor);
      part.extension("KHR_draco_mesh_compression")
          .child("attributes")
          .object()
          .addProperty("COLOR_" + i, extension.child("attributes").index(names.get(i)));
    }
    String text = root.toString();
    byte[] json = (text + " ".repeat(-text.length() & 3)).getBytes(StandardCharsets.UTF_8);
    ByteBuffer glb =
        storage.allocate(
            Faults.checkBuffer(scene.job().limits(), 28 + json.length + binary, "A mesh"));
    glb.putInt(0x46546C67).putInt(2).putInt(glb.capacity());
    glb.putInt(json.length).putInt(0x4E4F534A).put(json);
    glb.putInt((int) binary).putInt(0x004E4942);
    for (int vertex : IntList.sequence(vertices)) {
      int high = vertex / NUMBER_BASE;
      glb.putFloat((float) (vertex % NUMBER_BASE)).putFloat((float) high).putFloat(0);
    }
    return glb.put(stream.duplicate()).clear();
  }

  private boolean unwrap(AIMesh mesh, List<String> names, int vertices) throws CompileException {
    int[] numbers = new int[mesh.mNumVertices()];
    FloatBuffer posing = MemoryUtil.memFloatBuffer(mesh.mVertices().address(), 3 * numbers.length);
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = (int) posing.get(3 * i) + NUMBER_BASE * (int) posing.get(3 * i + 1);
    }
    indices = new int[3 * mesh.mNumFaces()];
    long faces = MemoryUtil.memGetAddress(mesh.address() + AIMesh.MFACES);
    for (int i = 0; i < indices.length; i += 3) {
      IntBuffer corners = AIFace.nmIndices(faces + (long) (i / 3) * AIFace.SIZEOF);
      for (int corner = 0; corner < 3; corner++) {
        indices[i + corner] = numbers[corners.get(corner)];
      }
    }
    for (int set = 0; set < names.size(); set++) {
      var colours = mesh.mColors(set);
      if (colours == null) {
        return false;
      }
      int width = width(names.get(set));
      FloatBuffer decoded = MemoryUtil.memFloatBuffer(colours.address(), 4 * numbers.length);
      float[] values = new float[vertices * width];
      for (int i = 0; i < numbers.length; i++) {
        decoded.get(4 * i, values, numbers[i] * width, width);
      }
      attributes.put(names.get(set), normalized(names.get(set), values));
    }
    return indices.length == indexCount;
  }

  /** Draco scales integers only if the stream, and not just the accessor, calls them normalized. */
  private float[] normalized(String name, float[] values) throws CompileException {
    float scale = Accessors.scale(accessors.describe(primitive.child("attributes").index(name)));
    boolean unscaled = false;
    for (float value : values) {
      unscaled |= Math.abs(value) > 1.5;
    }
    for (int i = 0; unscaled && i < values.length; i++) {
      values[i] *= scale;
    }
    return values;
  }

  private int width(String name) throws CompileException {
    int accessor = primitive.child("attributes").index(name);
    int width = accessors.width(accessor);
    if (width < 2 || width > 4 || (name.equals("POSITION") && width != 3)) {
      throw accessors.describe(accessor).fault("type", "is not one that can be used here");
    }
    return width;
  }
}
