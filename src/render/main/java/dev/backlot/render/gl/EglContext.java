package dev.backlot.render.gl;

import static dev.backlot.render.gl.GlContext.require;
import static org.lwjgl.egl.EGL15.*;
import static org.lwjgl.egl.EGL15.EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY;
import static org.lwjgl.egl.EGL15.EGL_LOSE_CONTEXT_ON_RESET;

import java.nio.IntBuffer;
import java.util.Objects;
import org.lwjgl.PointerBuffer;
import org.lwjgl.egl.EGL;
import org.lwjgl.system.APIUtil;
import org.lwjgl.system.Configuration;
import org.lwjgl.system.FunctionProvider;
import org.lwjgl.system.JNI;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.system.SharedLibrary;

/** A context from EGL, which needs no display. */
final class EglContext implements GlContext {
  private static final int PLATFORM_SURFACELESS_MESA = 0x31DD;

  private final long display;
  private final long context;

  EglContext() {
    load();
    try (MemoryStack stack = MemoryStack.stackPush()) {
      display = initializedDisplay(stack);
      require(eglBindAPI(EGL_OPENGL_API), "eglBindAPI");
      PointerBuffer config = stack.mallocPointer(1);
      IntBuffer count = stack.callocInt(1);
      IntBuffer wanted =
          stack.ints(
              EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE);
      require(
          eglChooseConfig(display, wanted, config, count) && count.get(0) > 0, "eglChooseConfig");
      // Not every driver can report a reset.
      long watched =
          create(
              stack,
              config.get(0),
              EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
              EGL_LOSE_CONTEXT_ON_RESET);
      context = watched != EGL_NO_CONTEXT ? watched : create(stack, config.get(0));
      require(context != EGL_NO_CONTEXT, "eglCreateContext");
      require(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context), "eglMakeCurrent");
      GlContext.bind(() -> name -> neglGetProcAddress(MemoryUtil.memAddress(name)));
    }
  }

  /**
   * LWJGL's own search would ask for the library's path, with the dynamic linker's locks in the
   * wrong order. That can deadlock with any thread that loads a library meanwhile.
   */
  private static synchronized void load() {
    if (!Configuration.EGL_EXPLICIT_INIT.get(false)) {
      SharedLibrary library = APIUtil.apiCreateLibrary("libEGL.so.1");
      long getAddress = library.getFunctionAddress("eglGetProcAddress");
      Configuration.EGL_EXPLICIT_INIT.set(true);
      EGL.create(
          (FunctionProvider)
              name -> {
                long address = library.getFunctionAddress(name);
                return address != 0 ? address : JNI.callPP(MemoryUtil.memAddress(name), getAddress);
              });
    }
  }

  private long create(MemoryStack stack, long config, int... attributes) {
    IntBuffer all = stack.mallocInt(7 + attributes.length);
    all.put(EGL_CONTEXT_MAJOR_VERSION).put(3).put(EGL_CONTEXT_MINOR_VERSION).put(3);
    all.put(EGL_CONTEXT_OPENGL_PROFILE_MASK).put(EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT);
    return eglCreateContext(
        display, config, EGL_NO_CONTEXT, all.put(attributes).put(EGL_NONE).flip());
  }

  /** Prefers the surfaceless platform, which finds the GPU with or without a display. */
  private static long initializedDisplay(MemoryStack stack) {
    IntBuffer version = stack.mallocInt(1);
    long function =
        Objects.requireNonNull(EGL.getFunctionProvider())
            .getFunctionAddress("eglGetPlatformDisplay");
    // LWJGL's own binding refuses the null native display that this platform requires.
    long display =
        function == 0 ? EGL_NO_DISPLAY : JNI.callPPP(PLATFORM_SURFACELESS_MESA, 0L, 0L, function);
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, version, version)) {
      display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
      require(
          display != EGL_NO_DISPLAY && eglInitialize(display, version, version), "eglInitialize");
    }
    return display;
  }

  /** Leaves the display initialized, as the whole process shares it. */
  @Override
  public void close() {
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display, context);
    eglReleaseThread();
  }
}
