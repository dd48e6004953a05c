package dev.backlot.importer.gltf;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.backlot.compiler.CompileException;
import dev.backlot.format.Vec3;
import dev.backlot.importer.source.Faults;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * An object in a glTF document. One that is absent reads as empty, and a value of the wrong type is
 * reported with its place.
 */
record Json(JsonObject object, String place) {
  boolean has(String key) {
    return value(key) != null;
  }

  Set<String> keys() {
    return object.keySet();
  }

  Json child(String key) throws CompileException {
    return wrap(value(key), path(key));
  }

  /** Returns the object at a path with slashes. */
  Json at(String pointer) throws CompileException {
    Json at = this;
    for (String step : pointer.split("/", -1)) {
      at = at.child(step);
    }
    return at;
  }

  /** Returns the object that holds what is at a path. */
  Json ownerOf(String pointer) throws CompileException {
    return pointer.contains("/") ? at(pointer.substring(0, pointer.lastIndexOf('/'))) : this;
  }

  static String lastKey(String pointer) {
    return pointer.substring(pointer.lastIndexOf('/') + 1);
  }

  /**
   * Returns its extras, and the extensions that Backlot does not read, by their paths after a
   * prefix.
   */
  Map<String, String> metadata(String prefix) throws CompileException {
    if (!has("extras") && !has("extensions")) {
      return Map.of();
    }
    Map<String, String> metadata = new HashMap<>();
    JsonElement extras = sorted(object.has("extras") ? object.get("extras") : new JsonObject());
    if (extras.isJsonObject()) {
      extras.getAsJsonObject().remove("targetNames");
    }
    if (!extras.equals(new JsonObject()) && !extras.isJsonNull()) {
      metadata.put(prefix + "extras", extras.toString());
    }
    child("extensions")
        .object
        .asMap()
        .forEach(
            (name, value) -> {
              if (!Document.isRead(name)) {
                metadata.put(prefix + "extensions/" + name, sorted(value).toString());
              }
            });
    return metadata;
  }

  /** Returns a copy with its keys in order, so that equal values have equal texts. */
  private static JsonElement sorted(JsonElement value) {
    if (value instanceof JsonArray list) {
      JsonArray copy = new JsonArray();
      list.forEach(element -> copy.add(sorted(element)));
      return copy;
    } else if (value instanceof JsonObject members) {
      JsonObject copy = new JsonObject();
      new TreeMap<>(members.asMap()).forEach((key, member) -> copy.add(key, sorted(member)));
      return copy;
    }
    return value;
  }

  Json extension(String name) throws CompileException {
    return child("extensions").child(name);
  }

  boolean hasExtension(String name) throws CompileException {
    return child("extensions").has(name);
  }

  int size(String key) throws CompileException {
    return array(key).size();
  }

  /** Returns one element of a list that other objects refer to by index. */
  Json element(String key, int index) throws CompileException {
    JsonArray array = array(key);
    if (index < 0 || index >= array.size()) {
      throw fault(key + "[" + index + "]", "is used but does not exist");
    }
    return wrap(array.get(index), path(key) + "[" + index + "]");
  }

  List<Json> children(String key) throws CompileException {
    List<Json> children = new ArrayList<>();
    for (int i = 0; i < size(key); i++) {
      children.add(element(key, i));
    }
    return children;
  }

  String text(String key, String absent) throws CompileException {
    JsonElement value = value(key);
    if (value != null && !value.isJsonPrimitive()) {
      throw fault(key, "is not text");
    }
    return value == null ? absent : value.getAsString();
  }

  List<String> texts(String key) throws CompileException {
    List<String> texts = new ArrayList<>();
    for (JsonElement element : array(key)) {
      texts.add(element.isJsonPrimitive() ? element.getAsString() : "");
    }
    return texts;
  }

  boolean flag(String key, boolean absent) throws CompileException {
    return has(key) ? Boolean.parseBoolean(text(key, "")) : absent;
  }

  double number(String key, double absent) throws CompileException {
    JsonElement value = value(key);
    return value == null ? absent : number(key, value);
  }

  /** Returns a count, an offset or an index, which is never negative. */
  long whole(String key, long absent) throws CompileException {
    return has(key) ? whole(key, number(key, 0), 1L << 40) : absent;
  }

  int index(String key, int absent) throws CompileException {
    return has(key) ? (int) whole(key, number(key, 0), Integer.MAX_VALUE) : absent;
  }

  int index(String key) throws CompileException {
    if (!has(key)) {
      throw fault(key, "is missing");
    }
    return index(key, 0);
  }

  int[] indices(String key) throws CompileException {
    double[] numbers = numbers(key);
    int[] indices = new int[numbers.length];
    for (int i = 0; i < indices.length; i++) {
      indices[i] = (int) whole(key, numbers[i], Integer.MAX_VALUE);
    }
    return indices;
  }

  /** Returns a list of numbers. If defaults are given, it must be at least as long as they are. */
  double[] numbers(String key, double... absent) throws CompileException {
    if (!has(key)) {
      return absent;
    }
    JsonArray array = array(key);
    if (array.size() < absent.length) {
      throw fault(key, "needs " + absent.length + " numbers");
    }
    double[] numbers = new double[array.size()];
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = number(key, array.get(i));
    }
    return numbers;
  }

  Vec3 vector(String key, double absent) throws CompileException {
    double[] xyz = numbers(key, absent, absent, absent);
    return new Vec3(xyz[0], xyz[1], xyz[2]);
  }

  CompileException fault(String key, String problem) {
    return broken(path(key), problem);
  }

  CompileException fault(String problem) {
    return broken(place, problem);
  }

  private static CompileException broken(String where, String problem) {
    return Faults.damaged("The glTF is damaged: " + where + " " + problem + ".");
  }

  private long whole(String key, double number, long most) throws CompileException {
    if (number < 0 || number > (double) most || number != Math.rint(number)) {
      throw fault(key, "is out of range");
    }
    return (long) number;
  }

  private double number(String key, JsonElement value) throws CompileException {
    if (value instanceof JsonPrimitive primitive
        && primitive.isNumber()
        && Double.isFinite(primitive.getAsDouble())) {
      return primitive.getAsDouble();
    }
    throw fault(key, "is not a number");
  }

  private JsonArray array(String key) throws CompileException {
    JsonElement value = value(key);
    if (value != null && !value.isJsonArray()) {
      throw fault(key, "is not a list");
    }
    return value == null ? new JsonArray() : value.getAsJsonArray();
  }

  private static Json wrap(@Nullable JsonElement value, String place) throws CompileException {
    if (value != null && !value.isJsonObject()) {
      throw broken(place, "is not an object");
    }
    return new Json(value == null ? new JsonObject() : value.getAsJsonObject(), place);
  }

  private @Nullable JsonElement value(String key) {
    JsonElement value = object.get(key);
    return value == null || value.isJsonNull() ? null : value;
  }

  private String path(String key) {
    return place.isEmpty() ? key : place + "." + key;
  }
}
