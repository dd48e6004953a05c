package dev.backlot.ui.review;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.Handle;
import dev.backlot.asset.Priority;
import dev.backlot.asset.Quality;
import dev.backlot.base.Disk;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.content.Content;
import dev.backlot.content.LoadedModel;
import dev.backlot.format.TextureState;
import dev.backlot.format.TexturedModel;
import dev.backlot.review.maps.TriedTextures;
import dev.backlot.ui.common.Latest;
import dev.backlot.ui.common.Pictures;
import dev.backlot.ui.common.Selection;
import dev.backlot.ui.common.Throttle;
import dev.backlot.ui.common.Widgets;
import dev.backlot.ui.preview.FloorScene;
import dev.backlot.ui.preview.Playback;
import dev.backlot.ui.preview.PreviewItem;
import dev.backlot.ui.preview.PreviewViewModel;
import dev.backlot.ui.preview.VariantMenu;
import dev.backlot.workspace.library.Library;
import dev.backlot.workspace.library.LibraryView;
import dev.backlot.workspace.library.MarkBook;
import dev.backlot.workspace.loading.AssetPipeline;
import dev.backlot.workspace.loading.HeldAssets;
import dev.backlot.workspace.loading.Holds;
import dev.backlot.workspace.loading.Signal;
import dev.backlot.workspace.thumbnails.Thumbnails;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/**
 * Owns what is being previewed, and its handles. Each {@link #update} works all of that out afresh
 * from the selection, the open tool and the marks, and releases whatever it did not ask for.
 */
public final class PreviewSubject implements AutoCloseable {
  /** More than this side by side would each be too small to judge. */
  public static final int MOST_MODELS = 12;

  /** Whether the user has unloaded all that the preview would show. */
  public final BooleanProperty unloaded = new SimpleBooleanProperty();

  /** A group to show in place of the selection. */
  public final ObjectProperty<@Nullable FloorScene> floor = new SimpleObjectProperty<>();

  /** A source, and a draft of its export in the cache. */
  public record Trial(Path source, Path result) {}

  /** What to compare in place of the selection. */
  public final ObjectProperty<@Nullable Trial> trial = new SimpleObjectProperty<>();

  final PreviewViewModel preview;
  final Selection<CatalogEntry> selection;
  final AssetPipeline pipeline;
  final Library library;
  final MarkBook book;
  final Executor background;
  final DerivedModels derived;
  final LastSave lastSave;
  final ObjectProperty<@Nullable ToolKind> toolKind = new SimpleObjectProperty<>();
  final ObjectProperty<@Nullable ReviewTool> tool = new SimpleObjectProperty<>();
  final ObservableList<Offer> offers = FXCollections.observableArrayList();

  /** The model that stays in view while textures are dragged to it from the browser. */
  final ObjectProperty<@Nullable Path> dropTarget = new SimpleObjectProperty<>();

  /** An image inside the selected model, which is shown in its place. */
  public final ObjectProperty<@Nullable AssetId<?>> openedMap = new SimpleObjectProperty<>();

  Neighbours neighbours = Neighbours.NONE;

  /** The model that was last previewed alone. */
  @Nullable Path lastModel;

  private final HeldAssets held;
  private final Holds holds;
  private final Thumbnails thumbnails;
  private final BorrowedClips clips;
  private final Latest<Runnable> neighbourFinder;
  private final Signal stale;
  private final Set<AssetId<?>> needed = new HashSet<>();
  private List<CatalogEntry> wanted = List.of();
  private @Nullable Path lead;
  private Runnable partsBeforeTrial = () -> {};
  private boolean closed;

  public PreviewSubject(
      PreviewViewModel preview,
      Selection<CatalogEntry> selection,
      AssetPipeline pipeline,
      HeldAssets held,
      Library library,
      MarkBook book,
      Thumbnails thumbnails,
      Executor background) {
    this.preview = preview;
    this.selection = selection;
    this.pipeline = pipeline;
    this.held = held;
    this.library = library;
    this.book = book;
    this.thumbnails = thumbnails;
    this.background = background;
    holds = held.newHolder("preview", Priority.URGENT, this::update);
    derived = new DerivedModels(pipeline.renderer());
    clips = new BorrowedClips(this);
    lastSave =
        new LastSave(
            pipeline, held.newHolder("comparison", Priority.NORMAL, this::updateSoon), background);
    neighbourFinder = new Latest<>(background, pipeline.inbox(), Runnable::run);
    // An update changes some of these itself, so they only ask for the next one.
    stale = new Signal(pipeline.inbox());
    stale.listen(this::update);
    Playback playback = preview.stage.playback;
    Widgets.onChange(
        this::updateSoon,
        tool,
        dropTarget,
        openedMap,
        preview.chosenEnvironment,
        preview.stage.variant,
        clips.onCharacter,
        playback.clipFile,
        playback.inPlace,
        lastSave.comparison.changes);
    Widgets.onChange(this::update, floor);
    trial.subscribe(
        (before, now) -> {
          partsBeforeTrial = before == null ? preview.stage.parts.remember() : partsBeforeTrial;
          toolKind.set(now == null ? null : ToolKind.COMPARE);
          update();
          if (now == null) {
            partsBeforeTrial.run();
          }
        });
    book.changed().listen(this::updateSoon);
    held.changed().listen(this::updateSoon);
    library.changed().listen(new Throttle(this::findNeighbours));
    selection.onChange(change -> followSelection());
  }

  /**
   * Takes the selected models or, if there are none, the texture that leads; also if they were
   * unloaded.
   */
  public void followSelection() {
    Supplier<Stream<CatalogEntry>> models =
        () -> selection.stream().filter(entry -> entry.kind() == AssetKind.MODEL);
    List<CatalogEntry> before = wanted;
    wanted = models.get().limit(MOST_MODELS).toList();
    preview.modelsLeftOut.set((int) models.get().count() - wanted.size());
    wanted = wanted.isEmpty() ? selection.lead().stream().toList() : wanted;
    if (!before.equals(wanted)) {
      preview.stage.variant.set(null);
    }
    Path now = selection.lead().map(CatalogEntry::path).orElse(null);
    if (!Objects.equals(now, lead)) {
      lead = now;
      openedMap.set(null);
      preview.stage.playback.clipFile.set(null);
      // The maps of a set stay on their shape while the selection goes from one to another.
      meet(now != null && neighbours.maps().contains(now) ? neighbours : Neighbours.NONE);
      findNeighbours();
    }
    holds.forgetUnloads();
    update();
  }

  void updateSoon() {
    stale.raise();
  }

  /** Returns the kind of the asset that leads the selection. */
  @Nullable AssetKind kind() {
    return selection.lead().map(CatalogEntry::kind).orElse(null);
  }

  /** Runs as a held asset changes, and so before its last value is disposed. */
  private void update() {
    if (closed) {
      return;
    }
    FloorScene group = floor.get();
    List<PreviewItem> selected =
        group != null
            ? List.of()
            : wanted.stream()
                .filter(entry -> !holds.wasUnloaded(pipeline.idOf(entry.path(), entry.kind())))
                .map(this::selectedItem)
                .toList();
    unloaded.set(group == null && selected.isEmpty() && !wanted.isEmpty());
    lastSave.see(
        selected.size() == 1 ? holds.of(pipeline.idOf(selected.get(0).path())) : Optional.empty());
    if (lastSave.dropIfSame()) {
      preview.notice.set("Reloaded, with nothing changed");
    }
    List<Offer> offered = new ArrayList<>();
    Optional<List<PreviewItem>> replaced =
        Optional.ofNullable(tool.get()).flatMap(open -> open.replace(selected));
    if (group != null) {
      preview.showFloor(group);
    } else {
      preview.stage.showFloor(null);
      preview.show(replaced.orElseGet(() -> arranged(selected, offered)));
    }
    clips.shown();
    light();
    if (replaced.isEmpty()) {
      lastSave.offer(() -> toolKind.set(ToolKind.COMPARE)).ifPresent(offered::add);
    }
    if (!offered.stream()
        .map(Offer::text)
        .toList()
        .equals(offers.stream().map(Offer::text).toList())) {
      offers.setAll(offered);
    }
    derived.dropTheRest();
    holds.keepOnly(needed);
    needed.clear();
  }

  private Handle<?> hold(AssetId<?> id) {
    needed.add(id);
    return holds.hold(id);
  }

  /** The chosen variant takes a model's place once it has loaded. */
  private PreviewItem selectedItem(CatalogEntry entry) {
    Handle<?> handle = hold(pipeline.idOf(entry.path(), entry.kind()));
    Handle<?> shown =
        variantOf(handle)
            .<Handle<?>>map(variant -> hold(Content.variant(handle.id(), variant)))
            .filter(other -> other.quality() == Quality.REAL)
            .orElse(handle);
    return PreviewItem.of(entry.path(), shown, () -> thumbnails.of(entry).map(Pictures::imageOf));
  }

  private Optional<String> variantOf(Handle<?> handle) {
    return Optional.ofNullable(preview.stage.variant.get())
        .filter(
            variant ->
                handle.ready().orElse(null) instanceof LoadedModel model
                    && VariantMenu.namesIn(variant, model.data().variants()).stream()
                        .anyMatch(model.data().variants()::contains));
  }

  /** Returns the variant that a USD stage is shown in. One of materials changes no export. */
  public Optional<String> stageVariantOf(Path file) {
    return holds
        .of(pipeline.idOf(file))
        .flatMap(this::variantOf)
        .filter(variant -> Disk.extension(file).startsWith("usd"));
  }

  /** Holds a trial's source for this update, as the export has taken it. */
  PreviewItem sourceOf(Trial tried) {
    AssetId<?> id = pipeline.idOf(tried.source());
    return item(
        tried.source(),
        stageVariantOf(tried.source())
            .<AssetId<?>>map(variant -> Content.variant(id, variant))
            .orElse(id));
  }

  /** Holds another file for this update. */
  PreviewItem item(Path file) {
    return item(file, pipeline.idOf(file));
  }

  private PreviewItem item(Path shownAs, AssetId<?> id) {
    return PreviewItem.of(shownAs, hold(id), Optional::empty);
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

  /** Returns a model with other textures on it, which come as they load. */
  TexturedModel withTextures(TexturedModel bare, TriedTextures tried) {
    TriedTextures.Applied applied =
        derived.made(
            TriedTextures.Applied.class,
            List.of(bare.model()),
            tried,
            () -> tried.on(bare.model()),
            TriedTextures.Applied::model);
    List<TextureState> textures = new ArrayList<>(bare.textures());
    for (Path file : applied.files()) {
      PreviewItem map = item(file, pipeline.idOf(file, AssetKind.TEXTURE));
      textures.add(
          map instanceof PreviewItem.OfTexture ready
              ? new TextureState.Ready(ready.texture())
              : map instanceof PreviewItem.Loading
                  ? TextureState.Absent.LOADING
                  : TextureState.Absent.FAILED);
    }
    return new TexturedModel(applied.model(), textures);
  }

  private void light() {
    Path file = preview.chosenEnvironment.get();
    PreviewItem image =
        file == null || holds.wasUnloaded(pipeline.idOf(file, AssetKind.TEXTURE))
            ? null
            : item(file, pipeline.idOf(file, AssetKind.TEXTURE));
    preview.stage.setEnvironment(
        image instanceof PreviewItem.OfTexture ready && ready.isWhole() ? ready.texture() : null);
    if (image instanceof PreviewItem.Failed failed) {
      preview.notice.set(failed.name() + " cannot light the scene. " + failed.reason());
    }
    if (image == null) {
      preview.chosenEnvironment.set(null);
    }
  }

  private List<PreviewItem> arranged(List<PreviewItem> selected, List<Offer> offered) {
    AssetId<?> map = openedMap.get();
    Path target = dropTarget.get();
    CatalogEntry entry = selection.lead().orElse(null);
    if (target != null) {
      return List.of(completed(item(target), null, offered));
    } else if (map != null && !selected.isEmpty()) {
      offered.add(
          new Offer("Inside " + map.name(), "Back to the model", () -> openedMap.set(null)));
      String name = AssetPipeline.nameOf(map).replaceAll("[\\p{Cntrl}<>:\"/\\\\|?*]", "_").strip();
      return List.of(item(AssetPipeline.fileOf(map).resolveSibling(name), map));
    } else if (selected.size() != 1
        || entry == null
        || !entry.path().equals(selected.get(0).path())) {
      return selected.stream().map(item -> completed(item, null, new ArrayList<>())).toList();
    } else if (entry.kind() == AssetKind.TEXTURE) {
      if (tool.get() == null && neighbours.maps().contains(entry.path())) {
        offered.add(
            new Offer(
                "One of " + neighbours.maps().size() + " maps",
                "See the material",
                () -> toolKind.set(ToolKind.MATERIAL)));
      }
      return selected;
    }
    PreviewItem item = selected.get(0);
    lastModel = item.path();
    Optional<PreviewItem.OfModel> character = clips.characterFor(item, entry, offered);
    Path clipFile = preview.stage.playback.clipFile.get();
    return List.of(
        character.isPresent()
            ? completed(character.get(), item, offered)
            : completed(item, clipFile == null ? null : item(clipFile), offered));
  }

  /** Gives a model the textures that are tried on it, and the clips of another file. */
  private PreviewItem completed(
      PreviewItem item, @Nullable PreviewItem moves, List<Offer> offered) {
    if (!(item instanceof PreviewItem.OfModel model)) {
      return item;
    }
    TexturedModel content = TextureDrops.asTried(this, model, offered);
    content = moves == null ? content : clips.lend(moves, model, content, offered);
    return new PreviewItem.OfModel(
        model.path(), model.standIn() ? content : clips.inPlaceIfWanted(content), model.standIn());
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
                        if (entry.path().equals(lead) && !found.equals(neighbours)) {
                          meet(found);
                          updateSoon();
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

  /** Stops all drawing. The workspace releases the handles. */
  @Override
  public void close() {
    closed = true;
    preview.close();
  }
}
