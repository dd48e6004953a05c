package dev.backlot.render.pass;

import static org.lwjgl.opengl.GL33C.GL_CCW;
import static org.lwjgl.opengl.GL33C.GL_CULL_FACE;
import static org.lwjgl.opengl.GL33C.GL_CW;
import static org.lwjgl.opengl.GL33C.GL_NONE;
import static org.lwjgl.opengl.GL33C.glCullFace;
import static org.lwjgl.opengl.GL33C.glDisable;
import static org.lwjgl.opengl.GL33C.glEnable;
import static org.lwjgl.opengl.GL33C.glFrontFace;

import dev.backlot.format.Model;
import dev.backlot.format.Primitive;
import dev.backlot.format.pose.Piece;
import dev.backlot.render.gl.Gpu;
import dev.backlot.render.gl.Program;
import dev.backlot.render.pose.Arrangement;
import org.joml.Matrix3d;
import org.joml.Matrix4d;

/** Draws pieces through one lens. */
record Drawing(Gpu gpu, Lens lens, Painter.Pass pass) {
  /** Draws a piece with the program that is in use, leaving out its fronts, its backs or none. */
  void draw(Arrangement.Placed placed, Program program, int culled) {
    if (culled == GL_NONE) {
      glDisable(GL_CULL_FACE);
    } else {
      glEnable(GL_CULL_FACE);
      glCullFace(culled);
    }
    Piece piece = placed.piece();
    Matrix4d matrix = lens.normalized(placed.matrix());
    program.set("uModel", matrix);
    program.set("uNormalMatrix", normalMatrix(matrix));
    program.set("uPiece", piece.mirrored() ? -1 : 1, placed.selected() ? 1 : 0);
    // Drawing upside down turns the winding round.
    glFrontFace(piece.mirrored() ? GL_CCW : GL_CW);
    gpu.cache
        .model(placed.shownModel().model())
        .primitive(piece.primitive())
        .draw(piece.vertices(), pass::checkWanted);
  }

  /** Draws the edges of a piece's faces with the program that is in use. */
  void drawEdges(Arrangement.Placed placed, Program program) {
    Model model = placed.shownModel().model();
    Primitive primitive = placed.piece().primitive();
    program.set("uModel", lens.normalized(placed.matrix()));
    gpu.cache
        .model(model)
        .primitive(primitive)
        .drawEdges(placed.piece().vertices(), pass::checkWanted);
  }

  /** The inverse transpose but for its scale, so that it exists for a node flattened to a plane. */
  private static Matrix3d normalMatrix(Matrix4d matrix) {
    Matrix3d cofactors = matrix.cofactor3x3(new Matrix3d());
    double largest = 0;
    for (double value : cofactors.get(new double[9])) {
      largest = Math.max(largest, Math.abs(value));
    }
    return cofactors.scale((matrix.determinant3x3() < 0 ? -1 : 1) / largest);
  }
}
