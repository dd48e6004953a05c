package dev.backlot.ui.monitor;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.AssetStatus;
import dev.backlot.catalog.facts.Units;
import dev.backlot.ui.common.Latest;
import dev.backlot.ui.common.Throttle;
import dev.backlot.ui.common.Widgets;
import dev.backlot.ui.monitor.ChartColours.Role;
import dev.backlot.workspace.loading.AssetPipeline;
import dev.backlot.workspace.monitor.Holdings;
import dev.backlot.workspace.monitor.MemoryMap;
import dev.backlot.workspace.monitor.MemoryMap.Area;
import dev.backlot.workspace.monitor.MemoryMap.Box;
import dev.backlot.workspace.monitor.MemoryMap.Cell;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import javafx.geometry.Point2D;
import javafx.geometry.Pos;
import javafx.scene.AccessibleRole;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.control.Label;
import javafx.scene.layout.StackPane;
import javafx.scene.text.Font;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Draws the {@link MemoryMap}. Pointing at an asset or a holder lights up what unloading it would
 * free.
 */
final class MemoryMapView extends StackPane {
  private final MonitorViewModel model;
  private final Canvas canvas = new Canvas();
  private final ChartColours colours = new ChartColours(this::draw);
  private final Label caption = Widgets.paragraph("", "map-caption");
  private MemoryMap map = MemoryMap.EMPTY;
  private @Nullable Point2D pointer;

  MemoryMapView(MonitorViewModel model) {
    this.model = model;
    Widgets.named(this, "memory-map", "Map of the memory by holder")
        .setAccessibleRole(AccessibleRole.IMAGE_VIEW);
    canvas.setManaged(false);
    caption.setMouseTransparent(true);
    caption.setMaxWidth(Double.MAX_VALUE);
    getChildren().addAll(canvas, colours, caption);
    setMinSize(0, 0);
    Widgets.clip(this);
    Latest<MemoryMap> layouts =
        new Latest<>(
            model.background,
            model.monitored.main(),
            next -> {
              map = next;
              draw();
            });
    Runnable layOut =
        new Throttle(
            () -> {
              Holdings holdings = model.lists.get().holdings();
              double width = getWidth();
              double height = getHeight();
              layouts.request(() -> MemoryMap.of(holdings, width, height));
            },
            Duration.millis(250));
    Widgets.onChange(layOut, model.lists, widthProperty(), heightProperty());
    Widgets.onChange(this::draw, model.picked);
    Runnable redraw = new Throttle(this::draw, Duration.millis(30));
    setOnMouseMoved(
        event -> {
          pointer = new Point2D(event.getX(), event.getY());
          redraw.run();
        });
    setOnMouseExited(
        event -> {
          pointer = null;
          redraw.run();
        });
    setOnMouseClicked(
        event ->
            model.pick(
                cellUnderPointer().stream().<AssetId<?>>map(cell -> cell.status().id()).toList()));
  }

  private boolean isUnderPointer(Box box) {
    return pointer != null && box.contains(pointer.getX(), pointer.getY());
  }

  private Optional<Area> areaUnderPointer() {
    return map.areas().stream().filter(area -> isUnderPointer(area.box())).findFirst();
  }

  private Optional<Cell> cellUnderPointer() {
    return areaUnderPointer().stream()
        .flatMap(area -> area.cells().stream())
        .filter(cell -> isUnderPointer(cell.box()))
        .findFirst();
  }

  /** Writes the caption, and returns what would be freed. */
  private Optional<Set<AssetId<?>>> explain() {
    Holdings holdings = model.lists.get().holdings();
    AssetStatus status = cellUnderPointer().map(Cell::status).orElse(null);
    Optional<Set<AssetId<?>>> freed =
        areaUnderPointer()
            .map(
                area ->
                    status != null
                        ? holdings.freedByUnloading(List.of(status.id()))
                        : holdings.freedWithout(area.holders()));
    if (status != null) {
      int users = Holdings.parents(status).size();
      caption.setText(
          AssetPipeline.nameOf(status.id())
              + ", "
              + Units.bytes(status.bytes())
              + (users > 1 ? ", shared by " + Units.count(users) : "")
              + ". "
              + model.gain(status.id()));
    } else {
      areaUnderPointer()
          .ifPresent(
              area ->
                  caption.setText(
                      "Unloading "
                          + String.join(" and ", area.holders())
                          + " frees "
                          + Units.bytes(holdings.bytes(freed.orElseThrow()))
                          + "."));
    }
    caption.setVisible(freed.isPresent());
    setAlignment(
        caption,
        pointer != null && pointer.getY() > getHeight() / 2 ? Pos.TOP_LEFT : Pos.BOTTOM_LEFT);
    return freed;
  }

  private void draw() {
    canvas.setWidth(getWidth());
    canvas.setHeight(getHeight());
    GraphicsContext pen = canvas.getGraphicsContext2D();
    pen.clearRect(0, 0, getWidth(), getHeight());
    pen.setFont(Font.font(11));
    pen.setLineWidth(2);
    Optional<Set<AssetId<?>>> freed = explain();
    Set<AssetId<?>> picked = Set.copyOf(model.picked.get());
    for (Area area : map.areas()) {
      if (area.hasRoomForTitle()) {
        colours.write(
            pen,
            Role.TEXT,
            String.join(", ", area.holders()) + " · " + Units.bytes(area.bytes()),
            area.box().x() + 4,
            area.box().y() + 13,
            area.box().width() - 8);
      }
      for (Cell cell : area.cells()) {
        AssetId<?> id = cell.status().id();
        pen.setGlobalAlpha(
            freed.filter(ids -> !ids.contains(id)).isPresent() && !isUnderPointer(cell.box())
                ? 0.3
                : 1);
        draw(pen, cell, picked.contains(id) || isUnderPointer(cell.box()));
      }
      pen.setGlobalAlpha(1);
    }
  }

  private void draw(GraphicsContext pen, Cell cell, boolean outlined) {
    Box box = cell.box();
    AssetStatus status = cell.status();
    double gap = Math.min(box.width(), box.height()) > 4 ? 1 : 0;
    pen.setFill(
        colours.of(
            cell.shared()
                ? Role.SHARED
                : status.id().type().name().toLowerCase(Locale.ROOT).contains("texture")
                    ? Role.TEXTURE
                    : Role.MODEL));
    pen.fillRect(box.x() + gap, box.y() + gap, box.width() - gap, box.height() - gap);
    if (box.height() >= 18) {
      colours.write(
          pen,
          Role.LABEL,
          AssetPipeline.nameOf(status.id()),
          box.x() + 5,
          box.y() + 14,
          box.width() - 8);
    }
    if (box.height() >= 32) {
      colours.write(
          pen,
          Role.LABEL,
          Units.bytes(status.bytes()) + (cell.shared() ? " · shared ×" + status.count() : ""),
          box.x() + 5,
          box.y() + 28,
          box.width() - 8);
    }
    if (outlined || (gap > 0 && model.countNews(status.id()) != 0)) {
      pen.setStroke(colours.of(outlined ? Role.OUTLINE : Role.QUEUE));
      pen.strokeRect(box.x() + 2, box.y() + 2, box.width() - 3, box.height() - 3);
    }
  }
}
