package dev.backlot.importer.unity;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.backlot.base.Disk;
import dev.backlot.format.Material;
import dev.backlot.format.Node;
import dev.backlot.importer.assembly.ImportedModel;
import dev.backlot.importer.assembly.Look;
import dev.backlot.importer.assembly.SceneObject;
import dev.backlot.importer.assembly.SharedMesh;
import dev.backlot.importer.source.Tree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import net.jpountz.xxhash.XXHashFactory;

/**
 * Gives what is in a model the ids that Unity gives it: those that its .meta lists, and else hashes
 * of names.
 */
final class ModelIds {
  private static final Map<String, Integer> COMPONENTS =
      Map.of(
          "Transform",
          UnityObject.TRANSFORM,
          "MeshFilter",
          UnityObject.MESH_FILTER,
          "MeshRenderer",
          UnityObject.MESH_RENDERER,
          "SkinnedMeshRenderer",
          UnityObject.SKINNED_RENDERER);
  private static final String ROOT = "//RootNode";

  private static final SharedMesh NO_FACES = new SharedMesh("", List.of(), List.of());

  private final ImportedModel model;
  private final Prefab prefab;
  private final Map<String, Integer> counts = new HashMap<>();
  private final Map<String, List<Integer>> objects = new HashMap<>();
  private final Map<String, List<SharedMesh>> meshes = new HashMap<>();
  private final Map<String, Look.Source> looks = new HashMap<>();

  private ModelIds(ImportedModel model) {
    this.model = model;
    prefab = new Prefab(model.assembly);
  }

  static Prefab of(ImportedModel model, Tree settings) {
    ModelIds ids = new ModelIds(model);
    ids.chooseRoot(settings.get("meshes").flag("preserveHierarchy", false));
    ids.hashNames();
    settings
        .get("fileIDToRecycleName")
        .members()
        .forEach(
            row ->
                ids.listed(
                    (int) (UnityObject.id(row.getKey()) / 100_000),
                    UnityObject.id(row.getKey()),
                    row.getValue().text()));
    for (Tree row : settings.get("internalIDToNameTable").items()) {
      row.get("first")
          .members()
          .forEach(
              id ->
                  ids.listed(
                      (int) UnityObject.id(id.getKey()),
                      UnityObject.id(id.getValue().text()),
                      row.text("second")));
    }
    return ids.prefab;
  }

  /** A file's only top node becomes the root. */
  private void chooseRoot(boolean preserved) {
    List<Node> nodes = model.file.model.nodes;
    List<Integer> tops =
        IntStream.range(0, nodes.size())
            .filter(node -> nodes.get(node).parent() < 0 && !model.file.helpers.containsKey(node))
            .boxed()
            .toList();
    prefab.modelRoot =
        tops.size() == 1
                && !preserved
                && Disk.extension(model.file.job().source()).matches("fbx|blend|dae|3ds")
                && !hasTwin(tops.get(0))
            ? tops.get(0) + 1
            : 0;
    if (prefab.modelRoot > 0) {
      model.makeRoot(prefab.modelRoot);
    }
    if (nodes.stream().anyMatch(node -> node.level().index() == 0)) {
      IntStream.range(0, nodes.size())
          .filter(node -> UnityImport.isLowerLevel(nodes.get(node)))
          .forEach(node -> model.assembly.get(node + 1).meshHidden = true);
    }
  }

  private boolean hasTwin(int node) {
    return model.file.helpers.entrySet().stream()
        .anyMatch(
            helper ->
                helper.getValue() == node
                    && model.file.model.nodes.get(helper.getKey()).mesh() < 0);
  }

  private void hashNames() {
    String[] paths = new String[model.assembly.size()];
    Arrays.fill(paths, "");
    for (int index = prefab.modelRoot; index < paths.length; index++) {
      SceneObject object = model.assembly.get(index);
      Integer owner = model.file.helpers.get(index - 1);
      if (owner != null) {
        paths[index] = paths[owner + 1];
        continue;
      }
      paths[index] = index == prefab.modelRoot ? "" : paths[object.parent] + "/" + object.name;
      objects
          .computeIfAbsent(
              index == prefab.modelRoot ? ROOT : object.name, name -> new ArrayList<>())
          .add(index);
      // Unity 2019.3 and later put "root" in the path.
      for (String path : List.of(ROOT + paths[index], ROOT + "/root" + paths[index])) {
        prefab.components.put(
            hash("GameObject", path), new Prefab.Component(UnityObject.GAME_OBJECT, index));
        for (Map.Entry<String, Integer> type : COMPONENTS.entrySet()) {
          prefab.components.put(
              hash(type.getKey(), path + "/" + type.getKey()),
              new Prefab.Component(type.getValue(), index));
        }
      }
      if (object.mesh != null) {
        meshes.computeIfAbsent(object.name, name -> new ArrayList<>()).add(object.mesh);
        prefab.meshes.put(hash("Mesh", object.name), object.mesh);
      }
    }
    // Unity keeps a mesh that has no faces, of which our readers say nothing.
    for (String name : objects.keySet()) {
      if (meshes.putIfAbsent(name, List.of(NO_FACES)) == null) {
        prefab.meshes.put(hash("Mesh", name), NO_FACES);
      }
    }
    for (Material own : model.file.model.materials) {
      looks.put(own.name(), () -> model.look(own));
      prefab.looks.put(hash("Material", own.name()), () -> model.look(own));
    }
  }

  /** Things of one type and name are numbered from 0. */
  private long hash(String type, String name) {
    String key = "Type:" + type + "->" + name;
    byte[] text = (key + (counts.merge(key, 1, Integer::sum) - 1)).getBytes(UTF_8);
    return XXHashFactory.safeInstance().hash64().hash(text, 0, text.length, 0) & Long.MAX_VALUE;
  }

  private void listed(int type, long id, String name) {
    int nth = counts.merge(type + " " + name, 1, Integer::sum) - 1;
    if (type == UnityObject.MESH) {
      nth(meshes, name, nth).ifPresent(mesh -> prefab.meshes.put(id, mesh));
    } else if (type == UnityObject.MATERIAL && looks.containsKey(name)) {
      prefab.looks.put(id, looks.get(name));
    } else if (type == UnityObject.GAME_OBJECT || COMPONENTS.containsValue(type)) {
      nth(objects, name, nth)
          .ifPresent(object -> prefab.components.put(id, new Prefab.Component(type, object)));
    }
  }

  /** Of several with one name, Unity may call the second "NAME 1". */
  private static <T> Optional<T> nth(Map<String, List<T>> byName, String name, int nth) {
    Matcher numbered = Pattern.compile("(?s)(.*) (\\d{1,4})").matcher(name);
    boolean renamed = !byName.containsKey(name) && numbered.matches();
    return byName.getOrDefault(renamed ? numbered.group(1) : name, List.of()).stream()
        .skip(renamed ? Integer.parseInt(numbered.group(2)) : nth)
        .findFirst();
  }
}
