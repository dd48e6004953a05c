package dev.backlot.takeout.glb;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import dev.backlot.base.FileContents;
import dev.backlot.format.Model;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A glTF document's lists and its one buffer, and the container that holds them. */
final class GlbDocument implements FileContents {
  static final int VERTICES = 34962;
  static final int INDICES = 34963;
  static final int NO_TARGET = 0;

  private static final Gson JSON = new GsonBuilder().disableHtmlEscaping().create();

  private static final String SCENE = "scenes/0/";
  private static final String XMP = "KHR_xmp_json_ld";
  private static final long LARGEST = 0xFFFF_FFFFL;

  /** What it cannot hold. */
  final Set<String> warnings = new LinkedHashSet<>();

  private final JsonObject root =
      object("asset", object("version", "2.0", "generator", "Backlot"), "scene", 0);
  private final List<ByteBuffer> views = new ArrayList<>();
  private final Set<String> required = new TreeSet<>();
  private final Map<List<Object>, Integer> shared = new HashMap<>();
  private long length;

  final GlbAccessors accessors;

  GlbDocument(Optional<Precision> precision) {
    accessors = new GlbAccessors(this, precision);
  }

  /** Says that the file cannot be read without an extension. */
  void require(String extension) {
    addOnce("extensionsUsed", new JsonPrimitive(extension));
    required.add(extension);
  }

  /** Call last, before it is written. Returns the extensions that it needs. */
  List<String> finish() {
    long unpacked = accessors.finish();
    if (length > 0) {
      add("buffers", object("byteLength", length));
    }
    if (unpacked > 0) {
      JsonObject fallback = object("byteLength", unpacked);
      extend(fallback, PackedStreams.EXTENSION, object("fallback", true));
      add("buffers", fallback);
      require(PackedStreams.EXTENSION);
    }
    required.forEach(name -> add("extensionsRequired", new JsonPrimitive(name)));
    return List.copyOf(required);
  }

  /** Takes names and values in turn, and leaves out a value that is null or an empty list. */
  static JsonObject object(@Nullable Object... members) {
    JsonObject object = new JsonObject();
    for (int i = 0; i < members.length; i += 2) {
      Object value = members[i + 1];
      if (value != null && !(value instanceof Collection<?> all && all.isEmpty())) {
        object.add(
            String.valueOf(members[i]),
            value instanceof JsonElement element ? element : JSON.toJsonTree(value));
      }
    }
    return object;
  }

  /** Adds to one of the document's lists, and returns the index. */
  int add(String list, JsonElement element) {
    if (!root.has(list)) {
      root.add(list, new JsonArray());
    }
    root.getAsJsonArray(list).add(element);
    return root.getAsJsonArray(list).size() - 1;
  }

  /** Like {@link #add}, unless the list has an equal one. */
  int addOnce(String list, JsonElement element) {
    return shared.computeIfAbsent(List.of(list, element.toString()), key -> add(list, element));
  }

  void extend(JsonObject owner, String extension, JsonObject value) {
    value.asMap().forEach(extension(owner, extension)::add);
  }

  /** Returns an object's extension, which is added if it has none. */
  JsonObject extension(JsonObject owner, String name) {
    addOnce("extensionsUsed", new JsonPrimitive(name));
    return member(member(owner, "extensions"), name);
  }

  private static JsonObject member(JsonObject owner, String name) {
    return owner.asMap().computeIfAbsent(name, key -> new JsonObject()).getAsJsonObject();
  }

  /** Returns the object that holds what is at a path below another. It is added if need be. */
  JsonObject ownerOf(JsonObject top, String pointer) {
    String[] steps = pointer.split("/", -1);
    JsonObject at = top;
    for (int i = 0; i < steps.length - 1; i++) {
      at =
          steps[i].equals("extensions") && i + 2 < steps.length
              ? extension(at, steps[++i])
              : member(at, steps[i]);
    }
    return at;
  }

  /** Sets what is at a path below an object. */
  void put(JsonObject top, String pointer, Object value) {
    ownerOf(top, pointer)
        .add(
            pointer.substring(pointer.lastIndexOf('/') + 1),
            value instanceof JsonElement element ? element : JSON.toJsonTree(value));
  }

  /**
   * Keeps extras and XMP credits. Other extensions may name things by numbers that have changed.
   */
  JsonObject withMetadata(JsonObject owner, Map<String, String> metadata) {
    new TreeMap<>(metadata)
        .forEach(
            (pointer, text) -> {
              JsonElement value = JsonParser.parseString(text);
              JsonObject top = pointer.startsWith(SCENE) ? get("scenes", 0) : owner;
              String path = pointer.replace(SCENE, "");
              if (path.endsWith("/" + XMP)) {
                addOnce("extensionsUsed", new JsonPrimitive(XMP));
                put(top, path, value);
              } else if (path.contains("extensions/")) {
                dropped(path.substring(path.lastIndexOf('/') + 1));
              } else if (path.equals("extensionsUsed")) {
                value.getAsJsonArray().forEach(name -> dropped(name.getAsString()));
              } else if (top.has(path) && value.isJsonObject()) {
                value.getAsJsonObject().asMap().forEach(top.getAsJsonObject(path)::add);
              } else if (!top.has(path)) {
                put(top, path, value);
              }
            });
    return owner;
  }

  private void dropped(String extension) {
    if (!extension.equals(XMP)) {
      warnings.add("The extension " + extension + " is left out, since Backlot does not read it.");
    }
  }

  /** Call once there is a scene. */
  void describe(Model model) {
    if (!model.copyright().isEmpty()) {
      put(root, "asset/copyright", model.copyright());
    }
    withMetadata(root, model.metadata());
  }

  /** Returns what was added to one of the lists. */
  JsonObject get(String list, int index) {
    return root.getAsJsonArray(list).get(index).getAsJsonObject();
  }

  /** Adds an extension to the document itself. */
  void extend(String extension, JsonObject value) {
    extend(root, extension, value);
  }

  int view(ByteBuffer bytes, int target) {
    return add(
        "bufferViews",
        object(
            "buffer",
            0,
            "byteOffset",
            append(bytes),
            "byteLength",
            bytes.limit(),
            "target",
            target == NO_TARGET ? null : target));
  }

  /** Adds to the buffer, and returns where. */
  long append(ByteBuffer bytes) {
    views.add(bytes);
    length += padded(bytes.limit());
    return length - padded(bytes.limit());
  }

  @Override
  public void writeTo(OutputStream out) throws IOException {

    byte[] text = JSON.toJson(root).getBytes(UTF_8);
    long total = 20 + padded(text.length) + (length > 0 ? 8 + length : 0);
    if (total > LARGEST) {
      throw new IOException("It would pass 4 GiB, which is the most that a GLB can hold.");
    }
    out.write(integers(0x46546C67, 2, total, padded(text.length), 0x4E4F534A));
    out.write(text);
    out.write("   ".getBytes(UTF_8), 0, -text.length & 3);
    out.write(length > 0 ? integers(length, 0x004E4942) : new byte[0]);
    byte[] piece = new byte[1 << 16];
    for (ByteBuffer view : views) {
      for (long at = 0; at < view.limit(); at += piece.length) {
        int count = (int) Math.min(piece.length, view.limit() - at);
        view.get((int) at, piece, 0, count);
        out.write(piece, 0, count);
      }
      out.write(new byte[-view.limit() & 3]);
    }
  }

  private static long padded(long bytes) {
    return (bytes + 3) & ~3L;
  }

  private static byte[] integers(long... values) {
    ByteBuffer bytes = ByteBuffer.allocate(4 * values.length).order(ByteOrder.LITTLE_ENDIAN);
    LongStream.of(values).forEach(value -> bytes.putInt((int) value));
    return bytes.array();
  }
}
