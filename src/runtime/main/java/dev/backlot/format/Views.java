package dev.backlot.format;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gives each reader of a shared buffer a position of its own. */
final class Views {
  private Views() {}

  static ByteBuffer of(ByteBuffer shared) {
    return shared.duplicate().order(shared.order());
  }

  /** Makes no view until a buffer is asked for, since a renderer asks for the keys at each draw. */
  static Map<Attribute, ByteBuffer> of(Map<Attribute, ByteBuffer> shared) {
    return new AbstractMap<>() {
      @Override
      public Set<Attribute> keySet() {
        return shared.keySet();
      }

      @Override
      public boolean containsKey(Object key) {
        return shared.containsKey(key);
      }

      @Override
      public @Nullable ByteBuffer get(Object key) {
        ByteBuffer stream = shared.get(key);
        return stream == null ? null : of(stream);
      }

      @Override
      public Set<Map.Entry<Attribute, ByteBuffer>> entrySet() {
        Map<Attribute, ByteBuffer> views = new TreeMap<>();
        shared.forEach((attribute, stream) -> views.put(attribute, of(stream)));
        return Collections.unmodifiableMap(views).entrySet();
      }
    };
  }

  static float[] floats(ByteBuffer shared) {
    float[] values = new float[shared.limit() / Float.BYTES];
    shared.slice(0, shared.limit()).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().get(values);
    return values;
  }
}
