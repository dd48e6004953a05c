package dev.backlot.importer.fbx.objects;

import dev.backlot.importer.fbx.tree.Element;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** A model, a mesh, a material or any other thing that a file connects. Equal only to itself. */
public final class FbxObject {
  /** Such as "Model" or "Deformer". */
  public final String kind;

  /** Such as "LimbNode" or "Cluster". */
  public final String subtype;

  public final String name;
  public final Element element;

  final List<Connection> inputs = new ArrayList<>();
  final List<Connection> outputs = new ArrayList<>();

  private final Map<String, List<Object>> properties = new LinkedHashMap<>();
  private final Map<String, List<Object>> defaults;

  /**
   * A connection to or from another object.
   *
   * @param property of the object that is connected to; empty for the object itself
   */
  public record Connection(FbxObject object, String property) {}

  FbxObject(Element element, String name, String subtype, @Nullable FbxObject template) {
    this.element = element;
    this.name = name;
    this.subtype = subtype;
    kind = element.name();
    defaults = template == null ? Map.of() : template.properties;
    // Before its value, a property has a name, a type, from version 7 a label, and flags.
    addProperties(element.child("Properties60"), 3);
    addProperties(element.child("Properties70"), 4);
  }

  private void addProperties(Element list, int firstValue) {
    for (Element property : list.children()) {
      List<Object> values = property.values();
      properties.put(
          property.text(0), values.subList(Math.min(firstValue, values.size()), values.size()));
    }
  }

  /** Returns the names of the properties that it states itself. */
  public Set<String> stated() {
    return properties.keySet();
  }

  private List<Object> values(String property) {
    return properties.getOrDefault(property, defaults.getOrDefault(property, List.of()));
  }

  public double number(String property, double absent) {
    return number(values(property), 0, absent);
  }

  /** Returns three numbers. A lone one stands for all three. */
  public Vector3d vector(String property, double absent) {
    List<Object> values = values(property);
    double x = number(values, 0, absent);
    return new Vector3d(x, number(values, 1, x), number(values, 2, x));
  }

  private static double number(List<Object> values, int index, double absent) {
    return index < values.size()
            && values.get(index) instanceof Number number
            && Double.isFinite(number.doubleValue())
        ? number.doubleValue()
        : absent;
  }

  public String text(String property) {
    return values(property).stream()
        .filter(String.class::isInstance)
        .map(String.class::cast)
        .findFirst()
        .orElse("");
  }

  /** Returns what is connected to it or to its properties, in the file's order. */
  public List<Connection> inputs() {
    return inputs;
  }

  public List<FbxObject> inputs(String ofKind) {
    return inputs.stream()
        .map(Connection::object)
        .filter(input -> input.kind.equals(ofKind))
        .toList();
  }

  public List<FbxObject> inputs(String ofKind, String ofSubtype) {
    return inputs(ofKind).stream().filter(input -> input.subtype.equals(ofSubtype)).toList();
  }

  /** Returns the model that it hangs from, if it is not at the top. */
  public Optional<FbxObject> parent() {
    return outputs.stream()
        .filter(link -> link.property.isEmpty() && link.object.kind.equals("Model"))
        .map(Connection::object)
        .findFirst();
  }
}
