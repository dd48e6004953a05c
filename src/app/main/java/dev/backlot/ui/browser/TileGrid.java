package dev.backlot.ui.browser;

import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.ui.common.SelectionDrag;
import dev.backlot.ui.common.SelectionInput;
import dev.backlot.ui.common.Wheel;
import dev.backlot.ui.common.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import javafx.geometry.Orientation;
import javafx.scene.AccessibleRole;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollBar;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.Region;

/**
 * A scrolling grid with only as many tiles as fit on screen. An asset keeps its tile for as long as
 * it is in view, so scrolling moves tiles and refills only those that wrap around.
 */
final class TileGrid extends Region {
  private static final double MARGIN = 8;
  private static final double GAP = 4;
  private static final double LINE_HEIGHT = 28;
  private static final double ROWS_A_NOTCH = 0.7;

  private final Wheel wheel = new Wheel(this);

  private final TilesViewModel model;
  private final SelectionDrag drag;
  private final ScrollBar bar = new ScrollBar();
  private final List<Tile> tiles = new ArrayList<>();
  private final Label line =
      Widgets.named(Widgets.label("Guesses", "guess-line"), "guesses", "Guesses");
  private int matches;
  private int columns = 1;
  private double rowHeight = 1;
  private boolean revealLead;

  TileGrid(TilesViewModel model, SelectionDrag drag) {
    this.drag = drag;
    this.model = model;
    Widgets.named(Widgets.styled(this, "tile-grid"), "grid", "Assets");
    setAccessibleRole(AccessibleRole.LIST_VIEW);
    setFocusTraversable(true);
    Widgets.clip(this);
    bar.setOrientation(Orientation.VERTICAL);
    bar.setManaged(false);
    line.setManaged(false);
    line.setMouseTransparent(true);
    getChildren().addAll(bar, line);
    model.browser.answersProperty().addListener(change -> requestLayout());

    bar.valueProperty().addListener(change -> requestLayout());
    model.browser.resultsProperty().addListener(change -> requestLayout());
    model.tileSizeProperty().addListener(change -> revealLead());
    model.browser.selection().onChange(change -> revealLead());
    model.browser.onScopeChange(() -> bar.setValue(0));
    model.onRefresh(this::requestLayout);
    visibleProperty().addListener(change -> revealLead());
    setOnScroll(this::scroll);
    setOnKeyPressed(
        event ->
            SelectionInput.key(
                event,
                stride(event.getCode()),
                Math.max(1, (int) (getHeight() / rowHeight)),
                model.browser.selection()));
    setOnMousePressed(
        event -> {
          requestFocus();
          boolean adding = event.isShortcutDown() || event.isShiftDown();
          if (this.equals(event.getTarget())
              && event.getButton() == MouseButton.PRIMARY
              && !adding) {
            model.browser.selection().clear();
          }
        });
  }

  /** Returns the tile that leads the selection, if it is in view. */
  Optional<Tile> lead() {
    return tiles.stream()
        .filter(tile -> tile.isVisible() && tile.index() == model.browser.selection().leadIndex())
        .findAny();
  }

  /** Guesses start a row of their own. */
  private int slotOf(int index) {
    return index < matches ? index : index + Math.floorMod(-matches, columns);
  }

  private double topOf(int index) {
    int row = slotOf(index) / columns;
    return row * rowHeight + (index < matches ? 0 : LINE_HEIGHT);
  }

  /** Returns the first index whose row reaches down to a height, or starts at it. */
  private int indexAt(double y, DoubleUnaryOperator rounding) {
    int above = columns * (int) Math.max(0, rounding.applyAsDouble(y / rowHeight));
    return above < matches
        ? above
        : matches
            + columns * (int) Math.max(0, rounding.applyAsDouble((y - topOf(matches)) / rowHeight));
  }

  /** Returns how far Up or Down moves: less than a row across the line. */
  private int stride(KeyCode key) {
    int lead = model.browser.selection().leadIndex();
    int rest = matches % columns;
    boolean crosses =
        key == KeyCode.DOWN
            ? lead < matches && lead >= matches - rest
            : key == KeyCode.UP && lead >= matches && lead < matches + rest;
    return crosses ? rest : columns;
  }

  private void revealLead() {
    revealLead = true;
    requestLayout();
  }

  private void scroll(ScrollEvent event) {

    if (event.isShortcutDown()) {
      model.resizeTiles(wheel.steps(event));
    } else {
      scrollTo(bar.getValue() - wheel.notches(event) * rowHeight * ROWS_A_NOTCH);
    }
    event.consume();
  }

  private void scrollTo(double offset) {
    bar.setValue(Math.max(0, Math.min(bar.getMax(), offset)));
  }

  @Override
  protected double computePrefWidth(double height) {
    return 0;
  }

  @Override
  protected double computePrefHeight(double width) {
    return 0;
  }

  @Override
  protected void layoutChildren() {
    if (!isVisible()) {
      return;
    }
    List<CatalogEntry> entries = model.browser.resultsProperty().get();
    double barWidth = bar.prefWidth(-1);
    double room = Math.max(1, getWidth() - MARGIN - Math.max(MARGIN, barWidth) + GAP);
    columns = (int) Math.max(1, Math.round(room / (model.tileSizeProperty().get() + GAP)));
    double columnWidth = Math.floor(room / columns);
    double tileWidth = Math.max(1, columnWidth - GAP);
    rowHeight = Tile.heightFor(tileWidth) + GAP;
    matches = model.browser.matches().size();
    layOutBar(
        barWidth, (entries.isEmpty() ? 0 : topOf(entries.size() - 1) + rowHeight) + 2 * MARGIN);

    double top = Math.round(bar.getValue()) - MARGIN;
    int first = Math.min(entries.size(), indexAt(top, Math::floor));
    int end = Math.min(entries.size(), indexAt(top + getHeight(), Math::ceil));
    line.setVisible(matches < entries.size());
    line.setText(matches == 0 ? "Nothing matches. Did you mean these?" : "Guesses");
    line.resizeRelocate(
        MARGIN + GAP, topOf(matches) - LINE_HEIGHT - top, room - 3 * GAP, LINE_HEIGHT - GAP);
    model.thumbnails.want(entries.subList(first, end), tileWidth * outputScale());
    while (tiles.size() < end - first) {
      addTile();
    }
    for (int slot = 0; slot < tiles.size(); slot++) {
      int index = first + slot;
      Tile tile = tiles.get(index % tiles.size());
      tile.setVisible(index < end);
      if (index < end) {
        tile.resizeRelocate(
            MARGIN + slotOf(index) % columns * columnWidth,
            topOf(index) - top,
            tileWidth,
            rowHeight - GAP);
        tile.show(entries.get(index), index, model);
      }
    }
  }

  private void layOutBar(double width, double contentHeight) {
    double range = Math.max(0, contentHeight - getHeight());
    bar.setVisible(range > 0);
    bar.setMax(range);
    bar.setVisibleAmount(range * getHeight() / contentHeight);
    bar.setUnitIncrement(rowHeight / 2);
    bar.setBlockIncrement(getHeight());
    bar.resizeRelocate(getWidth() - width, 0, width, getHeight());
    double offset = bar.getValue();
    int lead = model.browser.selection().leadIndex();
    if (revealLead && lead >= 0 && getHeight() > 0) {
      double bottom = topOf(lead) + rowHeight + 2 * MARGIN - getHeight();
      offset = Math.min(Math.max(offset, bottom), topOf(lead) - (lead < matches ? 0 : LINE_HEIGHT));
    }
    revealLead &= getHeight() <= 0;
    scrollTo(offset);
  }

  private void addTile() {
    Tile tile = new Tile();
    tile.setManaged(false);
    tile.setOnMousePressed(
        event -> SelectionInput.press(event, tile.index(), model.browser.selection()));
    tile.setOnMouseClicked(
        event -> SelectionInput.click(event, tile.index(), model.browser.selection()));
    tile.setOnDragDetected(event -> drag.start(tile, tile.picture()));
    drag.holdBackUntilReady(tile);
    tiles.add(tile);
    getChildren().add(tile);
    tile.applyCss();
  }

  private double outputScale() {
    return getScene() == null || getScene().getWindow() == null
        ? 1
        : getScene().getWindow().getRenderScaleX();
  }
}
