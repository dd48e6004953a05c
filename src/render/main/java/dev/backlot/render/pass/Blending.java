package dev.backlot.render.pass;

import static org.lwjgl.opengl.GL33C.GL_ANY_SAMPLES_PASSED;
import static org.lwjgl.opengl.GL33C.GL_BACK;
import static org.lwjgl.opengl.GL33C.GL_BLEND;
import static org.lwjgl.opengl.GL33C.GL_FALSE;
import static org.lwjgl.opengl.GL33C.GL_FRONT;
import static org.lwjgl.opengl.GL33C.GL_LEQUAL;
import static org.lwjgl.opengl.GL33C.GL_LESS;
import static org.lwjgl.opengl.GL33C.GL_NONE;
import static org.lwjgl.opengl.GL33C.GL_QUERY_RESULT;
import static org.lwjgl.opengl.GL33C.glBeginQuery;
import static org.lwjgl.opengl.GL33C.glDepthFunc;
import static org.lwjgl.opengl.GL33C.glDepthMask;
import static org.lwjgl.opengl.GL33C.glEnable;
import static org.lwjgl.opengl.GL33C.glEndQuery;
import static org.lwjgl.opengl.GL33C.glGenQueries;
import static org.lwjgl.opengl.GL33C.glGetQueryObjecti;

import dev.backlot.render.gl.Gpu;
import dev.backlot.render.gl.Offscreen;
import dev.backlot.render.gl.Program;
import dev.backlot.render.gl.TextureUnit;
import dev.backlot.render.pose.Arrangement;
import dev.backlot.render.pose.BoundingBox;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Draws blended surfaces far to near in each pixel, even within one piece. The depths of the
 * nearest few are peeled off, and cut the view into slices that are drawn in turn. The last slice
 * holds all that is left, in the order of its pieces.
 */
final class Blending {
  /** Fainter than this, a surface does not use up a slice. */
  private static final double FAINT = 0.02;

  /** The pixels of all the slices' depths together, which bounds their memory. */
  private static final long MOST_PIXELS = 32L << 20;

  private final Gpu gpu;
  private final List<Offscreen> depths = new ArrayList<>();
  private final int query = glGenQueries();

  private record Slice(@Nullable Offscreen nearer, @Nullable Offscreen farther)
      implements Shading.Input {
    @Override
    public List<String> defines(Arrangement.Placed placed) {
      return nearer == null && farther == null ? List.of() : List.of("SLICE");
    }

    @Override
    public void bind(Program program, Arrangement.Placed placed) {
      program.set("uSlice", nearer == null ? 0 : 1, farther == null ? 0 : 1);
      Offscreen either = nearer == null ? farther : nearer;
      if (either != null) {
        either.bind(program, "uNearer", TextureUnit.NEARER);
        (farther == null ? either : farther).bind(program, "uFarther", TextureUnit.FARTHER);
      }
    }
  }

  Blending(Gpu gpu) {
    this.gpu = gpu;
  }

  /** Draws into a framebuffer of the pass's size, with no more than so many slices. */
  void paint(List<Arrangement.Placed> pieces, Shading shading, int most) {
    Drawing drawing = shading.drawing;
    List<Arrangement.Placed> sorted = new ArrayList<>(pieces);
    sorted.sort(
        Comparator.comparingDouble(
            placed ->
                -drawing
                    .lens()
                    .eye
                    .depth(
                        new BoundingBox().add(placed.piece().bounds(), placed.matrix()).centre())));
    long pixels = (long) drawing.pass().width() * drawing.pass().height();
    int slices =
        pieces.isEmpty()
            ? 0
            : peel(sorted, drawing, (int) Math.min(most, Math.max(1, MOST_PIXELS / pixels)));
    glEnable(GL_BLEND);
    glDepthMask(false);
    glDepthFunc(GL_LESS);
    for (int i = slices - 1; i >= 0; i--) {
      Shading sliced =
          shading.and(
              new Slice(i == 0 ? null : depths.get(i - 1), i == slices - 1 ? null : depths.get(i)));
      for (Arrangement.Placed placed : sorted) {
        Program program = sliced.bind(placed, 0);
        if (sliced.showsBack(placed)) {
          drawing.draw(placed, program, GL_FRONT);
        }
        drawing.draw(placed, program, GL_BACK);
      }
    }
    glDepthFunc(GL_LEQUAL);
  }

  /** Returns how many slices have anything in them. */
  private int peel(List<Arrangement.Placed> pieces, Drawing drawing, int most) {
    for (int i = 0; i < most && most > 1; i++) {
      if (depths.size() == i) {
        depths.add(new Offscreen(gpu, Offscreen.Kind.DEPTH));
      }
      Shading depth =
          new Shading(drawing, null, List.of(new Slice(i == 0 ? null : depths.get(i - 1), null)));
      depths
          .get(i)
          .fill(
              drawing.pass().width(),
              drawing.pass().height(),
              () -> {
                glBeginQuery(GL_ANY_SAMPLES_PASSED, query);
                try {
                  pieces.forEach(
                      placed ->
                          drawing.draw(
                              placed,
                              depth.bind(placed, FAINT),
                              depth.showsBack(placed) ? GL_NONE : GL_BACK));
                } finally {
                  glEndQuery(GL_ANY_SAMPLES_PASSED);
                }
              });
      if (glGetQueryObjecti(query, GL_QUERY_RESULT) == GL_FALSE) {
        return Math.max(1, i);
      }
    }
    return most;
  }
}
