package dev.backlot.ui.browser;

import dev.backlot.asset.AssetState;
import dev.backlot.asset.AssetStatus;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.Facts;
import dev.backlot.ui.common.Pictures;
import dev.backlot.ui.common.Statuses;
import dev.backlot.ui.common.Units;
import dev.backlot.ui.common.Widgets;
import dev.backlot.workspace.monitor.LoadStatuses;
import dev.backlot.workspace.thumbnails.Thumbnail;
import java.util.Optional;
import java.util.OptionalDouble;
import javafx.css.PseudoClass;
import javafx.scene.AccessibleRole;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.image.ImageView;
import javafx.scene.layout.Region;
import javafx.scene.text.Text;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** One place in the grid. Its nodes stay, and only their properties change. */
final class Tile extends Region {
  private static final PseudoClass CHOSEN = PseudoClass.getPseudoClass("chosen");
  private static final PseudoClass FAILED = PseudoClass.getPseudoClass("failed");
  private static final double INSET = 4;
  private static final double NAME_HEIGHT = 15;
  private static final double FACT_HEIGHT = 14;

  private final Region well = Widgets.styled(new Region(), "well");
  private final ImageView picture = new ImageView();
  private final FontIcon icon = new FontIcon(Feather.BOX);
  private final FontIcon warning =
      Widgets.styled(new FontIcon(Feather.ALERT_TRIANGLE), "warning-mark");
  private final Label name = Widgets.label("", "name");
  private final Label restOfName = Widgets.label("", "name");
  private final Text ruler = new Text();
  private final Label fact = Widgets.label("", "fact");
  private final Label count = Widgets.label("", "count");
  private final ProgressBar progress = Widgets.styled(new ProgressBar(0), "small");
  private String tip = "";
  private @Nullable Thumbnail shown;
  private String wholeName = "";
  private double namedWidth;
  private int index;

  Tile() {
    getStyleClass().add("asset-tile");
    setAccessibleRole(AccessibleRole.LIST_ITEM);
    getChildren().addAll(well, picture, icon, warning, progress, count, name, restOfName, fact);
    Widgets.tip(this, () -> tip);
  }

  static double heightFor(double width) {
    return width + 2 * NAME_HEIGHT + FACT_HEIGHT;
  }

  int index() {
    return index;
  }

  void show(CatalogEntry entry, int place, BrowserViewModel model) {
    index = place;
    Optional<AssetStatus> status = model.status(entry);
    Optional<AssetStatus> underWay = status.filter(LoadStatuses::isUnderWay);
    Facts facts = entry.facts().orElse(null);
    boolean failed = facts instanceof Facts.Failed && underWay.isEmpty();
    pseudoClassStateChanged(CHOSEN, model.selection().contains(place));
    pseudoClassStateChanged(FAILED, failed);
    setName(entry.name());
    fact.setText(underWay.map(Statuses::state).orElseGet(() -> Headline.of(entry)));
    setAccessibleText(entry.name() + ", " + fact.getText());
    tip = entry.relativePath() + (facts instanceof Facts.Failed f ? "\n" + f.reason() : "");

    Thumbnail thumbnail = failed ? null : model.thumbnails().of(entry).orElse(null);
    if (thumbnail != shown) {
      shown = thumbnail;
      picture.setImage(thumbnail == null ? null : Pictures.imageOf(thumbnail));
    }
    icon.setVisible(thumbnail == null);
    icon.setIconCode(
        failed
            ? Feather.ALERT_OCTAGON
            : entry.kind() == AssetKind.MODEL ? Feather.BOX : Feather.IMAGE);
    warning.setVisible(facts != null && facts.needsAttention());

    OptionalDouble done =
        underWay.isPresent()
            ? OptionalDouble.of(underWay.get().progress())
            : model.thumbnails().progress(entry);
    progress.setVisible(done.isPresent());
    progress.setProgress(done.orElse(0));
    int holders =
        status.filter(s -> s.state() == AssetState.READY).map(AssetStatus::count).orElse(0);
    count.setVisible(holders > 0);
    count.setText(holders > 0 ? "×" + Units.count(holders) : "");
  }

  private void setName(String text) {
    if (!text.equals(wholeName) || namedWidth != getWidth()) {
      wholeName = text;
      namedWidth = getWidth();
      NameLines lines = NameLines.of(text, getWidth() - INSET, this::widthOf);
      name.setText(lines.first());
      restOfName.setText(lines.second());
    }
  }

  private double widthOf(String text) {
    ruler.setFont(name.getFont());
    ruler.setText(text);
    return ruler.getLayoutBounds().getWidth();
  }

  @Override
  protected void layoutChildren() {
    double side = getWidth() - 2 * INSET;
    well.resizeRelocate(INSET, INSET, side, side);
    double margin = 2;
    picture.setFitWidth(side - 2 * margin);
    picture.setFitHeight(side - 2 * margin);
    picture.relocate(INSET + margin, INSET + margin);
    icon.relocate(
        (getWidth() - icon.getLayoutBounds().getWidth()) / 2,
        (getWidth() - icon.getLayoutBounds().getHeight()) / 2);
    warning.relocate(2 * INSET, 2 * INSET);
    count.autosize();
    count.relocate(side - count.getWidth(), 2 * INSET);
    progress.resizeRelocate(2 * INSET, side - INSET, side - 2 * INSET, INSET);
    double top = side + INSET + 2;
    name.resizeRelocate(0, top, getWidth(), NAME_HEIGHT);
    restOfName.resizeRelocate(0, top + NAME_HEIGHT, getWidth(), NAME_HEIGHT);
    int lines = restOfName.getText().isEmpty() ? 1 : 2;
    fact.resizeRelocate(0, top + lines * NAME_HEIGHT, getWidth(), FACT_HEIGHT);
  }
}
