package dev.backlot.render.gl;

import static dev.backlot.render.gl.GlContext.require;
import static org.lwjgl.glfw.GLFW.*;
import static org.lwjgl.glfw.GLFW.GLFW_CONTEXT_ROBUSTNESS;
import static org.lwjgl.glfw.GLFW.GLFW_LOSE_CONTEXT_ON_RESET;

import org.lwjgl.system.MemoryUtil;

/** A context from a hidden GLFW window. */
public final class GlfwContext implements GlContext {
  private final long window;

  public GlfwContext() {
    require(glfwInit(), "glfwInit");
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_LOSE_CONTEXT_ON_RESET);
    window = glfwCreateWindow(1, 1, "Backlot", 0, 0);
    require(window != 0, "glfwCreateWindow");
    glfwMakeContextCurrent(window);
    GlContext.bind(() -> name -> nglfwGetProcAddress(MemoryUtil.memAddress(name)));
  }

  /**
   * Windows waits for every window to take a broadcast, so one that never does stalls other
   * programs.
   */
  @Override
  public boolean pump() {
    org.lwjgl.glfw.GLFW.glfwPollEvents();
    return true;
  }

  @Override
  public void close() {
    glfwMakeContextCurrent(0);
    glfwDestroyWindow(window);
  }
}
