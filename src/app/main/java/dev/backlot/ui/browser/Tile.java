package dev.backlot.ui.browser;

import dev.backlot.asset.AssetState;
import dev.backlot.asset.AssetStatus;
import dev.backlot.base.Disk;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.Facts;
import dev.backlot.catalog.facts.Units;
import dev.backlot.marks.FileMarks;
import dev.backlot.ui.common.Pictures;
import dev.backlot.ui.common.Widgets;
import dev.backlot.workspace.monitor.LoadStatuses;
import dev.backlot.workspace.monitor.Statuses;
import dev.backlot.workspace.thumbnails.Thumbnail;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.event.Event;
import javafx.scene.AccessibleRole;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.image.Image;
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
  private static final PseudoClass GUESSED = PseudoClass.getPseudoClass("guessed");
  private static final double INSET = 4;
  private static final double STAR = 15;
  private static final double BAR = 5;
  private static final double NAME_HEIGHT = 15;
  private static final double FACT_HEIGHT = 14;

  private final Region well = Widgets.styled(new Region(), "well");
  private final ImageView picture = new ImageView();
  private final FontIcon icon = new FontIcon(Feather.BOX);
  private final FontIcon warning =
      Widgets.styled(new FontIcon(Feather.ALERT_TRIANGLE), "warning-mark");
  private final Label name = Widgets.label("", "name");
  private final Label restOfName = Widgets.label("", "name", "rest");
  private final Text ruler = new Text();
  private final Label fact = Widgets.label("", "fact");
  private final Label count = Widgets.label("", "count");
  private final ProgressBar progress = Widgets.styled(new ProgressBar(0), "small");
  private final Region star = Widgets.styled(new Region(), "star");
  private final Label distinction = Widgets.label("", "badge", "distinction");
  private final Label budget = Widgets.label("over budget", "badge", "budget");
  private String tip = "";
  private @Nullable Thumbnail shown;
  private List<Object> named = List.of();
  private int index;

  Tile() {
    getStyleClass().add("asset-tile");
    setAccessibleRole(AccessibleRole.LIST_ITEM);
    getChildren().addAll(well, picture, icon, progress, name, restOfName, fact);
    Widgets.tip(this, () -> tip);
    budget.setCursor(Cursor.HAND);
    budget.setOnMouseClicked(event -> fireEvent(new Event(BrowserPane.OVER_BUDGET)));
  }

  static double heightFor(double width) {
    return width + 2 * NAME_HEIGHT + FACT_HEIGHT;
  }

  Optional<Image> picture() {
    return Optional.ofNullable(picture.getImage());
  }

  int index() {
    return index;
  }

  void show(CatalogEntry entry, int place, TilesViewModel model) {
    index = place;
    Optional<AssetStatus> status = model.status(entry);
    Optional<AssetStatus> underWay = status.filter(LoadStatuses::isUnderWay);
    Facts facts = entry.facts().orElse(null);
    boolean failed = facts instanceof Facts.Failed && underWay.isEmpty();
    pseudoClassStateChanged(CHOSEN, model.browser.selection().contains(place));
    pseudoClassStateChanged(FAILED, failed);
    setName(entry, model.browser.resultsProperty().get());
    int others = model.browser.formatsProperty().getValue().files(entry).size() - 1;
    String format = entry.format().toUpperCase(Locale.ROOT) + (others > 0 ? " +" + others : "");
    String figure = Headline.of(entry);
    String why = model.browser.why(entry);
    pseudoClassStateChanged(GUESSED, !why.isEmpty());
    fact.setText(
        underWay
            .map(Statuses::state)
            .orElse(!why.isEmpty() ? why : figure.isEmpty() ? format : format + " · " + figure));
    setAccessibleText(entry.name() + ", " + fact.getText());
    FileMarks marks = model.marks(entry);
    List<String> broken = model.budgetsBrokenBy(entry);
    showIf(!broken.isEmpty(), budget);
    tip =
        Stream.of(model.folder(entry), entry.name())
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("/"))
            + (why.isEmpty() ? "" : "\nA guess: " + why)
            + (others > 0 ? "\n" + model.formats(entry) : "")
            + (marks.tags().isEmpty() ? "" : "\nTags: " + String.join(", ", marks.tags()))
            + (broken.isEmpty()
                ? ""
                : "\nOver budget: " + String.join(", ", broken) + ". Click the badge to fit it.")
            + (marks.note().isEmpty() ? "" : "\n" + marks.note())
            + (facts instanceof Facts.Failed f ? "\n" + f.reason() : "");

    Thumbnail thumbnail =
        (failed ? model.thumbnails.ofFailed(entry) : model.thumbnails.of(entry)).orElse(null);
    if (thumbnail != shown) {
      shown = thumbnail;
      picture.setImage(thumbnail == null ? null : Pictures.imageOf(thumbnail));
    }
    icon.setVisible(thumbnail == null);
    icon.setIconCode(
        entry.kind() == AssetKind.ARCHIVE
            ? Feather.ARCHIVE
            : failed
                ? Feather.ALERT_OCTAGON
                : entry.kind() == AssetKind.MODEL ? Feather.BOX : Feather.IMAGE);
    showIf(facts != null && facts.needsAttention(), warning);
    showIf(marks.favourite(), star);
    distinction.setText(model.distinction(entry));
    showIf(!distinction.getText().isEmpty(), distinction);

    OptionalDouble done =
        underWay.isPresent()
            ? OptionalDouble.of(underWay.get().progress())
            : model.thumbnails.progress(entry);
    progress.setVisible(done.isPresent());
    progress.setProgress(done.orElse(0));
    int holders =
        status.filter(s -> s.state() == AssetState.READY).map(AssetStatus::count).orElse(0);
    showIf(holders > 0 && model.countsShownProperty().get(), count);
    count.setText(holders > 0 ? "×" + Units.count(holders) : "");
  }

  /** Most tiles never have most of these, so each joins its tile when first needed. */
  private void showIf(boolean wanted, Node node) {
    if (wanted && node.getParent() == null) {
      getChildren().add(node);
      node.applyCss();
    }
    if (node.isVisible() != wanted) {
      node.setVisible(wanted);
      requestLayout();
    }
  }

  private void setName(CatalogEntry entry, List<CatalogEntry> listed) {
    List<CatalogEntry> around =
        List.copyOf(listed.subList(Math.max(0, index - 1), Math.min(listed.size(), index + 2)));
    List<Object> key = List.of(entry, around, getWidth());
    if (!key.equals(named)) {
      named = key;
      NameLines lines =
          NameLines.of(
              Disk.stem(entry.name()),
              around.stream().map(other -> Disk.stem(other.name())).toList(),
              getWidth() - INSET,
              this::widthOf);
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
    star.resizeRelocate(side - STAR, 2 * INSET, STAR, STAR);
    count.relocate(side - count.getWidth() - (star.isVisible() ? STAR + INSET : 0), 2 * INSET);
    // The bar has the foot of the picture to itself.
    double bottom = side + INSET - BAR;
    for (Label badge : List.of(distinction, budget)) {
      if (badge.isVisible()) {
        bottom -= badge.prefHeight(-1) + 2;
        badge.resizeRelocate(
            INSET + 2,
            bottom,
            Math.min(side - 4, Math.ceil(badge.prefWidth(-1))),
            badge.prefHeight(-1));
      }
    }
    progress.resizeRelocate(INSET, side + INSET - BAR, side, BAR);
    double top = side + INSET + 2;
    name.resizeRelocate(0, top, getWidth(), NAME_HEIGHT);
    restOfName.resizeRelocate(0, top + NAME_HEIGHT, getWidth(), NAME_HEIGHT);
    int lines = restOfName.getText().isEmpty() ? 1 : 2;
    fact.resizeRelocate(0, top + lines * NAME_HEIGHT, getWidth(), FACT_HEIGHT);
  }
}
