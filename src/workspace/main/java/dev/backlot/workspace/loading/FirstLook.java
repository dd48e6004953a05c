package dev.backlot.workspace.loading;

import dev.backlot.base.Disk;
import dev.backlot.base.Threads;
import dev.backlot.compiler.Progress;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.format.Model;
import dev.backlot.format.ModelFile;
import dev.backlot.format.TextureState;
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
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Does what a preview will need before the window asks for it. The load that follows joins the same
 * job. Safe for any thread.
 */
public final class FirstLook {
  /** Reading a larger model twice would cost more than the shaders do. */
  private static final long MOST_REHEARSED_BYTES = 4 << 20;

  private static final int SIDE = 16;

  private final HostCompiler compiler;
  private final Renderer renderer;
  private final AtomicReference<@Nullable Path> wanted = new AtomicReference<>();
  private final AtomicBoolean workerIsWarm = new AtomicBoolean();
  private final AtomicBoolean shadersAreWarm = new AtomicBoolean();

  public FirstLook(HostCompiler compiler, Renderer renderer) {
    this.compiler = compiler;
    this.renderer = renderer;
  }

  /** Compiles a file on a thread of its own, and has OpenGL make its shaders. */
  public void start(Path file) {
    var unused = renderer.driver();
    wanted.set(file);
    Threads.named("backlot-prepare").newThread(() -> prepare(file)).start();
  }

  /** Says that a file's load has ended, or was cancelled. */
  public void stop(Path file) {
    wanted.updateAndGet(now -> file.equals(now) ? null : now);
  }

  /** Gives a worker its first job, a triangle, in which it loads its libraries. Reads the disk. */
  public void warmUpWorker() {
    if (!workerIsWarm.getAndSet(true)) {
      compiler.warmUp();
      try {
        Path triangle = Files.createTempFile("backlot", ".obj");
        try {
          Files.writeString(triangle, "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
          compiler.compile(triangle, Map.of(), Progress.NONE);
        } finally {
          Files.delete(triangle);
        }
      } catch (IOException e) {
        // The first real job will say why.
      }
    }
  }

  private void prepare(Path file) {
    Progress whileWanted =
        new Progress() {
          @Override
          public void report(String stage, double fraction) {
            workerIsWarm.set(true);
          }

          @Override
          public boolean cancelled() {
            return !file.equals(wanted.get());
          }
        };
    try {
      Path output = compiler.compile(file, Map.of(), whileWanted).output();
      if (Disk.extension(output).equals(ModelFile.EXTENSION)
          && Files.size(output) < MOST_REHEARSED_BYTES
          && !shadersAreWarm.getAndSet(true)) {
        rehearse(ModelFile.read(output));
      }
    } catch (IOException e) {
      // Its load will say why.
    }
  }

  private void rehearse(Model model) {
    ModelStage stage =
        new ModelStage(
            List.of(
                ShownModel.of(
                    new TexturedModel(
                        model,
                        Collections.nCopies(
                            model.textures().size(), TextureState.Absent.LOADING)))),
            Camera.THREE_QUARTER,
            new ViewSettings(
                ViewMode.SHADED,
                Backdrop.DARK,
                ViewSettings.Lighting.STUDIO,
                Set.of(
                    ViewSettings.Overlay.GRID,
                    ViewSettings.Overlay.SHADOWS,
                    ViewSettings.Overlay.LAMPS)));
    Pixels pixels =
        new Pixels(
            ByteBuffer.allocateDirect(4 * SIDE * SIDE).order(ByteOrder.nativeOrder()).asIntBuffer(),
            SIDE,
            SIDE,
            SIDE,
            1);
    var unused =
        renderer
            .frame(stage, FrameQuality.DRAFT, pixels, () -> false)
            .whenComplete(
                (frame, failure) -> {
                  var unusedToo = renderer.forget(model);
                  model.storage().close();
                });
  }
}
