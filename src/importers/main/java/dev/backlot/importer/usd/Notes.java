package dev.backlot.importer.usd;

import dev.backlot.compiler.CompileException;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.source.Faults;
import dev.backlot.importer.usd.stage.Prim;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What the user is told of a stage, gathered so that a thousand prims give one message. */
final class Notes {
  private final SceneBuilder scene;
  private final SortedSet<String> notRead = new TreeSet<>();
  private final SortedSet<String> shapes = new TreeSet<>();

  /** For each kind of fault, the prims that have it. */
  private final Map<String, Set<String>> faults = new LinkedHashMap<>();

  private @Nullable String firstBrokenMesh;

  Notes(SceneBuilder scene) {
    this.scene = scene;
  }

  void notRead(String what) {
    notRead.add(what);
  }

  void builtInShape(String type) {
    shapes.add(type);
  }

  /** Takes what completes "The prim ...". */
  void fault(Prim prim, String what) {
    faults.computeIfAbsent(what, key -> new LinkedHashSet<>()).add(prim.path);
  }

  void brokenMesh(Prim prim, String why) {
    fault(prim, "is left out: " + why);
    if (firstBrokenMesh == null) {
      firstBrokenMesh = "The mesh " + Faults.quote(prim.path) + " is damaged: " + why + ".";
    }
  }

  private boolean hasNoMesh() {
    return scene.model.nodes.stream().allMatch(node -> node.mesh() < 0);
  }

  /** Tells whether it has nothing to draw, and nothing has been left out. */
  boolean isOnlyALayer() {
    return hasNoMesh() && notRead.isEmpty() && faults.isEmpty();
  }

  /** Gives the warnings. A stage that draws nothing is sound, unless its meshes are damaged. */
  void tell() throws CompileException {
    if (hasNoMesh()) {
      if (firstBrokenMesh != null) {
        throw Faults.damaged(firstBrokenMesh);
      }
      scene.allowBlank();
      scene.warn("It has no mesh to draw. It may be a layer that another stage builds on.");
    }
    if (!notRead.isEmpty()) {
      scene.warn("These parts of USD are not read: " + String.join(", ", notRead) + ".");
    }
    if (!shapes.isEmpty()) {
      scene.warn(
          "The file has no mesh for its built-in shapes ("
              + String.join(", ", shapes)
              + "), so their triangles are Backlot's own.");
    }
    faults.forEach(
        (what, prims) ->
            scene.warn(
                "The prim %s%s %s."
                    .formatted(
                        Faults.quote(prims.iterator().next()),
                        prims.size() > 1
                            ? ", like " + Faults.count(prims.size() - 1) + " more,"
                            : "",
                        what)));
  }
}
