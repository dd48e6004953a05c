package dev.backlot.gdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Camera;
import com.badlogic.gdx.graphics.g3d.model.MeshPart;
import com.badlogic.gdx.graphics.g3d.model.Node;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.math.Vector3;
import java.util.List;

/**
 * The levels of detail of one part of an instance, the finest first, each with its error in its
 * node's units.
 */
record DetailLevels(List<Node> nodes, List<Double> errors) {
  /** Shows the coarsest whose error covers at most so many pixels. */
  void choose(Matrix4 transform, Camera camera, float pixels) {
    Node finest = nodes.get(0);
    Matrix4 world = new Matrix4(transform).mul(finest.globalTransform);
    float scale = Math.max(world.getScaleX(), Math.max(world.getScaleY(), world.getScaleZ()));
    float distance = Float.MAX_VALUE;
    for (int i = 0; i < finest.parts.size; i++) {
      MeshPart part = finest.parts.get(i).meshPart;
      distance =
          Math.min(
              distance,
              new Vector3(part.center).mul(world).dst(camera.position) - scale * part.radius);
    }
    float[] lens = camera.projection.val;
    double pixelsAUnit =
        scale
            * lens[Matrix4.M11]
            * Gdx.graphics.getBackBufferHeight()
            / 2
            / (lens[Matrix4.M33] == 1 ? 1 : Math.max(camera.near, distance));
    int chosen = 0;
    while (chosen + 1 < nodes.size() && errors.get(chosen + 1) * pixelsAUnit <= pixels) {
      chosen++;
    }
    for (int level = 0; level < nodes.size(); level++) {
      for (int i = 0; i < nodes.get(level).parts.size; i++) {
        nodes.get(level).parts.get(i).enabled = level == chosen;
      }
    }
  }
}
