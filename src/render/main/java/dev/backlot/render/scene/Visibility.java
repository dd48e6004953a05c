package dev.backlot.render.scene;

import dev.backlot.format.Model;
import dev.backlot.format.pose.PartId;
import java.util.BitSet;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Which parts of a model are drawn.
 *
 * @param shown false to draw nothing of the model, which keeps its place on the stage
 * @param isolated if not null, the only part that is drawn
 * @param selected if not null, the part that is tinted
 */
public record Visibility(
    boolean shown, Set<PartId> hidden, @Nullable PartId isolated, @Nullable PartId selected) {
  /** The parent of a model's root nodes. */
  public static final PartId WHOLE_MODEL = PartId.whole(-1);

  public static final Visibility ALL = new Visibility(true, Set.of(), null, null);

  public Visibility {
    hidden = Set.copyOf(hidden);
  }

  public Predicate<PartId> drawn(Model model) {
    Predicate<PartId> drawn = within(hidden, model).negate().and(part -> shown);
    return isolated == null ? drawn : drawn.and(within(Set.of(isolated), model));
  }

  public Predicate<PartId> tinted(Model model) {
    return within(selected == null ? Set.of() : Set.of(selected), model);
  }

  private static Predicate<PartId> within(Set<PartId> parts, Model model) {
    if (parts.isEmpty()) {
      return part -> false;
    }
    BitSet nodes = new BitSet();
    for (int i = 0; i < model.nodes().size(); i++) {
      int parent = model.nodes().get(i).parent();
      nodes.set(
          i,
          parts.contains(PartId.whole(i))
              || (parent >= 0 ? nodes.get(parent) : parts.contains(WHOLE_MODEL)));
    }
    return part -> nodes.get(part.node()) || parts.contains(part);
  }
}
