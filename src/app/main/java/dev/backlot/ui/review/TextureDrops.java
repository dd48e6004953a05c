package dev.backlot.ui.review;

import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.format.Model;
import dev.backlot.format.Primitive;
import dev.backlot.format.pose.PartId;
import dev.backlot.render.scene.Hit;
import dev.backlot.review.maps.MapRole;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Desktop;
import dev.backlot.ui.common.SelectionDrag;
import dev.backlot.ui.common.Shell;
import dev.backlot.ui.preview.Parts;
import dev.backlot.ui.preview.PreviewItem;
import dev.backlot.ui.preview.Viewport;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.scene.input.DragEvent;
import javafx.scene.input.TransferMode;
import org.jspecify.annotations.Nullable;

/** Tries textures on the previewed model: those dropped on it, or one that the user chooses. */
final class TextureDrops {
  private final Review review;
  private final Desktop desktop;
  private final Shell shell;

  TextureDrops(Review review, Desktop desktop, Shell shell) {
    this.review = review;
    this.desktop = desktop;
    this.shell = shell;
  }

  void install(Viewport viewport) {
    viewport.setOnDragEntered(
        event -> {
          // Picking the textures up has selected them, and so put the model away.
          if (SelectionDrag.is(event) && !texturesOf(event).isEmpty()) {
            review.dropTarget.set(review.lastModel().orElse(null));
          }
          if (canTake(event)) {
            review.preview.say(
                "Drop on a surface to try it on that material, or beside the model for all.");
          }
        });
    viewport.setOnDragExited(
        event -> {
          review.dropTarget.set(null);
          review.preview.say("");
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
    List<PreviewItem> items = review.preview.items.get();
    return items.size() == 1 && items.get(0).path().equals(review.lastModel().orElse(null))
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
            ? review.selection.stream().limit(most + 1).map(CatalogEntry::path).toList()
            : SelectionDrag.filesFromOutside(event);
    return files.size() <= most
            && files.stream().allMatch(file -> review.pipeline.kindOf(file) == AssetKind.TEXTURE)
        ? files
        : List.of();
  }

  private void drop(List<Path> files, double right, double up) {
    Path path = model().orElseThrow().path();
    if (review.dropTarget.get() != null) {
      review.selection.rows().stream()
          .filter(row -> row.path().equals(path))
          .findFirst()
          .ifPresentOrElse(review.selection::select, () -> shell.reveal(path));
    }
    if (review.preview.loop.shown.get() == null || !review.preview.stage.active.get()) {
      review.maps.tryOn(path, "", files);
    } else {
      review.preview.stage.cast(
          right,
          up,
          (items, hit) ->
              review.maps.tryOn(
                  path, materialOf(items.get(0), hit.map(Hit::part).orElse(null)), files));
    }
  }

  Action choose() {
    return new Action(
            "Try a texture on the model or the selected part…",
            () ->
                model()
                    .ifPresent(
                        item ->
                            desktop
                                .chooseFileToOpen("Choose a texture to try", "")
                                .ifPresent(
                                    file -> {
                                      Parts.Ref selected =
                                          review.preview.stage.parts.selected.get();
                                      review.maps.tryOn(
                                          item.path(),
                                          materialOf(
                                              item, selected == null ? null : selected.part()),
                                          List.of(file));
                                    })))
        .when(review.preview.items.map(items -> model().isPresent()));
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
