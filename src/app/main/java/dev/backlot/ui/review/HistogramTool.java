package dev.backlot.ui.review;

import dev.backlot.catalog.facts.Units;
import dev.backlot.render.scene.Leases;
import dev.backlot.review.maps.Histogram;
import dev.backlot.ui.common.Latest;
import dev.backlot.ui.common.Widgets;
import dev.backlot.ui.preview.Captions;
import dev.backlot.ui.preview.PreviewItem;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;
import javafx.scene.shape.Polyline;
import org.jspecify.annotations.Nullable;

/** How the previewed texture's values are spread, with their least and greatest. */
final class HistogramTool extends VBox implements ReviewTool {
  private static final List<Color> COLOURS =
      List.of(Color.web("#f0566a"), Color.web("#56b032"), Color.web("#4a94f2"), Color.GRAY);

  private final PreviewSubject subject;
  private final ObservableValue<Boolean> open;
  private final Latest<Runnable> counter;
  private final Pane plot = new Pane();
  private final Label ranges = Widgets.paragraph("", "ranges");
  private final Label faults = Widgets.paragraph("", "bad");
  private PreviewItem.@Nullable OfTexture counted;
  private @Nullable Histogram histogram;
  private AtomicBoolean unwanted = new AtomicBoolean();

  HistogramTool(Context context) {
    subject = context.subject();
    open = context.open();
    counter = new Latest<>(subject.background, subject.pipeline.inbox(), Runnable::run);
    Widgets.named(Widgets.styled(this, "histogram"), "histogram", "Histogram");
    plot.setMinSize(0, 56);
    plot.setPrefSize(0, 56);
    plot.widthProperty().subscribe(width -> draw());
    getChildren().addAll(plot, ranges, faults);
    setMinHeight(USE_PREF_SIZE);
    subject.preview.items.subscribe(items -> follow());
    open.subscribe(on -> follow());
  }

  @Override
  public Optional<Node> below() {
    return subject.preview.stage.active.get() ? Optional.empty() : Optional.of(this);
  }

  private void follow() {
    List<PreviewItem> items = subject.preview.items.get();
    PreviewItem.OfTexture item =
        open.getValue()
                && items.size() == 1
                && items.get(0) instanceof PreviewItem.OfTexture own
                && own.isWhole()
            ? own
            : null;
    if (Objects.equals(item, counted)) {
      return;
    }
    counted = item;
    unwanted.set(true);
    AtomicBoolean stale = new AtomicBoolean();
    unwanted = stale;
    show(null);
    if (item != null) {
      counter.request(
          () -> {
            Optional<Histogram> found =
                Leases.with(
                    item.storages(),
                    () -> Histogram.of(item.texture(), subject.pipeline.renderer(), stale::get));
            return () -> found.filter(known -> !stale.get()).ifPresent(this::show);
          });
    }
  }

  private void show(@Nullable Histogram next) {
    histogram = next;
    ranges.setText(
        next == null
            ? "Counting…"
            : IntStream.range(0, 4)
                    .mapToObj(
                        c ->
                            "RGBA".charAt(c)
                                + " "
                                + Captions.value(next.format, next.least(c))
                                + " to "
                                + Captions.value(next.format, next.greatest(c)))
                    .collect(Collectors.joining(" · "))
                + (next.format.hdr()
                    ? " · plotted from −" + Histogram.STOPS + " to +" + Histogram.STOPS + " EV"
                    : ""));
    Widgets.show(faults, next != null && next.notNumbers() + next.infinite() > 0);
    faults.setText(
        next == null
            ? ""
            : Units.count(next.notNumbers())
                + " NaN and "
                + Units.count(next.infinite())
                + " infinite values");
    draw();
  }

  private void draw() {
    plot.getChildren().clear();
    Histogram counts = histogram;
    if (counts == null) {
      return;
    }
    int channels = counts.least(3) < counts.greatest(3) ? 4 : 3;
    long most =
        IntStream.range(0, channels * Histogram.BINS)
            .mapToLong(i -> counts.count(i / Histogram.BINS, i % Histogram.BINS))
            .max()
            .orElse(1);
    for (int channel = 0; channel < channels; channel++) {
      Polyline line = new Polyline();
      for (int bin = 0; bin < Histogram.BINS; bin++) {
        // By its root, a rare value still shows beside a flat background.
        double height = Math.sqrt((double) counts.count(channel, bin) / Math.max(1, most));
        line.getPoints()
            .addAll(
                plot.getWidth() * bin / (Histogram.BINS - 1), plot.getPrefHeight() * (1 - height));
      }
      line.setStroke(COLOURS.get(channel));
      line.setManaged(false);
      plot.getChildren().add(line);
    }
  }
}
