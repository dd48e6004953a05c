package dev.backlot.importer.gltf;

import com.google.gson.JsonArray;
import dev.backlot.compiler.CompileException;
import dev.backlot.format.Light;
import dev.backlot.format.Model;
import dev.backlot.format.Viewpoint;

/** Reads a document's lights and cameras, the names of its variants, and what it says of itself. */
final class GltfExtras {
  static final String VARIANTS = "KHR_materials_variants";
  private static final String LIGHTS = "KHR_lights_punctual";

  private GltfExtras() {}

  /** Comes before the meshes, which name the variants. */
  static void readHeader(Json root, Model.Builder model) throws CompileException {
    for (Json variant : root.extension(VARIANTS).children("variants")) {
      String name = variant.text("name", "");
      while (name.isBlank() || model.variants.contains(name)) {
        name = (name + " " + (model.variants.size() + 1)).strip();
      }
      model.variants.add(name);
    }
    model.copyright = root.child("asset").text("copyright", "");
    model.metadata.putAll(root.metadata(""));
    model.metadata.putAll(root.child("asset").metadata("asset/"));
    if (root.size("scenes") > 0) {
      model.metadata.putAll(root.element("scenes", root.index("scene", 0)).metadata("scenes/0/"));
    }
    JsonArray unread = new JsonArray();
    root.texts("extensionsUsed").stream()
        .filter(name -> !Document.isRead(name))
        .sorted()
        .forEach(unread::add);
    if (!unread.isEmpty()) {
      model.metadata.put("extensionsUsed", unread.toString());
    }
  }

  /** Takes where each of the document's nodes is in the scene, or -1. */
  static void read(Json root, int[] placed, Model.Builder extras) throws CompileException {
    for (int i = 0; i < root.size("cameras"); i++) {
      extras.viewpoints.add(camera(root, i, -1, "Camera " + i));
    }
    for (int i = 0; i < placed.length; i++) {
      Json node = root.element("nodes", i);
      if (placed[i] >= 0 && node.extension(LIGHTS).has("light")) {
        extras.lights.add(
            light(
                root.extension(LIGHTS).element("lights", node.extension(LIGHTS).index("light")),
                placed[i]));
      }
      if (placed[i] >= 0 && node.has("camera")) {
        int index = node.index("camera");
        Viewpoint view = camera(root, index, placed[i], node.text("name", "Camera " + index));
        // The file's cameras keep their numbers, and further uses of one come after them.
        if (extras.viewpoints.get(index).node() < 0) {
          extras.viewpoints.set(index, view);
        } else {
          extras.viewpoints.add(view);
        }
      }
    }
  }

  private static Viewpoint camera(Json root, int index, int node, String otherName)
      throws CompileException {
    Json camera = root.element("cameras", index);
    boolean parallel = camera.text("type", "").equals("orthographic");
    Json lens = camera.child(parallel ? "orthographic" : "perspective");
    double given = Math.abs(lens.number(parallel ? "ymag" : "yfov", 0));
    double height = given > 0 && (parallel || given < Math.PI) ? given : 1;
    return new Viewpoint(
        camera.text("name", otherName),
        node,
        parallel,
        height,
        Math.abs(parallel ? lens.number("xmag", 0) / height : lens.number("aspectRatio", 0)),
        Math.max(0, lens.number("znear", 0)),
        Math.max(0, lens.number("zfar", 0)));
  }

  private static Light light(Json light, int node) throws CompileException {
    Light.Kind kind =
        switch (light.text("type", "")) {
          case "directional" -> Light.Kind.DIRECTIONAL;
          case "point" -> Light.Kind.POINT;
          case "spot" -> Light.Kind.SPOT;
          default -> throw light.fault("type", "is unknown");
        };
    return new Light(
        light.text("name", ""),
        node,
        kind,
        light.vector("color", 1),
        Math.max(0, light.number("intensity", 1)),
        Math.max(0, light.number("range", 0)),
        light.child("spot").number("innerConeAngle", 0),
        light.child("spot").number("outerConeAngle", Math.PI / 4));
  }
}
