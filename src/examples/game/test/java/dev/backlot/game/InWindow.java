package dev.backlot.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.glutils.ShaderProgram;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.function.Executable;

/** Runs each test on the render thread of a real libGDX window. */
final class InWindow implements InvocationInterceptor {
  static final int WIDTH = 400;
  static final int HEIGHT = 300;
  static final Path INSTALLATION = Path.of("target/backlot");

  @Override
  public void interceptTestMethod(
      Invocation<Void> test, ReflectiveInvocationContext<Method> call, ExtensionContext context) {
    run(false, test::proceed);
  }

  @Override
  public void interceptTestTemplateMethod(
      Invocation<Void> test, ReflectiveInvocationContext<Method> call, ExtensionContext context) {
    run(call.getArguments().contains(true), test::proceed);
  }

  static void run(boolean coreProfile, Executable body) {
    Lwjgl3ApplicationConfiguration window = new Lwjgl3ApplicationConfiguration();
    window.setWindowedMode(WIDTH, HEIGHT);
    window.disableAudio(true);
    if (coreProfile) {
      window.setOpenGLEmulation(Lwjgl3ApplicationConfiguration.GLEmulation.GL32, 3, 2);
    }
    ShaderProgram.prependVertexCode =
        coreProfile ? "#version 140\n#define varying out\n#define attribute in\n" : "";
    ShaderProgram.prependFragmentCode =
        coreProfile
            ? "#version 140\n#define varying in\n#define texture2D texture\n#define gl_FragColor fragColor\nout vec4 fragColor;\n"
            : "";
    new Lwjgl3Application(
        new ApplicationAdapter() {
          @Override
          public void create() {
            assertDoesNotThrow(body);
            assertThat(Gdx.gl.glGetError()).isZero();
            Gdx.app.exit();
          }
        },
        window);
  }

  /** Runs frames until one says that it is the last. */
  static void frames(Callable<Boolean> frame) {
    await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(2))
        .atMost(Duration.ofMinutes(1))
        .until(frame);
  }

  /** Returns RGB at a place that is measured from the top left. */
  static int pixel(int x, int y) {
    Pixmap one = Pixmap.createFromFrameBuffer(x, HEIGHT - 1 - y, 1, 1);
    int rgba = one.getPixel(0, 0);
    one.dispose();
    return rgba >>> 8;
  }

  /** Counts OpenGL's textures and buffers. */
  static long objects() {
    return IntStream.range(1, 2000)
        .mapToLong(name -> (Gdx.gl.glIsTexture(name) ? 1 : 0) + (Gdx.gl.glIsBuffer(name) ? 1 : 0))
        .sum();
  }
}
