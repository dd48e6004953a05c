package dev.backlot.takeout.glb;

import static dev.backlot.takeout.glb.GlbDocument.object;

import com.google.gson.JsonObject;
import dev.backlot.format.Light;
import dev.backlot.format.Model;
import dev.backlot.format.Vec3;
import dev.backlot.format.Viewpoint;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A model's lights and cameras. */
record GlbLightsAndCameras(GlbDocument document) {
  private static final String LIGHTS = "KHR_lights_punctual";

  void write(Model model) {
    for (int i = 0; i < model.lights().size(); i++) {
      document.extend(
          document.get("nodes", model.lights().get(i).node()), LIGHTS, object("light", i));
    }
    if (!model.lights().isEmpty()) {
      document.extend(
          LIGHTS,
          object("lights", model.lights().stream().map(GlbLightsAndCameras::light).toList()));
    }
    for (Viewpoint viewpoint : model.viewpoints()) {
      int camera = document.add("cameras", camera(viewpoint));
      if (viewpoint.node() >= 0) {
        document.get("nodes", viewpoint.node()).addProperty("camera", camera);
      }
    }
  }

  private static JsonObject light(Light light) {
    Vec3 colour = light.colour();
    return object(
        "name",
        light.name(),
        "type",
        light.kind().name().toLowerCase(Locale.ROOT),
        "color",
        List.of(colour.x(), colour.y(), colour.z()),
        "intensity",
        light.intensity(),
        "range",
        stated(light.range()),
        "spot",
        light.kind() == Light.Kind.SPOT
            ? object("innerConeAngle", light.innerAngle(), "outerConeAngle", light.outerAngle())
            : null);
  }

  private static JsonObject camera(Viewpoint view) {
    String type = view.orthographic() ? "orthographic" : "perspective";
    JsonObject lens =
        view.orthographic()
            ? object(
                "xmag",
                view.height() * (view.aspect() > 0 ? view.aspect() : 1),
                "ymag",
                view.height(),
                "znear",
                view.near(),
                "zfar",
                view.far() > 0 ? view.far() : Float.MAX_VALUE)
            : object(
                "yfov",
                view.height(),
                "aspectRatio",
                stated(view.aspect()),
                "znear",
                view.near(),
                "zfar",
                stated(view.far()));
    return object("name", view.name(), "type", type, type, lens);
  }

  private static @Nullable Double stated(double value) {
    return value > 0 ? value : null;
  }
}
