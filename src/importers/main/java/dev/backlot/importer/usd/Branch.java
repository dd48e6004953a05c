package dev.backlot.importer.usd;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.Clip;
import dev.backlot.format.Transform;
import dev.backlot.format.Viewpoint;
import dev.backlot.format.pose.Affine;
import dev.backlot.importer.source.Faults;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A node that is to be, with all below it. Instances share their branches, so the size of a stage
 * is known before any node is made.
 */
final class Branch {
  private static final int MOST_NODES = 4_000_000;

  final String name;
  Transform place = Transform.IDENTITY;

  /** They are for node 0 until it is placed. */
  List<Clip.Channel> channels = List.of();

  boolean hidden;

  /** Whether it is placed without its ancestors' transforms. */
  boolean resets;

  int mesh = -1;
  Skeletons.@Nullable Skin skin;
  @Nullable IntFunction<Viewpoint> camera;

  /** The name by which skins know it as a joint; else empty. */
  String joint = "";

  /** Whether the skins below it follow the joints below it. */
  boolean skeletonRoot;

  private List<Branch> children = List.of();
  private long size = 1;

  Branch(String name) {
    this.name = name;
  }

  List<Branch> children() {
    return children;
  }

  /** Takes a child that is complete. */
  void add(Branch child) throws CompileException {
    children = children.isEmpty() ? new ArrayList<>(1) : children;
    children.add(child);
    size += child.size;
    if (size > MOST_NODES + 1) {
      throw Faults.tooLarge(
          "With all its instances, the stage passes the limit of "
              + Faults.count(MOST_NODES)
              + " objects.");
    }
  }

  void animate(List<Clip.Channel> more) {
    if (!more.isEmpty()) {
      channels = Stream.concat(channels.stream(), more.stream()).toList();
    }
  }

  private boolean isStill() {
    return channels.isEmpty() && !resets && joint.isEmpty();
  }

  /**
   * Returns it without the groups at its top that hold one thing, as a million copies should be.
   */
  Branch squeezed() throws CompileException {
    boolean onlyGroups = mesh < 0 && camera == null && !hidden && !skeletonRoot && isStill();
    return onlyGroups && children.size() == 1 && children.get(0).isStill()
        ? children.get(0).movedBy(place, name).squeezed()
        : this;
  }

  /** Returns it within another transform, in the same node if it can. */
  Branch movedBy(Transform outer, String otherName) throws CompileException {
    Branch moved = new Branch(otherName);
    moved.place = outer;
    if (!isStill()) {
      moved.add(this);
      return moved;
    }
    if (!place.equals(Transform.IDENTITY)) {
      moved.place = Affine.of(outer).times(Affine.of(place)).transform();
    }
    moved.hidden = hidden;
    moved.mesh = mesh;
    moved.skin = skin;
    moved.camera = camera;
    moved.skeletonRoot = skeletonRoot;
    moved.children = children;
    moved.size = size;
    return moved;
  }
}
