package dev.backlot.importer.usd;

import dev.backlot.importer.usd.stage.Prim;
import dev.backlot.importer.usd.stage.Property;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a prim has from itself and its ancestors. Instances that have the same share their meshes.
 *
 * @param bindings of materials, the nearest first
 * @param primvars by their names, without the prefix; of ancestors, only the constant ones
 * @param skeleton the path of the one that is bound; or empty
 * @param animation the path of the one that drives skeletons; or empty
 */
record Inherited(
    boolean rendered,
    List<Bindings.Binding> bindings,
    Map<String, Primvar> primvars,
    boolean inSkeletonRoot,
    String skeleton,
    String animation) {
  static final Inherited NOTHING = new Inherited(true, List.of(), Map.of(), false, "", "");

  /** Returns what a prim has, with a walk up to the root. */
  static Inherited of(@Nullable Prim prim) {
    return prim == null ? NOTHING : of(prim.parent).with(prim);
  }

  /** Returns what a child has. */
  Inherited with(Prim prim) {
    String purpose = PrimTypes.isImageable(prim.type()) ? prim.property("purpose").text("") : "";
    Map<String, Primvar> all = new TreeMap<>(primvars);
    all.values().removeIf(primvar -> !primvar.isConstant());
    all.putAll(Primvar.of(prim));
    return new Inherited(
        purpose.isEmpty() ? rendered : purpose.equals("default") || purpose.equals("render"),
        Bindings.of(prim, bindings),
        all,
        inSkeletonRoot || prim.type().equals("SkelRoot"),
        target(prim, "skel:skeleton", skeleton),
        target(prim, "skel:animationSource", animation));
  }

  private static String target(Prim prim, String relationship, String above) {
    Property own = prim.property(relationship);
    return own.statesTargets() ? own.targets().stream().findFirst().orElse("") : above;
  }

  /** Tells whether what lies below depends on where in the stage it is. */
  boolean dependsOnPath() {
    return inSkeletonRoot || bindings.stream().anyMatch(own -> !own.collection().isEmpty());
  }

  Primvar primvar(String name) {
    return primvars.getOrDefault(name, Primvar.NONE);
  }
}
