package dev.backlot.ui.preview;

import dev.backlot.catalog.facts.Units;
import dev.backlot.format.Mesh;
import dev.backlot.format.Model;
import dev.backlot.format.Node;
import dev.backlot.format.Primitive;
import dev.backlot.format.pose.PartId;
import dev.backlot.format.pose.Pose;
import dev.backlot.render.pose.Faces;
import dev.backlot.render.scene.Visibility;
import dev.backlot.review.mesh.DetailLevels;
import dev.backlot.ui.common.Widgets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.collections.ObservableMap;
import javafx.collections.ObservableSet;
import org.jspecify.annotations.Nullable;

/** What the user has selected, hidden, isolated and morphed in the models on the stage. */
public final class Parts {
  /** A part of a model; with a null part, all of it. */
  public record Ref(Path model, @Nullable PartId part) {}

  /** A morph target of a model. */
  record MorphSlider(Path model, Pose.Morph morph, String name, double restWeight) {}

  /**
   * The names and the nesting of a model's parts.
   *
   * @param materials for each mesh, the material of each of its primitives
   * @param levels the level of detail of each node that has one
   */
  record Outline(
      Path path,
      List<Node> nodes,
      List<List<String>> materials,
      List<MorphSlider> targets,
      Set<Integer> hiddenByFile,
      Map<Integer, Integer> levels) {
    List<String> materialsOf(int node) {
      int mesh = nodes.get(node).mesh();
      return mesh < 0 ? List.of() : materials.get(mesh);
    }

    /**
     * Returns whether the parts are the same, as after a stand-in or a reload that moves things.
     */
    boolean isLike(Outline other) {
      return nodes.size() == other.nodes.size()
          && materials.equals(other.materials)
          && targets.equals(other.targets)
          && hiddenByFile.equals(other.hiddenByFile)
          && IntStream.range(0, nodes.size())
              .allMatch(i -> isLike(nodes.get(i), other.nodes.get(i)));
    }

    private static boolean isLike(Node a, Node b) {
      return a.parent() == b.parent() && a.mesh() == b.mesh() && a.name().equals(b.name());
    }
  }

  final ObjectProperty<List<Outline>> outlines = new SimpleObjectProperty<>(List.of());
  public final ObjectProperty<@Nullable Ref> selected = new SimpleObjectProperty<>();
  final ObjectProperty<@Nullable Ref> isolated = new SimpleObjectProperty<>();
  final ObservableSet<Ref> hidden = FXCollections.observableSet(new HashSet<>());
  final ObservableMap<MorphSlider, Double> weights = FXCollections.observableHashMap();

  /** The levels of detail that the models have, finest first. */
  final ObservableList<Integer> levels = FXCollections.observableArrayList();

  /** The one of them that is shown; null for all. */
  final ObjectProperty<@Nullable Integer> level = new SimpleObjectProperty<>();

  /** Each model's meshes. They change without its outline, as when a stand-in gives way. */
  final ObjectProperty<Map<Path, List<Mesh>>> meshes = new SimpleObjectProperty<>(Map.of());

  private final Map<Path, Outline> known = new HashMap<>();

  Parts(FrameLoop loop) {
    Widgets.onChange(loop::changed, selected, isolated);
    hidden.subscribe(loop::changed);
    weights.subscribe(loop::moved);
  }

  void show(List<PreviewItem.OfModel> models, boolean otherSelection) {
    boolean reset = otherSelection;
    if (otherSelection) {
      known.clear();
    }
    List<Outline> next = new ArrayList<>();
    List<Outline> fresh = new ArrayList<>();
    for (PreviewItem.OfModel item : models) {
      Outline outline = outline(item.path(), item.content().model());
      Outline before = known.get(item.path());
      if (before != null && before.isLike(outline)) {
        outline = before;
      } else {
        reset |= before != null;
        known.put(item.path(), outline);
        fresh.add(outline);
      }
      next.add(outline);
    }
    if (reset) {
      selected.set(null);
      showAll();
      weights.clear();
    }
    for (Outline outline : reset ? next : fresh) {
      outline.hiddenByFile.forEach(node -> hidden.add(new Ref(outline.path, PartId.whole(node))));
    }
    meshes.set(
        models.stream()
            .filter(item -> !item.standIn())
            .collect(
                Collectors.toMap(
                    PreviewItem::path,
                    item -> item.content().model().meshes(),
                    (one, same) -> one)));
    if (!next.equals(outlines.get())) {
      outlines.set(next);
      levels.setAll(
          next.stream().flatMap(own -> own.levels.values().stream()).distinct().sorted().toList());
    }
    if ((reset || !fresh.isEmpty()) && !levels.isEmpty()) {
      showLevel(levels.get(0));
    }
  }

  /** Shows one level of detail, or with null all. A model that lacks it shows its nearest. */
  void showLevel(@Nullable Integer wanted) {
    level.set(wanted);
    for (Outline outline : outlines.get()) {
      Optional<Integer> nearest =
          Optional.ofNullable(wanted)
              .flatMap(
                  aim ->
                      outline.levels.values().stream()
                          .min(Comparator.comparingInt(own -> Math.abs(own - aim))));
      outline.levels.forEach(
          (node, own) -> {
            Ref ref = new Ref(outline.path, PartId.whole(node));
            if (nearest.orElse(own).equals(own)) {
              hidden.remove(ref);
            } else {
              hidden.add(ref);
            }
          });
    }
  }

  /** Gives a part's own triangles and, if it has only one, its material. */
  String remark(Ref ref) {
    Outline outline = known.get(ref.model);
    List<Mesh> own = meshes.get().get(ref.model);
    PartId part = ref.part;
    if (outline == null
        || own == null
        || part == null
        || part.node() >= outline.nodes.size()
        || outline.materialsOf(part.node()).isEmpty()) {
      return "";
    }
    List<Primitive> all = own.get(outline.nodes.get(part.node()).mesh()).primitives();
    long triangles =
        (part.primitive() < 0 ? all.stream() : all.stream().skip(part.primitive()).limit(1))
            .filter(primitive -> primitive.topology() == Primitive.Topology.TRIANGLES)
            .mapToLong(primitive -> new Faces(primitive).count())
            .sum();
    String material = all.size() == 1 ? outline.materialsOf(part.node()).get(0) : "";
    return Units.count(triangles, "triangle") + (material.isBlank() ? "" : " · " + material);
  }

  private static Outline outline(Path path, Model model) {
    List<List<String>> materials = new ArrayList<>();
    List<MorphSlider> targets = new ArrayList<>();
    long morphed = model.meshes().stream().filter(mesh -> !mesh.morphs().isEmpty()).count();
    for (Mesh mesh : model.meshes()) {
      int index = materials.size();
      materials.add(
          mesh.primitives().stream().map(p -> model.materials().get(p.material()).name()).toList());
      for (int i = 0; i < mesh.morphs().size(); i++) {
        Mesh.Morph morph = mesh.morphs().get(i);
        String name = morph.name().isBlank() ? "MorphSlider " + (i + 1) : morph.name();
        name += morphed > 1 && !mesh.name().isBlank() ? " (" + mesh.name() + ")" : "";
        targets.add(new MorphSlider(path, new Pose.Morph(index, i), name, morph.weight()));
      }
    }
    return new Outline(
        path,
        model.nodes(),
        materials,
        targets,
        IntStream.range(0, model.nodes().size())
            .filter(node -> model.nodes().get(node).hidden())
            .boxed()
            .collect(Collectors.toSet()),
        DetailLevels.of(model));
  }

  /** Returns the reference by which the tree lists a part: a lone primitive goes by its node. */
  Ref listed(Ref ref) {
    Outline model = known.get(ref.model);
    PartId part = ref.part;
    return model != null && part != null && model.materialsOf(part.node()).size() == 1
        ? new Ref(ref.model, PartId.whole(part.node()))
        : ref;
  }

  void toggleHidden(Ref ref) {
    if (!hidden.remove(listed(ref))) {
      hidden.add(listed(ref));
    }
  }

  void hideSelected() {
    Ref ref = selected.get();
    if (ref != null) {
      toggleHidden(ref);
    }
  }

  void toggleIsolated() {
    isolated.set(isolated.get() == null ? selected.get() : null);
  }

  void showAll() {
    level.set(null);
    isolated.set(null);
    hidden.clear();
  }

  /** Returns what is shown of a model, if the user has hidden or isolated any of its parts. */
  public Optional<Visibility> narrowed(Path model) {
    return Optional.of(model)
        .filter(known::containsKey)
        .map(this::visibilityOf)
        .filter(
            shown ->
                shown.shown()
                    && (shown.isolated() != null
                        || (!shown.hidden().isEmpty() && levels.isEmpty())));
  }

  /** Returns what hides and isolates the same parts again, once their models are back. */
  public Runnable remember() {
    List<Ref> wereHidden = List.copyOf(hidden);
    Ref wasIsolated = isolated.get();
    return () -> {
      wereHidden.stream().filter(ref -> known.containsKey(ref.model())).forEach(hidden::add);
      if (wasIsolated != null && known.containsKey(wasIsolated.model())) {
        isolated.set(wasIsolated);
      }
    };
  }

  Visibility visibilityOf(Path model) {
    Set<PartId> own = new HashSet<>();
    for (Ref ref : hidden) {
      if (ref.part != null && ref.model.equals(model)) {
        own.add(ref.part);
      }
    }
    // What the file hides is left to the pose, in which a clip may show it.
    hiddenByFile(model).forEach(node -> own.remove(PartId.whole(node)));
    Ref only = isolated.get();
    boolean shown =
        !hidden.contains(new Ref(model, null)) && (only == null || only.model.equals(model));
    // An isolated part is there to be looked at, so it keeps its own colours.
    Ref tinted = only != null && only.equals(selected.get()) ? null : selected.get();
    return new Visibility(shown, own, partOf(only, model), partOf(tinted, model));
  }

  /** Returns the nodes that the file hides, and that the user has shown or isolated. */
  Set<Integer> revealedOf(Path model) {
    Set<Integer> revealed = new HashSet<>(hiddenByFile(model));
    revealed.removeIf(node -> hidden.contains(new Ref(model, PartId.whole(node))));
    PartId only = partOf(isolated.get(), model);
    Outline outline = known.get(model);
    for (int node = only == null ? -1 : only.node();
        outline != null && node >= 0;
        node = outline.nodes.get(node).parent()) {
      if (outline.hiddenByFile.contains(node)) {
        revealed.add(node);
      }
    }
    return revealed;
  }

  private Set<Integer> hiddenByFile(Path model) {
    Outline outline = known.get(model);
    return outline == null ? Set.of() : outline.hiddenByFile;
  }

  private static @Nullable PartId partOf(@Nullable Ref ref, Path model) {
    return ref != null && ref.model.equals(model) ? ref.part : null;
  }

  Map<Pose.Morph, Double> morphsOf(Path model) {
    Map<Pose.Morph, Double> own = new HashMap<>();
    weights.forEach(
        (target, weight) -> {
          if (target.model.equals(model)) {
            own.put(target.morph, weight);
          }
        });
    return own;
  }
}
