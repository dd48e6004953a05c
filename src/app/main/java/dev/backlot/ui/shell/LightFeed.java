package dev.backlot.ui.shell;

import dev.backlot.asset.AssetState;
import dev.backlot.asset.Handle;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.content.LoadedTexture;
import dev.backlot.render.scene.Sky;
import dev.backlot.render.scene.ToneMapping;
import dev.backlot.ui.preview.PreviewViewModel;
import dev.backlot.workspace.Workspace;
import dev.backlot.workspace.library.Library;
import dev.backlot.workspace.loading.AssetPipeline;
import dev.backlot.workspace.loading.HeldAssets;
import dev.backlot.workspace.stored.Setting;
import dev.backlot.workspace.stored.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Holds the panorama that lights the preview, and remembers the light between starts. */
final class LightFeed {
  private static final int MOST_OFFERED = 24;

  private final Library library;
  private final HeldAssets held;
  private final PreviewViewModel preview;

  private LightFeed(Library library, HeldAssets held, PreviewViewModel preview) {
    this.library = library;
    this.held = held;
    this.preview = preview;
  }

  static void connect(Workspace workspace, PreviewViewModel preview) {
    new LightFeed(workspace.library(), workspace.held(), preview)
        .start(workspace.pipeline(), workspace.settings());
  }

  private void start(AssetPipeline pipeline, Settings settings) {
    held.onPreviewChange(this::show);
    library.changed().listen(this::offer);
    var chosen = preview.chosenEnvironmentProperty();
    chosen.addListener(
        (property, before, file) -> {
          held.setEnvironment(
              Optional.ofNullable(file).map(image -> pipeline.idOf(image, AssetKind.TEXTURE)));
          offer();
        });

    String last = settings.get(Setting.ENVIRONMENT);
    named(Sky.values(), last)
        .ifPresentOrElse(preview.skyProperty()::set, () -> chosen.set(Path.of(last)));
    named(ToneMapping.values(), settings.get(Setting.TONE_MAPPING))
        .ifPresent(preview.toneProperty()::set);
    Runnable remember =
        () -> {
          Path file = chosen.get();
          settings.set(
              Setting.ENVIRONMENT,
              file == null ? preview.skyProperty().get().name() : file.toString());
          settings.set(Setting.TONE_MAPPING, preview.toneProperty().get().name());
        };
    Stream.of(chosen, preview.skyProperty(), preview.toneProperty())
        .forEach(choice -> choice.addListener((property, old, now) -> remember.run()));
  }

  private static <E extends Enum<E>> Optional<E> named(E[] all, String name) {
    return Stream.of(all).filter(each -> each.name().equals(name)).findFirst();
  }

  private void show() {
    Optional<Handle<?>> environment = held.environment();
    preview.setEnvironment(
        environment.flatMap(Handle::ready).orElse(null) instanceof LoadedTexture image
            ? image.data()
            : null);
    if (environment.isEmpty()) {
      preview.chosenEnvironmentProperty().set(null);
    } else if (environment.get().state() == AssetState.FAILED) {
      preview.say(
          environment.get().id().name()
              + " cannot light the scene. "
              + environment.get().error().orElseThrow().getMessage());
    }
  }

  private void offer() {
    Stream<Path> found =
        library.view().catalogs().values().stream()
            .flatMap(catalog -> catalog.findings().environments().stream());
    List<Path> offered =
        Stream.concat(
                found.distinct().limit(MOST_OFFERED),
                Stream.ofNullable(preview.chosenEnvironmentProperty().get()))
            .distinct()
            .toList();
    if (!offered.equals(preview.environmentChoices())) {
      preview.environmentChoices().setAll(offered);
    }
  }
}
