package dev.backlot.bench;

import atlantafx.base.theme.PrimerDark;
import dev.backlot.base.ReadFiles;
import dev.backlot.compiler.Progress;
import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.format.Model;
import dev.backlot.format.ModelFile;
import dev.backlot.format.TexturedModel;
import dev.backlot.render.Renderer;
import dev.backlot.render.scene.Backdrop;
import dev.backlot.render.scene.Camera;
import dev.backlot.render.scene.FrameQuality;
import dev.backlot.render.scene.ModelStage;
import dev.backlot.render.scene.Pixels;
import dev.backlot.render.scene.ShownModel;
import dev.backlot.render.scene.ViewMode;
import dev.backlot.render.scene.ViewSettings;
import dev.backlot.ui.NoDesktop;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.preview.PreviewItem;
import dev.backlot.ui.preview.PreviewPane;
import dev.backlot.ui.preview.PreviewViewModel;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javafx.animation.AnimationTimer;
import javafx.application.Application;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.image.ImageView;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;

/**
 * Drags a million triangles round in the preview pane and counts the frames that reach the screen.
 * The peer is the same renderer drawing every triangle at the same size, with no window to pay for.
 */
final class OrbitBenchmark implements Benchmark {
  private static final int WIDTH = 1000;
  private static final int HEIGHT = 600;
  private static final long WARM_UP_NANOS = 1_000_000_000L;
  private static final long MEASURED_NANOS = 4_000_000_000L;

  private record Orbit(double framesASecond, double millisToRefine, int width, int height) {}

  @Override
  public void measure(Report report, Inputs inputs) throws Exception {
    Optional<Path> source = inputs.workloads().map(folder -> folder.resolve("torus.glb"));
    if (source.isEmpty()) {
      report.skipped("Orbit", "the workloads are not there");
      return;
    }
    Model model;
    try (ResourceCompiler compiler =
        ResourceCompiler.builder().cacheFolder(inputs.newFolder()).build()) {
      model = ModelFile.read(compiler.compile(source.get(), Map.of(), Progress.NONE).output());
    }
    TexturedModel content = new TexturedModel(model, List.of());
    try (Renderer renderer = Renderer.start()) {
      CompletableFuture<Orbit> done = new CompletableFuture<>();
      PreviewItem item = new PreviewItem.OfModel(source.get(), content, false);
      Platform.startup(() -> new Drag(renderer, item, done).start());
      Orbit orbit = done.get(2, TimeUnit.MINUTES);
      double full = fullFrameMillis(renderer, content, orbit.width, orbit.height);
      report.faster(
          "Orbit a million triangles, a frame",
          1000 / orbit.framesASecond,
          "in full",
          full,
          "ms",
          4);
      report.figure("From the end of the drag to the refined frame", orbit.millisToRefine, "ms");
    } finally {
      Platform.exit();
    }
  }

  private static double fullFrameMillis(
      Renderer renderer, TexturedModel content, int width, int height) throws Exception {
    Pixels pixels =
        new Pixels(
            ByteBuffer.allocateDirect(4 * width * height).asIntBuffer(), width, width, height, 1);
    ViewSettings settings =
        new ViewSettings(
            ViewMode.SHADED,
            Backdrop.DARK,
            ViewSettings.Lighting.STUDIO,
            Set.of(ViewSettings.Overlay.GRID));
    ModelStage unplaced =
        new ModelStage(List.of(ShownModel.of(content)), Camera.THREE_QUARTER, settings);
    Camera camera =
        renderer.frame(unplaced, FrameQuality.FULL, pixels, () -> false).get().view().camera();
    ModelStage stage = new ModelStage(unplaced.shownModels(), camera, settings);
    return Timing.median(
        9,
        () ->
            Timing.millis(
                () -> renderer.frame(stage, FrameQuality.FULL, pixels, () -> false).get()));
  }

  /** Waits for the refined frame, moves the mouse on each pulse, and waits for it again. */
  private static final class Drag extends AnimationTimer {
    private final PreviewViewModel preview;
    private final Node viewport;
    private final ImageView picture;
    private final CompletableFuture<Orbit> done;
    private long start;
    private int frames;
    private int x;
    private Object lastImage;

    Drag(Renderer renderer, PreviewItem item, CompletableFuture<Orbit> done) {
      this.done = done;
      Application.setUserAgentStylesheet(new PrimerDark().getUserAgentStylesheet());
      preview = new PreviewViewModel(renderer, new NoDesktop(), shown -> new ReadFiles());
      PreviewPane pane = new PreviewPane(preview);
      pane.fill(pane.viewport, Action.menu("Review", List::of));
      viewport = pane.lookup(".preview-viewport");
      picture = (ImageView) pane.lookup(".frame");
      javafx.stage.Stage window = new javafx.stage.Stage();
      window.setScene(new Scene(pane, WIDTH, HEIGHT));
      window.show();
      preview.show(List.of(item));
    }

    @Override
    public void handle(long now) {
      boolean refined = preview.loop.settled.get();
      if (start == 0 && !refined) {
        return;
      }
      start = start == 0 ? now : start;
      long measured = now - start - WARM_UP_NANOS;
      if (measured < MEASURED_NANOS) {
        // Each frame comes in another buffer than the last, and only one a pulse can be seen.
        frames += measured >= 0 && picture.getImage() != lastImage ? 1 : 0;
        lastImage = picture.getImage();
        x += 3;
        viewport.fireEvent(
            new MouseEvent(
                MouseEvent.MOUSE_DRAGGED,
                x,
                0,
                x,
                0,
                MouseButton.PRIMARY,
                0,
                false,
                false,
                false,
                false,
                true,
                false,
                false,
                false,
                false,
                false,
                null));
      } else if (refined) {
        stop();
        done.complete(
            new Orbit(
                frames * 1e9 / MEASURED_NANOS,
                (measured - MEASURED_NANOS) / 1e6,
                (int) picture.getFitWidth(),
                (int) picture.getFitHeight()));
      }
    }
  }
}
