package dev.backlot.importer.fbx;

import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Limits;
import dev.backlot.importer.fbx.objects.FbxFile;
import dev.backlot.importer.fbx.objects.FbxObject;
import dev.backlot.importer.fbx.objects.Motion;
import dev.backlot.importer.fbx.objects.Placement;
import dev.backlot.importer.fbx.objects.Take;
import dev.backlot.importer.fbx.tree.Element;
import dev.backlot.importer.source.Faults;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * The nodes that a file's models become, parents first.
 *
 * <p>A model may take its parent's scale axis by axis, with no shear, or not at all. Where plain
 * nodes cannot do that, it hangs from a twin of its parent that has no scale.
 */
final class Hierarchy {
  private static final int AXIS_BY_AXIS = 0;
  private static final int PLAINLY = 1;
  private static final int NOT_AT_ALL = 2;

  final List<Entry> entries = new ArrayList<>();

  private final Map<FbxObject, Entry> byModel = new HashMap<>();
  private final Map<FbxObject, Element> bindPoses = new HashMap<>();
  private final Set<FbxObject> scaled;

  /** The entries whose transforms depend on their ancestors' scales. */
  private final List<Entry> heirs;

  private int nodes;

  /** A model, and the numbers of its nodes. Each is -1 if there is none. */
  static final class Entry {
    final FbxObject model;
    final @Nullable Entry parent;
    int node;
    int parentNode = -1;
    int twin = -1;

    /** The child that shows its mesh, if that needs a transform of its own. */
    int holder = -1;

    private final int inherits;

    /** Whether its own scale, with any that it takes axis by axis, is one fixed number. */
    private boolean even;

    private Entry(FbxObject model, @Nullable Entry parent) {
      this.model = model;
      this.parent = parent;
      int stated = (int) model.number("InheritType", PLAINLY);
      inherits =
          parent != null && (stated == AXIS_BY_AXIS || stated == NOT_AT_ALL) ? stated : PLAINLY;
    }

    /** Returns the ancestor whose scale multiplies its own. */
    private @Nullable Entry giver() {
      Entry at = this;
      while (at.inherits == NOT_AT_ALL && at.parent != null) {
        at = at.parent;
      }
      return at.inherits == AXIS_BY_AXIS ? at.parent : null;
    }

    private boolean hangsFromTwin() {
      return inherits != PLAINLY && parent != null && !parent.even;
    }
  }

  Hierarchy(FbxFile file, List<Take> takes, Predicate<FbxObject> needsHolder, Limits limits)
      throws CompileException {
    scaled = takes.stream().flatMap(Take::scaled).collect(Collectors.toSet());
    Map<Optional<FbxObject>, List<FbxObject>> children = new HashMap<>();
    // Version 6 lists the editor's own views as cameras.
    file.objects("Model").stream()
        .filter(
            model ->
                !model.subtype.equals("CameraSwitcher")
                    && !(model.subtype.equals("Camera") && model.name.startsWith("Producer ")))
        .forEach(
            model -> children.computeIfAbsent(model.parent(), key -> new ArrayList<>()).add(model));
    for (FbxObject top : children.getOrDefault(Optional.empty(), List.of())) {
      add(top, null, 1, limits);
    }
    if (children.values().stream()
        .flatMap(List::stream)
        .anyMatch(model -> !byModel.containsKey(model))) {
      throw Faults.damaged("A node is its own ancestor.");
    }
    Set<Entry> twinned =
        entries.stream()
            .filter(Entry::hangsFromTwin)
            .map(entry -> entry.parent)
            .collect(Collectors.toSet());
    for (Entry entry : entries) {
      entry.node = nodes++;
      entry.twin = twinned.contains(entry) ? nodes++ : -1;
      entry.holder = needsHolder.test(entry.model) ? nodes++ : -1;
      if (entry.parent != null) {
        entry.parentNode = entry.hangsFromTwin() ? entry.parent.twin : entry.parent.node;
      }
    }
    heirs =
        entries.stream()
            .filter(entry -> entry.inherits == NOT_AT_ALL || entry.hangsFromTwin())
            .toList();
    for (FbxObject pose : file.objects("Pose")) {
      for (Element node :
          pose.subtype.equals("BindPose")
              ? pose.element.children("PoseNode")
              : List.<Element>of()) {
        file.namedBy(node.child("Node"))
            .ifPresent(model -> bindPoses.put(model, node.child("Matrix")));
      }
    }
  }

  private void add(FbxObject model, @Nullable Entry parent, int depth, Limits limits)
      throws CompileException {
    Faults.checkDepth(limits, depth);
    Entry entry = new Entry(model, parent);
    Vector3d scale = new Placement(model).at(0).scale();
    Entry giver = entry.giver();
    entry.even =
        scale.x != 0
            && scale.equals(new Vector3d(scale.x), 1e-5 * Math.abs(scale.x))
            && (giver == null || giver.even)
            && !scaled.contains(model);
    entries.add(entry);
    byModel.put(model, entry);
    for (FbxObject child : model.inputs("Model")) {
      if (!byModel.containsKey(child) && child.parent().equals(Optional.of(model))) {
        add(child, entry, depth + 1, limits);
      }
    }
  }

  /** Returns, in order, the entries that a take may move. A file can have thousands of both. */
  List<Entry> movedBy(Take take) {
    return Stream.concat(
            take.targets().flatMap(target -> Stream.ofNullable(byModel.get(target.object()))),
            take.scaled().findAny().isPresent() ? heirs.stream() : Stream.empty())
        .distinct()
        .sorted(Comparator.comparingInt(entry -> entry.node))
        .toList();
  }

  int index(FbxObject model) throws CompileException {
    Entry entry = byModel.get(model);
    if (entry == null) {
      throw Faults.damaged(
          "A skin follows " + Faults.quote(model.name) + ", which is not in the scene.");
    }
    return entry.node;
  }

  /** Returns where a model was in the world when skins were bound, if a bind pose says. */
  Matrix4d bound(FbxObject model) throws CompileException {
    double[] matrix = bindPoses.getOrDefault(model, Element.NONE).doubles();
    if (matrix.length < 16) {
      throw Faults.damaged("A skin does not say where " + Faults.quote(model.name) + " was bound.");
    }
    return new Matrix4d().set(matrix);
  }

  /** An entry's transform in the node that it hangs from, through one take. */
  static final class Course {
    private final Entry entry;
    private final Placement own;

    /** Those whose scales multiply to what it takes, and to what its parent has. */
    private final List<Motion> taken = new ArrayList<>();

    private final List<Motion> parents = new ArrayList<>();

    Course(Entry entry, Function<FbxObject, Placement> placements) {
      this.entry = entry;
      own = placements.apply(entry.model);
      // An even scale is the same whichever of those two ways it is taken.
      if (entry.inherits == NOT_AT_ALL || entry.hangsFromTwin()) {
        for (Entry at = entry.giver(); at != null; at = at.giver()) {
          taken.add(placements.apply(at.model).scaling());
        }
        for (Entry at = entry.parent; at != null; at = at.giver()) {
          parents.add(placements.apply(at.model).scaling());
        }
      }
    }

    List<Motion> motions() {
      return Stream.of(own.motions(), taken, parents).flatMap(List::stream).toList();
    }

    Placement.Local at(double time) {
      Placement.Local local = own.at(time);
      for (Motion scale : taken) {
        local.scale().mul(scale.at(time));
      }
      for (Motion scale : parents) {
        if (entry.hangsFromTwin()) {
          local.translation().mul(scale.at(time));
        } else {
          local.scale().div(scale.at(time));
        }
      }
      return local;
    }
  }
}
