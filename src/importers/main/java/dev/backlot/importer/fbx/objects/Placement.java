package dev.backlot.importer.fbx.objects;

import dev.backlot.format.Vec3;
import java.util.List;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/**
 * Where a model is in its parent. FBX scales about one pivot, turns about another between two fixed
 * rotations, and then moves; all of which comes to one translation, rotation and scale.
 */
public final class Placement {
  static final String TRANSLATION = "Lcl Translation";
  static final String ROTATION = "Lcl Rotation";
  static final String SCALING = "Lcl Scaling";

  private static final Take AT_REST = new Take("", 0, 0, List.of());

  /** The result, which is the caller's to change. */
  public record Local(Vector3d translation, Quaterniond rotation, Vector3d scale) {}

  private final Motion translation;
  private final Motion rotation;
  private final Motion scaling;
  private final EulerOrder order;
  private final Quaterniond before;
  private final Quaterniond after;
  private final Vector3d scalingPivot;

  /** From the rotation's pivot to where the scaling's goes. */
  private final Vector3d between;

  /** Where the rotation's pivot goes. */
  private final Vector3d offset;

  public Placement(FbxObject model) {
    this(model, AT_REST);
  }

  public Placement(FbxObject model, Take take) {
    translation = take.motion(model, TRANSLATION, model.vector(TRANSLATION, 0));
    rotation = take.motion(model, ROTATION, model.vector(ROTATION, 0));
    scaling = take.motion(model, SCALING, model.vector(SCALING, 1));
    boolean active =
        model.number("RotationActive", 1) != 0 && model.number("RotationSpaceForLimitOnly", 0) == 0;
    order = active ? EulerOrder.numbered((int) model.number("RotationOrder", 0)) : EulerOrder.XYZ;
    before = active ? EulerOrder.XYZ.rotation(model.vector("PreRotation", 0)) : new Quaterniond();
    after =
        active
            ? EulerOrder.XYZ.rotation(model.vector("PostRotation", 0)).conjugate()
            : new Quaterniond();
    scalingPivot = model.vector("ScalingPivot", 0);
    between =
        model.vector("ScalingOffset", 0).add(scalingPivot).sub(model.vector("RotationPivot", 0));
    offset = model.vector("RotationOffset", 0).add(model.vector("RotationPivot", 0));
  }

  /** Returns what places a model's mesh in it, and not its children. */
  public static Local geometric(FbxObject model) {
    return new Local(
        model.vector("GeometricTranslation", 0),
        EulerOrder.XYZ.rotation(model.vector("GeometricRotation", 0)),
        model.vector("GeometricScaling", 1));
  }

  public List<Motion> motions() {
    return List.of(translation, rotation, scaling);
  }

  public Motion scaling() {
    return scaling;
  }

  public Local at(double time) {
    Vector3d scale = scaling.at(time);
    Quaterniond turn = order.rotation(rotation.at(time, order)).premul(before).mul(after);
    Vector3d place = new Vector3d(scalingPivot).mul(scale).negate().add(between).rotate(turn);
    return new Local(place.add(offset).add(translation.at(time)), turn, scale);
  }

  /** Returns the point of a model's own frame that it turns about. */
  public static Vec3 pivot(FbxObject model) {
    Vector3d pivot = model.vector("RotationPivot", 0);
    return new Vec3(pivot.x, pivot.y, pivot.z);
  }
}
