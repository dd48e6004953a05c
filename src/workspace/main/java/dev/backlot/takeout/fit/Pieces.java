package dev.backlot.takeout.fit;

import dev.backlot.base.Disk;
import dev.backlot.format.Clip;
import dev.backlot.format.Light;
import dev.backlot.format.Model;
import dev.backlot.format.Node;
import dev.backlot.format.Primitive;
import dev.backlot.format.Skin;
import dev.backlot.format.Vec3;
import dev.backlot.format.Viewpoint;
import dev.backlot.format.pose.Affine;
import dev.backlot.format.pose.PartId;
import dev.backlot.takeout.files.Claims;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Takes some of a model's parts, with the nodes and the bones that those need. */
final class Pieces {
  private Pieces() {}

  /**
   * Returns each top-level piece by a name of its own, at its own origin. Nodes that only wrap all
   * of them do not count.
   */
  static Map<String, Model> split(Model model) {
    List<Node> nodes = model.nodes();
    BitSet shows = new BitSet();
    BitSet hidden = model.hiddenNodes();
    for (int i = nodes.size() - 1; i >= 0; i--) {
      shows.set(i, shows.get(i) || (nodes.get(i).mesh() >= 0 && !hidden.get(i)));
      if (shows.get(i) && nodes.get(i).parent() >= 0) {
        shows.set(nodes.get(i).parent());
      }
    }
    Map<Integer, List<Integer>> children =
        shows.stream().boxed().collect(Collectors.groupingBy(node -> nodes.get(node).parent()));
    List<Integer> tops = children.getOrDefault(-1, List.of());
    while (tops.size() == 1 && nodes.get(tops.get(0)).mesh() < 0) {
      tops = children.getOrDefault(tops.get(0), List.of());
    }
    int[] topOf = new int[nodes.size()];
    Set<Integer> all = Set.copyOf(tops);
    Arrays.setAll(
        topOf,
        node ->
            all.contains(node)
                ? node
                : nodes.get(node).parent() < 0 ? -1 : topOf[nodes.get(node).parent()]);
    Map<String, Model> pieces = new LinkedHashMap<>();
    Claims names = new Claims();
    for (int top : tops) {
      String own =
          nodes.get(top).name().isBlank() && nodes.get(top).mesh() >= 0
              ? model.meshes().get(nodes.get(top).mesh()).name()
              : nodes.get(top).name();
      String name =
          own.replaceAll("[\\p{Cntrl}<>:\"/\\\\|?*]|^[. ]+|[. ]+$", "_")
              .replaceFirst("(?s)(.{60}).+", "$1");
      Path file =
          names.claimFree(Path.of((name.isEmpty() ? "piece" : name) + ".glb"), Path.of("" + top));
      pieces.put(Disk.stem(file.toString()), only(model, part -> topOf[part.node()] == top, top));
    }
    return pieces;
  }

  /**
   * @param origin the node whose place becomes the origin, or -1
   */
  static Model only(Model model, Predicate<PartId> kept, int origin) {
    List<Node> nodes = model.nodes();
    Model.Builder copy = model.toBuilder();
    copy.standIns.clear();
    BitSet needed = new BitSet();
    int[] meshOf = new int[nodes.size()];
    for (int i = 0; i < nodes.size(); i++) {
      meshOf[i] = keptMesh(model, i, kept, copy);
      if (meshOf[i] >= 0 || kept.test(PartId.whole(i))) {
        needed.set(i);
      }
      if (meshOf[i] >= 0 && nodes.get(i).skin() >= 0) {
        model.skins().get(nodes.get(i).skin()).joints().forEach(needed::set);
      }
    }
    for (int i = nodes.size() - 1; i >= 0; i--) {
      if (needed.get(i) && nodes.get(i).parent() >= 0) {
        needed.set(nodes.get(i).parent());
      }
    }
    int[] place = new int[nodes.size()];
    Map<Integer, Integer> skins = new LinkedHashMap<>();
    copy.nodes.clear();
    needed.stream()
        .forEach(
            i -> {
              Node node = nodes.get(i);
              place[i] = copy.nodes.size();
              copy.nodes.add(
                  node.placed(node.parent() < 0 ? -1 : place[node.parent()], node.transform())
                      .withMesh(
                          meshOf[i],
                          meshOf[i] < 0 || node.skin() < 0
                              ? -1
                              : skins.computeIfAbsent(node.skin(), first -> skins.size())));
            });
    copy.skins.clear();
    skins.keySet().stream()
        .map(model.skins()::get)
        .forEach(
            skin ->
                copy.skins.add(
                    new Skin(
                        skin.joints().stream().map(joint -> place[joint]).toList(),
                        skin.inverseBinds())));
    copy.clips.replaceAll(
        clip ->
            clip.with(
                clip.channels().stream()
                    .filter(
                        channel ->
                            channel.property() == Clip.Property.MATERIAL
                                || needed.get(channel.target()))
                    .map(
                        channel ->
                            channel.property() == Clip.Property.MATERIAL
                                ? channel
                                : channel.on(place[channel.target()]))
                    .toList()));
    copy.clips.removeIf(clip -> clip.channels().isEmpty());
    copy.lights.removeIf(light -> !needed.get(light.node()));
    copy.lights.replaceAll(
        light ->
            new Light(
                light.name(),
                place[light.node()],
                light.kind(),
                light.colour(),
                light.intensity(),
                light.range(),
                light.innerAngle(),
                light.outerAngle()));
    copy.viewpoints.removeIf(view -> view.node() < 0 || !needed.get(view.node()));
    copy.viewpoints.replaceAll(
        view ->
            new Viewpoint(
                view.name(),
                place[view.node()],
                view.orthographic(),
                view.height(),
                view.aspect(),
                view.near(),
                view.far()));
    for (int node = origin;
        node >= 0 && skins.isEmpty() && copy.clips.isEmpty();
        node = nodes.get(node).parent()) {
      Node own = copy.nodes.get(place[node]);
      copy.nodes.set(
          place[node],
          own.placed(own.parent(), Affine.of(own.transform()).withOrigin(Vec3.ZERO).transform()));
    }
    return copy.build();
  }

  private static int keptMesh(Model model, int node, Predicate<PartId> kept, Model.Builder copy) {
    int index = model.nodes().get(node).mesh();
    List<Primitive> all = index < 0 ? List.of() : model.meshes().get(index).primitives();
    List<Primitive> some =
        IntStream.range(0, all.size())
            .filter(i -> kept.test(new PartId(node, i)))
            .mapToObj(all::get)
            .toList();
    if (!some.isEmpty() && some.size() < all.size()) {
      copy.meshes.add(model.meshes().get(index).with(some));
      return copy.meshes.size() - 1;
    }
    return some.isEmpty() ? -1 : index;
  }
}
