package dev.backlot.ui.review;

import dev.backlot.format.Model;
import dev.backlot.render.Renderer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Models that are made from others for the preview. Each lasts until an update does not ask for it.
 */
final class DerivedModels {
  private record Made(List<Model> from, Object how, Object value, Model model) {}

  private final Renderer renderer;
  private final List<Made> earlier = new ArrayList<>();
  private final List<Made> current = new ArrayList<>();

  DerivedModels(Renderer renderer) {
    this.renderer = renderer;
  }

  /** Makes a value that has a model, unless it was made from the same ones in the same way. */
  @SuppressWarnings("ReferenceEquality") // A reloaded model may be equal, and yet has other memory.
  <T> T made(
      Class<T> kind, List<Model> from, Object how, Supplier<T> maker, Function<T, Model> model) {
    Made found =
        Stream.concat(current.stream(), earlier.stream())
            .filter(
                made ->
                    made.how.equals(how)
                        && IntStream.range(0, from.size())
                            .allMatch(i -> made.from.get(i) == from.get(i)))
            .findFirst()
            .orElseGet(
                () -> {
                  T value = maker.get();
                  return new Made(from, how, value, model.apply(value));
                });
    earlier.removeIf(made -> made == found);
    current.removeIf(made -> made == found);
    current.add(found);
    return kind.cast(found.value);
  }

  /** Ends an update, once the preview has it. */
  void dropTheRest() {
    for (Made spare : earlier) {
      // The GPU's copy goes by the storage, which a model that was made from another shares.
      if (spare.from.stream().noneMatch(base -> base.storage().equals(spare.model.storage()))) {
        var unused = renderer.forget(spare.model);
      }
    }
    earlier.clear();
    earlier.addAll(current);
    current.clear();
  }
}
