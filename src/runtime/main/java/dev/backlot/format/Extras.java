package dev.backlot.format;

import java.util.Map;
import java.util.function.Consumer;

/** What only some models have. Immutable. It is no record, so that more can be added to it. */
public final class Extras {
  /** Those of a plain model. */
  public static final Extras NONE = new Extras();

  private Map<Primitive, BoxTree> trees = Map.of();

  private Extras() {}

  private Extras changed(Consumer<Extras> change) {
    Extras copy = new Extras();
    copy.trees = trees;
    change.accept(copy);
    return copy;
  }

  /** Returns the trees that are stored with the model, by their primitives. */
  public Map<Primitive, BoxTree> trees() {
    return trees;
  }

  public Extras withTrees(Map<Primitive, BoxTree> value) {
    return changed(copy -> copy.trees = Map.copyOf(value));
  }
}
