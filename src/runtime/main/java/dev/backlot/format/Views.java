package dev.backlot.format;

import java.nio.ByteBuffer;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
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
        Map<Attribute, ByteBuffer> views = new EnumMap<>(Attribute.class);
        shared.forEach((attribute, stream) -> views.put(attribute, of(stream)));
        return Collections.unmodifiableMap(views).entrySet();
      }
    };
  }
}
