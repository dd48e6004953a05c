package dev.backlot.importer.usd.layer;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What one layer says of a prim, a variant, a property or itself. Its fields have the names that a
 * crate gives them. A value is {@link Numbers}, a string, a list, a map, or one of {@link Values}.
 */
public final class Spec {
  Map<String, Object> fields = Map.of();
  private Map<String, Spec> children = Map.of();
  private Map<String, Spec> properties = Map.of();
  private Map<String, Map<String, Spec>> variantSets = Map.of();

  /** A value that is unpacked when it is first wanted. */
  interface Packed {
    Object unpack();
  }

  public boolean has(String field) {
    return fields.containsKey(field);
  }

  /** Returns a field's value, if it is of this type. */
  public <T> Optional<T> get(String field, Class<T> type) {
    Object value = unpacked(fields.get(field));
    return type.isInstance(value) ? Optional.of(type.cast(value)) : Optional.empty();
  }

  static @Nullable Object unpacked(@Nullable Object value) {
    return value instanceof Packed packed ? packed.unpack() : value;
  }

  public String text(String field) {
    return get(field, String.class).orElse("");
  }

  public double number(String field, double fallback) {
    return get(field, Numbers.class).map(numbers -> numbers.first(fallback)).orElse(fallback);
  }

  /** Returns those items of a list that are of one type. */
  public <T> List<T> list(String field, Class<T> type) {
    return Values.listOf(unpacked(fields.get(field)), type);
  }

  public Map<String, Spec> children() {
    return children;
  }

  public Map<String, Spec> properties() {
    return properties;
  }

  /** Returns the variants of each set, by their names. */
  public Map<String, Map<String, Spec>> variantSets() {
    return variantSets;
  }

  // Most specs have no children, and a stage may have millions, so each map is made when needed.
  private static <V> Map<String, V> writable(Map<String, V> map) {
    return map.isEmpty() ? new LinkedHashMap<>(4) : map;
  }

  void put(String field, Object value) {
    fields = writable(fields);
    fields.put(field, value);
  }

  Spec child(String name) {
    children = writable(children);
    return children.computeIfAbsent(name, key -> new Spec());
  }

  Spec property(String name) {
    properties = writable(properties);
    return properties.computeIfAbsent(name, key -> new Spec());
  }

  Spec variant(String set, String name) {
    variantSets = writable(variantSets);
    return variantSets
        .computeIfAbsent(set, key -> new LinkedHashMap<>())
        .computeIfAbsent(name, key -> new Spec());
  }

  /** Puts the children that are named last, in this order. */
  void orderChildren(List<String> names) {
    for (String name : names) {
      if (children.containsKey(name)) {
        children.put(name, children.remove(name));
      }
    }
  }
}
