package dev.backlot.importer.usd;

import dev.backlot.importer.usd.stage.Prim;
import dev.backlot.importer.usd.stage.Property;
import dev.backlot.importer.usd.stage.Stage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds the material that is bound to a prim. */
final class Bindings {
  private static final String PREFIX = "material:binding";
  private static final int MOST_COLLECTIONS = 1000;
  private static final int MOST_FORWARDS = 16;

  private final Stage stage;
  private final Notes notes;
  private final Map<String, Members> collections = new HashMap<>();

  /**
   * One of a prim's relationships.
   *
   * @param collection the path of the one whose members it binds; empty for all below the prim
   * @param level higher for one that is written lower in the stage
   */
  record Binding(boolean preview, String collection, String material, boolean strong, int level) {}

  /** Says of each path that a collection names whether it is in. */
  private record Members(Map<String, Boolean> named, boolean explicit) {
    boolean has(Prim prim) {
      for (Prim above = prim; above != null; above = explicit ? null : above.parent) {
        Boolean included = named.get(above.path);
        if (included != null) {
          return included;
        }
      }
      return false;
    }
  }

  Bindings(Stage stage, Notes notes) {
    this.stage = stage;
    this.notes = notes;
  }

  /** Returns a prim's own bindings, those of collections first, and then its ancestors'. */
  static List<Binding> of(Prim prim, List<Binding> above) {
    List<Binding> all = new ArrayList<>();
    int level = above.isEmpty() ? 0 : above.get(0).level + 1;
    for (String name : prim.propertyNames(PREFIX)) {
      List<String> words = List.of(name.split(":", -1));
      boolean collected = words.size() > 3 && words.get(2).equals("collection");
      String purpose =
          words.size() == (collected ? 4 : 2) ? "" : words.get(words.size() - (collected ? 2 : 1));
      Property relationship = prim.property(name);
      List<String> targets = relationship.targets();
      if (targets.size() == (collected ? 2 : 1)
          && (purpose.isEmpty() || purpose.equals("preview"))) {
        all.add(
            new Binding(
                !purpose.isEmpty(),
                collected ? targets.get(0) : "",
                targets.get(targets.size() - 1),
                relationship.metadata("bindMaterialAs").equals("strongerThanDescendants"),
                level));
      }
    }
    all.sort(Comparator.comparing(binding -> binding.collection.isEmpty()));
    all.addAll(above);
    return all;
  }

  /** The nearest binding wins, unless one above it says that it is stronger. */
  Optional<Prim> material(Prim prim, List<Binding> bindings) {
    for (boolean preview : List.of(true, false)) {
      Optional<Prim> winner = Optional.empty();
      int decided = -1;
      for (Binding binding : bindings) {
        if (binding.preview != preview
            || binding.level == decided
            || (winner.isPresent() && !binding.strong)
            || !(binding.collection.isEmpty() || members(binding.collection).has(prim))) {
          continue;
        }
        Optional<Prim> material =
            stage
                .prim(forwarded(binding.material))
                .filter(found -> found.type().equals("Material"));
        if (material.isPresent()) {
          winner = material;
          decided = binding.level;
        } else {
          notes.fault(prim, "is bound to a material that is not there");
        }
      }
      if (winner.isPresent()) {
        return winner;
      }
    }
    return Optional.empty();
  }

  /** A relationship may name another, which names the prim. */
  private String forwarded(String target) {
    String path = target;
    for (int step = 0; step < MOST_FORWARDS && path.contains("."); step++) {
      path = stage.property(path).targets().stream().findFirst().orElse(path);
    }
    return path;
  }

  private Members members(String collection) {
    return collections.computeIfAbsent(
        collection,
        path -> {
          Map<String, Boolean> named = new HashMap<>();
          collect(path, named, new HashSet<>());
          return new Members(
              named, stage.property(path + ":expansionRule").text("").equals("explicitOnly"));
        });
  }

  private void collect(String collection, Map<String, Boolean> named, Set<String> seen) {
    if (seen.size() == MOST_COLLECTIONS || !seen.add(collection)) {
      return;
    }
    if (stage.property(collection + ":membershipExpression").exists()) {
      notes.notRead("collections by expression");
    }
    if (stage.property(collection + ":includeRoot").number(0) != 0) {
      named.put("", true);
    }
    for (String path : stage.property(collection + ":includes").targets()) {
      if (path.contains(".collection:")) {
        collect(path, named, seen);
      } else {
        named.put(path, true);
      }
    }
    stage.property(collection + ":excludes").targets().forEach(path -> named.put(path, false));
  }
}
