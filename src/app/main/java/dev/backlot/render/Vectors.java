package dev.backlot.render;

import dev.backlot.format.Vec3;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Converts between the stored vectors and JOML's. */
final class Vectors {
  private Vectors() {}

  static Vector3d of(Vec3 v) {
    return new Vector3d(v.x(), v.y(), v.z());
  }

  static Vec3 plain(Vector3dc v) {
    return new Vec3(v.x(), v.y(), v.z());
  }
}
