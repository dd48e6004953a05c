package dev.backlot.ui.review;

import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.render.scene.ViewMode;
import dev.backlot.render.scene.ViewSettings.Overlay;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Shell;
import dev.backlot.ui.common.Widgets;
import dev.backlot.ui.preview.Bars;
import dev.backlot.ui.preview.PreviewItem;
import dev.backlot.ui.preview.StageViewModel;
import dev.backlot.ui.preview.Viewport;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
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
import org.kordamp.ikonli.feather.Feather;

/** Puts the open tool's bar and panes around the picture. */
public final class ReviewPane extends BorderPane {
  private static final Set<Overlay> GUIDES =
      EnumSet.of(Overlay.WIRE, Overlay.PIVOT, Overlay.FIGURE);

  /** The tools, as a menu. */
  public final Action menu;

  private final PreviewSubject subject;
  private final StageViewModel stage;
  private final Viewport viewport;
  private final Action leave;
  private final VBox bars = new VBox();
  private final GridPane pictures = new GridPane();
  private final Map<ToolKind, ReviewTool> tools = new EnumMap<>(ToolKind.class);
  private List<Object> laidOut = List.of();

  public ReviewPane(PreviewSubject subject, Viewport viewport, Shell shell) {
    this.subject = subject;
    this.viewport = viewport;
    stage = subject.preview.stage;
    BooleanBinding heat = stage.mode.isEqualTo(ViewMode.TEXEL_DENSITY);
    leave =
        new Action("Leave the tools", this::leave)
            .key("Esc")
            .when(
                Bindings.createBooleanBinding(
                    () ->
                        subject.toolKind.get() != null
                            || subject.openedMap.get() != null
                            || heat.get()
                            || !Collections.disjoint(stage.overlays, GUIDES),
                    subject.toolKind,
                    subject.openedMap,
                    heat,
                    stage.overlays));
    TextureDrops drops = new TextureDrops(subject, shell);
    drops.install(viewport);
    List<Action> others =
        List.of(
            new Action(
                    "Texel density",
                    () -> stage.mode.set(heat.get() ? ViewMode.SHADED : ViewMode.TEXEL_DENSITY),
                    heat)
                .key("D")
                .when(stage.active),
            drops.choose(),
            leave);
    List<Action> opening = Stream.of(ToolKind.values()).map(this::opening).toList();
    menu =
        Action.menu(
            "Review",
            () ->
                Action.sections(
                    opening,
                    Optional.ofNullable(subject.tool.get())
                        .map(ReviewTool::actions)
                        .orElse(List.of()),
                    others));
    setTop(bars);
    setCenter(pictures);
    setMinSize(0, 0);
    addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getCode() == KeyCode.ESCAPE && leave.isEnabled()) {
            leave();
            event.consume();
          }
        });
    VBox offers = Widgets.styled(new VBox(), "offers");
    offers.setPickOnBounds(false);
    subject.offers.subscribe(
        () -> offers.getChildren().setAll(subject.offers.stream().map(ReviewPane::line).toList()));
    viewport.footing.getChildren().add(1, offers);
    subject.toolKind.subscribe(
        kind -> {
          stage.points.clear();
          subject.tool.set(kind == null ? null : tools.computeIfAbsent(kind, this::make));
          arrange();
        });
    heat.subscribe(
        on -> {
          if (on && bars.lookup(".density-bar") == null) {
            addBar("Texel density", heat.and(stage.active), DensityControls.of(stage))
                .getStyleClass()
                .add("density-bar");
          }
        });
    Widgets.onChange(this::arrange, subject.preview.items, widthProperty(), heightProperty());
  }

  private Action opening(ToolKind kind) {
    Action action =
        new Action(
                kind.title,
                () -> subject.toolKind.set(subject.toolKind.get() == kind ? null : kind),
                Action.is(subject.toolKind, kind))
            .key(kind.key);
    return action.when(
        subject.preview.items.map(
            items ->
                !items.isEmpty()
                    && (kind.asset == null
                        || (kind.asset == AssetKind.MODEL
                            ? items.get(0) instanceof PreviewItem.OfModel
                            : items.get(0) instanceof PreviewItem.OfTexture
                                || subject.kind() == kind.asset))));
  }

  /** Closes the tool, and takes the review's guides away. */
  private void leave() {
    subject.toolKind.set(null);
    subject.openedMap.set(null);
    stage.overlays.removeAll(GUIDES);
    if (stage.mode.get() == ViewMode.TEXEL_DENSITY) {
      stage.mode.set(ViewMode.SHADED);
    }
  }

  private static Node line(Offer offer) {
    HBox line = new HBox(Widgets.paragraph(offer.text()));
    if (!offer.verb().isEmpty()) {
      Hyperlink link = Widgets.link(offer.verb(), offer.effect());
      link.setMinWidth(USE_PREF_SIZE);
      line.getChildren().add(link);
    }
    line.setMaxWidth(USE_PREF_SIZE);
    line.addEventHandler(MouseEvent.ANY, MouseEvent::consume);
    return line;
  }

  private ReviewTool make(ToolKind kind) {
    BooleanBinding open = subject.toolKind.isEqualTo(kind).and(stage.floor.isNull());
    ReviewTool tool =
        kind.make.apply(new ReviewTool.Context(subject, viewport, open, this::arrange));
    addBar(kind.title, open, tool.controls());
    return tool;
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
    Optional<ReviewTool> tool =
        Optional.ofNullable(subject.tool.get())
            .filter(open -> !subject.preview.items.get().isEmpty());
    List<Region> shown = tool.map(open -> open.pictures(viewport)).orElse(List.of(viewport));
    setBottom(tool.flatMap(ReviewTool::below).orElse(null));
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
}
