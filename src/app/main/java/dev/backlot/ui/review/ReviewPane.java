package dev.backlot.ui.review;

import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.render.scene.ViewMode;
import dev.backlot.render.scene.ViewSettings;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Desktop;
import dev.backlot.ui.common.Shell;
import dev.backlot.ui.common.Widgets;
import dev.backlot.ui.preview.Bars;
import dev.backlot.ui.preview.PreviewMenus;
import dev.backlot.ui.preview.StageViewModel;
import dev.backlot.ui.preview.Viewport;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.RowConstraints;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/**
 * Puts the open tool's bar and panes around the picture. Each is made when it is first asked for.
 */
public final class ReviewPane extends BorderPane {
  private final Review review;
  private final StageViewModel stage;
  private final TextureDrops drops;
  private final Action leave;
  private final VBox bars = new VBox();
  private final GridPane pictures = new GridPane();
  private final Set<Tool> made = EnumSet.of(Tool.NONE);
  private final Map<Tool, Node> below = new EnumMap<>(Tool.class);
  private final ObservableValue<Boolean> ofTexture;
  private @Nullable Viewport viewport;
  private @Nullable UvPane uvs;
  private @Nullable CompareView compared;
  private List<Object> laidOut = List.of();

  public ReviewPane(Review review, Desktop desktop, Shell shell) {
    this.review = review;
    stage = review.preview.stage;
    drops = new TextureDrops(review, desktop, shell);
    leave = new Action("Leave the tools", review::leave).key("Esc").when(review.busy);
    ofTexture =
        review.preview.items.map(
            items ->
                !items.isEmpty()
                    && (!stage.active.get()
                        || review
                            .selection
                            .lead()
                            .filter(lead -> lead.kind() == AssetKind.TEXTURE)
                            .isPresent()));
    setTop(bars);
    setCenter(pictures);
    setMinSize(0, 0);
    addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getCode() == KeyCode.ESCAPE && review.busy.get()) {
            review.leave();
            event.consume();
          }
        });
  }

  /** Takes the preview's picture into its middle. */
  public Node around(Viewport picture) {
    viewport = picture;
    drops.install(picture);
    VBox offers = Widgets.styled(new VBox(), "offers");
    offers.setPickOnBounds(false);
    review.offers.subscribe(
        () -> offers.getChildren().setAll(review.offers.stream().map(ReviewPane::line).toList()));
    picture.footing.getChildren().add(1, offers);
    review.tool.subscribe(
        tool -> {
          stage.points.clear();
          if (made.add(tool)) {
            make(tool, picture);
          }
          arrange();
        });
    stage.mode.subscribe(
        mode -> {
          if (mode == ViewMode.TEXEL_DENSITY && bars.lookup(".density-bar") == null) {
            addBar(
                    "Texel density",
                    stage.mode.isEqualTo(mode).and(stage.active),
                    ToolControls.density(stage))
                .getStyleClass()
                .add("density-bar");
          }
        });
    Stream.<ObservableValue<?>>of(
            review.preview.items, review.comparison.pair, widthProperty(), heightProperty())
        .forEach(cause -> cause.addListener((property, old, now) -> arrange()));
    return this;
  }

  private static Node line(Offer offer) {
    HBox line = new HBox(Widgets.paragraph(offer.text()));
    if (!offer.verb().isEmpty()) {
      Hyperlink link = new Hyperlink(offer.verb());
      link.setMinWidth(USE_PREF_SIZE);
      link.setOnAction(event -> offer.effect().run());
      line.getChildren().add(link);
    }
    line.setMaxWidth(USE_PREF_SIZE);
    line.addEventHandler(MouseEvent.ANY, MouseEvent::consume);
    return line;
  }

  private void make(Tool tool, Viewport picture) {
    BooleanBinding open = review.tool.isEqualTo(tool);
    switch (tool) {
      case UV_LAYOUT -> {
        uvs = new UvPane(review);
        below.put(tool, uvs.summary());
        addBar("UV layout", open, uvs.controls());
      }
      case RULER -> addBar("Ruler", open, ToolControls.ruler(review));
      case MATERIAL -> {
        List<Node> controls = ToolControls.material(review.maps);
        controls.forEach(
            control -> control.disableProperty().bind(ofTexture.map(texture -> !texture)));
        addBar("Material", open, controls);
      }
      case HISTOGRAM -> {
        below.put(tool, new HistogramPane(review));
        addBar("Histogram", open, List.of());
      }
      case COMPARE -> {
        compared = new CompareView(review, picture);
        compared.way.addListener((property, old, now) -> arrange());
        below.put(tool, new ChangeTable(review.comparison));
        addBar("Compare", open.and(review.comparison.pair.isNotNull()), compared.controls());
        addBar(
            "Compare",
            open.and(review.comparison.pair.isNull()),
            List.of(
                new Label("Select two models or two textures, or pin one and select another.")));
      }
      case NONE -> {}
    }
  }

  private HBox addBar(String title, ObservableValue<Boolean> shown, List<Node> controls) {
    Label name = Widgets.label(title, "tool-name");
    name.setMinWidth(USE_PREF_SIZE);
    List<Node> all = new ArrayList<>(List.of(name));
    all.addAll(controls);
    Collections.addAll(all, Widgets.spring(), leave.tool(Feather.X));
    HBox bar = Bars.bar("tool-bar-row", shown, all.toArray(Node[]::new));
    bars.getChildren().add(bar);
    return bar;
  }

  /** Two pictures share the room equally, along its longer side. */
  private void arrange() {
    Tool tool = review.tool.get();
    boolean paired = review.comparison.pair.get() != null;
    List<Region> shown = new ArrayList<>(List.of(Objects.requireNonNull(viewport)));
    if (uvs != null && tool == Tool.UV_LAYOUT && !ofTexture.getValue()) {
      shown.add(uvs);
    } else if (compared != null && paired && compared.way.get() == CompareView.Way.SIDE_BY_SIDE) {
      shown.add(0, compared.beside);
    }
    setBottom(
        (tool == Tool.HISTOGRAM ? ofTexture.getValue() : paired || shown.size() > 1)
            ? below.get(tool)
            : null);
    boolean across = getWidth() >= getHeight() * 0.8;
    if (laidOut.equals(List.of(shown, across))) {
      return;
    }
    laidOut = List.of(shown, across);
    ColumnConstraints column = new ColumnConstraints();
    column.setPercentWidth(across ? 100.0 / shown.size() : 100);
    RowConstraints row = new RowConstraints();
    row.setPercentHeight(across ? 100 : 100.0 / shown.size());
    pictures.getColumnConstraints().setAll(Collections.nCopies(across ? shown.size() : 1, column));
    pictures.getRowConstraints().setAll(Collections.nCopies(across ? 1 : shown.size(), row));
    // The viewport is never taken out, which would cost it the keyboard.
    pictures.getChildren().retainAll(shown);
    for (int i = 0; i < shown.size(); i++) {
      GridPane.setConstraints(shown.get(i), across ? i : 0, across ? 0 : i);
      if (!pictures.getChildren().contains(shown.get(i))) {
        pictures.getChildren().add(shown.get(i));
      }
    }
  }

  /** Returns new items for the review's menu. */
  public List<MenuItem> menuItems() {
    Action heat =
        new Action(
            "Texel density",
            () ->
                stage.mode.set(
                    stage.mode.get() == ViewMode.TEXEL_DENSITY
                        ? ViewMode.SHADED
                        : ViewMode.TEXEL_DENSITY),
            Action.is(stage.mode, ViewMode.TEXEL_DENSITY));
    return PreviewMenus.sections(
        PreviewMenus.items(
            Stream.of(
                    opening("UV layout", Tool.UV_LAYOUT).key("U"),
                    heat.key("D"),
                    opening("Ruler", Tool.RULER).key("R"),
                    stage.switchOf("Wire over the surface", ViewSettings.Overlay.WIRE).key("W"),
                    stage.switchOf("Pivot", ViewSettings.Overlay.PIVOT).key("P"),
                    stage.switchOf("A figure of 1.8 m", ViewSettings.Overlay.FIGURE).key("Shift+P"))
                .map(action -> action.when(stage.active))
                .toList()),
        PreviewMenus.items(
            List.of(
                opening("See as a material", Tool.MATERIAL).key("M").when(ofTexture),
                opening("Histogram", Tool.HISTOGRAM).key("Y").when(ofTexture),
                drops.choose())),
        PreviewMenus.items(
            List.of(
                opening("Compare", Tool.COMPARE).key("X"),
                new Action("Flip between the two", () -> Objects.requireNonNull(compared).flip())
                    .key("Shift+X")
                    .when(review.comparison.pair.isNotNull()))),
        PreviewMenus.items(List.of(leave)));
  }

  private Action opening(String text, Tool tool) {
    return new Action(
        text,
        () -> review.tool.set(review.tool.get() == tool ? Tool.NONE : tool),
        Action.is(review.tool, tool));
  }
}
