package dev.backlot.demo;

import static dev.backlot.demo.Gltf.object;
import static dev.backlot.demo.Solids.ball;
import static dev.backlot.demo.Solids.lathe;
import static dev.backlot.demo.Solids.torus;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.joml.Quaternionf;

/** A table of things with layered materials, and a lamp, a moving camera and variants. */
final class StillLife {
  private final Gltf gltf = new Gltf();

  private StillLife() {}

  static void write(Path file) throws IOException {
    StillLife scene = new StillLife();
    scene.addLamp();
    scene.addThings();
    scene.addVase();
    scene.addCamera();
    scene.gltf.write(file);
  }

  private Map<String, Object> material(
      String name, int colour, double metallic, double roughness, Object... layers) {
    List<Float> rgba = new ArrayList<>(Colour.of(colour).linear());
    rgba.add(1f);
    return object(
        "name",
        name,
        "pbrMetallicRoughness",
        object("baseColorFactor", rgba, "metallicFactor", metallic, "roughnessFactor", roughness),
        "extensions",
        gltf.extensions(layers));
  }

  /** The bulb's is the first material, which the clip names. */
  private void addLamp() {
    Map<String, Object> bulb =
        material("bulb", 0, 0, 1, "materials_emissive_strength", object("emissiveStrength", 6));
    bulb.put("emissiveFactor", Colour.of(0xFFD9A0).linear());
    gltf.show(bulb, ball(12, 0.025).at(-0.3, 0.36, -0.2));
    Map<String, Object> paper =
        material(
            "paper",
            0xF6E7C8,
            0,
            0.9,
            "materials_diffuse_transmission",
            object(
                "diffuseTransmissionFactor",
                0.45,
                "diffuseTransmissionColorFactor",
                Colour.of(0xFFC27A).linear()));
    paper.put("doubleSided", true);
    gltf.show(paper, lathe(32, 0.15, 0.28, 0.085, 0.48).at(-0.3, 0, -0.2));
    gltf.show(
        material("brass", 0xF2C56A, 1, 0.3),
        lathe(24, 0.08, 0, 0.075, 0.015, 0.015, 0.035, 0.009, 0.1, 0.009, 0.34).at(-0.3, 0, -0.2));
    gltf.extend(
        "lights_punctual",
        object(
            "lights",
            List.of(
                object(
                    "name",
                    "bulb",
                    "type",
                    "point",
                    "color",
                    Colour.of(0xFFD9A0).linear(),
                    "intensity",
                    0.12))));
    gltf.addRoot(
        gltf.node(
            object(
                "name",
                "light",
                "translation",
                List.of(-0.3, 0.36, -0.2),
                "extensions",
                gltf.extensions("lights_punctual", object("light", 0)))));
  }

  private void addThings() {
    gltf.show(
        material("table", 0x8A6A4C, 0, 0.7, "materials_specular", object("specularFactor", 0.5)),
        lathe(48, 0, -0.04, 0.54, -0.04, 0.56, -0.02, 0.55, 0).plus(lathe(48, 0.55, 0, 0, 0)));
    gltf.show(
        material(
            "glass",
            0xFFFFFF,
            0,
            0.02,
            "materials_transmission",
            object("transmissionFactor", 1),
            "materials_ior",
            object("ior", 1.55),
            "materials_dispersion",
            object("dispersion", 0.6),
            "materials_volume",
            object(
                "thicknessFactor",
                0.12,
                "attenuationDistance",
                0.25,
                "attenuationColor",
                Colour.of(0xB0EBD8).linear())),
        ball(40, 0.09).at(0.12, 0.09, 0.33));
    gltf.show(
        material(
            "velvet",
            0x4A0A28,
            0,
            0.9,
            "materials_sheen",
            object("sheenColorFactor", Colour.of(0xFF7AA8).linear(), "sheenRoughnessFactor", 0.45)),
        torus(40, 0.085, 0.045).at(-0.24, 0.045, 0.2));
    gltf.show(
        material(
            "pearl",
            0xD8D4D0,
            0.6,
            0.2,
            "materials_iridescence",
            object(
                "iridescenceFactor", 1, "iridescenceIor", 1.6, "iridescenceThicknessMaximum", 420)),
        ball(32, 0.065).at(-0.24, 0.11, 0.2));
    gltf.show(
        material(
            "brushed steel",
            0xC4CAD2,
            1,
            0.25,
            "materials_anisotropy",
            object("anisotropyStrength", 0.8)),
        lathe(
                40, 0.085, 0, 0.11, 0.03, 0.11, 0.13, 0.1, 0.15, 0.06, 0.175, 0.012, 0.185, 0.022,
                0.21, 0, 0.22)
            .at(0.36, 0, 0.02));
  }

  private void addVase() {
    Object[] coat = {
      "materials_clearcoat", object("clearcoatFactor", 1, "clearcoatRoughnessFactor", 0.03)
    };
    Map<String, Object> vase =
        gltf.show(
            material("red lacquer", 0xB01818, 0.5, 0.5, coat),
            lathe(
                    40, 0.06, 0, 0.11, 0.07, 0.135, 0.16, 0.125, 0.24, 0.08, 0.31, 0.045, 0.35,
                    0.04, 0.39, 0.06, 0.43, 0.05, 0.43, 0, 0.36)
                .at(0.05, 0, -0.14));
    int blue = gltf.add("materials", material("blue lacquer", 0x1838A0, 0.5, 0.5, coat));
    int jade = gltf.add("materials", material("jade lacquer", 0x2E9A6A, 0, 0.5, coat));
    gltf.extend(
        "materials_variants",
        object("variants", List.of(object("name", "Blue"), object("name", "Jade"))));
    vase.put(
        "extensions",
        gltf.extensions(
            "materials_variants",
            object(
                "mappings",
                List.of(
                    object("material", blue, "variants", List.of(0)),
                    object("material", jade, "variants", List.of(1))))));
  }

  private void addCamera() {
    int camera =
        gltf.add(
            "cameras",
            object(
                "name",
                "Tour",
                "type",
                "perspective",
                "perspective",
                object("yfov", 0.7, "aspectRatio", 1.5, "znear", 0.05)));
    int eye =
        gltf.node(
            object(
                "name",
                "camera",
                "camera",
                camera,
                "translation",
                List.of(0, 0.56, 1.15),
                "rotation",
                List.of(-Math.sin(0.17), 0, 0, Math.cos(0.17))));
    int arm = gltf.node(object("name", "camera arm", "children", List.of(eye)));
    gltf.addRoot(arm);
    Animation clip = gltf.clip("Tour", 12, 17);
    clip.rotation(arm, t -> new Quaternionf().rotationY(Shape.radians(360 * t)));
    clip.pointer(
        "/materials/0/extensions/KHR_materials_emissive_strength/emissiveStrength",
        t -> 4 + 2 * Math.cos(8 * Math.PI * t));
  }
}
