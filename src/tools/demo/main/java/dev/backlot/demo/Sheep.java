package dev.backlot.demo;

import static dev.backlot.demo.Gltf.object;
import static dev.backlot.demo.Noise.step;
import static dev.backlot.demo.Shape.radians;
import static dev.backlot.demo.Shape.vector;
import static dev.backlot.demo.Solids.ball;
import static dev.backlot.demo.Solids.nugget;

import dev.backlot.demo.Shape.Corner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** A skinned sheep that faces +Z, with four clips, and a morph target that fluffs up its wool. */
final class Sheep {
  private static final int BODY = 0;
  private static final int HEAD = 1;
  private static final int TAIL = 2;
  private static final int EARS = 3;
  private static final int LEGS = 5;

  /** Every joint but the body hangs from the body, or if it is an ear from the head. */
  private static final List<Joint> JOINTS =
      List.of(
          new Joint("body", -1, vector(0, 0.68, 0)),
          new Joint("head", BODY, vector(0, 0.72, 0.36)),
          new Joint("tail", BODY, vector(0, 0.8, -0.52)),
          new Joint("left ear", HEAD, vector(0.16, 1.04, 0.66)),
          new Joint("right ear", HEAD, vector(-0.16, 1.04, 0.66)),
          new Joint("front left leg", BODY, vector(0.2, 0.46, 0.27)),
          new Joint("front right leg", BODY, vector(-0.2, 0.46, 0.27)),
          new Joint("back right leg", BODY, vector(-0.2, 0.46, -0.27)),
          new Joint("back left leg", BODY, vector(0.2, 0.46, -0.27)));

  private record Joint(String name, int parent, Vector3f at) {}

  private Sheep() {}

  static Prop build() {
    Shape wool = ball(10, 0.36).scale(1, 0.92, 1.35);
    for (int i = 0; i < 26; i++) {
      double y = 1 - (i + 0.5) / 14.5;
      double ring = Math.sqrt(1 - y * y);
      double angle = i * 2.39996;
      Shape curl = nugget(3, 0.17 + 0.05 * Noise.hash(i, 0, 1));
      wool =
          wool.plus(curl.at(0.27 * ring * Math.sin(angle), 0.23 * y, 0.4 * ring * Math.cos(angle)));
    }
    Shape tuft = nugget(3, 0.085).at(0.09, 0, 0).around(5).turnX(-18).at(0, 1.125, 0.66);
    Prop sheep =
        new Prop("sheep")
            .add(Swatch.WOOL, wool.at(0, 0.68, 0).part(BODY))
            .add(Swatch.WOOL, nugget(3, 0.11).at(0, 0.8, -0.62).part(TAIL))
            .add(Swatch.WOOL, tuft.plus(nugget(3, 0.19).at(0, 0.79, 0.45)).part(HEAD))
            .add(
                Swatch.PALE_WOOD,
                ball(21, 0.19).scale(1, 1, 1.3).turnX(28).at(0, 0.95, 0.72).part(HEAD))
            .add(Swatch.RED, Solids.torus(14, 0.17, 0.035).turnX(58).at(0, 0.86, 0.58).part(HEAD))
            .add(Swatch.GOLD, ball(12, 0.055).at(0, 0.68, 0.7).part(HEAD))
            .add(
                Swatch.DARK_WOOD,
                ball(12, 0.04).scale(1.4, 0.85, 0.8).at(0, 0.875, 0.94).part(HEAD));
    for (int i = 0; i < 2; i++) {
      double side = 1 - 2 * i;
      Shape ear = ball(12, 0.06).scale(2.1, 0.55, 1).turnZ(-side * 22).at(side * 0.26, 1.0, 0.66);
      sheep
          .add(Swatch.PALE_WOOD, ear.part(EARS + i))
          .add(Swatch.WOOL, ball(6, 0.009).at(side * 0.104, 1.009, 0.884).part(HEAD))
          .add(Swatch.COAL, ball(12, 0.033).at(side * 0.1, 0.995, 0.863).part(HEAD));
    }
    for (int leg = LEGS; leg < JOINTS.size(); leg++) {
      Vector3f hip = JOINTS.get(leg).at();
      Shape shin = Solids.lathe(8, 0, 0, 0.075, 0, 0.055, 0.1, 0.055, 0.26, 0.075, 0.4, 0.09, 0.55);
      sheep.add(Swatch.BARK, shin.at(hip.x, 0, hip.z).part(leg));
    }
    return sheep;
  }

  static void write(Path file) throws IOException {
    Gltf gltf = new Gltf();
    for (int i = 0; i < JOINTS.size(); i++) {
      gltf.node(jointNode(i));
    }
    float[] binds = new float[16 * JOINTS.size()];
    for (int i = 0; i < JOINTS.size(); i++) {
      new Matrix4f().translation(new Vector3f(JOINTS.get(i).at()).negate()).get(binds, 16 * i);
    }
    List<Integer> joints = IntStream.range(0, JOINTS.size()).boxed().toList();
    int skin =
        gltf.add(
            "skins", object("joints", joints, "inverseBindMatrices", gltf.floats("MAT4", binds)));
    int sheep = gltf.node(object("name", "sheep", "mesh", mesh(gltf), "skin", skin));
    gltf.addRoot(BODY);
    gltf.addRoot(sheep);
    animate(gltf, sheep);
    gltf.write(file);
  }

  private static Map<String, Object> jointNode(int index) {
    Joint joint = JOINTS.get(index);
    Vector3f offset = new Vector3f(joint.at());
    if (joint.parent() >= 0) {
      offset.sub(JOINTS.get(joint.parent()).at());
    }
    Map<String, Object> node =
        object("name", joint.name(), "translation", List.of(offset.x, offset.y, offset.z));
    List<Integer> children =
        IntStream.range(0, JOINTS.size())
            .filter(i -> JOINTS.get(i).parent() == index)
            .boxed()
            .toList();
    if (!children.isEmpty()) {
      node.put("children", children);
    }
    return node;
  }

  private static int mesh(Gltf gltf) {
    Triangles triangles = Triangles.of(Objects.requireNonNull(build().parts.get(Swatch.ATLAS)));
    List<Corner> corners = triangles.corners();
    byte[] joints = new byte[4 * corners.size()];
    float[] weights = new float[4 * corners.size()];
    float[] fluff = new float[3 * corners.size()];
    for (int i = 0; i < corners.size(); i++) {
      Corner corner = corners.get(i);
      // The wool of the neck follows the head a little, and the top of a leg stays in the body.
      boolean wool = corner.part() == BODY;
      float own = 1;
      if (wool) {
        own = (float) (0.5 * step(0.3, 0.62, corner.position().z()));
      } else if (corner.part() >= LEGS) {
        own = (float) step(0.56, 0.3, corner.position().y());
      }
      joints[4 * i] = (byte) (own == 0 ? 0 : wool ? HEAD : corner.part());
      weights[4 * i] = own == 0 ? 1 : own;
      weights[4 * i + 1] = own == 0 ? 0 : 1 - own;
      Vector3f out = new Vector3f(corner.position()).sub(0, 0.6f, 0.3f).mul(wool ? 0.3f : 0);
      out.z *= 0.6f;
      if (corner.part() == TAIL) {
        out.set(0, 0.06f, -0.15f);
      }
      System.arraycopy(new float[] {out.x, out.y, out.z}, 0, fluff, 3 * i, 3);
    }
    Map<String, Object> attributes = gltf.attributes(triangles);
    attributes.put("JOINTS_0", gltf.joints(joints));
    attributes.put("WEIGHTS_0", gltf.floats("VEC4", weights));
    Map<String, Object> primitive = gltf.primitive(Swatch.ATLAS, triangles, attributes);
    primitive.put("targets", List.of(object("POSITION", gltf.floats("VEC3", fluff))));
    Map<String, Object> mesh = object("name", "sheep", "primitives", List.of(primitive));
    mesh.putAll(object("weights", List.of(0), "extras", object("targetNames", List.of("Fluffy"))));
    return gltf.add("meshes", mesh);
  }

  private static void animate(Gltf gltf, int sheep) {
    Animation walk = gltf.clip("Walk", 1, 17);
    walk.translation(BODY, t -> vector(0, 0.67 + 0.012 * wave(2 * t + 0.25), 0));
    walk.rotation(BODY, t -> new Quaternionf().rotationZ(radians(2.5 * wave(t))));
    pitch(walk, HEAD, t -> 4 * wave(2 * t));
    for (int leg = LEGS; leg < JOINTS.size(); leg++) {
      double phase = (leg - LEGS) % 2 * 0.5;
      pitch(walk, leg, t -> 26 * wave(t + phase));
    }
    flap(walk, t -> 12 * wave(2 * t));

    Animation graze = gltf.clip("Graze", 4, 49);
    DoubleUnaryOperator down = t -> step(0.05, 0.25, t) * step(0.95, 0.75, t);
    pitch(graze, BODY, t -> 10 * down.applyAsDouble(t));
    pitch(graze, HEAD, t -> (68 + 4 * wave(6 * t)) * down.applyAsDouble(t));
    for (int leg = LEGS; leg < JOINTS.size(); leg++) {
      double angle = leg < LEGS + 2 ? -34 : -10;
      pitch(graze, leg, t -> angle * down.applyAsDouble(t));
    }
    graze.rotation(TAIL, t -> new Quaternionf().rotationY(radians(35 * wave(6 * t))));

    Animation hop = gltf.clip("Hop", 0.8, 17);
    hop.translation(BODY, t -> vector(0, 0.68 + 1.3 * t * (1 - t), 0));
    pitch(hop, BODY, t -> -12 * wave(t));
    for (int leg = LEGS; leg < JOINTS.size(); leg++) {
      double angle = leg < LEGS + 2 ? -40 : 40;
      pitch(hop, leg, t -> angle * wave(t / 2));
    }
    flap(hop, t -> -35 * wave(t));

    Animation shake = gltf.clip("Shake", 2, 49);
    DoubleUnaryOperator effort = t -> step(0, 0.2, t) * step(0.7, 0.5, t);
    shake.weight(sheep, t -> step(0.1, 0.5, t) * step(1, 0.8, t));
    shake.rotation(
        BODY, t -> new Quaternionf().rotationZ(radians(7 * wave(8 * t) * effort.applyAsDouble(t))));
    flap(shake, t -> 35 * wave(8 * t) * effort.applyAsDouble(t));
  }

  private static void pitch(Animation clip, int joint, DoubleUnaryOperator degrees) {
    clip.rotation(joint, t -> new Quaternionf().rotationX(radians(degrees.applyAsDouble(t))));
  }

  private static void flap(Animation clip, DoubleUnaryOperator degrees) {
    clip.rotation(EARS, t -> new Quaternionf().rotationZ(radians(degrees.applyAsDouble(t))));
    clip.rotation(EARS + 1, t -> new Quaternionf().rotationZ(radians(-degrees.applyAsDouble(t))));
  }

  private static double wave(double turns) {
    return Math.sin(2 * Math.PI * turns);
  }
}
