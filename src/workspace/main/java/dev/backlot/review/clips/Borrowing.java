package dev.backlot.review.clips;

import dev.backlot.format.Clip;
import dev.backlot.format.Model;
import dev.backlot.format.Transform;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import dev.backlot.format.pose.Affine;
import dev.backlot.format.pose.Pose;
import dev.backlot.format.pose.PosedModel;
import dev.backlot.render.scene.Vectors;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** Plays one file's clips on another's skeleton, bone by bone, by name. The caller holds both. */
public final class Borrowing {
  private final Model character;
  private final Model source;
  private final PosedModel characterRest;
  private final PosedModel sourceRest;

  /** From the source's nodes to the character's. */
  private final SortedMap<Integer, Integer> matches = new TreeMap<>();

  private final Set<Integer> bones;

  public Borrowing(Model character, Model source) {
    this.character = character;
    this.source = source;
    characterRest = new PosedModel(character, Pose.REST);
    sourceRest = new PosedModel(source, Pose.REST);
    bones = Bones.of(character);
    Map<String, Integer> byName = new HashMap<>();
    bones.forEach(node -> byName.putIfAbsent(Bones.key(character.nodes().get(node).name()), node));
    // A joint comes before a mesh or a group that has its name.
    IntStream.concat(
            Bones.of(source).stream().mapToInt(node -> node),
            IntStream.range(0, source.nodes().size()))
        .filter(node -> !matches.containsKey(node))
        .forEach(
            node ->
                Optional.ofNullable(byName.remove(Bones.key(source.nodes().get(node).name())))
                    .ifPresent(own -> matches.put(node, own)));
  }

  public int matched() {
    return matches.size();
  }

  /** Returns the character's bones that the other file lacks. */
  public List<String> unmatched() {
    Set<Integer> found = Set.copyOf(matches.values());
    return bones.stream()
        .filter(node -> !found.contains(node))
        .map(node -> Bones.plain(character.nodes().get(node).name()))
        .toList();
  }

  /**
   * Returns the character with the other file's clips before its own. They keep nothing of that
   * file.
   */
  public Model model(String fileStem) {
    List<Clip> clips = new ArrayList<>();
    for (Clip clip : source.clips()) {
      clips.add(
          new Clip(
              source.clips().size() == 1 ? fileStem : fileStem + ": " + clip.name(),
              clip.seconds(),
              channels(clip)));
    }
    return character.edit(copy -> copy.clips.addAll(0, clips));
  }

  private List<Clip.Channel> channels(Clip clip) {
    Map<List<Object>, Clip.Channel> own = new HashMap<>();
    clip.channels()
        .forEach(channel -> own.put(List.of(channel.target(), channel.property()), channel));
    List<Clip.Channel> channels = new ArrayList<>();
    matches.forEach(
        (from, to) -> {
          if (source.nodes().get(from).transform() instanceof Transform.Trs rest
              && character.nodes().get(to).transform() instanceof Transform.Trs target) {
            // What a clip leaves alone stays as its own file has it, but for the bones' lengths.
            Vec4 turn = rest.rotation();
            Vec3 place = rest.translation();
            boolean root = isRoot(from);
            Matrix4d frame =
                parentFrame(character, characterRest, to)
                    .invert()
                    .mul(parentFrame(source, sourceRest, from));
            Vector3d scale = frame.getScale(new Vector3d());
            Matrix4d carry = root ? frame : new Matrix4d().scaling(scale.x);
            Quaterniond rotation = carry.getUnnormalizedRotation(new Quaterniond());
            Clip.Channel moves =
                own.getOrDefault(
                    List.of(from, Clip.Property.TRANSLATION),
                    Channels.still(Clip.Property.TRANSLATION, place.x(), place.y(), place.z()));
            if (root || moves.target() >= 0) {
              channels.add(
                  Channels.changed(
                      moves,
                      to,
                      (v, tangent) ->
                          Channels.numbers(
                              tangent
                                  ? carry.transformDirection(new Vector3d(v))
                                  : carry.transformPosition(new Vector3d(v)))));
            }
            Clip.Channel turns =
                own.getOrDefault(
                    List.of(from, Clip.Property.ROTATION),
                    Channels.still(Clip.Property.ROTATION, turn.x(), turn.y(), turn.z(), turn.w()));
            channels.add(
                Channels.changed(
                    turns,
                    to,
                    (v, tangent) ->
                        Channels.numbers(
                            new Quaterniond(v[0], v[1], v[2], v[3]).premul(rotation))));
            Vector3d growth = Vectors.of(target.scale()).div(Vectors.of(rest.scale()));
            Optional.ofNullable(own.get(List.of(from, Clip.Property.SCALE)))
                .filter(scales -> growth.isFinite())
                .ifPresent(
                    scales ->
                        channels.add(
                            Channels.changed(
                                scales,
                                to,
                                (v, tangent) -> Channels.numbers(new Vector3d(v).mul(growth)))));
          }
        });
    return channels;
  }

  private boolean isRoot(int node) {
    int above = source.nodes().get(node).parent();
    while (above >= 0 && !matches.containsKey(above)) {
      above = source.nodes().get(above).parent();
    }
    return above < 0;
  }

  /** Returns the way from a node's parent to an upright world in metres. */
  private static Matrix4d parentFrame(Model model, PosedModel rest, int node) {
    return Vectors.of(
        Affine.of(model.facts().upright()).times(rest.world(model.nodes().get(node).parent())));
  }
}
