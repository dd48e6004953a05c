package dev.backlot.ui.review;

import dev.backlot.render.scene.Sky;
import dev.backlot.render.scene.ToneMapping;
import dev.backlot.ui.common.Widgets;
import dev.backlot.ui.preview.PreviewViewModel;
import dev.backlot.ui.preview.StageViewModel;
import dev.backlot.workspace.library.Library;
import dev.backlot.workspace.stored.Setting;
import dev.backlot.workspace.stored.Settings;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Keeps the preview's light and target density between starts, and offers the library's panoramas
 * as lights.
 */
public final class PreviewSettings {
  private static final int MOST_OFFERED = 24;

  private PreviewSettings() {}

  public static void connect(PreviewViewModel preview, Settings settings, Library library) {
    StageViewModel stage = preview.stage;
    String last = settings.get(Setting.ENVIRONMENT);
    named(Sky.values(), last)
        .ifPresentOrElse(stage.sky::set, () -> preview.chosenEnvironment.set(Path.of(last)));
    named(ToneMapping.values(), settings.get(Setting.TONE_MAPPING)).ifPresent(stage.tone::set);
    stage.density.set(settings.get(Setting.TEXEL_DENSITY));
    Widgets.onChange(
        () -> {
          settings.set(
              Setting.ENVIRONMENT,
              Objects.toString(preview.chosenEnvironment.get(), stage.sky.get().name()));
          settings.set(Setting.TONE_MAPPING, stage.tone.get().name());
          settings.set(Setting.TEXEL_DENSITY, stage.density.get());
        },
        preview.chosenEnvironment,
        stage.sky,
        stage.tone,
        stage.density);
    library
        .changed()
        .listen(
            () -> {
              preview.environmentChoices.clear();
              library.view().catalogs().values().stream()
                  .flatMap(catalog -> catalog.findings().environments().stream())
                  .limit(MOST_OFFERED)
                  .forEach(preview.environmentChoices::add);
            });
  }

  private static <E extends Enum<E>> Optional<E> named(E[] all, String name) {
    return Stream.of(all).filter(each -> each.name().equals(name)).findFirst();
  }
}
