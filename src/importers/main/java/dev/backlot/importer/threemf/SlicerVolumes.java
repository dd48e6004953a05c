package dev.backlot.importer.threemf;

import dev.backlot.compiler.CompileException;
import dev.backlot.importer.source.Xml;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * The shapes in a slicer's project that are not printed: modifiers, negative volumes, and blockers
 * and enforcers of supports. Each slicer marks them in a file of its own.
 */
final class SlicerVolumes {
  static final List<String> FILES =
      List.of("Metadata/Slic3r_PE_model.config", "Metadata/model_settings.config");

  /** PrusaSlicer's, which are ranges of an object's triangles: from the first to the last. */
  private final Map<Integer, NavigableMap<Integer, Integer>> ranges = new HashMap<>();

  /** Those of Bambu Studio and OrcaSlicer, which are components: an object's id, then theirs. */
  private final Set<List<Integer>> components = new HashSet<>();

  void read(Xml xml) throws CompileException {
    int object = -1;
    int first = 0;
    int last = -1;
    for (String element = xml.next(); !element.isEmpty(); element = xml.next()) {
      if (element.equals("object")) {
        object = xml.integer("id", -1);
      } else if (element.equals("volume")) {
        first = xml.integer("firstid", 0);
        last = xml.integer("lastid", -1);
      } else if (element.equals("metadata")
          && isNotPrinted(xml.text("key", ""), xml.text("value", ""))) {
        ranges.computeIfAbsent(object, id -> new TreeMap<>()).put(first, last);
      } else if (element.equals("part")
          && !xml.text("subtype", "normal_part").equals("normal_part")) {
        components.add(List.of(object, xml.integer("id", -1)));
      }
    }
  }

  private static boolean isNotPrinted(String key, String value) {
    return (key.equals("volume_type") && !value.equals("ModelPart"))
        || (key.equals("modifier") && value.equals("1"));
  }

  boolean hasTriangle(int object, int triangle) {
    Map.Entry<Integer, Integer> range =
        ranges.getOrDefault(object, Collections.emptyNavigableMap()).floorEntry(triangle);
    return range != null && triangle <= range.getValue();
  }

  boolean hasComponent(int object, int component) {
    return components.contains(List.of(object, component));
  }

  boolean isEmpty() {
    return ranges.isEmpty() && components.isEmpty();
  }
}
