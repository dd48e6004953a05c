package dev.backlot.importer.reduce;

import dev.backlot.format.Attribute;
import dev.backlot.format.Clip;
import dev.backlot.format.Layers;
import dev.backlot.format.Light;
import dev.backlot.format.Mesh;
import dev.backlot.format.Model;
import dev.backlot.format.ModelFacts;
import dev.backlot.format.MorphOffsets;
import dev.backlot.format.Node;
import dev.backlot.format.Primitive;
import dev.backlot.format.Skin;
import dev.backlot.format.Storage;
import dev.backlot.format.Transform;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import dev.backlot.format.Viewpoint;
import dev.backlot.format.pose.Affine;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/**
 * Stands a model upright, in metres, at another scale and pivot. That goes into its vertices, bones
 * and clips, and adds no node.
 */
public final class Rescaling {
  private final Model model;
  private final Model.Builder copy;
  private final Storage storage;
  private final double scale;
  private final Affine move;

  private Rescaling(Model model, double factor, Pivot pivot, Storage storage) {
    this.model = model;
    this.storage = storage;
    copy = model.toBuilder();
    scale = factor * model.facts().unitInMetres();
    Affine turn = Affine.of(model.facts().up());
    Vec3 middle = turn.direction(model.facts().bounds().middle()).times(scale);
    move =
        turn.withOrigin(
            switch (pivot) {
              case KEEP -> Vec3.ZERO;
              case CENTRE -> middle.times(-1);
              case BOTTOM -> new Vec3(0, factor * heightOf(model.facts()) / 2, 0).minus(middle);
            });
  }

  /** The new buffers are in this storage. */
  public static Model apply(Model model, double factor, Pivot pivot, Storage storage) {
    return factor == 1 && pivot == Pivot.KEEP
        ? model
        : new Rescaling(model, factor, pivot, storage).model();
  }

  /** Returns a model's height in metres. */
  public static double heightOf(ModelFacts facts) {
    return Math.abs(Affine.of(facts.upright()).direction(facts.bounds().size()).y());
  }

  private Model model() {
    int count = model.nodes().size();
    BitSet standing = nodesThatStand();
    // What each node's own space is moved by, and what its parent's is
    Affine[] inner = new Affine[count];
    Affine[] outer = new Affine[count];
    Affine[] ofMesh = new Affine[model.meshes().size()];
    Arrays.fill(ofMesh, Affine.IDENTITY);
    BitSet skinned = new BitSet();
    BitSet whole = new BitSet();
    Map<Integer, Long> children =
        model.nodes().stream().collect(Collectors.groupingBy(Node::parent, Collectors.counting()));
    for (int i = 0; i < count; i++) {
      Node node = model.nodes().get(i);
      outer[i] = node.parent() < 0 ? move : inner[node.parent()];
      Affine own = Affine.of(node.transform());
      // A part keeps a pivot of its own, but one that is the whole model has the model's.
      whole.set(
          i,
          children.getOrDefault(node.parent(), 0L) == 1
              && (node.parent() < 0
                  || (whole.get(node.parent()) && model.nodes().get(node.parent()).mesh() < 0)));
      boolean passesOn =
          !standing.get(i) && isEven(own) && (whole.get(i) || own.origin().length() == 0);
      inner[i] =
          passesOn
              ? inverse(own.withOrigin(Vec3.ZERO))
                  .times(outer[i])
                  .times(own.withOrigin(own.origin().times(scale)))
              : Affine.IDENTITY;
      copy.nodes.set(
          i,
          node.placed(
                  node.parent(),
                  passesOn ? atOrigin(node.transform()) : moved(node.transform(), outer[i]))
              .with(new Node.Level(node.level().index(), node.level().error() * scale)));
      if (node.mesh() >= 0) {
        ofMesh[node.mesh()] = inner[i];
        skinned.set(node.mesh(), node.skin() >= 0);
      }
    }
    for (List<Mesh> meshes : List.of(copy.meshes, copy.standIns)) {
      for (int i = 0; i < meshes.size(); i++) {
        int mesh = i;
        meshes.set(
            i,
            meshes
                .get(i)
                .with(
                    meshes.get(i).primitives().stream()
                        .map(
                            part ->
                                moved(
                                    part,
                                    skinned.get(mesh) && part.has(Attribute.JOINTS)
                                        ? move
                                        : ofMesh[mesh]))
                        .toList()));
      }
    }
    copy.skins.replaceAll(this::moved);
    copy.clips.replaceAll(
        clip ->
            clip.with(
                clip.channels().stream()
                    .map(
                        channel ->
                            channel.property().moves()
                                ? moved(channel, outer[channel.target()])
                                : channel)
                    .toList()));
    scaleLengths();
    copy.up = ModelFacts.Up.Y;
    copy.metresPerUnit = 1;
    return copy.build();
  }

  /**
   * Returns the nodes whose own place means something: bones, instances, lights, cameras and what a
   * clip moves.
   */
  private BitSet nodesThatStand() {
    BitSet standing = new BitSet();
    model.skins().forEach(skin -> skin.joints().forEach(standing::set));
    model.lights().forEach(light -> standing.set(light.node()));
    model.viewpoints().stream()
        .mapToInt(Viewpoint::node)
        .filter(node -> node >= 0)
        .forEach(standing::set);
    model.clips().stream()
        .flatMap(clip -> clip.channels().stream())
        .filter(channel -> channel.property().moves())
        .forEach(channel -> standing.set(channel.target()));
    Map<Integer, Long> uses =
        model.nodes().stream().collect(Collectors.groupingBy(Node::mesh, Collectors.counting()));
    for (int i = 0; i < model.nodes().size(); i++) {
      int mesh = model.nodes().get(i).mesh();
      standing.set(i, standing.get(i) || (mesh >= 0 && uses.getOrDefault(mesh, 0L) > 1));
    }
    return standing;
  }

  /** Tells whether it scales alike in all directions, and does not mirror. */
  private static boolean isEven(Affine own) {
    double side =
        Math.sqrt((own.x().dot(own.x()) + own.y().dot(own.y()) + own.z().dot(own.z())) / 3);
    return side > 0 && own.determinant() > side * side * side * (1 - 1e-10);
  }

  private static Affine inverse(Affine own) {
    return new Affine(
        own.undo(new Vec3(1, 0, 0)),
        own.undo(new Vec3(0, 1, 0)),
        own.undo(new Vec3(0, 0, 1)),
        own.undo(own.origin()).times(-1));
  }

  private Transform moved(Transform transform, Affine by) {
    if (transform instanceof Transform.Trs trs) {
      return new Transform.Trs(
          by.point(trs.translation().times(scale)),
          turned(by.split().rotation(), trs.rotation()),
          trs.scale());
    }
    Affine own = Affine.of(transform);
    return by.times(own.withOrigin(own.origin().times(scale))).transform();
  }

  private static Transform atOrigin(Transform transform) {
    return transform instanceof Transform.Trs trs
        ? new Transform.Trs(Vec3.ZERO, trs.rotation(), trs.scale())
        : Affine.of(transform).withOrigin(Vec3.ZERO).transform();
  }

  private static Vec4 turned(Vec4 by, Vec4 own) {
    return new Vec4(
        by.xyz().cross(own.xyz()).plus(own.xyz(), by.w()).plus(by.xyz(), own.w()),
        by.w() * own.w() - by.xyz().dot(own.xyz()));
  }

  private Primitive moved(Primitive part, Affine by) {
    Map<Attribute, ByteBuffer> streams = new HashMap<>(part.attributes());
    streams.computeIfPresent(
        Attribute.POSITION, (kind, stream) -> each(stream, 3, (i, v) -> by.point(v.times(scale))));
    for (Attribute direction : List.of(Attribute.NORMAL, Attribute.TANGENT)) {
      streams.computeIfPresent(
          direction, (kind, stream) -> each(stream, kind.width(), (i, v) -> by.direction(v)));
    }
    return Vertices.with(
        part,
        streams,
        part.indices(),
        part.morphs().stream()
            .map(
                morph ->
                    new MorphOffsets(
                        morph.vertices(),
                        each(morph.positions(), 3, (i, v) -> by.direction(v.times(scale))),
                        each(morph.normals(), 3, (i, v) -> by.direction(v))))
            .toList(),
        part.innerEdges());
  }

  private Skin moved(Skin skin) {
    ByteBuffer binds = storage.allocate(skin.inverseBinds().limit());
    for (int joint = 0; joint < skin.joints().size(); joint++) {
      Affine own = Affine.of(skin.inverseBinds().asFloatBuffer(), joint);
      Affine bind = own.withOrigin(own.origin().times(scale)).times(inverse(move));
      List<Vec3> columns = List.of(bind.x(), bind.y(), bind.z(), bind.origin());
      for (int i = 0; i < 16; i++) {
        binds.putFloat(
            4 * (16 * joint + i),
            i % 4 < 3 ? (float) columns.get(i / 4).get(i % 4) : i == 15 ? 1 : 0);
      }
    }
    return new Skin(skin.joints(), binds);
  }

  private Clip.Channel moved(Clip.Channel channel, Affine by) {
    ByteBuffer values = channel.values();
    if (channel.property() == Clip.Property.TRANSLATION) {
      boolean cubic = channel.interpolation() == Clip.Interpolation.CUBIC;
      values =
          each(
              values,
              3,
              (i, v) ->
                  cubic && i % 3 != 1 ? by.direction(v.times(scale)) : by.point(v.times(scale)));
    } else if (channel.property() == Clip.Property.ROTATION) {
      float[] keys = Vertices.floats(values);
      Vec4 turn = by.split().rotation();
      for (int at = 0; at < keys.length; at += 4) {
        Vec4 key = turned(turn, new Vec4(keys[at], keys[at + 1], keys[at + 2], keys[at + 3]));
        System.arraycopy(
            new float[] {(float) key.x(), (float) key.y(), (float) key.z(), (float) key.w()},
            0,
            keys,
            at,
            4);
      }
      values = Vertices.floats(keys, storage);
    }
    return new Clip.Channel(
        channel.target(), channel.property(), "", channel.interpolation(), channel.times(), values);
  }

  /** Changes the first three floats of each element. */
  private ByteBuffer each(ByteBuffer stream, int width, BiFunction<Integer, Vec3, Vec3> change) {
    float[] all = Vertices.floats(stream);
    for (int at = 0; at < all.length; at += width) {
      Vec3 changed = change.apply(at / width, new Vec3(all[at], all[at + 1], all[at + 2]));
      for (int axis = 0; axis < 3; axis++) {
        all[at + axis] = (float) changed.get(axis);
      }
    }
    return Vertices.floats(all, storage);
  }

  private void scaleLengths() {
    copy.lights.replaceAll(
        light ->
            new Light(
                light.name(),
                light.node(),
                light.kind(),
                light.colour(),
                light.intensity()
                    * (light.kind() == Light.Kind.DIRECTIONAL
                        ? 1
                        : Math.pow(scale / model.facts().unitInMetres(), 2)),
                light.range() * scale,
                light.innerAngle(),
                light.outerAngle()));
    copy.viewpoints.replaceAll(
        view ->
            new Viewpoint(
                view.name(),
                view.node(),
                view.orthographic(),
                view.height() * (view.orthographic() ? scale : 1),
                view.aspect(),
                view.near() * scale,
                view.far() * scale));
    copy.materials.replaceAll(
        material ->
            material.edit(
                own -> {
                  for (Layers.Term length :
                      List.of(Layers.Term.THICKNESS, Layers.Term.ATTENUATION_DISTANCE)) {
                    own.layers = own.layers.with(length, own.layers.number(length) * scale);
                  }
                }));
  }
}
