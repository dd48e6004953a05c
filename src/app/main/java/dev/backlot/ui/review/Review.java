package dev.backlot.ui.review;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.Handle;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.content.LoadedModel;
import dev.backlot.format.TexturedModel;
import dev.backlot.render.scene.ViewMode;
import dev.backlot.render.scene.ViewSettings;
import dev.backlot.review.maps.MapRole;
import dev.backlot.ui.common.Latest;
import dev.backlot.ui.common.Selection;
import dev.backlot.ui.common.Throttle;
import dev.backlot.ui.preview.PreviewItem;
import dev.backlot.ui.preview.PreviewViewModel;
import dev.backlot.ui.preview.StageViewModel;
import dev.backlot.workspace.library.Library;
import dev.backlot.workspace.library.LibraryView;
import dev.backlot.workspace.library.MarkBook;
import dev.backlot.workspace.loading.AssetPipeline;
import dev.backlot.workspace.loading.HeldAssets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** Decides what the preview shows of the selection, given the tool that is open and the marks. */
public final class Review {
  private static final Set<ViewSettings.Overlay> GUIDES =
      EnumSet.of(
          ViewSettings.Overlay.WIRE, ViewSettings.Overlay.PIVOT, ViewSettings.Overlay.FIGURE);

  final PreviewViewModel preview;
  final Selection<CatalogEntry> selection;
  final AssetPipeline pipeline;
  final Executor background;
  final ObjectProperty<Tool> tool = new SimpleObjectProperty<>(Tool.NONE);
  final ObservableList<Offer> offers = FXCollections.observableArrayList();
  final LooseMaps maps;
  final Comparison comparison;

  /** The model that stays in view while textures are dragged to it from the browser. */
  final ObjectProperty<@Nullable Path> dropTarget = new SimpleObjectProperty<>();

  /** Whether there is anything for {@link #leave} to leave. */
  final BooleanBinding busy;

  private final ObjectProperty<@Nullable AssetId<?>> openedMap = new SimpleObjectProperty<>();
  private final Library library;
  private final HeldAssets held;
  private final Supplies supplies;
  private final BorrowedClips clips;
  private final LastSave lastSave;
  private final Latest<Runnable> neighbourFinder;
  private Neighbours neighbours = Neighbours.NONE;
  private @Nullable Path lead;
  private @Nullable Path lastModel;
  private List<PreviewItem> selected = List.of();
  private boolean arranging;

  public Review(
      PreviewViewModel preview,
      Selection<CatalogEntry> selection,
      AssetPipeline pipeline,
      HeldAssets held,
      Library library,
      MarkBook book,
      Executor background) {
    this.preview = preview;
    this.selection = selection;
    this.pipeline = pipeline;
    this.held = held;
    this.library = library;
    this.background = background;
    StageViewModel stage = preview.stage;
    supplies = new Supplies(pipeline, held);
    maps = new LooseMaps(supplies, book);
    clips = new BorrowedClips(supplies, stage.playback);
    lastSave = new LastSave(pipeline, held, background);
    comparison = new Comparison(background, pipeline.inbox());
    neighbourFinder = new Latest<>(background, pipeline.inbox(), Runnable::run);
    busy =
        Bindings.createBooleanBinding(
            () ->
                tool.get() != Tool.NONE
                    || openedMap.get() != null
                    || stage.mode.get() == ViewMode.TEXEL_DENSITY
                    || !Collections.disjoint(stage.overlays, GUIDES),
            tool,
            openedMap,
            stage.mode,
            stage.overlays);
    Stream.<ObservableValue<?>>of(
            tool,
            dropTarget,
            openedMap,
            maps.shape,
            maps.tiles,
            clips.onCharacter,
            stage.playback.clipFile,
            stage.playback.inPlace,
            lastSave.comparison.changes)
        .forEach(cause -> cause.addListener((property, old, now) -> arrange()));
    book.changed().listen(this::arrange);
    held.changed().listen(this::arrange);
    library.changed().listen(new Throttle(this::findNeighbours));
  }

  /** Takes the selection's assets as they are now, before their last values are disposed. */
  public void show(List<PreviewItem> items) {
    selected = items;
    Path now = selection.lead().map(CatalogEntry::path).orElse(null);
    if (!Objects.equals(now, lead)) {
      lead = now;
      arranging = true;
      openedMap.set(null);
      preview.stage.playback.clipFile.set(null);
      arranging = false;
      // The maps of a set stay on their shape while the selection goes from one to another.
      meet(now != null && neighbours.maps().contains(now) ? neighbours : Neighbours.NONE);
      findNeighbours();
    }
    Optional<Handle<?>> only =
        items.size() == 1 ? held.previewed(pipeline.idOf(items.get(0).path())) : Optional.empty();
    lastSave.see(
        only.map(handle -> PreviewItem.of(items.get(0).path(), handle, Optional::empty))
            .orElse(null),
        only.flatMap(Handle::ready)
            .filter(value -> !(value instanceof LoadedModel model) || model.texturesSettled())
            .isPresent());
    arrange();
  }

  /** Shows an image that is inside the selected model. */
  public void open(AssetId<?> map) {
    openedMap.set(map);
  }

  /** Closes the tool, and takes the review's guides away. */
  void leave() {
    tool.set(Tool.NONE);
    openedMap.set(null);
    preview.stage.overlays.removeAll(GUIDES);
    if (preview.stage.mode.get() == ViewMode.TEXEL_DENSITY) {
      preview.stage.mode.set(ViewMode.SHADED);
    }
  }

  /** Returns the model that was last previewed alone. */
  Optional<Path> lastModel() {
    return Optional.ofNullable(lastModel);
  }

  private void findNeighbours() {
    LibraryView view = library.view();
    selection
        .lead()
        .ifPresent(
            entry ->
                neighbourFinder.request(
                    () -> {
                      Neighbours found = Neighbours.of(entry, view);
                      return () -> {
                        if (entry.path().equals(lead)) {
                          meet(found);
                          arrange();
                        }
                      };
                    }));
  }

  private void meet(Neighbours found) {
    neighbours = found;
    if (!preview.stage.playback.clipFiles.equals(found.clipFiles())) {
      preview.stage.playback.clipFiles.setAll(found.clipFiles());
    }
  }

  private void arrange() {
    if (arranging) {
      return;
    }
    arranging = true;
    try {
      if (lastSave.dropIfSame()) {
        preview.say("Reloaded, with nothing changed");
      }
      List<Offer> next = new ArrayList<>();
      Comparison.Pair pair = tool.get() == Tool.COMPARE ? pair() : null;
      preview.show(pair == null ? arranged(next) : List.of(pair.after()));
      comparison.show(pair);
      clips.shown();
      supplies.dropTheRest();
      if (pair == null) {
        lastSave.offer(() -> tool.set(Tool.COMPARE)).ifPresent(next::add);
      }
      if (!next.stream()
          .map(Offer::text)
          .toList()
          .equals(offers.stream().map(Offer::text).toList())) {
        offers.setAll(next);
      }
    } finally {
      arranging = false;
    }
  }

  private List<PreviewItem> arranged(List<Offer> offered) {
    AssetId<?> map = openedMap.get();
    Path target = dropTarget.get();
    CatalogEntry entry = selection.lead().orElse(null);
    if (target != null) {
      return List.of(completed(supplies.item(target), null, offered));
    } else if (map != null) {
      offered.add(
          new Offer("Inside " + map.name(), "Back to the model", () -> openedMap.set(null)));
      String name = AssetPipeline.nameOf(map).replaceAll("[\\p{Cntrl}<>:\"/\\\\|?*]", "_").strip();
      return List.of(supplies.item(AssetPipeline.fileOf(map).resolveSibling(name), map));
    } else if (selected.size() != 1
        || entry == null
        || !entry.path().equals(selected.get(0).path())) {
      return selected.stream().map(item -> completed(item, null, new ArrayList<>())).toList();
    } else if (entry.kind() == AssetKind.TEXTURE) {
      return textures(entry, offered);
    }
    PreviewItem item = selected.get(0);
    lastModel = item.path();
    Optional<PreviewItem.OfModel> character = clips.characterFor(item, entry, offered);
    Path clipFile = preview.stage.playback.clipFile.get();
    return List.of(
        character.isPresent()
            ? completed(character.get(), item, offered)
            : completed(item, clipFile == null ? null : supplies.item(clipFile), offered));
  }

  private List<PreviewItem> textures(CatalogEntry entry, List<Offer> offered) {
    if (tool.get() == Tool.MATERIAL) {
      List<Path> chosen =
          selection.stream().limit(MapRole.values().length).map(CatalogEntry::path).toList();
      return List.of(
          maps.onShape(
              chosen.size() > 1 || neighbours.maps().isEmpty() ? chosen : neighbours.maps()));
    } else if (tool.get() == Tool.NONE && neighbours.maps().contains(entry.path())) {
      offered.add(
          new Offer(
              "One of " + neighbours.maps().size() + " maps",
              "See the material",
              () -> tool.set(Tool.MATERIAL)));
    }
    return selected;
  }

  /** Gives a model the textures that are tried on it, and the clips of another file. */
  private PreviewItem completed(
      PreviewItem item, @Nullable PreviewItem moves, List<Offer> offered) {
    if (!(item instanceof PreviewItem.OfModel model)) {
      return item;
    }
    TexturedModel content = maps.asTried(model, offered);
    content = moves == null ? content : clips.lend(moves, model, content, offered);
    return new PreviewItem.OfModel(
        model.path(), model.standIn() ? content : clips.inPlaceIfWanted(content), model.standIn());
  }

  /** Returns the two that are selected, or else the one with its earlier version, or with a pin. */
  private Comparison.@Nullable Pair pair() {
    List<CatalogEntry> two = selection.stream().limit(3).toList();
    if (two.size() == 2 && two.get(0).kind() == two.get(1).kind()) {
      return labelled(supplies.item(two.get(0).path()), supplies.item(two.get(1).path()));
    } else if (two.size() != 1 || selected.size() != 1) {
      return null;
    }
    PreviewItem item = selected.get(0);
    Comparison.Pair saved = lastSave.comparison.pair.get();
    return saved != null
        ? saved
        : supplies
            .pinned(
                pin ->
                    pin.isWhole()
                        && pipeline.kindOf(pin.path()) == two.get(0).kind()
                        && !pin.path().equals(item.path()))
            .map(pin -> labelled(pin, item))
            .orElse(null);
  }

  private Comparison.Pair labelled(PreviewItem before, PreviewItem after) {
    Function<PreviewItem, String> label =
        item -> before.name().equals(after.name()) ? library.shorten(item.path()) : item.name();
    return new Comparison.Pair(before, label.apply(before), after, label.apply(after));
  }
}
