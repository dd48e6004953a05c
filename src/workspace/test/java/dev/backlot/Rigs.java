package dev.backlot;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Base64;

/** Writes a character of three bones, and files of clips for it, as glTF. */
public final class Rigs {
  private Rigs() {}

  /** A triangle on Hips, which are 1 m up, with Spine and Tail below them. */
  public static Path character(Pack pack, String name) {
    return pack.text(
        name,
        """
        {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0, 3]}],
         "nodes": [{"name": "Hips", "translation": [0, 1, 0], "children": [1, 2]},
                   {"name": "Spine", "translation": [0, 0.5, 0]}, {"name": "Tail"},
                   {"name": "Body", "mesh": 0, "skin": 0}],
         "skins": [{"joints": [0, 1, 2]}],
         "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "WEIGHTS_0": 1, "JOINTS_0": 2}}]}],
         "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]},
                       {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC4"},
                       {"bufferView": 0, "byteOffset": 84, "componentType": 5121, "count": 3, "type": "VEC4"}],
         %s}
        """
            .formatted(
                buffer(0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0)));
  }

  /**
   * In centimetres, with a namespace and no Tail. In a second, Hips go 2 m along Z and 10 cm up.
   */
  public static Path stride(Pack pack, String name) {
    return pack.text(
        name,
        """
        {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
         "nodes": [{"name": "Armature", "scale": [0.01, 0.01, 0.01], "children": [1]},
                   {"name": "mixamorig:Hips", "translation": [0, 100, 0], "children": [2]},
                   {"name": "mixamorig:Spine", "translation": [0, 50, 0]}],
         "animations": [{"name": "mixamo.com", "samplers": [{"input": 0, "output": 1}],
                         "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}]}],
         "accessors": [{"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR", "min": [0], "max": [1]},
                       {"bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "VEC3"}],
         %s}
        """
            .formatted(buffer(0, 1, 0, 100, 0, 0, 110, 200)));
  }

  private static String buffer(float... values) {
    ByteBuffer bytes = ByteBuffer.allocate(4 * values.length).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asFloatBuffer().put(values);
    return """
        "bufferViews": [{"buffer": 0, "byteLength": %d}],
        "buffers": [{"byteLength": %<d, "uri": "data:application/octet-stream;base64,%s"}]
        """
        .formatted(bytes.capacity(), Base64.getEncoder().encodeToString(bytes.array()));
  }
}
