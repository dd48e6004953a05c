package dev.backlot.ui.shell;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.Handle;
import dev.backlot.asset.Quality;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.content.Content;
import dev.backlot.content.LoadedModel;
import dev.backlot.ui.common.Pictures;
import dev.backlot.ui.common.Selection;
import dev.backlot.ui.preview.PreviewItem;
import dev.backlot.ui.preview.PreviewViewModel;
import dev.backlot.ui.review.Review;
import dev.backlot.workspace.Workspace;
import dev.backlot.workspace.loading.HeldAssets;
import dev.backlot.workspace.stored.Setting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;

/** Holds what is selected, and shows the preview each better value as the pump finalizes it. */
final class PreviewFeed {
  /** More than this side by side would each be too small to judge. */
  private static final int MOST_MODELS = 12;

  private final Workspace workspace;
  private final HeldAssets held;
  private final Selection<CatalogEntry> selection;
  private final PreviewViewModel preview;
  private final ReadOnlyBooleanWrapper unloaded = new ReadOnlyBooleanWrapper();
  private final Map<AssetId<?>, CatalogEntry> wanted = new LinkedHashMap<>();

  /** For each of those that has the chosen variant, that variant. */
  private final Map<AssetId<?>, AssetId<?>> variants = new HashMap<>();

  private final Review review;

  PreviewFeed(
      Workspace workspace,
      Selection<CatalogEntry> selection,
      PreviewViewModel preview,
      Review review) {
    this.review = review;
    preview.stage.density.set(workspace.settings().get(Setting.TEXEL_DENSITY));
    preview.stage.density.addListener(
        (property, before, now) -> workspace.settings().set(Setting.TEXEL_DENSITY, now.intValue()));
    this.workspace = workspace;
    this.held = workspace.held();
    this.selection = selection;
    this.preview = preview;
    selection.onChange(change -> holdSelection());
    held.onPreviewChange(this::show);
    preview.variantProperty().addListener((property, before, name) -> holdSelection());
  }

  /** Whether the user has unloaded all that the preview would show. */
  ReadOnlyBooleanProperty unloadedProperty() {
    return unloaded.getReadOnlyProperty();
  }

  /** Holds the selected models or, if there are none, the texture that leads. */
  void holdSelection() {
    List<CatalogEntry> models = selectedModels().limit(MOST_MODELS).toList();
    preview.setModelsLeftOut((int) selectedModels().count() - models.size());
    Set<AssetId<?>> before = Set.copyOf(wanted.keySet());
    wanted.clear();
    variants.clear();
    for (CatalogEntry entry : models.isEmpty() ? selection.lead().stream().toList() : models) {
      wanted.put(workspace.pipeline().idOf(entry.path(), entry.kind()), entry);
    }
    if (!before.equals(wanted.keySet())) {
      preview.variantProperty().set(null);
    }
    String name = preview.variantProperty().get();
    for (AssetId<?> id : wanted.keySet()) {
      if (name != null
          && held.previewed(id).flatMap(Handle::ready).orElse(null) instanceof LoadedModel model
          && model.data().variants().contains(name)) {
        variants.put(id, Content.variant(id, name));
      }
    }
    held.preview(Stream.concat(wanted.keySet().stream(), variants.values().stream()).toList());
  }

  private Stream<CatalogEntry> selectedModels() {
    return selection.stream().filter(entry -> entry.kind() == AssetKind.MODEL);
  }

  private void show() {
    List<PreviewItem> items = new ArrayList<>();
    wanted.forEach(
        (id, entry) ->
            Optional.ofNullable(variants.get(id))
                .flatMap(held::previewed)
                .filter(variant -> variant.quality() == Quality.REAL)
                .or(() -> held.previewed(id))
                .ifPresent(handle -> items.add(item(entry, handle))));
    unloaded.set(items.isEmpty() && !wanted.isEmpty());
    review.show(items);
  }

  private PreviewItem item(CatalogEntry entry, Handle<?> handle) {
    return PreviewItem.of(
        entry.path(), handle, () -> workspace.thumbnails().of(entry).map(Pictures::imageOf));
  }
}
