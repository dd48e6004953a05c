package dev.backlot.diff;

import dev.backlot.format.Texture;
import dev.backlot.format.TexturedModel;
import dev.backlot.render.Renderer;
import dev.backlot.render.pose.Arrangement;
import dev.backlot.render.pose.Framing;
import dev.backlot.render.pose.Poses;
import dev.backlot.render.scene.Camera;
import dev.backlot.render.scene.ModelStage;
import dev.backlot.render.scene.Picture;
import dev.backlot.render.scene.ShownModel;
import dev.backlot.render.scene.ViewSettings;
import java.util.List;

/** A picture of two versions and of their difference, side by side. */
public final class Triptych {
  private static final int SIDE = 512;

  /** A small difference would be too dark to see. */
  private static final int GAIN = 4;

  private Triptych() {}

  /** Sees both through one camera, which is far enough for either. */
  public static Picture of(TexturedModel before, TexturedModel after, Renderer renderer) {
    Camera own = framing(after);
    Camera other = framing(before).moved(before.model(), after.model());
    Camera camera = other.distance() > own.distance() ? other : own;
    return join(
        draw(before, camera.moved(after.model(), before.model()), renderer),
        draw(after, camera, renderer));
  }

  public static Picture of(Texture before, Texture after, Renderer renderer) {
    return join(
        renderer.picture(before, SIDE, SIDE).join(), renderer.picture(after, SIDE, SIDE).join());
  }

  private static Camera framing(TexturedModel model) {
    return new Framing(0.85, false)
        .place(
            Camera.THREE_QUARTER,
            new Arrangement(
                new ModelStage(
                    List.of(ShownModel.of(model)), Camera.THREE_QUARTER, ViewSettings.PLAIN),
                any -> new Poses(),
                false),
            1);
  }

  private static Picture draw(TexturedModel model, Camera camera, Renderer renderer) {
    return renderer
        .picture(
            new ModelStage(List.of(ShownModel.of(model)), camera, ViewSettings.PLAIN), SIDE, SIDE)
        .join();
  }

  private static Picture join(Picture before, Picture after) {
    int[] argb = new int[3 * SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
      int was = before.argb()[i];
      int now = after.argb()[i];
      int difference = 0xFF000000;
      for (int shift = 0; shift < 24; shift += 8) {
        int apart =
            Math.abs((was >> shift & 255) * (was >>> 24) - (now >> shift & 255) * (now >>> 24))
                / 255;
        difference |=
            Math.min(255, GAIN * Math.max(apart, Math.abs((was >>> 24) - (now >>> 24)))) << shift;
      }
      int at = i / SIDE * 3 * SIDE + i % SIDE;
      argb[at] = was;
      argb[at + SIDE] = now;
      argb[at + 2 * SIDE] = difference;
    }
    return new Picture(3 * SIDE, SIDE, argb);
  }
}
