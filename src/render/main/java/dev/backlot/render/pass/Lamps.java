package dev.backlot.render.pass;

import dev.backlot.format.Light;
import dev.backlot.render.gl.Program;
import dev.backlot.render.pose.Arrangement;
import dev.backlot.render.pose.BoundingBox;
import dev.backlot.render.scene.Vectors;
import dev.backlot.render.scene.ViewSettings;
import java.util.List;
import org.joml.Matrix4d;
import org.joml.Vector3d;

/** Each model's own lights, which shine on it alone. */
record Lamps(Arrangement arrangement, Lens lens, ViewSettings settings) implements Shading.Input {
  /** As many as lamps.glsl has room for. */
  private static final int MOST = 32;

  /**
   * The most lux that they give a model's middle under a built-in sky. Editors export lamps of real
   * brightness, a thousand times that of the sky, which would leave nothing but white.
   */
  private static final double BRIGHTEST = 6;

  private List<Light> of(Arrangement.StagedModel place) {
    List<Light> all = place.shownModel().model().lights();
    return all.isEmpty() || !settings.shows(ViewSettings.Overlay.LAMPS)
        ? List.of()
        : all.stream().filter(light -> !place.hides(light.node())).limit(MOST).toList();
  }

  @Override
  public List<String> defines(Arrangement.Placed placed) {
    return of(arrangement.places.get(placed.index())).isEmpty() ? List.of() : List.of("LAMPS");
  }

  @Override
  public void bind(Program program, Arrangement.Placed placed) {
    Arrangement.StagedModel place = arrangement.places.get(placed.index());
    program.set("uUnit", lens.normalized(place.matrix()).getScale(new Vector3d()).x);
    List<Light> lights = of(place);
    double lux = lights.stream().mapToDouble(light -> luxAtMiddle(light, place)).sum();
    double dimming =
        settings.lighting().environment() == null && lux > BRIGHTEST ? BRIGHTEST / lux : 1;
    program.setInt("uLampCount", lights.size());
    for (int i = 0; i < lights.size(); i++) {
      Light light = lights.get(i);
      Matrix4d matrix = lens.normalized(place.toStage(light.node()));
      Vector3d back = matrix.getColumn(2, new Vector3d()).normalize();
      boolean sun = light.kind() == Light.Kind.DIRECTIONAL;
      Vector3d at = sun ? back : matrix.getTranslation(new Vector3d());
      String name = "uLamps[" + i + "]";
      program.set(name + ".place", at.x, at.y, at.z, sun ? 0 : 1);
      if (light.kind() == Light.Kind.SPOT) {
        double outer = Math.cos(light.outerAngle());
        double steep = -1 / Math.max(1e-3, Math.cos(light.innerAngle()) - outer);
        program.set(name + ".aim", back.x * steep, back.y * steep, back.z * steep, outer * steep);
      } else {
        program.set(name + ".aim", 0, 0, 0, 1);
      }
      Vector3d power = Vectors.of(light.colour()).mul(light.intensity() * dimming);
      program.set(
          name + ".light",
          power.x,
          power.y,
          power.z,
          sun || light.range() <= 0 ? 0 : 1 / light.range());
    }
  }

  /** A lamp within the model counts as being at its edge. */
  private static double luxAtMiddle(Light light, Arrangement.StagedModel place) {
    BoundingBox box = new BoundingBox().add(place.rest(), place.matrix());
    double away =
        Math.max(box.radius(), place.position(light.node()).distance(box.centre()))
            / place.matrix().getScale(new Vector3d()).x;
    return light.intensity() / (light.kind() == Light.Kind.DIRECTIONAL ? 1 : away * away);
  }
}
