package dev.backlot.ui.preview;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import dev.backlot.catalog.facts.Units;
import dev.backlot.render.scene.TextureView;
import dev.backlot.startup.LazyContent;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Widgets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import javafx.beans.binding.Bindings;
import javafx.beans.property.DoubleProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.Slider;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The rows of controls above and below the picture. */
public final class Bars {
  private final PreviewViewModel preview;
  private final PreviewActions actions;
  private final PreviewMenus menus;

  Bars(PreviewViewModel preview, PreviewActions actions, PreviewMenus menus) {
    this.preview = preview;
    this.actions = actions;
    this.menus = menus;
  }

  HBox stage(Action save, List<MenuItem> tools) {
    Parts parts = preview.stage.parts;
    MenuButton level = menuButton("Level of detail", List.of());
    level.textProperty().bind(parts.level.map(number -> "LOD " + number).orElse("All levels"));
    level.visibleProperty().bind(Bindings.isNotEmpty(parts.levels));
    level.managedProperty().bind(level.visibleProperty());
    PreviewMenus.follow(level.getItems(), parts.levels, actions::levels);
    MenuButton mode = menuButton("Shading", menus.modes());
    mode.textProperty().bind(preview.stage.mode.map(PreviewActions::label));
    MenuButton variant = menuButton("Variant", List.of());
    variant.setMinWidth(Region.USE_COMPUTED_SIZE);
    variant.textProperty().bind(preview.stage.variant.orElse("Variant"));
    variant.visibleProperty().bind(Bindings.isNotEmpty(preview.stage.variants));
    variant.managedProperty().bind(variant.visibleProperty());
    PreviewMenus.follow(variant.getItems(), preview.stage.variants, actions::variants);
    return bar(
        "stage-bar",
        preview.textureView.active.not(),
        mode,
        variant,
        level,
        menuButton("Light", Feather.SUN, menus.light()),
        menuButton("Camera", Feather.VIDEO, menus.camera()),
        menuButton("Review", Feather.TOOL, tools),
        new Spacer(),
        actions.grid().tool(Feather.HASH),
        actions.bounds().tool(Feather.BOX),
        actions.skeleton().tool(Feather.GIT_MERGE),
        actions.turntable().tool(Feather.ROTATE_CW),
        actions.frame().tool(Feather.MAXIMIZE),
        save.tool(Feather.CAMERA));
  }

  HBox textureView(Action save, List<MenuItem> tools) {
    List<Node> controls = new ArrayList<>();
    for (TextureView.Channel channel : TextureView.Channel.values()) {
      boolean alone = channel.compareTo(TextureView.Channel.RED) >= 0;
      String label = alone ? channel.name().substring(0, 1) : channel.name();
      controls.add(actions.channel(channel).tool(label));
    }
    Collections.addAll(
        controls,
        menuButton("Review", Feather.TOOL, tools),
        new Spacer(),
        actions.tiled().tool(Feather.GRID),
        actions.sky().tool(Feather.GLOBE),
        actions.actualSize().tool("1:1"),
        actions.frame().tool(Feather.MAXIMIZE),
        save.tool(Feather.CAMERA));
    return bar("sheet-bar", preview.textureView.active, controls.toArray(Node[]::new));
  }

  HBox animation() {
    Playback playback = preview.stage.playback;
    MenuButton clip = menuButton("Clip", List.of());
    clip.getStyleClass().add("clip");
    clip.setMinWidth(Region.USE_COMPUTED_SIZE);
    clip.textProperty().bind(playback.clip.orElse("Rest pose"));
    PreviewMenus.follow(clip.getItems(), playback.edition, actions::clips);

    ButtonBase play = actions.play().tool(Feather.PLAY);
    playback.playing.subscribe(
        on -> play.setGraphic(new FontIcon(on ? Feather.PAUSE : Feather.PLAY)));

    Slider time = slider("Time", playback.seconds, 0, 0, 1 / 30.0);
    time.maxProperty().bind(playback.length);
    time.disableProperty().bind(playback.clip.isNull());
    time.addEventFilter(MouseEvent.MOUSE_PRESSED, event -> playback.playing.set(false));

    MenuButton speed = menuButton("Speed", PreviewMenus.items(actions.speeds()));
    speed.textProperty().bind(playback.speed.map(v -> Units.figure(v.doubleValue()) + "×"));
    return bar(
        "animation-bar",
        actions.anyClips,
        clip,
        actions.stepBack().tool(Feather.SKIP_BACK),
        play,
        actions.stepOn().tool(Feather.SKIP_FORWARD),
        time,
        figure(Bindings.format(Locale.ROOT, "%.2f / %.2f s", playback.seconds, playback.length)),
        speed,
        actions.inPlace().tool(Feather.ANCHOR));
  }

  HBox levels() {
    TextureViewModel textureView = preview.textureView;
    MenuButton mip = menuButton("Mip level", List.of());
    mip.textProperty().bind(Bindings.stringValueAt(textureView.levels, textureView.level));
    PreviewMenus.follow(mip.getItems(), textureView.levels, actions::mips);
    Label name = new Label("Exposure");
    name.setMinWidth(Region.USE_PREF_SIZE);
    Slider exposure = slider("Exposure", textureView.exposure, -10, 10, 0.5);
    exposure.setMajorTickUnit(0.1);
    exposure.setMinorTickCount(0);
    exposure.setSnapToTicks(true);
    exposure.setMaxWidth(220);
    name.setLabelFor(exposure);
    return bar(
        "levels-bar",
        textureView.active,
        mip,
        new Spacer(),
        name,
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
    Label label = new Label();
    label.textProperty().bind(text);
    label.getStyleClass().add("figure");
    label.setMinWidth(Region.USE_PREF_SIZE);
    return label;
  }

  private static MenuButton menuButton(String name, Ikon icon, List<MenuItem> items) {
    MenuButton button = menuButton(name, items);
    button.setGraphic(new FontIcon(icon));
    return button;
  }

  public static MenuButton menuButton(String name, List<MenuItem> items) {
    MenuButton button = Widgets.described(new MenuButton(), name);
    button.getStyleClass().addAll(Styles.FLAT, Styles.SMALL);
    button.setMnemonicParsing(false);
    button.setMinWidth(Region.USE_PREF_SIZE);
    button.getItems().setAll(items);
    return button;
  }

  /** Returns a row that takes up room only while a condition holds. */
  public static HBox bar(String styleClass, ObservableValue<Boolean> shown, Node... children) {
    HBox bar = new HBox();
    bar.visibleProperty().bind(shown);
    LazyContent.fillWhenVisible(bar, children);
    bar.getStyleClass().addAll("preview-bar", styleClass);
    bar.managedProperty().bind(shown);
    return bar;
  }
}
