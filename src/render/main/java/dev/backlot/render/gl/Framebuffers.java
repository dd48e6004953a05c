package dev.backlot.render.gl;

import static org.lwjgl.opengl.GL33C.*;
import static org.lwjgl.opengl.GL33C.GL_BGRA;
import static org.lwjgl.opengl.GL33C.GL_BLEND;
import static org.lwjgl.opengl.GL33C.GL_COLOR_ATTACHMENT0;
import static org.lwjgl.opengl.GL33C.GL_COLOR_BUFFER_BIT;
import static org.lwjgl.opengl.GL33C.GL_CULL_FACE;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_ATTACHMENT;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_COMPONENT24;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_TEST;
import static org.lwjgl.opengl.GL33C.GL_FRAMEBUFFER;
import static org.lwjgl.opengl.GL33C.GL_FRAMEBUFFER_COMPLETE;
import static org.lwjgl.opengl.GL33C.GL_FRAMEBUFFER_SRGB;
import static org.lwjgl.opengl.GL33C.GL_MAX_RENDERBUFFER_SIZE;
import static org.lwjgl.opengl.GL33C.GL_NEAREST;
import static org.lwjgl.opengl.GL33C.GL_PACK_ROW_LENGTH;
import static org.lwjgl.opengl.GL33C.GL_READ_FRAMEBUFFER;
import static org.lwjgl.opengl.GL33C.GL_RENDERBUFFER;
import static org.lwjgl.opengl.GL33C.GL_RGBA;
import static org.lwjgl.opengl.GL33C.GL_SRGB8_ALPHA8;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_2D;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_MAX_LEVEL;
import static org.lwjgl.opengl.GL33C.GL_UNSIGNED_BYTE;
import static org.lwjgl.opengl.GL33C.GL_UNSIGNED_INT_8_8_8_8_REV;
import static org.lwjgl.opengl.GL33C.glBindFramebuffer;
import static org.lwjgl.opengl.GL33C.glBindRenderbuffer;
import static org.lwjgl.opengl.GL33C.glBindTexture;
import static org.lwjgl.opengl.GL33C.glBlitFramebuffer;
import static org.lwjgl.opengl.GL33C.glCheckFramebufferStatus;
import static org.lwjgl.opengl.GL33C.glDisable;
import static org.lwjgl.opengl.GL33C.glFramebufferRenderbuffer;
import static org.lwjgl.opengl.GL33C.glFramebufferTexture2D;
import static org.lwjgl.opengl.GL33C.glGenFramebuffers;
import static org.lwjgl.opengl.GL33C.glGenRenderbuffers;
import static org.lwjgl.opengl.GL33C.glGenTextures;
import static org.lwjgl.opengl.GL33C.glGetInteger;
import static org.lwjgl.opengl.GL33C.glPixelStorei;
import static org.lwjgl.opengl.GL33C.glReadPixels;
import static org.lwjgl.opengl.GL33C.glRenderbufferStorageMultisample;
import static org.lwjgl.opengl.GL33C.glTexParameteri;
import static org.lwjgl.opengl.GL33C.glViewport;

import dev.backlot.render.scene.Pixels;
import dev.backlot.render.scene.RenderException;
import java.util.List;
import org.lwjgl.system.MemoryUtil;

/**
 * Framebuffers to draw into and read back. Scenes are drawn upside down, so that the first row read
 * is the top one.
 */
public final class Framebuffers {
  /** Past this many pixels, drawing at twice the size takes more memory than it is worth. */
  private static final int SUPERSAMPLED_PIXELS = 2048 * 2048;

  private final Gpu gpu;
  private final Framebuffer plain = new Framebuffer();
  private final Framebuffer smooth = new Framebuffer();
  private int width;
  private int height;
  private int scale;
  private boolean antialiased;

  public Framebuffers(Gpu gpu) {
    this.gpu = gpu;
  }

  /**
   * Binds a framebuffer, and returns how many times larger than the picture it is each way. Drawing
   * at twice the size sharpens textures and smooths cut-outs and highlights, which multisampling
   * does not, so that is only for a picture too large to double.
   */
  public int begin(int newWidth, int newHeight, boolean antialias) {
    int limit = glGetInteger(GL_MAX_RENDERBUFFER_SIZE);
    if (newWidth < 1 || newHeight < 1 || newWidth > limit || newHeight > limit) {
      throw new RenderException("A picture's sides must be from 1 to " + limit + " pixels here.");
    }
    width = newWidth;
    height = newHeight;
    antialiased = antialias;
    boolean fits =
        2 * Math.max(width, height) <= limit && (long) width * height <= SUPERSAMPLED_PIXELS;
    scale = antialias && fits ? 2 : 1;
    if (antialias) {
      smooth.bind(width * scale, height * scale, scale == 1 ? 4 : 0);
    } else {
      plain.bind(width, height, 0);
    }
    return scale;
  }

  public int[] read() {
    resolve();
    int[] argb = new int[width * height];
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
    glReadPixels(0, 0, width, height, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, argb);
    return argb;
  }

  public void read(Pixels pixels) {
    resolve();
    glPixelStorei(GL_PACK_ROW_LENGTH, pixels.stride());
    long address = MemoryUtil.memAddress0(pixels.buffer());
    nglReadPixels(0, 0, width, height, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, address);
  }

  private void resolve() {
    if (scale > 1) {
      plain.bind(width, height, 0);
      halve();
    } else if (antialiased) {
      plain.bind(width, height, 0);
      glBindFramebuffer(GL_READ_FRAMEBUFFER, smooth.framebuffer);
      glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
      glBindFramebuffer(GL_READ_FRAMEBUFFER, plain.framebuffer);
    }
    glDisable(GL_FRAMEBUFFER_SRGB);
  }

  /**
   * A blit would do, but Mesa compiles a blit's shader in every process, and keeps ours on disk.
   */
  private void halve() {
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glDisable(GL_BLEND);
    gpu.use("square", "halve", List.of()).setInt("uImage", 0);
    gpu.bind(0, GL_TEXTURE_2D, smooth.texture, Offscreen.SMOOTH, true);
    gpu.drawSquare();
    gpu.bind(0, GL_TEXTURE_2D, 0, Offscreen.SMOOTH);
  }

  static void checkComplete(int width, int height) {
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
      throw new RenderException(
          "The GPU cannot hold a picture of " + width + " x " + height + " pixels.");
    }
  }

  private static final class Framebuffer {

    private final int framebuffer = glGenFramebuffers();
    private final int colour = glGenRenderbuffers();
    private final int texture = glGenTextures();
    private final int depth = glGenRenderbuffers();
    private int width;
    private int height;
    private int samples;

    void bind(int newWidth, int newHeight, int newSamples) {
      glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
      if (newWidth != width || newHeight != height || newSamples != samples) {
        samples = newSamples;
        width = 0;
        if (samples > 0) {
          attach(colour, GL_SRGB8_ALPHA8, GL_COLOR_ATTACHMENT0, newWidth, newHeight);
        } else {
          glBindTexture(GL_TEXTURE_2D, texture);
          glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
          nglTexImage2D(
              GL_TEXTURE_2D,
              0,
              GL_SRGB8_ALPHA8,
              newWidth,
              newHeight,
              0,
              GL_RGBA,
              GL_UNSIGNED_BYTE,
              0);
          glBindTexture(GL_TEXTURE_2D, 0);
          glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
        }
        attach(depth, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT, newWidth, newHeight);
        checkComplete(newWidth, newHeight);
        width = newWidth;
        height = newHeight;
      }
      glViewport(0, 0, width, height);
    }

    private void attach(int buffer, int format, int attachment, int newWidth, int newHeight) {
      glBindRenderbuffer(GL_RENDERBUFFER, buffer);
      glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, newWidth, newHeight);
      glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    }
  }
}
