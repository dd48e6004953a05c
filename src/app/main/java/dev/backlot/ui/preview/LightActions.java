package dev.backlot.ui.preview;

import dev.backlot.base.Disk;
import dev.backlot.render.scene.Sky;
import dev.backlot.render.scene.ToneMapping;
import dev.backlot.render.scene.ViewSettings.Overlay;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Widgets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.DoubleProperty;
import org.jspecify.annotations.Nullable;

/** The preview's actions that change its light. */
record LightActions(PreviewViewModel preview, PreviewActions actions) {
  Action menu() {
    StageViewModel stage = preview.stage;
    return Action.menu(
        "Light",
        List.of(
            Action.menu("Environment", this::environments),
            Action.menu(
                "Tone mapping",
                List.of(
                    Action.choice("Neutral", stage.tone, ToneMapping.NEUTRAL),
                    Action.choice("AgX", stage.tone, ToneMapping.AGX),
                    Action.choice("ACES", stage.tone, ToneMapping.ACES),
                    Action.choice("None", stage.tone, ToneMapping.NONE)))),
        List.of(
            actions.overlay("Shadows", Overlay.SHADOWS, "Shift+L"),
            stage.switchOf("The file's lights", Overlay.LAMPS).when(stage.hasLamps),
            stage.switchOf("Skybox", Overlay.SKYBOX).when(stage.hasEnvironment),
            stage.switchOf("Blur the skybox", Overlay.BLUR).when(stage.hasEnvironment),
            Action.toggle("Dark backdrop", preview.dark)),
        List.of(
            new Action("Turn the light", () -> add(stage.lightTurn, Math.PI / 6))
                .key("L")
                .when(stage.active),
            expose("Brighter", 0.5).key("Close Bracket"),
            expose("Darker", -0.5).key("Open Bracket"),
            new Action(
                "Reset the light",
                () ->
                    List.of(stage.exposure, stage.lightTurn, preview.textureView.exposure)
                        .forEach(p -> p.set(0)))));
  }

  private List<Action> environments() {
    var chosen = preview.chosenEnvironment;
    List<Action> all = new ArrayList<>();
    for (Sky sky : Sky.values()) {
      Runnable choose =
          () -> {
            preview.stage.sky.set(sky);
            chosen.set(null);
          };
      all.add(
          new Action(
              Widgets.title(sky), choose, preview.stage.sky.isEqualTo(sky).and(chosen.isNull())));
    }
    all.add(
        new Action(
            "From a file…",
            () ->
                preview
                    .desktop
                    .chooseFileToOpen("Light by a panorama", "")
                    .ifPresent(chosen::set)));
    Stream.concat(preview.environmentChoices.stream(), Stream.ofNullable(chosen.get()))
        .distinct()
        .forEach(path -> all.add(Action.<@Nullable Path>choice(Disk.name(path), chosen, path)));
    return all;
  }

  private Action expose(String text, double stops) {
    return actions.either(
        text,
        () -> add(preview.stage.exposure, stops),
        () -> add(preview.textureView.exposure, stops));
  }

  private static void add(DoubleProperty property, double amount) {
    property.set(property.get() + amount);
  }
}
