package dev.backlot.importer.usd;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.Transform;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import dev.backlot.importer.usd.layer.Numbers;
import dev.backlot.importer.usd.stage.Prim;
import dev.backlot.importer.usd.stage.Property;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Quaterniond;

/** Places a prototype at each of a prim's points. */
final class PointInstancer {
  private final Prim prim;
  private final Motion motion;
  private final Notes notes;
  private final Property positions;
  private final Property orientations;
  private final Property scales;
  private final Property velocities;
  private final Property accelerations;
  private final Property spins;
  private final Property invisible;
  private final Map<Numbers, Set<Double>> invisibleIds = new HashMap<>();

  PointInstancer(Prim prim, Motion motion, Notes notes) {
    this.prim = prim;
    this.motion = motion;
    this.notes = notes;
    positions = prim.property("positions");
    orientations =
        prim.property(prim.property("orientationsf").hasValue() ? "orientationsf" : "orientations");
    scales = prim.property("scales");
    velocities = prim.property("velocities");
    accelerations = prim.property("accelerations");
    spins = prim.property("angularVelocities");
    invisible = prim.property("invisibleIds");
  }

  List<Branch> instances(List<Optional<Branch>> prototypes) throws CompileException {
    Property choices = prim.property("protoIndices");
    int[] kinds = choices.numbers().ints();
    if (choices.times().anyMatch(time -> !Arrays.equals(kinds, choices.heldAt(time).ints()))) {
      notes.notRead("instances that come and go");
    }
    if (Primvar.of(prim).values().stream().anyMatch(primvar -> !primvar.isConstant())) {
      notes.notRead("the colours and other primvars of single instances");
    }
    Numbers ids = prim.property("ids").numbers();
    Set<Double> inactive = new HashSet<>(prim.numbers("inactiveIds"));
    double[] moves = motion.times(List.of(positions, orientations, scales));
    double[] blinks = motion.times(List.of(invisible));
    int placed = positions.heldAt(motion.start).size() / 3;
    Branch all = new Branch("");
    for (int i = 0; i < kinds.length; i++) {
      if (kinds[i] < 0 || kinds[i] >= prototypes.size() || i >= placed) {
        notes.fault(prim, "has instances with no prototype or no position, which are left out");
        continue;
      }
      double id = i < ids.size() ? ids.get(i) : i;
      Branch prototype = prototypes.get(kinds[i]).orElse(null);
      if (prototype != null && !inactive.contains(id)) {
        all.add(instance(prototype, i, id, moves, blinks));
      }
    }
    return all.children();
  }

  private Branch instance(Branch prototype, int index, double id, double[] moves, double[] blinks)
      throws CompileException {
    Branch branch;
    if (moves.length + blinks.length == 0) {
      branch = prototype.movedBy(place(index, motion.start), prototype.name);
    } else {
      branch = new Branch(prototype.name);
      branch.add(prototype);
      motion.move(branch, moves, time -> place(index, time));
    }
    if (invisible.exists()) {
      motion.show(branch, blinks, time -> !invisibleAt(time).contains(id));
    }
    return branch;
  }

  private Set<Double> invisibleAt(double time) {
    return invisibleIds.computeIfAbsent(
        invisible.heldAt(time),
        ids -> IntStream.range(0, ids.size()).mapToObj(ids::get).collect(Collectors.toSet()));
  }

  /** An instance that a later sample lacks stays where it began. */
  private Transform.Trs place(int index, double time) {
    double at = index < positions.heldAt(time).size() / 3 ? time : motion.start;
    Transform.Trs place =
        Motion.trs(
            positions.element(follows(positions, velocities, at), index, 3),
            orientations.element(follows(orientations, spins, at), index, 4),
            scales.element(at, index, 3));
    double flown = (at - follows(positions, velocities, at)) / motion.codesPerSecond;
    double spun = (at - follows(orientations, spins, at)) / motion.codesPerSecond;
    if (flown == 0 && spun == 0) {
      return place;
    }
    Vec3 spin = held(spins, index, at).times(Math.toRadians(spun));
    Vec4 rest = place.rotation();
    Quaterniond turn = new Quaterniond(rest.x(), rest.y(), rest.z(), rest.w());
    if (spin.length() > 0) {
      turn.premul(new Quaterniond().rotationAxis(spin.length(), spin.x(), spin.y(), spin.z()));
    }
    return new Transform.Trs(
        place
            .translation()
            .plus(held(velocities, index, at), flown)
            .plus(held(accelerations, index, at), flown * flown / 2),
        new Vec4(turn.x, turn.y, turn.z, turn.w),
        place.scale());
  }

  /** A sample that has a velocity is followed from its own time, and is not interpolated. */
  private static double follows(Property value, Property velocity, double time) {
    double since = value.heldSince(time);
    return velocity.heldAt(time).size() > 0 && velocity.heldSince(time) == since ? since : time;
  }

  private static Vec3 held(Property property, int index, double time) {
    return Motion.vector(property.heldAt(time).element(index, 3), Vec3.ZERO);
  }
}
