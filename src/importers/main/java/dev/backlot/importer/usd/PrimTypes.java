package dev.backlot.importer.usd;

import java.util.Set;

/** What USD's types of prim are for. One that is not known here only holds its children. */
final class PrimTypes {
  static final Set<String> SHAPES =
      Set.of("Cube", "Sphere", "Cylinder", "Cylinder_1", "Cone", "Capsule", "Capsule_1", "Plane");

  private static final Set<String> READ =
      Set.of("Xform", "Mesh", "Points", "PointInstancer", "Camera", "SkelRoot", "Skeleton");
  private static final Set<String> NOT_READ =
      Set.of("BasisCurves", "NurbsCurves", "HermiteCurves", "NurbsPatch", "TetMesh", "Volume");

  /** They are reached through what is bound to them. */
  private static final Set<String> NEVER_PLACED =
      Set.of("Material", "Shader", "NodeGraph", "GeomSubset", "BlendShape");

  private PrimTypes() {}

  static boolean isNotRead(String type) {
    return NOT_READ.contains(type)
        || type.endsWith("Light")
        || type.equals("DomeLight_1")
        || type.startsWith("ParticleField");
  }

  static boolean isNeverPlaced(String type) {
    return NEVER_PLACED.contains(type);
  }

  static boolean hasTransform(String type) {
    return READ.contains(type) || SHAPES.contains(type) || isNotRead(type);
  }

  /** Tells whether it has a visibility and a purpose. */
  static boolean isImageable(String type) {
    return type.equals("Scope") || hasTransform(type);
  }
}
