package dev.backlot.ui.review;

import dev.backlot.asset.AssetId;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.format.Model;
import dev.backlot.format.TextureState;
import dev.backlot.format.TexturedModel;
import dev.backlot.review.maps.TriedTextures;
import dev.backlot.ui.preview.PreviewItem;
import dev.backlot.workspace.loading.AssetPipeline;
import dev.backlot.workspace.loading.HeldAssets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What one arrangement of the preview needs besides the selection: other assets, and models made
 * from others. Each lasts until an arrangement does not ask for it.
 */
final class Supplies {
  private record Made(List<Model> from, Object how, Object value, Model model) {}

  private final AssetPipeline pipeline;
  private final HeldAssets held;
  private final Set<AssetId<?>> needed = new HashSet<>();
  private final List<Made> earlier = new ArrayList<>();
  private final List<Made> current = new ArrayList<>();

  Supplies(AssetPipeline pipeline, HeldAssets held) {
    this.pipeline = pipeline;
    this.held = held;
  }

  PreviewItem item(Path file) {
    return item(file, pipeline.idOf(file));
  }

  PreviewItem item(Path shownAs, AssetId<?> id) {
    needed.add(id);
    return PreviewItem.of(shownAs, held.forReview(id), Optional::empty);
  }

  /** Returns the latest pinned asset that passes a test. */
  Optional<PreviewItem> pinned(Predicate<PreviewItem> test) {
    return held.pins().stream()
        .filter(
            pin ->
                pin.id().options().isEmpty()
                    && test.test(
                        PreviewItem.of(AssetPipeline.fileOf(pin.id()), pin, Optional::empty)))
        .findFirst()
        .map(pin -> item(AssetPipeline.fileOf(pin.id()), pin.id()));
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

  /** Returns a model in an outfit, whose textures come as they load. */
  TexturedModel dressed(TexturedModel bare, TriedTextures outfit) {
    TriedTextures.Applied worn =
        made(
            TriedTextures.Applied.class,
            List.of(bare.model()),
            outfit,
            () -> outfit.on(bare.model()),
            TriedTextures.Applied::model);
    List<TextureState> textures = new ArrayList<>(bare.textures());
    for (Path file : worn.files()) {
      PreviewItem map = item(file, pipeline.idOf(file, AssetKind.TEXTURE));
      textures.add(
          map instanceof PreviewItem.OfTexture ready
              ? new TextureState.Ready(ready.texture())
              : map instanceof PreviewItem.Loading
                  ? TextureState.Absent.LOADING
                  : TextureState.Absent.FAILED);
    }
    return new TexturedModel(worn.model(), textures);
  }

  /** Ends an arrangement, once the preview has it. */
  void dropTheRest() {
    for (Made spare : earlier) {
      // The GPU's copy goes by the storage, which a model that was made from another shares.
      if (spare.from.stream().noneMatch(base -> base.storage().equals(spare.model.storage()))) {
        var unused = pipeline.renderer().forget(spare.model);
      }
    }
    earlier.clear();
    earlier.addAll(current);
    current.clear();
    held.keepForReview(needed);
    needed.clear();
  }
}
