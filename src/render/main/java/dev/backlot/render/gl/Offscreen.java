package dev.backlot.render.gl;

import static org.lwjgl.opengl.GL33C.GL_COLOR_ATTACHMENT0;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_ATTACHMENT;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_BUFFER_BIT;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_COMPONENT;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_COMPONENT24;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_COMPONENT32F;
import static org.lwjgl.opengl.GL33C.GL_DRAW_FRAMEBUFFER_BINDING;
import static org.lwjgl.opengl.GL33C.GL_FLOAT;
import static org.lwjgl.opengl.GL33C.GL_FRAMEBUFFER;
import static org.lwjgl.opengl.GL33C.GL_NONE;
import static org.lwjgl.opengl.GL33C.GL_R8;
import static org.lwjgl.opengl.GL33C.GL_RENDERBUFFER;
import static org.lwjgl.opengl.GL33C.GL_RGBA;
import static org.lwjgl.opengl.GL33C.GL_RGBA16F;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_2D;
import static org.lwjgl.opengl.GL33C.GL_VIEWPORT;
import static org.lwjgl.opengl.GL33C.glBindFramebuffer;
import static org.lwjgl.opengl.GL33C.glBindRenderbuffer;
import static org.lwjgl.opengl.GL33C.glBindTexture;
import static org.lwjgl.opengl.GL33C.glClear;
import static org.lwjgl.opengl.GL33C.glDepthMask;
import static org.lwjgl.opengl.GL33C.glDrawBuffer;
import static org.lwjgl.opengl.GL33C.glFramebufferRenderbuffer;
import static org.lwjgl.opengl.GL33C.glFramebufferTexture2D;
import static org.lwjgl.opengl.GL33C.glGenFramebuffers;
import static org.lwjgl.opengl.GL33C.glGenRenderbuffers;
import static org.lwjgl.opengl.GL33C.glGenTextures;
import static org.lwjgl.opengl.GL33C.glGenerateMipmap;
import static org.lwjgl.opengl.GL33C.glGetInteger;
import static org.lwjgl.opengl.GL33C.glGetIntegerv;
import static org.lwjgl.opengl.GL33C.glReadBuffer;
import static org.lwjgl.opengl.GL33C.glRenderbufferStorage;
import static org.lwjgl.opengl.GL33C.glViewport;
import static org.lwjgl.opengl.GL33C.nglTexImage2D;

import dev.backlot.format.TextureBinding.Sampler;
import dev.backlot.format.TextureBinding.Wrap;

/** A texture that is drawn into, to be read by a later pass. */
public final class Offscreen {
  static final Sampler SMOOTH = new Sampler(Wrap.CLAMP, Wrap.CLAMP, true, true, false);
  private static final Sampler MIPPED = new Sampler(Wrap.CLAMP, Wrap.CLAMP, true, true, true);

  /** What it holds. */
  public enum Kind {
    DEPTH(GL_DEPTH_COMPONENT32F),
    /** Depth, read by comparison. */
    SHADOW(GL_DEPTH_COMPONENT24),
    GREY(GL_R8),
    /** Linear light, with mips, drawn with a depth buffer of its own. */
    LIGHT(GL_RGBA16F);

    private final int format;

    Kind(int format) {
      this.format = format;
    }
  }

  private final Gpu gpu;
  private final Kind kind;
  private final int framebuffer = glGenFramebuffers();
  private final int texture = glGenTextures();
  private final int depthBuffer = glGenRenderbuffers();
  private int width;
  private int height;

  public Offscreen(Gpu gpu, Kind kind) {
    this.gpu = gpu;
    this.kind = kind;
  }

  /** Sends some drawing here, and then puts the framebuffer and the viewport back. */
  public void fill(int newWidth, int newHeight, Runnable drawing) {
    int previous = glGetInteger(GL_DRAW_FRAMEBUFFER_BINDING);
    int[] viewport = new int[4];
    glGetIntegerv(GL_VIEWPORT, viewport);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    if (newWidth != width || newHeight != height) {
      allocate(newWidth, newHeight);
    }
    glViewport(0, 0, width, height);
    glDepthMask(true);
    glClear(GL_DEPTH_BUFFER_BIT);
    drawing.run();
    glBindFramebuffer(GL_FRAMEBUFFER, previous);
    glViewport(0, 0, viewport[2], viewport[3]);
    if (kind == Kind.LIGHT) {
      glBindTexture(GL_TEXTURE_2D, texture);
      glGenerateMipmap(GL_TEXTURE_2D);
    }
  }

  private void allocate(int newWidth, int newHeight) {
    boolean depth = kind == Kind.DEPTH || kind == Kind.SHADOW;
    width = 0;
    glBindTexture(GL_TEXTURE_2D, texture);
    int layout = depth ? GL_DEPTH_COMPONENT : GL_RGBA;
    nglTexImage2D(GL_TEXTURE_2D, 0, kind.format, newWidth, newHeight, 0, layout, GL_FLOAT, 0);
    glFramebufferTexture2D(
        GL_FRAMEBUFFER,
        depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
        GL_TEXTURE_2D,
        texture,
        0);
    if (depth) {
      glDrawBuffer(GL_NONE);
      glReadBuffer(GL_NONE);
    } else if (kind == Kind.LIGHT) {
      glBindRenderbuffer(GL_RENDERBUFFER, depthBuffer);
      glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, newWidth, newHeight);
      glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depthBuffer);
    }
    Framebuffers.checkComplete(newWidth, newHeight);
    width = newWidth;
    height = newHeight;
  }

  /** Gives it to one of a program's samplers. */
  public void bind(Program program, String sampler, TextureUnit unit) {
    program.setInt(sampler, unit.index());
    if (kind == Kind.SHADOW) {
      gpu.bindCompared(unit.index(), texture);
    } else {
      gpu.bind(unit.index(), GL_TEXTURE_2D, texture, kind == Kind.LIGHT ? MIPPED : SMOOTH);
    }
  }
}
