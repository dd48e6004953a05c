package dev.backlot.bench;

import dev.backlot.Pack;
import dev.backlot.render.Renderer;
import dev.backlot.render.scene.FrameQuality;
import dev.backlot.render.scene.ModelStage;
import dev.backlot.render.scene.Pixels;
import dev.backlot.render.scene.ViewMode;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.preview.FrameLoop;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.function.BooleanSupplier;
import javafx.scene.control.Label;
import javafx.scene.image.ImageView;

/** The review's tools on a million textured triangles in the open window, beside a full frame. */
final class ReviewBenchmark implements Benchmark {
  private static final int RUNS = 5;

  @Override
  public List<String> javaOptions() {
    return OpenWindow.JAVA_OPTIONS;
  }

  @Override
  public void measure(Report report, Inputs inputs) throws Exception {
    Path workloads = inputs.workloads().orElse(null);
    if (workloads == null) {
      report.skipped("The review", "the workloads are missing");
      return;
    }
    Pack pack = new Pack(inputs.newFolder());
    Path model = Files.copy(workloads.resolve("torus.glb"), pack.path("torus.glb"));
    Path map = pack.png("paint.png", 1024, Pack.GREEN);
    OpenWindow.startJavaFx();
    try (OpenWindow open = new OpenWindow(inputs.newFolder(), inputs)) {
      open.open(model);
      OpenWindow.run(
          () ->
              open.workspace().marks().edit("Try", marks -> marks.tryOn(model, "", List.of(map))));
      OpenWindow.await(() -> open.window.stage.getScene().lookup(".offers .hyperlink") != null);
      FrameLoop loop = open.window.preview.loop;
      BooleanSupplier whole =
          () -> loop.shown.get() != null && !loop.shown.get().quality().simplified();
      OpenWindow.await(open.window::isLoaded);
      double full =
          fullFrameMillis(open.workspace().pipeline().renderer(), OpenWindow.get(loop.shown::get));
      double heat =
          Timing.median(
              RUNS,
              () ->
                  appearing(
                      open,
                      "Texel density",
                      "Shaded",
                      () -> whole.getAsBoolean() && drawnAs(loop, ViewMode.TEXEL_DENSITY)));
      BooleanSupplier laidOut =
          () ->
              open.window.stage.getScene().lookup("#uv-layout .frame") instanceof ImageView view
                  && view.getImage() != null;
      BooleanSupplier measured =
          () ->
              open.window.stage.getScene().lookup(".uv-summary") instanceof Label line
                  && line.getText().contains("used");
      double layout =
          Timing.median(RUNS, () -> appearing(open, "UV layout", "Leave the tools", laidOut));
      report.within("The heat map appears", heat, "a full frame", full, "ms", 2);
      report.within("The UV layout appears", layout, "a full frame", full, "ms", 2);
      report.figure(
          "Its overlaps are known",
          Timing.median(RUNS, () -> appearing(open, "UV layout", "Leave the tools", measured)),
          "ms");
      Heartbeat.during(
          report,
          "opening both",
          16,
          () -> {
            appearing(open, "UV layout", "Leave the tools", measured);
            appearing(
                open,
                "Texel density",
                "Leave the tools",
                () -> drawnAs(loop, ViewMode.TEXEL_DENSITY));
          });
    }
  }

  private static double fullFrameMillis(Renderer renderer, FrameLoop.Shown shown) throws Exception {
    int width = shown.size().width();
    int height = shown.size().height();
    Pixels pixels =
        new Pixels(
            ByteBuffer.allocateDirect(4 * width * height).asIntBuffer(), width, width, height, 1);
    return Timing.median(
        RUNS,
        () ->
            Timing.millis(
                () ->
                    renderer
                        .frame(shown.content().scene(), FrameQuality.FULL, pixels, () -> false)
                        .get()));
  }

  private static boolean drawnAs(FrameLoop loop, ViewMode mode) {
    return loop.shown.get().content().scene() instanceof ModelStage stage
        && stage.settings().mode() == mode;
  }

  /** Settles the window on one menu item, and times another until a condition holds. */
  private static double appearing(
      OpenWindow open, String item, String before, BooleanSupplier there) throws Exception {
    OpenWindow.run(() -> choose(open, before));
    OpenWindow.await(open.window::isLoaded);
    return Timing.millis(
        () -> {
          OpenWindow.run(() -> choose(open, item));
          OpenWindow.await(there);
        });
  }

  private static void choose(OpenWindow open, String text) {
    open.window.actions().stream()
        .flatMap(Action::leaves)
        .filter(action -> text.equals(action.text()))
        // A column of the table may have the same name, but no key.
        .max(Comparator.comparing(action -> action.key().isPresent()))
        .orElseThrow()
        .run();
  }
}
