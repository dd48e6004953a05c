package dev.backlot.importer.usd;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.Transform;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import dev.backlot.format.pose.Affine;
import dev.backlot.importer.scene.Transforms;
import dev.backlot.importer.usd.stage.Prim;
import dev.backlot.importer.usd.stage.Property;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.regex.Pattern;
import org.joml.Matrix4d;
import org.joml.Quaterniond;

/** A prim's transform: a list of operations, of which the last applies first. */
final class TransformOps {
  private static final String INVERT = "!invert!";
  private static final String PREFIX = "xformOp:";

  private final List<Op> ops = new ArrayList<>();
  private final Notes notes;
  private boolean resets;

  private record Op(String kind, Property value, boolean inverted) {
    Matrix4d at(double time) {
      Matrix4d matrix = new Matrix4d();
      int axis = "XYZ".indexOf(kind.charAt(kind.length() - 1));
      boolean three = axis < 0 || kind.length() == "rotateXYZ".length();
      int width = kind.equals("transform") ? 16 : kind.equals("orient") ? 4 : three ? 3 : 1;
      double[] given = value.element(time, 0, width);
      if (given.length == 0) {
        return matrix;
      }
      double[] xyz = given;
      if (width == 1) {
        xyz = kind.startsWith("scale") ? new double[] {1, 1, 1} : new double[3];
        xyz[axis] = given[0];
      }
      if (width == 16) {
        matrix.set(given).m03(0).m13(0).m23(0).m33(1);
      } else if (width == 4) {
        Vec4 turn = Transforms.rotation(given[0], given[1], given[2], given[3]);
        matrix.rotation(new Quaterniond(turn.x(), turn.y(), turn.z(), turn.w()));
      } else if (kind.startsWith("translate")) {
        matrix.translation(xyz[0], xyz[1], xyz[2]);
      } else if (kind.startsWith("scale")) {
        matrix.scaling(xyz[0], xyz[1], xyz[2]);
      } else {
        rotate(matrix, xyz);
      }
      return inverted && matrix.determinantAffine() != 0 ? matrix.invertAffine() : matrix;
    }

    /** The first axis in the name is the first to turn. */
    private void rotate(Matrix4d matrix, double[] degrees) {
      for (int i = kind.length() - 1; i >= "rotate".length(); i--) {
        switch (kind.charAt(i)) {
          case 'X' -> matrix.rotateX(Math.toRadians(degrees[0]));
          case 'Y' -> matrix.rotateY(Math.toRadians(degrees[1]));
          default -> matrix.rotateZ(Math.toRadians(degrees[2]));
        }
      }
    }
  }

  private static final Pattern KIND =
      Pattern.compile("(translate|scale)[XYZ]?|rotate([XYZ]|[XYZ]{3})|orient|transform");

  TransformOps(Prim prim, Notes notes) {
    this.notes = notes;
    for (String written : prim.property("xformOpOrder").texts()) {
      boolean inverted = written.startsWith(INVERT);
      String name = inverted ? written.substring(INVERT.length()) : written;
      String kind = name.startsWith(PREFIX) ? name.split(":", -1)[1] : "";
      if (written.equals("!resetXformStack!")) {
        resets = true;
        ops.clear();
      } else if (KIND.matcher(kind).matches()) {
        Property value = prim.property(name);
        ops.add(new Op(kind, value, inverted));
        if (value.hasSpline()) {
          notes.notRead("splines");
        }
      } else {
        notes.fault(prim, "has a transform of an unknown kind, which is ignored");
      }
    }
  }

  private static Transform product(List<Op> ops, double time) {
    Matrix4d matrix = new Matrix4d();
    ops.forEach(op -> matrix.mul(op.at(time)));
    return Transforms.of(matrix.get(new double[16]), false);
  }

  /**
   * Places a branch, and returns it. A moving node cannot shear, so one that would gets a parent
   * for each further operation, and the topmost of those is returned.
   */
  Branch place(Branch branch, Motion motion) throws CompileException {
    double[] times = motion.times(ops.stream().map(Op::value).toList());
    Branch top;
    if (ops.size() < 2 || Arrays.stream(times).noneMatch(time -> shears(product(ops, time)))) {
      top = move(branch, ops, motion);
    } else {
      top = move(branch, ops.subList(ops.size() - 1, ops.size()), motion);
      for (int i = ops.size() - 2; i >= 0; i--) {
        Branch outer = new Branch(branch.name + " " + ops.get(i).kind);
        outer.add(top);
        top = move(outer, ops.subList(i, i + 1), motion);
      }
    }
    top.resets = resets;
    return top;
  }

  /** Returns the branch, or the parent that moves it if it has a shear to keep. */
  private Branch move(Branch branch, List<Op> ops, Motion motion) throws CompileException {
    double[] times = motion.times(ops.stream().map(Op::value).toList());
    Affine rest = Affine.of(product(ops, motion.start));
    if (times.length > 0 && shears(rest.transform()) && rest.determinant() != 0) {
      Affine shear = inverse(Affine.of(rest.split())).times(rest);
      Affine undo = inverse(shear);
      branch.place = shear.transform();
      Branch outer = new Branch(branch.name + " motion");
      outer.add(branch);
      follow(outer, times, time -> Affine.of(product(ops, time)).times(undo), motion);
      return outer;
    } else if (times.length > 0) {
      follow(branch, times, time -> Affine.of(product(ops, time)), motion);
    }
    if (!ops.isEmpty() && branch.channels.stream().noneMatch(keys -> keys.property().moves())) {
      branch.place = product(ops, motion.start);
    }
    return branch;
  }

  private void follow(Branch branch, double[] times, DoubleFunction<Affine> place, Motion motion)
      throws CompileException {
    if (Arrays.stream(times).anyMatch(time -> shears(place.apply(time).transform()))) {
      notes.notRead("a shear that changes");
    }
    motion.move(branch, times, time -> place.apply(time).split());
  }

  private static Affine inverse(Affine m) {
    Affine turn = m.withOrigin(Vec3.ZERO);
    return new Affine(
        turn.undo(new Vec3(1, 0, 0)),
        turn.undo(new Vec3(0, 1, 0)),
        turn.undo(new Vec3(0, 0, 1)),
        turn.undo(m.origin()).times(-1));
  }

  private static boolean shears(Transform place) {
    Affine whole = Affine.of(place);
    Affine again = Affine.of(whole.split());
    double size = whole.x().length() + whole.y().length() + whole.z().length();
    return whole.x().minus(again.x()).length()
            + whole.y().minus(again.y()).length()
            + whole.z().minus(again.z()).length()
        > 1e-3 * size;
  }
}
