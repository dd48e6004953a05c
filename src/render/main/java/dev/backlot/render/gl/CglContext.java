package dev.backlot.render.gl;

import static dev.backlot.render.gl.GlContext.require;
import static org.lwjgl.opengl.CGL.*;

import java.nio.IntBuffer;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opengl.GL;
import org.lwjgl.system.JNI;
import org.lwjgl.system.MemoryStack;

/** A context from macOS's CGL, which needs neither a window nor the main thread. */
final class CglContext implements GlContext {
  private final long context;

  CglContext() {
    // CGL's functions come from the OpenGL framework, so that is loaded first.
    if (GL.getFunctionProvider() == null) {
      GL.create();
    }
    try (MemoryStack stack = MemoryStack.stackPush()) {
      PointerBuffer format = stack.callocPointer(1);
      // This profile gives the newest core version that the Mac has, which is 3.3 or 4.1.
      IntBuffer wanted = stack.ints(kCGLPFAOpenGLProfile, kCGLOGLPVersion_3_2_Core, 0);
      require(
          CGLChoosePixelFormat(wanted, format, stack.mallocInt(1)) == kCGLNoError
              && format.get(0) != 0,
          "CGLChoosePixelFormat");
      PointerBuffer created = stack.mallocPointer(1);
      int status = CGLCreateContext(format.get(0), 0, created);
      CGLDestroyPixelFormat(format.get(0));
      require(status == kCGLNoError, "CGLCreateContext");
      context = created.get(0);
      require(CGLSetCurrentContext(context) == kCGLNoError, "CGLSetCurrentContext");
      GL.createCapabilities();
    }
  }

  @Override
  public void close() {
    // LWJGL's checked binding refuses the null that clears the current context.
    JNI.callPI(0L, Functions.SetCurrentContext);
    CGLDestroyContext(context);
  }
}
