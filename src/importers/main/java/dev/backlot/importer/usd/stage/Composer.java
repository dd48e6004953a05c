package dev.backlot.importer.usd.stage;

import dev.backlot.importer.source.Faults;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Makes prims, and keeps what they share: stacks of layers, choices of variants, and limits. */
final class Composer {
  /** How many layers or arcs may lead one into the next. */
  static final int DEEPEST = 200;

  private static final int MOST_PRIMS = 4_000_000;
  private static final int MOST_SITES = 20_000_000;

  final LayerFiles files;
  final Consumer<String> warnings;
  final VariantChoices variants;

  /** The time at which values are taken, unless another is asked for. */
  double start;

  /** How many arcs are being followed. */
  int depth;

  private final Map<Layer, LayerStack> stacks = new HashMap<>();
  private final Map<LayerStack, Prim> roots = new HashMap<>();
  private long prims;
  private long sites;

  Composer(LayerFiles files, VariantChoices variants, Consumer<String> warnings) {
    this.files = files;
    this.variants = variants;
    this.warnings = warnings;
  }

  static void limit(long count, int most, String things) {
    if (count > most) {
      throw new UncheckedIOException(
          Faults.tooLarge(
              "The stage passes the limit of " + Faults.count(most) + " " + things + "."));
    }
  }

  void countSites(int more) {
    sites += more;
    limit(sites, MOST_SITES, "arcs followed");
  }

  LayerStack stackOf(Layer root) {
    return stacks.computeIfAbsent(root, layer -> new LayerStack(layer, files, warnings));
  }

  /** Returns what stands above the root prims, if a stack is taken as a stage of its own. */
  Prim rootOf(LayerStack stack) {
    return roots.computeIfAbsent(
        stack, key -> new Prim(this, null, "", new Site(stack, "", stack.roots())));
  }

  /** Composes a prim from the sites that its parent gives it. */
  Prim compose(Prim parent, String name, Site sites) {
    limit(++prims, MOST_PRIMS, "prims");
    new Arcs(this, sites).follow();
    return new Prim(this, parent, name, sites);
  }
}
