package dev.backlot.ui.review;

import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.Units;
import dev.backlot.format.Model;
import dev.backlot.format.Primitive;
import dev.backlot.format.TexturedModel;
import dev.backlot.format.pose.PartId;
import dev.backlot.marks.Marks;
import dev.backlot.render.scene.Hit;
import dev.backlot.review.maps.MapRole;
import dev.backlot.review.maps.TriedTextures;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.SelectionDrag;
import dev.backlot.ui.common.Shell;
import dev.backlot.ui.preview.Parts;
import dev.backlot.ui.preview.PreviewItem;
import dev.backlot.ui.preview.Viewport;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.input.DragEvent;
import javafx.scene.input.TransferMode;
import org.jspecify.annotations.Nullable;

/** Tries textures on the previewed model: those dropped on it, or one that the user chooses. */
record TextureDrops(PreviewSubject subject, Shell shell) {
  /** Returns a model in what the user has tried on it. */
  static TexturedModel asTried(
      PreviewSubject subject, PreviewItem.OfModel item, List<Offer> offers) {
    TriedTextures tried = TriedTextures.triedOn(item.path(), subject.book.marks());
    long count =
        tried.maps().values().stream().flatMap(maps -> maps.values().stream()).distinct().count();
    if (count == 0) {
      return item.content();
    }
    offers.add(
        new Offer(
            Units.count(count, "texture") + " tried on " + item.name(),
            "Take off",
            () ->
                subject.book.edit(
                    "Take off the tried textures",
                    editor -> editor.tryOn(item.path(), "", List.of()))));
    return subject.withTextures(item.content(), tried);
  }

  /** Each takes the place of one of the same role. An empty name stands for every material. */
  private void tryOn(Path model, String material, List<Path> files) {
    Marks marks = subject.book.marks();
    Set<MapRole> roles =
        files.stream().map(file -> MapRole.of(file, marks)).collect(Collectors.toSet());
    Stream<Path> kept =
        marks.tried(model).getOrDefault(material, List.of()).stream()
            .filter(file -> !roles.contains(MapRole.of(file, marks)));
    List<Path> all = Stream.concat(kept, files.stream()).toList();
    subject.book.edit("Try a texture", editor -> editor.tryOn(model, material, all));
  }

  void install(Viewport viewport) {
    viewport.setOnDragEntered(
        event -> {
          // Picking the textures up has selected them, and so put the model away.
          if (SelectionDrag.is(event) && !texturesOf(event).isEmpty()) {
            subject.dropTarget.set(subject.lastModel);
          }
          if (canTake(event)) {
            subject.preview.notice.set(
                "Drop on a surface to try it on that material, or beside the model for all.");
          }
        });
    viewport.setOnDragExited(
        event -> {
          subject.dropTarget.set(null);
          subject.preview.notice.set("");
        });
    viewport.setOnDragOver(
        event -> {
          if (canTake(event)) {
            event.acceptTransferModes(TransferMode.COPY, TransferMode.LINK);
            event.consume();
          }
        });
    viewport.setOnDragDropped(
        event -> {
          if (canTake(event)) {
            drop(
                texturesOf(event),
                (event.getX() - viewport.getWidth() / 2) / viewport.getHeight(),
                0.5 - event.getY() / viewport.getHeight());
            event.setDropCompleted(true);
            event.consume();
          }
        });
  }

  private boolean canTake(DragEvent event) {
    return model().isPresent() && !texturesOf(event).isEmpty();
  }

  private Optional<PreviewItem> model() {
    List<PreviewItem> items = subject.preview.items.get();
    return items.size() == 1 && items.get(0).path().equals(subject.lastModel)
        ? Optional.of(items.get(0))
        : Optional.empty();
  }

  /**
   * Returns nothing unless all that is dragged is textures, and no more than a material can use.
   */
  private List<Path> texturesOf(DragEvent event) {
    int most = 2 * MapRole.values().length;
    List<Path> files =
        SelectionDrag.is(event)
            ? subject.selection.stream().limit(most + 1).map(CatalogEntry::path).toList()
            : SelectionDrag.filesFromOutside(event);
    return files.size() <= most
            && files.stream().allMatch(file -> subject.pipeline.kindOf(file) == AssetKind.TEXTURE)
        ? files
        : List.of();
  }

  private void drop(List<Path> files, double right, double up) {
    Path path = model().orElseThrow().path();
    if (subject.dropTarget.get() != null) {
      subject.selection.rows().stream()
          .filter(row -> row.path().equals(path))
          .findFirst()
          .ifPresentOrElse(subject.selection::select, () -> shell.reveal(path));
    }
    if (subject.preview.loop.shown.get() == null || !subject.preview.stage.active.get()) {
      tryOn(path, "", files);
    } else {
      subject.preview.stage.cast(
          right,
          up,
          (items, hit) ->
              tryOn(path, materialOf(items.get(0), hit.map(Hit::part).orElse(null)), files));
    }
  }

  Action choose() {
    return new Action(
            "Try a texture on the model or the selected part…",
            () ->
                model()
                    .ifPresent(
                        item ->
                            subject
                                .preview
                                .desktop
                                .chooseFileToOpen("Choose a texture to try", "")
                                .ifPresent(
                                    file -> {
                                      Parts.Ref selected =
                                          subject.preview.stage.parts.selected.get();
                                      tryOn(
                                          item.path(),
                                          materialOf(
                                              item, selected == null ? null : selected.part()),
                                          List.of(file));
                                    })))
        .when(subject.preview.items.map(items -> model().isPresent()));
  }

  /** Returns the name of a part's one material; empty for all of the model's. */
  private static String materialOf(PreviewItem item, @Nullable PartId part) {
    if (part == null
        || !(item instanceof PreviewItem.OfModel shown)
        || shown.content().model().materials().size() == 1) {
      return "";
    }
    Model model = shown.content().model();
    int mesh = model.nodes().get(part.node()).mesh();
    List<Primitive> primitives = mesh < 0 ? List.of() : model.meshes().get(mesh).primitives();
    return part.primitive() < 0 && primitives.size() != 1
        ? ""
        : model.materials().get(primitives.get(Math.max(0, part.primitive())).material()).name();
  }
}
