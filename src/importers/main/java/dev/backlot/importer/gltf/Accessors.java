package dev.backlot.importer.gltf;

import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Limits;
import dev.backlot.importer.source.Faults;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/** Reads a document's accessors, whether packed, interleaved, quantized or sparse. */
final class Accessors {
  private static final int BYTE = 5120;
  private static final int UNSIGNED_BYTE = 5121;
  private static final int SHORT = 5122;
  private static final int UNSIGNED_SHORT = 5123;
  private static final int UNSIGNED_INT = 5125;
  private static final int FLOAT = 5126;

  private final Json root;
  private final BufferViews views;
  private final Limits limits;
  private final Map<Integer, float[]> read = new HashMap<>();

  Accessors(Json root, BufferViews views, Limits limits) {
    this.root = root;
    this.views = views;
    this.limits = limits;
  }

  Json describe(int index) throws CompileException {
    return root.element("accessors", index);
  }

  /** Returns how many components each element has. */
  int width(int index) throws CompileException {
    return switch (describe(index).text("type", "")) {
      case "SCALAR" -> 1;
      case "VEC2" -> 2;
      case "VEC3" -> 3;
      case "VEC4" -> 4;
      case "MAT4" -> 16;
      default -> throw describe(index).fault("type", "is not one that can be used here");
    };
  }

  /** Returns what a stored component is multiplied by: 1 unless the accessor is normalized. */
  static float scale(Json accessor) throws CompileException {
    if (!accessor.flag("normalized", false)) {
      return 1;
    }
    return switch (accessor.index("componentType")) {
      case BYTE -> 1f / 127;
      case UNSIGNED_BYTE -> 1f / 255;
      case SHORT -> 1f / 32767;
      case UNSIGNED_SHORT -> 1f / 65535;
      default -> 1;
    };
  }

  /** Returns the components of an accessor that must have this width. The array is shared. */
  float[] floats(int index, int width) throws IOException {
    float[] values = width(index) == width ? read.get(index) : null;
    if (values == null) {
      values = floatsOnce(index, width);
      read.put(index, values);
    }
    return values;
  }

  /** Like {@link #floats}, and keeps nothing. */
  float[] floatsOnce(int index, int width) throws IOException {
    Json accessor = describe(index);
    if (width(index) != width) {
      throw accessor.fault("type", "is not one that can be used here");
    }
    float[] values = floats(accessor, accessor, accessor.index("count"), width);
    if (accessor.has("sparse")) {
      int[] places = sparsePlaces(accessor);
      float[] changes =
          floats(accessor.child("sparse").child("values"), accessor, places.length, width);
      for (int i = 0; i < places.length; i++) {
        System.arraycopy(changes, i * width, values, places[i] * width, width);
      }
    }
    return values;
  }

  int[] indices(int index) throws IOException {
    Json accessor = describe(index);
    int[] values = ints(accessor, accessor, accessor.index("count"));
    if (accessor.has("sparse")) {
      int[] places = sparsePlaces(accessor);
      int[] changes = ints(accessor.child("sparse").child("values"), accessor, places.length);
      for (int i = 0; i < places.length; i++) {
        values[places[i]] = changes[i];
      }
    }
    return values;
  }

  private int[] sparsePlaces(Json accessor) throws IOException {
    Json sparse = accessor.child("sparse");
    int[] places = ints(sparse.child("indices"), sparse.child("indices"), sparse.index("count"));
    int count = accessor.index("count");
    for (int place : places) {
      if (place < 0 || place >= count) {
        throw sparse.fault("indices", "reach past the end of the accessor");
      }
    }
    return places;
  }

  private float[] floats(Json where, Json typed, int count, int width) throws IOException {
    Elements elements = elements(where, typed, count, width);
    float[] values = new float[count * width];
    if (elements.type == FLOAT && elements.stride == 4 * width) {
      elements.bytes.asFloatBuffer().get(values);
    } else if (elements.stride > 0) {
      float scale = scale(typed);
      for (int element = 0; element < count; element++) {
        elements.read(element, width, scale, values);
      }
    }
    return values;
  }

  private int[] ints(Json where, Json typed, int count) throws IOException {
    Elements elements = elements(where, typed, count, 1);
    if (elements.type == FLOAT) {
      throw typed.fault("componentType", "cannot be used for indices");
    }
    int[] values = new int[count];
    if (elements.type == UNSIGNED_INT && elements.stride == 4) {
      elements.bytes.asIntBuffer().get(values);
    } else if (elements.stride > 0) {
      for (int element = 0; element < count; element++) {
        values[element] = elements.whole(element * elements.stride);
      }
    }
    return values;
  }

  /** Finds the data, and checks that it is all there before anything is allocated for it. */
  private Elements elements(Json where, Json typed, int count, int width) throws IOException {
    int type = typed.index("componentType");
    int size =
        switch (type) {
          case BYTE, UNSIGNED_BYTE -> 1;
          case SHORT, UNSIGNED_SHORT -> 2;
          case UNSIGNED_INT, FLOAT -> 4;
          default -> throw typed.fault("componentType", "is unknown");
        };
    Elements elements = new Elements(ByteBuffer.allocate(0), type, size, 0);
    if (where.has("bufferView") && count > 0) {
      int view = where.index("bufferView");
      ByteBuffer bytes = views.get(view);
      int stride = Math.max(size * width, root.element("bufferViews", view).index("byteStride", 0));
      long offset = where.whole("byteOffset", 0);
      if (offset + (count - 1L) * stride + (long) size * width > bytes.limit()) {
        throw where.fault("claims more data than its buffer view holds");
      }
      ByteBuffer rest = bytes.position((int) offset).slice().order(bytes.order());
      elements = new Elements(rest, type, size, stride);
    }
    Faults.checkBuffer(limits, 4L * count * width, "An accessor");
    return elements;
  }

  /** A stride of 0 means that there is no data, and that every value is zero. */
  private record Elements(ByteBuffer bytes, int type, int size, int stride) {
    void read(int element, int width, float scale, float[] into) {
      for (int i = 0; i < width; i++) {
        int at = element * stride + i * size;
        float value = type == FLOAT ? bytes.getFloat(at) : whole(at) * scale;
        into[element * width + i] = scale < 1 ? Math.max(value, -1) : value;
      }
    }

    int whole(int at) {
      return switch (type) {
        case BYTE -> bytes.get(at);
        case UNSIGNED_BYTE -> bytes.get(at) & 0xFF;
        case SHORT -> bytes.getShort(at);
        case UNSIGNED_SHORT -> bytes.getShort(at) & 0xFFFF;
        default -> bytes.getInt(at);
      };
    }
  }
}
