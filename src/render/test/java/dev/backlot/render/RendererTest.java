package dev.backlot.render;

import static dev.backlot.render.Paint.unlit;
import static dev.backlot.render.Shapes.card;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.backlot.format.Material;
import dev.backlot.format.Texture;
import dev.backlot.format.TextureState;
import dev.backlot.format.TexturedModel;
import dev.backlot.render.gl.GlContext;
import dev.backlot.render.gl.GlfwContext;
import dev.backlot.render.gl.Gpu;
import dev.backlot.render.gl.GpuUsage;
import dev.backlot.render.scene.Frame;
import dev.backlot.render.scene.FrameQuality;
import dev.backlot.render.scene.ModelStage;
import dev.backlot.render.scene.Picture;
import dev.backlot.render.scene.Pixels;
import dev.backlot.render.scene.RenderException;
import dev.backlot.render.scene.ShownModel;
import dev.backlot.render.scene.ViewMode;
import dev.backlot.render.scene.ViewSettings;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RendererTest extends PixelTest {
  private final Pixels pixels =
      new Pixels(
          ByteBuffer.allocateDirect(4 * 80 * SIDE).order(ByteOrder.nativeOrder()).asIntBuffer(),
          80,
          SIDE,
          SIDE,
          1);

  private static ModelStage stage(TexturedModel model) {
    return new ModelStage(List.of(ShownModel.of(model)), FRONT, ViewSettings.PLAIN);
  }

  @Test
  void copiesAreMadeOnceForWhatIsDrawnAndForgettingFreesThem() {
    Texture texture = Shapes.image(2, RED, RED, RED, RED);
    TexturedModel model =
        card(unlit(1, 1, 1).map(Material.Slot.BASE_COLOUR), new TextureState.Ready(texture));
    try (Renderer renderer = Renderer.start()) {
      renderer.picture(model, 8, 8).join();
      renderer.picture(model, 8, 8).join();
      renderer.picture(texture, 8, 8).join();
      assertThat(renderer.usage()).isEqualTo(new GpuUsage(6, 4 * (12 + 12 + 8) + 12 + 16));
      renderer.forget(model.model()).join();
      assertThat(renderer.usage()).isEqualTo(new GpuUsage(1, 16));
      renderer.forget(texture).join();
      assertThat(renderer.usage()).isEqualTo(GpuUsage.NONE);
      assertColour(middle(renderer.picture(model, 8, 8).join()), RED);
    }
  }

  @Test
  void workOnUnloadedDataIsCancelled() {
    Texture texture = Shapes.image(1, RED);
    TexturedModel model =
        card(unlit(1, 1, 1).map(Material.Slot.BASE_COLOUR), new TextureState.Ready(texture));
    texture.storage().close();
    assertThatThrownBy(RENDERER.picture(texture, 8, 8)::join)
        .isInstanceOf(CancellationException.class);
    assertThatThrownBy(RENDERER.picture(model, 8, 8)::join)
        .isInstanceOf(CancellationException.class);
    // The preview draws on, with the texture as loading.
    RENDERER.frame(stage(model), FrameQuality.FULL, pixels, () -> false).join();
    assertColour(pixels.buffer().get(0), 0xFFA0A0A0);

    model.model().storage().close();
    assertThatThrownBy(RENDERER.frame(stage(model), FrameQuality.FULL, pixels, () -> false)::join)
        .isInstanceOf(CancellationException.class);
  }

  @Test
  void aModelUnloadedInMidFrameIsDrawnWholeAndThenFreedEverywhere() {
    TexturedModel model = card(unlit(1, 0, 0));
    AtomicInteger asked = new AtomicInteger();
    try (Renderer renderer = Renderer.start()) {
      renderer
          .frame(
              stage(model),
              FrameQuality.FULL,
              pixels,
              () -> {
                if (asked.incrementAndGet() == 2) {
                  model.model().storage().close();
                }
                return false;
              })
          .join();
      assertColour(pixels.buffer().get(0), RED);
      assertThat(model.model().storage().bytes()).isZero();
      assertThat(renderer.usage()).isEqualTo(GpuUsage.NONE);
    }
  }

  @Test
  void framesGoAheadOfPicturesAndCallersDoNotWaitForTheContext() {
    CompletableFuture<Void> gate = new CompletableFuture<>();
    List<String> order = new CopyOnWriteArrayList<>();
    TexturedModel model = card(unlit(1, 0, 0));
    try (Renderer renderer =
        new Renderer(
            () -> {
              gate.join();
              return GlContext.open();
            })) {
      var picture = renderer.picture(model, 8, 8).thenRun(() -> order.add("picture"));
      var frame =
          renderer
              .frame(stage(model), FrameQuality.FULL, pixels, () -> false)
              .thenRun(() -> order.add("frame"));
      gate.complete(null);
      CompletableFuture.allOf(picture, frame).join();
    }
    assertThat(order).containsExactly("frame", "picture");
  }

  @Test
  void anAbandonedFrameLeavesNoTraceOnTheNext() {
    ModelStage wires =
        new ModelStage(
            stage(card(unlit(0, 1, 0))).shownModels(), FRONT, settings(ViewMode.WIREFRAME));
    AtomicInteger asked = new AtomicInteger();
    assertThatThrownBy(
            RENDERER.frame(wires, FrameQuality.REFINED, pixels, () -> asked.incrementAndGet() == 3)
                ::join)
        .isInstanceOf(CancellationException.class);
    assertThat(draw(card(unlit(1, 0, 0))).argb()).containsOnly(RED);
  }

  @Test
  void aDraftDrawsTheStandInAndACoarseOneFewerPixels() {
    Shapes shapes = new Shapes();
    shapes
        .add(shapes.square(unlit(1, 0, 0)).build())
        .standIn(shapes.square(unlit(0, 0, 1)).build());
    ModelStage stage = stage(shapes.build());
    assertThat(RENDERER.frame(stage, FrameQuality.FULL, pixels, () -> false).join().typical())
        .isFalse();
    assertThat(RENDERER.frame(stage, FrameQuality.FULL, pixels, () -> false).join().typical())
        .isTrue();
    Frame coarse = RENDERER.frame(stage, FrameQuality.COARSER, pixels, () -> false).join();
    assertThat(List.of(coarse.width(), coarse.height())).containsOnly(SIDE / 2);
    assertColour(pixels.buffer().get(31 * 80 + 31), BLUE);
    assertColour(pixels.buffer().get(31 * 80 + 32), RED);
    assertColour(pixels.buffer().get(31 * 80 + SIDE), NOTHING);
  }

  @Test
  void withNoContextEverythingFailsWithTheAdvice() {
    try (Renderer renderer =
        new Renderer(
            () ->
                GlContext.first(
                    List.of(
                        () -> {
                          throw new UnsatisfiedLinkError("libEGL.so.1");
                        }),
                    "Install Mesa."))) {
      TexturedModel model = card(unlit(1, 0, 0));
      assertThatThrownBy(renderer.picture(model, 8, 8)::join)
          .cause()
          .isInstanceOf(RenderException.class)
          .hasMessageContaining("Install Mesa.");
      assertThat(renderer.forget(model.model())).succeedsWithin(30, TimeUnit.SECONDS);
    }
  }

  @Test
  void aPictureTooLargeIsRefusedAndTheNextIsDrawn() {
    TexturedModel model = card(unlit(1, 0, 0));
    assertThatThrownBy(RENDERER.picture(model, 100_000, 100_000)::join)
        .hasMessageContaining("sides must be from 1 to");
    assertColour(middle(draw(model)), RED);
  }

  @Test
  void aClosedRendererCancelsNewWork() {
    Renderer renderer = Renderer.start();
    renderer.close();
    TexturedModel model = card(unlit(1, 0, 0));
    assertThat(renderer.picture(model, 8, 8)).isCancelled();
    assertThat(renderer.pick(stage(model), 1, 0, 0)).isCancelled();
  }

  @Test
  void aPngHoldsThePictureExactly() throws IOException {
    int[] argb = {RED, 0x80123456, NOTHING, WHITE, BLUE, GREEN};
    ByteArrayOutputStream png = new ByteArrayOutputStream();
    new Picture(3, 2, argb).writePng(png);
    assertThat(
            ImageIO.read(new ByteArrayInputStream(png.toByteArray()))
                .getRGB(0, 0, 3, 2, null, 0, 3))
        .isEqualTo(argb);
  }

  @Test
  void aHiddenGlfwWindowDrawsToo(@TempDir Path folder) throws Exception {
    Path xvfb = Path.of("/usr/bin/xvfb-run");
    assumeTrue(Files.isExecutable(xvfb), "Needs Xvfb");
    Path output = folder.resolve("output");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process process =
        new ProcessBuilder(
                xvfb.toString(),
                "-a",
                java,
                "-cp",
                System.getProperty("java.class.path"),
                ThroughGlfw.class.getName())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    assertThat(process.waitFor(120, TimeUnit.SECONDS)).isTrue();
    assertThat(output).content().contains("pixel ffff0000");
  }

  /** Runs in a process of its own, since one process has one source of OpenGL functions. */
  static final class ThroughGlfw {
    private ThroughGlfw() {}

    public static void main(String[] arguments) {
      try (Renderer renderer = new Renderer(() -> GlContext.first(List.of(GlfwContext::new), ""))) {
        Picture picture = renderer.picture(card(unlit(1, 0, 0)), 9, 9).join();
        System.out.println("pixel " + Integer.toHexString(picture.argb()[40]));
      }
    }
  }

  @Test
  void aPictureIsDrawnAgainInANewContextAfterTheDriverLosesOne() {
    AtomicInteger opened = new AtomicInteger();
    try (Renderer renderer = new Renderer(() -> losing(opened.incrementAndGet() == 1))) {
      assertColour(middle(renderer.picture(stage(card(unlit(1, 0, 0))), SIDE, SIDE).join()), RED);
      assertThat(opened).hasValue(2);
    }
  }

  @Test
  void aPictureThatLosesEveryContextFailsAlone() {
    AtomicInteger opened = new AtomicInteger();
    try (Renderer renderer = new Renderer(() -> losing(opened.incrementAndGet() <= 2))) {
      assertThatThrownBy(renderer.picture(card(unlit(1, 0, 0)), SIDE, SIDE)::join)
          .hasMessageContaining("reset twice");
      assertColour(middle(renderer.picture(stage(card(unlit(1, 0, 0))), SIDE, SIDE).join()), RED);
    }
  }

  private static GlContext losing(boolean lost) {
    GlContext real = GlContext.open();
    return new GlContext() {
      @Override
      public boolean isLost() {
        return lost;
      }

      @Override
      public void close() {
        real.close();
      }
    };
  }

  @Test
  void softwareRenderersAreKnownByName() {
    assertThat(
            List.of(
                "llvmpipe (LLVM 15.0.6, 256 bits)",
                "Apple Software Renderer",
                "D3D12 (Microsoft Basic Render Driver)"))
        .allMatch(Gpu::isSoftware);
    assertThat(List.of("Apple M2", "D3D12 (Qualcomm(R) Adreno(TM) X1-85 GPU)"))
        .noneMatch(Gpu::isSoftware);
  }
}
