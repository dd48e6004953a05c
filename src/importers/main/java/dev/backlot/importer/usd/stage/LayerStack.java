package dev.backlot.importer.usd.stage;

import dev.backlot.importer.source.Faults;
import dev.backlot.importer.usd.layer.Spec;
import dev.backlot.importer.usd.layer.Values;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;

/** A layer with all its sublayers, the strongest first. It is equal only to itself. */
final class LayerStack {
  private static final int MOST_LAYERS = 10_000;

  final Layer root;
  private final List<Member> members = new ArrayList<>();

  private final SortedSet<String> named = new TreeSet<>();

  /**
   * One of its layers.
   *
   * @param time from that layer's time to the root's
   */
  record Member(Layer layer, Values.TimeOffset time) {}

  /** What one of its layers says of a prim. */
  record Held(Spec spec, Member member) {}

  LayerStack(Layer root, LayerFiles files, Consumer<String> warnings) {
    this.root = root;
    add(new Member(root, Values.TimeOffset.NONE), new HashSet<>(), files, warnings);
  }

  private void add(Member member, Set<Layer> above, LayerFiles files, Consumer<String> warnings) {
    if (!above.add(member.layer)) {
      warnings.accept(
          "The layer " + Faults.quote(member.layer.asset.name()) + " is a sublayer of itself.");
      return;
    }
    Composer.limit(members.size(), MOST_LAYERS, "sublayers");
    Composer.limit(above.size(), Composer.DEEPEST, "levels of sublayers");
    members.add(member);
    for (Values.Reference sublayer : member.layer.root.list("subLayers", Values.Reference.class)) {
      files
          .open(sublayer.asset(), member.layer)
          .ifPresent(
              layer ->
                  add(new Member(layer, timeOf(layer, sublayer, member)), above, files, warnings));
    }
    above.remove(member.layer);
  }

  /** Returns the way from the time of a layer that a member names to the time of its stack. */
  static Values.TimeOffset timeOf(Layer named, Values.Reference how, Member from) {
    return from.time
        .after(how.time())
        .after(new Values.TimeOffset(0, from.layer.codesPerSecond() / named.codesPerSecond()));
  }

  /** Tells whether any relationship or connection leads to a prim, or below it. */
  boolean names(String prim) {
    if (named.isEmpty()) {
      named.add("");
      members.forEach(member -> member.layer.addTargets(named));
    }
    // A dot and a slash sort before all that a name may have.
    return !named.subSet(prim, prim + "0").isEmpty();
  }

  /** Returns what each layer has above its root prims. */
  List<Held> roots() {
    return members.stream().map(member -> new Held(member.layer.root, member)).toList();
  }
}
