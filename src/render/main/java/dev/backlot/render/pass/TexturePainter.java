package dev.backlot.render.pass;

import static org.lwjgl.opengl.GL33C.*;
import static org.lwjgl.opengl.GL33C.GL_BLEND;
import static org.lwjgl.opengl.GL33C.GL_CULL_FACE;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_TEST;
import static org.lwjgl.opengl.GL33C.GL_FRAMEBUFFER_SRGB;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_CUBE_MAP_SEAMLESS;
import static org.lwjgl.opengl.GL33C.glDisable;
import static org.lwjgl.opengl.GL33C.glEnable;

import dev.backlot.format.Texture;
import dev.backlot.format.TextureBinding.Sampler;
import dev.backlot.format.TextureBinding.Wrap;
import dev.backlot.render.gl.Environment;
import dev.backlot.render.gl.Gpu;
import dev.backlot.render.gl.GpuTexture;
import dev.backlot.render.gl.Program;
import dev.backlot.render.scene.Backdrop;
import dev.backlot.render.scene.TextureView;
import java.util.List;
import org.joml.Matrix3d;

/** Draws a texture. Its stored values go straight to the pixels, with no blending. */
final class TexturePainter {
  private static final int MAX_TAPS = 6;

  private final Gpu gpu;

  TexturePainter(Gpu gpu) {
    this.gpu = gpu;
  }

  void paint(TextureView textureView, Painter.Pass pass) {
    Texture texture = textureView.texture();
    pass.leases().hold(texture.storage());
    GpuTexture copy = gpu.cache.texture(texture);
    boolean sky = textureView.layout() == TextureView.Layout.SKY;
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glDisable(GL_BLEND);
    glDisable(GL_FRAMEBUFFER_SRGB);
    if (sky) {
      glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    } else {
      glDisable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    }
    Program program =
        gpu.use("square", "sheet", List.of(Environment.kind(copy), sky ? "SKY" : "FLAT"));

    TextureView.Window window = textureView.window();
    Texture.Level top = texture.levels().get(0);
    double zoom = window.zoom();
    if (sky) {
      double texelsAround = copy.cube ? 4.0 * top.width() : top.width();
      zoom = Math.PI * pass.height() * window.zoom() / texelsAround;
      program.set(
          "uRays",
          new Matrix3d()
              .rotateY(window.x())
              .rotateX(-window.y())
              .scale(pass.aspect(), -1, -window.zoom()));
    } else {
      int columns = TextureView.columns(texture, textureView.layout());
      int rows = TextureView.rows(texture, textureView.layout());
      // On whole pixels, so that at 1:1 each texel is one pixel, and never thinner than one.
      double across = Math.max(1, zoom * TextureView.cellWidth(texture));
      double down = Math.max(1, zoom * TextureView.cellHeight(texture));
      program.set("uToStored", TextureView.toStored(texture));
      double left = Math.rint((pass.width() - columns * across) / 2 - window.x() * zoom);
      double above = Math.rint((pass.height() - rows * down) / 2 - window.y() * zoom);
      program.set("uPlace", left, above, 1 / across, 1 / down);
      program.set("uCells", columns, rows);
    }
    double needed = -Math.log(zoom) / Math.log(2);
    boolean crisp = !sky && textureView.level() >= needed - 1e-9;
    Wrap across = sky && !copy.cube ? Wrap.REPEAT : Wrap.CLAMP;
    copy.bind(gpu, 0, new Sampler(across, Wrap.CLAMP, !crisp, !crisp, true));
    // Where the file has no mip as small as is needed, several samples make up for it.
    double shortfall = needed - (texture.levels().size() - 1);
    program.setInt("uTaps", (int) Math.min(MAX_TAPS, Math.ceil(Math.pow(2, shortfall) / 1.5)));
    program.set("uSkyLevel", Math.max(0, Math.max(textureView.level(), needed) - copy.skipped));
    program.setInt(
        "uChannel",
        switch (textureView.channel()) {
          case RGBA -> 0;
          case RGB -> 1;
          case RED -> 2;
          case GREEN -> 3;
          case BLUE -> 4;
          case ALPHA -> 5;
        });
    program.set(
        "uValues",
        Math.pow(2, textureView.exposure()),
        texture.format().hdr() ? 1 : 0,
        copy.signed() ? 1 : 0,
        Math.rint(8 * pass.density()));
    Backdrop backdrop = textureView.backdrop();
    program.set(
        "uBackdrop",
        backdrop.channel(0),
        backdrop.channel(1),
        backdrop.channel(2),
        backdrop.channel(3));
    gpu.drawSquare();
  }
}
