package dev.backlot.importer.assembly;

import dev.backlot.base.Srgb;
import dev.backlot.compiler.CompileException;
import dev.backlot.format.Material;
import dev.backlot.format.Model;
import dev.backlot.format.ModelFacts;
import dev.backlot.format.Transform;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.scene.Solid;
import java.io.IOException;
import java.util.List;

/**
 * A material as an engine draws it.
 *
 * @param vertexColours whether they tint it. An engine's usual shader ignores them.
 */
public record Look(Material material, boolean vertexColours) {
  /** What an engine shows for want of a material. */
  public static final Look PLAIN =
      new Look(Material.plain("Default", new Vec4(0.6, 0.6, 0.6, 1)), false);

  /** Gives a look when it is needed, so that a material which is replaced is never read. */
  public interface Source {
    Look get() throws IOException;
  }

  /** Takes sRGB and alpha. */
  public static Vec4 colour(double[] rgba) {
    return new Vec4(
        Srgb.toLinear(share(rgba[0])),
        Srgb.toLinear(share(rgba[1])),
        Srgb.toLinear(share(rgba[2])),
        share(rgba[3]));
  }

  /** Keeps a number from 0 to 1. */
  public static double share(double value) {
    return value > 0 ? Math.min(1, value) : 0;
  }

  /** Shows this on a ball, as all of a scene. */
  public void showOnBall(SceneBuilder scene) throws CompileException {
    scene.conventions(ModelFacts.Up.Y, 1);
    scene.model.metadata.put(Model.SHOWS, "\"material\"");
    scene.addObject(
        material.name(),
        new Transform.Trs(new Vec3(0, 0.5, 0), Transform.IDENTITY.rotation(), Vec3.ONE),
        List.of(Solid.sphere(0.5, 1, 48, 24).geometry(scene.add(material))));
  }
}
