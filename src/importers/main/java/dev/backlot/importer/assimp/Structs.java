package dev.backlot.importer.assimp;

import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.assimp.AIMatrix4x4;
import org.lwjgl.assimp.AIMetaData;
import org.lwjgl.assimp.AIMetaDataEntry;
import org.lwjgl.assimp.AIScene;
import org.lwjgl.assimp.AIString;
import org.lwjgl.assimp.Assimp;
import org.lwjgl.system.MemoryUtil;

/** Copies values out of Assimp's structs. */
final class Structs {
  private Structs() {}

  static <T> List<T> list(@Nullable PointerBuffer pointers, LongFunction<T> struct) {
    List<T> list = new ArrayList<>();
    for (int i = 0; pointers != null && i < pointers.limit(); i++) {
      if (pointers.get(i) != MemoryUtil.NULL) {
        list.add(struct.apply(pointers.get(i)));
      }
    }
    return list;
  }

  /** Copies the floats that a pointer field points to; none if it is null. */
  static float[] floats(long field, int count) {
    long address = MemoryUtil.memGetAddress(field);
    float[] values = new float[address == MemoryUtil.NULL ? 0 : count];
    if (values.length > 0) {
      MemoryUtil.memFloatBuffer(address, count).get(values);
    }
    return values;
  }

  static Matrix4d matrix(AIMatrix4x4 rows) {
    FloatBuffer values = MemoryUtil.memFloatBuffer(rows.address(), 16);
    float[] copy = new float[16];
    values.get(copy);
    return new Matrix4d().set(copy).transpose().determineProperties();
  }

  /** Returns one of the scene's own properties as text, or nothing. */
  static String metadata(AIScene scene, String key) {
    AIMetaData all = scene.mMetaData();
    for (int i = 0; all != null && i < all.mNumProperties(); i++) {
      if (all.mKeys().get(i).dataString().equals(key)) {
        AIMetaDataEntry entry = all.mValues().get(i);
        return switch (entry.mType()) {
          case Assimp.AI_INT32 -> String.valueOf(entry.mData(4).getInt(0));
          case Assimp.AI_FLOAT -> String.valueOf(entry.mData(4).getFloat(0));
          case Assimp.AI_DOUBLE -> String.valueOf(entry.mData(8).getDouble(0));
          case Assimp.AI_AISTRING -> new AIString(entry.mData(AIString.SIZEOF)).dataString();
          default -> "";
        };
      }
    }
    return "";
  }
}
