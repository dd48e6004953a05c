package dev.backlot.render.scene;

import dev.backlot.format.Vec3;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Converts between the stored vectors and JOML's. */
public final class Vectors {
  private Vectors() {}

  public static Vector3d of(Vec3 v) {
    return new Vector3d(v.x(), v.y(), v.z());
  }

  public static Vec3 plain(Vector3dc v) {
    return new Vec3(v.x(), v.y(), v.z());
  }
}
