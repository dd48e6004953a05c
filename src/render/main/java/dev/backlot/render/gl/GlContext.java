package dev.backlot.render.gl;

import dev.backlot.render.scene.RenderException;
import java.util.List;
import java.util.function.Supplier;
import org.lwjgl.opengl.ARBRobustness;
import org.lwjgl.opengl.GL;
import org.lwjgl.opengl.GL11C;
import org.lwjgl.opengl.GLCapabilities;
import org.lwjgl.opengl.KHRRobustness;
import org.lwjgl.system.Configuration;
import org.lwjgl.system.FunctionProvider;
import org.lwjgl.system.Platform;

/** An OpenGL 3.3 core context with nothing on screen, current on the thread that opened it. */
public interface GlContext extends AutoCloseable {
  @Override
  void close();

  /**
   * Handles the system's messages to it. Returns false if it gets none, and so need not be asked.
   */
  default boolean pump() {
    return false;
  }

  /** Returns whether the driver has dropped it, as after a GPU reset or a driver's update. */
  default boolean isLost() {
    GLCapabilities has = GL.getCapabilities();
    if (has.glGetGraphicsResetStatus != 0 && (has.OpenGL45 || has.GL_KHR_robustness)) {
      return KHRRobustness.glGetGraphicsResetStatus() != GL11C.GL_NO_ERROR;
    }
    return has.GL_ARB_robustness
        && ARBRobustness.glGetGraphicsResetStatusARB() != GL11C.GL_NO_ERROR;
  }

  /** Opens a context in the way that suits this system. */
  static GlContext open() {
    return switch (Platform.get()) {
      case WINDOWS ->
          first(
              List.of(GlfwContext::new),
              "Install the graphics driver from the maker of your GPU: AMD, Intel or NVIDIA.");
      case MACOSX -> first(List.of(CglContext::new), "Install the latest update of macOS.");
      default ->
          first(
              List.of(EglContext::new, GlfwContext::new),
              "Install Mesa or your GPU's driver. On Debian or Ubuntu: "
                  + "sudo apt-get install libegl1 libegl-mesa0 libgl1-mesa-dri");
    };
  }

  /** Returns the first context that opens; with none, fails with the advice and the first cause. */
  static GlContext first(List<Supplier<GlContext>> ways, String advice) {
    Configuration.OPENGL_EXPLICIT_INIT.set(true);
    Throwable cause = null;
    for (Supplier<GlContext> way : ways) {
      try {
        return way.get();
      } catch (RuntimeException | LinkageError e) {
        cause = cause == null ? e : cause;
      }
    }
    String message = "Drawing needs OpenGL 3.3, which did not start. " + advice;
    throw cause == null ? new RenderException(message) : new RenderException(message, cause);
  }

  /** Binds LWJGL to the current context. The first provider in a process serves all of it. */
  static void bind(Supplier<FunctionProvider> provider) {
    synchronized (GlContext.class) {
      if (GL.getFunctionProvider() == null) {
        GL.create(provider.get());
      }
    }
    if (!GL.createCapabilities().OpenGL33) {
      throw new IllegalStateException("The driver's OpenGL is older than 3.3.");
    }
  }

  /** Fails with the name of a step that did not succeed. */
  static void require(boolean succeeded, String step) {
    if (!succeeded) {
      throw new IllegalStateException(step + " failed.");
    }
  }
}
