package dev.backlot.ui.preview;

import dev.backlot.ui.common.Widgets;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * What the viewport shows while it has no frame: a hint, a loading asset's likeness, or a fault.
 */
final class Placeholder extends VBox {
  private final PreviewViewModel preview;
  private final Label headline = new Label();
  private final Label detail = new Label();

  /** Outlasts its loading item, until the first frame arrives. */
  private PreviewItem.@Nullable Loading loading;

  Placeholder(PreviewViewModel preview) {
    this.preview = preview;
    headline.getStyleClass().add("headline");
    detail.getStyleClass().add("detail");
    headline.setWrapText(true);
    detail.setWrapText(true);
    detail.setMinHeight(USE_PREF_SIZE);
    setMouseTransparent(true);
    visibleProperty().bind(preview.loop.shown.isNull());
    Widgets.onChange(this::update, preview.loop.problem, preview.stage.active, preview.hint);
    preview.items.subscribe(items -> update());
  }

  private void update() {
    List<PreviewItem> items = preview.items.get();
    List<PreviewItem.Failed> failed = PreviewViewModel.only(PreviewItem.Failed.class, items);
    if (!items.isEmpty() && items.get(0) instanceof PreviewItem.Loading first) {
      loading = first;
    }
    if (items.isEmpty() && preview.stage.active.get() && preview.loop.problem.get().isEmpty()) {
      fill("loading", icon(Feather.LAYERS), "", "");
    } else if (items.isEmpty() && !preview.stage.active.get()) {
      fill("empty", new Region(), "", preview.hint.get());
    } else if (!failed.isEmpty() && failed.size() == items.size()) {
      PreviewItem.Failed first = failed.get(0);
      fill("failed", icon(Feather.ALERT_TRIANGLE), "Cannot load " + first.name(), first.reason());
    } else if (!preview.loop.problem.get().isEmpty()) {
      fill("failed", icon(Feather.MONITOR), "Cannot draw the preview", preview.loop.problem.get());
    } else {
      PreviewItem first = items.get(0);
      Image image =
          loading != null && loading.path().equals(first.path()) ? loading.thumbnail() : null;
      String what = items.size() == 1 ? first.name() : items.size() + " files";
      fill(
          "loading",
          image == null ? icon(Feather.BOX) : thumbnail(image),
          "",
          "Loading " + what + "…");
    }
  }

  private void fill(String state, Node picture, String headlineText, String detailText) {
    getStyleClass().setAll("preview-placeholder", state);
    headline.setText(headlineText);
    headline.setManaged(!headlineText.isEmpty());
    detail.setText(detailText);
    getChildren().setAll(picture, headline, detail);
  }

  private static Node icon(Ikon ikon) {
    return new FontIcon(ikon);
  }

  private Node thumbnail(Image image) {
    ImageView view = new ImageView(image);
    view.getStyleClass().add("thumbnail");
    view.setPreserveRatio(true);
    view.fitWidthProperty().bind(widthProperty().multiply(0.7));
    view.fitHeightProperty().bind(heightProperty().multiply(0.7));
    setMinSize(0, 0);
    return view;
  }
}
