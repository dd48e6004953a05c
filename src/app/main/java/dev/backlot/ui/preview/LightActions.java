package dev.backlot.ui.preview;

import dev.backlot.render.scene.Sky;
import dev.backlot.render.scene.ToneMapping;
import dev.backlot.render.scene.ViewSettings;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Questions;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javafx.beans.property.DoubleProperty;
import javafx.stage.FileChooser;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;

/** The preview's actions that change its light. */
final class LightActions {
  private final PreviewViewModel preview;
  private final StageViewModel stage;
  private final PreviewActions actions;

  LightActions(PreviewViewModel preview, PreviewActions actions) {
    this.preview = preview;
    this.actions = actions;
    stage = preview.stage;
  }

  List<Action> environments() {
    var chosen = preview.chosenEnvironmentProperty();
    List<Action> all = new ArrayList<>();
    for (Sky sky : Sky.values()) {
      Runnable choose =
          () -> {
            stage.sky.set(sky);
            chosen.set(null);
          };
      String name = sky.name().charAt(0) + sky.name().substring(1).toLowerCase(Locale.ROOT);
      all.add(new Action(name, choose, stage.sky.isEqualTo(sky).and(chosen.isNull())));
    }
    all.add(new Action("From a file…", this::chooseFile));
    for (Path path : preview.environmentChoices()) {
      all.add(Action.<@Nullable Path>choice(String.valueOf(path.getFileName()), chosen, path));
    }
    return all;
  }

  private void chooseFile() {
    FileChooser chooser = new FileChooser();
    chooser.setTitle("Light by a panorama");
    chooser
        .getExtensionFilters()
        .addAll(
            new FileChooser.ExtensionFilter(
                "HDR images", "*.hdr", "*.exr", "*.HDR", "*.EXR", "*.dds", "*.ktx2"),
            new FileChooser.ExtensionFilter("All files", "*"));
    File file = chooser.showOpenDialog(Questions.chooserOwner(Window.getWindows().get(0)));
    if (file != null) {
      preview.chosenEnvironmentProperty().set(file.toPath());
    }
  }

  List<Action> tones() {
    return List.of(
        Action.choice("Neutral", stage.tone, ToneMapping.NEUTRAL),
        Action.choice("AgX", stage.tone, ToneMapping.AGX),
        Action.choice("ACES", stage.tone, ToneMapping.ACES),
        Action.choice("None", stage.tone, ToneMapping.NONE));
  }

  List<Action> switches() {
    return List.of(
        actions.overlay("Shadows", ViewSettings.Overlay.SHADOWS).key("Shift+L").when(stage.active),
        actions.overlay("The file's lights", ViewSettings.Overlay.LAMPS).when(stage.hasLamps),
        actions.overlay("Skybox", ViewSettings.Overlay.SKYBOX).when(stage.hasEnvironment),
        actions.overlay("Blur the skybox", ViewSettings.Overlay.BLUR).when(stage.hasEnvironment),
        Action.toggle("Dark backdrop", preview.darkProperty()));
  }

  List<Action> adjustments() {
    return List.of(
        new Action("Turn the light", () -> add(stage.lightTurn, Math.PI / 6))
            .key("L")
            .when(stage.active),
        expose("Brighter", 0.5).key("Close Bracket"),
        expose("Darker", -0.5).key("Open Bracket"),
        new Action(
            "Reset the light",
            () ->
                List.of(stage.exposure, stage.lightTurn, preview.textureView.exposure)
                    .forEach(p -> p.set(0))));
  }

  private Action expose(String text, double stops) {
    return actions.either(
        text, () -> add(stage.exposure, stops), () -> add(preview.textureView.exposure, stops));
  }

  private static void add(DoubleProperty property, double amount) {
    property.set(property.get() + amount);
  }
}
