package dev.backlot.render;

import static org.lwjgl.opengl.GL33C.*;

import org.lwjgl.system.MemoryUtil;

/**
 * Framebuffers to draw into and read back. Scenes are drawn upside down, so that the first row read
 * is the top one.
 */
final class Surface {
  private static final int SAMPLES = Integer.getInteger("ms", 4);
  private static final int SS = Integer.getInteger("ss", 1);

  private final Target plain = new Target(0);
  private final Target smooth = new Target(SAMPLES);
  private int width;
  private int height;
  private boolean antialiased;

  void begin(int newWidth, int newHeight, boolean antialias) {
    int limit = glGetInteger(GL_MAX_RENDERBUFFER_SIZE);
    if (newWidth < 1 || newHeight < 1 || newWidth > limit || newHeight > limit) {
      throw new RenderException("A picture's sides must be from 1 to " + limit + " pixels here.");
    }
    width = newWidth;
    height = newHeight;
    antialiased = antialias && (SAMPLES > 0 || SS > 1);
    if (antialiased) {
      smooth.bind(width * SS, height * SS);
    } else {
      plain.bind(width, height);
    }
  }

  int[] read() {
    resolve();
    int[] argb = new int[width * height];
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
    glReadPixels(0, 0, width, height, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, argb);
    return argb;
  }

  void read(Pixels pixels) {
    resolve();
    glPixelStorei(GL_PACK_ROW_LENGTH, pixels.width());
    long address = MemoryUtil.memAddress0(pixels.buffer());
    nglReadPixels(0, 0, width, height, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, address);
  }

  private void resolve() {
    if (antialiased) {
      plain.bind(width, height);
      glBindFramebuffer(GL_READ_FRAMEBUFFER, smooth.framebuffer);
      glBlitFramebuffer(
          0,
          0,
          width * SS,
          height * SS,
          0,
          0,
          width,
          height,
          GL_COLOR_BUFFER_BIT,
          SS > 1 ? GL_LINEAR : GL_NEAREST);
      glBindFramebuffer(GL_READ_FRAMEBUFFER, plain.framebuffer);
    }
    glDisable(GL_FRAMEBUFFER_SRGB);
  }

  private static final class Target {
    private final int samples;
    private final int framebuffer = glGenFramebuffers();
    private final int colour = glGenRenderbuffers();
    private final int depth = glGenRenderbuffers();
    private int width;
    private int height;

    Target(int samples) {
      this.samples = samples;
    }

    void bind(int newWidth, int newHeight) {
      glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
      if (newWidth != width || newHeight != height) {
        width = 0;
        attach(colour, GL_SRGB8_ALPHA8, GL_COLOR_ATTACHMENT0, newWidth, newHeight);
        attach(depth, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT, newWidth, newHeight);
        if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
          throw new RenderException(
              "The GPU cannot hold a picture of " + newWidth + " x " + newHeight + " pixels.");
        }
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
