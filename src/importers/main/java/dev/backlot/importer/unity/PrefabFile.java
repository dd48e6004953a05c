package dev.backlot.importer.unity;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.Node;
import dev.backlot.format.Transform;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import dev.backlot.importer.assembly.Assembly;
import dev.backlot.importer.assembly.Look;
import dev.backlot.importer.assembly.SceneObject;
import dev.backlot.importer.source.Faults;
import dev.backlot.importer.source.Tree;
import dev.backlot.importer.unity.Prefab.Component;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Builds the objects of one prefab or scene, with what it nests and what it changes in that. */
final class PrefabFile {
  private static final Map<Integer, String> UNDRAWN =
      Map.of(
          198,
          "particles",
          2083052967,
          "visual effects",
          212,
          "sprites",
          218,
          "terrain",
          120,
          "lines",
          96,
          "trails",
          102,
          "text",
          483693784,
          "tile maps");
  private static final Pattern ELEMENT =
      Pattern.compile(
          "(m_Materials|m_BlendShapeWeights|m_Bones)\\.Array\\.(?:size|data\\[(\\d{1,6})])");

  private final UnityReader reader;
  private final Assembly assembly;
  private final Prefab prefab;
  private final Map<Integer, List<UnityObject>> byType;
  private final Map<Long, Prefab.Instance> instances = new HashMap<>();

  PrefabFile(UnityReader reader, Path file) throws IOException {
    this.reader = reader;
    assembly = new Assembly(reader.scene);
    prefab = new Prefab(assembly);
    byType =
        UnityObject.allIn(file, reader.scene.job().limits()).stream()
            .collect(Collectors.groupingBy(UnityObject::type));
  }

  Prefab read() throws IOException {
    byType.keySet().stream()
        .flatMap(type -> Stream.ofNullable(UNDRAWN.get(type)))
        .forEach(reader.undrawn::add);
    readAssets();
    Map<Integer, Tree> fathers = addObjects();
    Map<Prefab.Instance, Tree> changes = addInstances();
    nameNestedObjects();
    for (Map.Entry<Integer, Tree> father : fathers.entrySet()) {
      assembly.get(father.getKey()).parent = parent(father.getValue());
    }
    for (Map.Entry<Prefab.Instance, Tree> change : changes.entrySet()) {
      modify(change.getKey(), change.getValue());
    }
    addComponents();
    return prefab;
  }

  private List<UnityObject> own(int... types) {
    return IntStream.of(types)
        .mapToObj(type -> byType.getOrDefault(type, List.of()))
        .flatMap(List::stream)
        .filter(object -> !object.stripped())
        .toList();
  }

  private Optional<SceneObject> objectOf(Tree reference) {
    return prefab.find(UnityObject.id(reference)).map(found -> assembly.get(found.object()));
  }

  private int parent(Tree reference) {
    Optional<Component> parent = prefab.find(UnityObject.id(reference));
    if (parent.isEmpty() && UnityObject.id(reference) != 0) {
      reader.scene.warn("Some objects hang from one that is missing, so they may be out of place.");
    }
    return parent.map(Component::object).orElse(-1);
  }

  private void readAssets() throws IOException {
    for (UnityObject mesh : own(UnityObject.MESH)) {
      try {
        prefab.meshes.put(mesh.id(), UnityMeshes.saved(mesh.parse()));
      } catch (CompileException e) {
        reader.scene.warn("" + e.getMessage());
      }
    }
    for (UnityObject material : own(UnityObject.MATERIAL)) {
      Tree tree = material.parse();
      prefab.looks.put(material.id(), () -> reader.materials.of(tree, tree.text("m_Name")));
    }
  }

  /** Returns each new object's reference to its parent. */
  private Map<Integer, Tree> addObjects() throws CompileException {
    Map<Long, UnityObject> gameObjects = new HashMap<>();
    own(UnityObject.GAME_OBJECT).forEach(object -> gameObjects.put(object.id(), object));
    Map<Integer, Tree> fathers = new TreeMap<>();
    for (UnityObject transform : own(UnityObject.TRANSFORM, UnityObject.RECT_TRANSFORM)) {
      Tree place = transform.parse();
      UnityObject owner = gameObjects.remove(UnityObject.id(place.get("m_GameObject")));
      if (owner == null) {
        throw Faults.damaged("A transform belongs to no object. The file may be cut short.");
      }
      Tree about = owner.parse();
      SceneObject object = new SceneObject(about.text("m_Name"));
      object.hidden = !about.flag("m_IsActive", true);
      // It draws nothing until it has a renderer.
      object.drawnParts = 0;
      for (String property : List.of("m_LocalPosition", "m_LocalRotation", "m_LocalScale")) {
        place
            .get(property)
            .members()
            .forEach(
                axis -> move(object, property + "." + axis.getKey(), axis.getValue().number(0)));
      }
      int index = assembly.add(object);
      prefab.components.put(owner.id(), new Component(UnityObject.GAME_OBJECT, index));
      prefab.components.put(transform.id(), new Component(UnityObject.TRANSFORM, index));
      fathers.put(index, place.get("m_Father"));
    }
    if (!gameObjects.isEmpty()) {
      throw Faults.damaged("An object has no transform. The file may be cut short.");
    }
    return fathers;
  }

  /**
   * Sets one number of a transform, such as "m_LocalPosition.x". Negating X negates a rotation's Y
   * and Z.
   */
  private static void move(SceneObject object, String path, double value) {
    int axis = "xyzw".indexOf(path.charAt(path.length() - 1));
    Transform.Trs was = object.trs();
    double[] t = {was.translation().x(), was.translation().y(), was.translation().z(), 0};
    double[] r = {was.rotation().x(), was.rotation().y(), was.rotation().z(), was.rotation().w()};
    double[] s = {was.scale().x(), was.scale().y(), was.scale().z(), 0};
    if (axis >= 0 && path.startsWith("m_LocalPosition.")) {
      t[axis] = axis == 0 ? -value : value;
    } else if (axis >= 0 && path.startsWith("m_LocalRotation.")) {
      r[axis] = axis == 1 || axis == 2 ? -value : value;
    } else if (axis >= 0 && path.startsWith("m_LocalScale.")) {
      s[axis] = value;
    } else {
      return;
    }
    object.move(
        new Transform.Trs(
            new Vec3(t[0], t[1], t[2]),
            new Vec4(r[0], r[1], r[2], r[3]),
            new Vec3(s[0], s[1], s[2])));
  }

  /**
   * Returns what the file changes in each. Before 2018.3, a prefab has such an object for itself,
   * with no source.
   */
  private Map<Prefab.Instance, Tree> addInstances() throws IOException {
    Map<Prefab.Instance, Tree> changes = new LinkedHashMap<>();
    for (UnityObject object : own(UnityObject.PREFAB_INSTANCE)) {
      Tree tree = object.parse();
      Prefab source = reader.fileOf(tree.get("m_SourcePrefab", "m_ParentPrefab")).orElse(null);
      if (source != null) {
        Prefab.Instance instance =
            new Prefab.Instance(object.id(), source, assembly.addCopy(source.assembly));
        prefab.instances.add(instance);
        instances.put(object.id(), instance);
        changes.put(instance, tree.get("m_Modification"));
      }
    }
    return changes;
  }

  private void nameNestedObjects() throws CompileException {
    for (UnityObject object :
        byType.values().stream().flatMap(List::stream).filter(UnityObject::stripped).toList()) {
      Tree tree = object.parse();
      Optional.ofNullable(
              instances.get(UnityObject.id(tree.get("m_PrefabInstance", "m_PrefabInternal"))))
          .flatMap(
              instance ->
                  instance
                      .find(
                          UnityObject.id(
                              tree.get("m_CorrespondingSourceObject", "m_PrefabParentObject")))
                      .or(
                          () ->
                              rootOf(instance)
                                  .filter(root -> object.type() == UnityObject.TRANSFORM)))
          .ifPresent(found -> prefab.components.put(object.id(), found));
    }
  }

  private static Optional<Component> rootOf(Prefab.Instance instance) {
    return Optional.of(instance.source().modelRoot)
        .filter(root -> root >= 0)
        .map(root -> new Component(UnityObject.TRANSFORM, instance.offset() + root));
  }

  private void modify(Prefab.Instance instance, Tree changes) throws IOException {
    int parent = parent(changes.get("m_TransformParent"));
    for (int i = 0; i < instance.source().assembly.size(); i++) {
      if (instance.source().assembly.get(i).parent < 0) {
        assembly.get(instance.offset() + i).parent = parent;
      }
    }
    List<Tree> all = changes.get("m_Modifications").items();
    // Other importers, such as those of glTF, have ids of their own. Only a root is given an order
    // or a hint.
    boolean rootIsKnown =
        all.stream()
            .anyMatch(
                change ->
                    instance.find(UnityObject.id(change.get("target"))).equals(rootOf(instance)));
    long likelyRoot =
        rootIsKnown
            ? -1
            : all.stream()
                .filter(
                    change ->
                        change
                            .text("propertyPath")
                            .matches("m_RootOrder|m_LocalEulerAnglesHint\\.x"))
                .mapToLong(change -> UnityObject.id(change.get("target")))
                .findFirst()
                .orElse(-1);
    for (Tree change : all) {
      long id = UnityObject.id(change.get("target"));
      Optional<Component> target =
          instance.find(id).or(() -> rootOf(instance).filter(root -> id == likelyRoot));
      if (target.isPresent()) {
        set(
            target.get(),
            change.text("propertyPath"),
            change.get("value"),
            change.get("objectReference"));
      }
    }
    for (Tree removed :
        Stream.of("m_RemovedComponents", "m_RemovedGameObjects")
            .flatMap(list -> changes.get(list).items().stream())
            .toList()) {
      instance
          .find(UnityObject.id(removed))
          .ifPresent(
              found -> {
                SceneObject object = assembly.get(found.object());
                switch (found.type()) {
                  case UnityObject.GAME_OBJECT, UnityObject.TRANSFORM -> object.removed = true;
                  case UnityObject.MESH_FILTER -> object.mesh = null;
                  default -> object.drawnParts = 0;
                }
              });
    }
  }

  private void set(Component target, String path, Tree value, Tree reference) throws IOException {
    SceneObject object = assembly.get(target.object());
    Matcher element = ELEMENT.matcher(path);
    if (path.equals("m_Name") && target.type() == UnityObject.GAME_OBJECT) {
      object.name = value.text();
    } else if (path.equals("m_IsActive")) {
      object.hidden = value.number(1) == 0;
    } else if (path.equals("m_Enabled")) {
      object.meshHidden = value.number(1) == 0 || object.level.index() > 0;
    } else if (path.equals("m_Mesh")) {
      // A filter's new mesh is drawn with the materials that the renderer had.
      List<Look.Source> before = object.mesh == null ? List.of() : object.mesh.looks();
      IntStream.range(0, before.size())
          .filter(part -> !object.looks.containsKey(part))
          .forEach(part -> object.setLook(part, before.get(part)));
      object.drawnParts =
          object.drawnParts == Integer.MAX_VALUE ? before.size() : object.drawnParts;
      object.mesh = reader.mesh(reference, prefab);
      assembly.bind(object, object.bones);
    } else if (!element.matches()) {
      move(object, path.isEmpty() ? " " : path, value.number(0));
    } else if (element.group(2) == null) {
      object.drawnParts =
          element.group(1).equals("m_Materials") ? (int) value.number(0) : object.drawnParts;
    } else if (element.group(1).equals("m_Materials")) {
      object.setLook(Integer.parseInt(element.group(2)), reader.look(reference, prefab));
    } else if (element.group(1).equals("m_BlendShapeWeights")) {
      object.setWeight(Integer.parseInt(element.group(2)), value.number(0) / 100);
    }
  }

  private void addComponents() throws IOException {
    for (UnityObject component :
        own(UnityObject.MESH_FILTER, UnityObject.MESH_RENDERER, UnityObject.SKINNED_RENDERER)) {
      Tree tree = component.parse();
      Component owner = prefab.find(UnityObject.id(tree.get("m_GameObject"))).orElse(null);
      if (owner == null) {
        continue;
      }
      SceneObject object = assembly.get(owner.object());
      prefab.components.put(component.id(), new Component(component.type(), owner.object()));
      if (component.type() != UnityObject.MESH_RENDERER) {
        object.mesh = reader.mesh(tree.get("m_Mesh"), prefab);
        assembly.bind(
            object,
            tree.get("m_Bones").items().stream()
                .flatMap(bone -> prefab.find(UnityObject.id(bone)).stream())
                .map(Component::object)
                .toList());
      }
      if (component.type() != UnityObject.MESH_FILTER) {
        List<Tree> worn = tree.get("m_Materials").items();
        List<Tree> weights = tree.get("m_BlendShapeWeights").items();
        object.meshHidden = !tree.flag("m_Enabled", true);
        object.drawnParts = worn.size();
        IntStream.range(0, worn.size())
            .forEach(part -> object.setLook(part, reader.look(worn.get(part), prefab)));
        IntStream.range(0, weights.size())
            .forEach(morph -> object.setWeight(morph, weights.get(morph).number(0) / 100));
      }
    }
    for (UnityObject group : own(UnityObject.LOD_GROUP)) {
      Tree tree = group.parse();
      List<Tree> levels = tree.flag("m_Enabled", true) ? tree.get("m_LODs").items() : List.of();
      Set<SceneObject> seen = new HashSet<>();
      for (int level = 0; level < levels.size(); level++) {
        for (Tree renderer : levels.get(level).get("renderers").items()) {
          SceneObject object = objectOf(renderer.get("renderer")).filter(seen::add).orElse(null);
          if (object != null) {
            object.level = new Node.Level(level, 0);
            object.meshHidden |= level > 0;
          }
        }
      }
    }
  }
}
