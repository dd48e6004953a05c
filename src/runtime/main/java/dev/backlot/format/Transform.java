package dev.backlot.format;

/** Where a node stands in its parent. Doubles, so that a model at map coordinates stays exact. */
public sealed interface Transform {
  Trs IDENTITY = new Trs(Vec3.ZERO, new Vec4(0, 0, 0, 1), Vec3.ONE);

  /** Scale, then rotate, then translate. A node that a clip moves always has this form. */
  record Trs(Vec3 translation, Vec4 rotation, Vec3 scale) implements Transform {}

  /** The four columns of an affine matrix, which may shear. */
  record Matrix(Vec3 x, Vec3 y, Vec3 z, Vec3 translation) implements Transform {}
}
