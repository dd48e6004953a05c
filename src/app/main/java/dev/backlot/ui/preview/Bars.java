package dev.backlot.ui.preview;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import dev.backlot.catalog.facts.Units;
import dev.backlot.render.scene.TextureView;
import dev.backlot.startup.LazyContent;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Menus;
import dev.backlot.ui.common.Widgets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.beans.property.DoubleProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.Slider;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import org.controlsfx.control.SearchableComboBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The rows of controls above and below the picture. */
public record Bars(PreviewViewModel preview, PreviewActions actions) {
  HBox stage(Action tools) {
    StageViewModel stage = preview.stage;
    MenuButton variant =
        Menus.button(
            actions.variants(),
            Bindings.createStringBinding(
                () -> Objects.requireNonNullElse(stage.variant.get(), "Variant"), stage.variant));
    variant.setMinWidth(Region.USE_COMPUTED_SIZE);
    MenuButton level =
        Menus.button(
            actions.levels(),
            stage.parts.level.map(number -> "LOD " + number).orElse("All levels"));
    return bar(
        "stage-bar",
        preview.textureView.active.not(),
        Menus.button(actions.shading(), stage.mode.map(PreviewActions::label)),
        Widgets.shownWhile(variant, Bindings.isNotEmpty(stage.variants)),
        Widgets.shownWhile(level, Bindings.isNotEmpty(stage.parts.levels)),
        Menus.button(actions.light()),
        Menus.button(actions.camera()),
        Menus.button(tools),
        new Spacer(),
        Menus.button(actions.guides(), Feather.HASH),
        actions.frame().tool(Feather.MAXIMIZE));
  }

  HBox textureView(Action tools) {
    List<Node> controls = new ArrayList<>();
    for (TextureView.Channel channel : TextureView.Channel.values()) {
      boolean alone = channel.compareTo(TextureView.Channel.RED) >= 0;
      controls.add(
          actions.channel(channel).tool(alone ? channel.name().substring(0, 1) : channel.name()));
    }
    Collections.addAll(
        controls,
        Menus.button(tools),
        new Spacer(),
        actions.tiled().tool(Feather.GRID),
        actions.sky().tool(Feather.GLOBE),
        actions.actualSize().tool("1:1"),
        actions.frame().tool(Feather.MAXIMIZE));
    return bar("sheet-bar", preview.textureView.active, controls.toArray(Node[]::new));
  }

  HBox animation() {
    Playback playback = preview.stage.playback;
    ButtonBase play = actions.play().tool(Feather.PLAY);
    playback.playing.subscribe(
        on -> play.setGraphic(new FontIcon(on ? Feather.PAUSE : Feather.PLAY)));
    Slider time = slider("Time", playback.seconds, 0, 0, 1 / 30.0);
    time.maxProperty().bind(playback.length);
    time.disableProperty().bind(playback.clip.isNull());
    time.addEventFilter(MouseEvent.MOUSE_PRESSED, event -> playback.playing.set(false));
    return bar(
        "animation-bar",
        actions.anyClips,
        clips(),
        actions.stepBack().tool(Feather.SKIP_BACK),
        play,
        actions.stepOn().tool(Feather.SKIP_FORWARD),
        time,
        figure(Bindings.format(Locale.ROOT, "%.2f s", playback.seconds)),
        Menus.button(
            actions.speeds(), playback.speed.map(v -> Units.figure(v.doubleValue()) + "×")),
        actions.inPlace().tool(Feather.ANCHOR));
  }

  /**
   * A choice takes effect as the list closes, since typing in it selects one clip after another.
   */
  private Node clips() {
    Playback playback = preview.stage.playback;
    ComboBox<String> box =
        Widgets.styled(Widgets.described(new SearchableComboBox<>(), "Clip"), "clip");
    box.setId("clip");
    Runnable showChosen =
        () ->
            box.setValue(Objects.requireNonNullElse(playback.clip.get(), PreviewActions.REST_POSE));
    playback.edition.subscribe(
        edition -> {
          box.setItems(
              FXCollections.observableList(actions.clips().leaves().map(Action::text).toList()));
          showChosen.run();
        });
    playback.clip.subscribe(clip -> showChosen.run());
    box.showingProperty()
        .addListener(
            (property, before, open) -> {
              if (!open) {
                actions
                    .clips()
                    .leaves()
                    .filter(clip -> clip.text().equals(box.getValue()) && !clip.isTicked())
                    .findFirst()
                    .ifPresent(Action::run);
                Platform.runLater(showChosen);
              }
            });
    return box;
  }

  HBox levels() {
    TextureViewModel textureView = preview.textureView;
    Slider exposure = slider("Exposure", textureView.exposure, -10, 10, 0.5);
    exposure.setMajorTickUnit(0.1);
    exposure.setMinorTickCount(0);
    exposure.setSnapToTicks(true);
    exposure.setMaxWidth(220);
    return bar(
        "levels-bar",
        textureView.active,
        Menus.button(actions.mips(), Bindings.stringValueAt(textureView.levels, textureView.level)),
        new Spacer(),
        new Label("Exposure"),
        exposure,
        figure(textureView.exposure.map(stops -> Captions.stops(stops.doubleValue()))));
  }

  public static Slider slider(
      String name, DoubleProperty value, double min, double max, double step) {
    Slider slider = Widgets.described(new Slider(min, max, 0), name);
    slider.getStyleClass().add(Styles.SMALL);
    slider.setBlockIncrement(step);
    slider.setMinWidth(50);
    slider.valueProperty().bindBidirectional(value);
    HBox.setHgrow(slider, Priority.ALWAYS);
    return slider;
  }

  public static Label figure(ObservableValue<String> text) {
    Label label = Widgets.label(text, "figure");
    label.setMinWidth(Region.USE_PREF_SIZE);
    return label;
  }

  /** Returns a row that takes up room only while a condition holds. */
  public static HBox bar(String styleClass, ObservableValue<Boolean> shown, Node... children) {
    HBox bar = Widgets.shownWhile(Widgets.styled(new HBox(), "preview-bar", styleClass), shown);
    LazyContent.fillWhenVisible(bar, children);
    return bar;
  }
}
