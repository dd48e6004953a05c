package dev.backlot.importer.threemf;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.Transform;
import dev.backlot.format.Vec3;
import dev.backlot.importer.scene.DoubleList;
import dev.backlot.importer.scene.IntList;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.source.Faults;
import dev.backlot.importer.source.Xml;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The resources and the build list of one model part, as it states them. */
final class ModelPart {
  private static final Map<String, Double> METRES =
      Map.of(
          "micron", 1e-6,
          "millimeter", 1e-3,
          "centimeter", 0.01,
          "inch", 0.0254,
          "foot", 0.3048,
          "meter", 1.0);
  private static final List<String> EXTENSIONS = List.of("/production/", "/material/", "/slice/");

  /** Cura's settings for a support blocker and for the two kinds of modifier. */
  private static final Pattern CURA_HELPER =
      Pattern.compile("(cura:)?(anti_overhang|cutting|infill)_mesh");

  final Map<Integer, Item> objects = new HashMap<>();
  final List<Placement> build = new ArrayList<>();
  final Map<Integer, Palette> palettes = new HashMap<>();
  final Map<Integer, String> images = new HashMap<>();
  double metresPerUnit;

  /** An object in its place. */
  record Placement(String part, int object, Transform transform) {}

  /**
   * What triangles pick from: RGBA colours, or UVs on an image.
   *
   * @param image the image's id, or -1 for colours
   */
  record Palette(int image, DoubleList values) {}

  /** A mesh, or a group of other objects. */
  static final class Item {
    final DoubleList positions = new DoubleList();
    final Map<Integer, Triangles> byPalette = new HashMap<>();
    final List<Placement> components = new ArrayList<>();
    String name = "";
    boolean printed;

    /** Whether Cura uses it as a support blocker or a modifier. */
    boolean helper;

    private int palette = -1;
    private int pick;
  }

  /** For each corner, its vertex and its entry in a palette. */
  record Triangles(IntList vertices, IntList picks) {}

  ModelPart(SceneBuilder scene, String path, Xml xml, SlicerVolumes unprinted)
      throws CompileException {
    Item object = new Item();
    int id = -1;
    int triangle = 0;
    DoubleList values = new DoubleList();
    for (String element = xml.next(); !element.isEmpty(); element = xml.next()) {
      // A slice has vertices too, which are not the mesh's.
      switch (xml.namespace().contains("/slice/") ? "" : element) {
        case "vertex" -> {
          object.positions.add(xml.number("x"));
          object.positions.add(xml.number("y"));
          object.positions.add(xml.number("z"));
        }
        case "triangle" -> {
          if (!unprinted.hasTriangle(id, triangle++)) {
            readTriangle(xml, object);
          }
        }
        case "model" -> readModel(xml);
        case "object" -> {
          object = new Item();
          id = xml.integer("id", 0);
          triangle = 0;
          object.name = xml.text("name", "Object " + id);
          object.palette = xml.integer("pid", -1);
          object.pick = xml.integer("pindex", 0);
          object.printed = !xml.text("type", "model").equals("other");
          objects.put(id, object);
        }
        case "component" -> {
          if (!unprinted.hasComponent(id, xml.integer("objectid", -1))) {
            object.components.add(placement(xml, path));
          }
        }
        case "metadata" -> {
          if (CURA_HELPER.matcher(xml.text("name", "")).matches()
              && xml.content().equalsIgnoreCase("true")) {
            object.helper = true;
          }
        }
        case "item" -> build.add(placement(xml, path));
        case "basematerials", "colorgroup", "texture2dgroup" -> {
          values = new DoubleList();
          palettes.put(xml.integer("id", 0), new Palette(xml.integer("texid", -1), values));
        }
        case "base" -> readColour(xml, "displaycolor", values);
        case "color" -> readColour(xml, "color", values);
        case "tex2coord" -> {
          values.add(xml.number("u"));
          values.add(1 - xml.number("v"));
        }
        case "texture2d" -> images.put(xml.integer("id", 0), xml.text("path", ""));
        case "beamlattice" -> scene.warn("Beam lattices are not shown.");
        case "multiproperties", "compositematerials" ->
            scene.warn("Layered and mixed materials are shown grey.");
        default -> {}
      }
    }
  }

  private void readModel(Xml xml) throws CompileException {
    metresPerUnit = METRES.getOrDefault(xml.text("unit", "millimeter"), 0.0);
    for (String prefix : xml.text("requiredextensions", "").split("\\s+", -1)) {
      String uri = xml.namespace(prefix);
      if (!prefix.isEmpty() && EXTENSIONS.stream().noneMatch(uri::contains)) {
        throw Faults.unsupported(
            "The file needs the 3MF extension "
                + Faults.quote(uri)
                + ", which Backlot does not read. Export it as a plain mesh.");
      }
    }
  }

  private static void readTriangle(Xml xml, Item object) throws CompileException {
    Triangles triangles =
        object.byPalette.computeIfAbsent(
            xml.integer("pid", object.palette), id -> new Triangles(new IntList(), new IntList()));
    triangles.vertices.add(xml.integer("v1", -1), xml.integer("v2", -1), xml.integer("v3", -1));
    int first = xml.integer("p1", object.pick);
    triangles.picks.add(first, xml.integer("p2", first), xml.integer("p3", first));
  }

  private static void readColour(Xml xml, String attribute, DoubleList into)
      throws CompileException {
    String hex = xml.text(attribute, "#CCCCCC");
    if (!hex.matches("#(\\p{XDigit}{2}){3,4}")) {
      throw xml.bad(attribute);
    }
    for (int at = 1; at < 9; at += 2) {
      into.add(Integer.parseInt(hex + "FF", at, at + 2, 16) / 255.0);
    }
  }

  private static Placement placement(Xml xml, String part) throws CompileException {
    String[] words = xml.text("transform", "1 0 0 0 1 0 0 0 1 0 0 0").split("\\s+", -1);
    Vec3[] columns = new Vec3[4];
    try {
      double[] m = Arrays.stream(words).mapToDouble(Double::parseDouble).toArray();
      if (m.length != 12) {
        throw xml.bad("transform");
      }
      Arrays.setAll(columns, i -> new Vec3(m[3 * i], m[3 * i + 1], m[3 * i + 2]));
    } catch (NumberFormatException e) {
      throw xml.bad("transform");
    }
    return new Placement(
        xml.text("path", part),
        xml.integer("objectid", -1),
        new Transform.Matrix(columns[0], columns[1], columns[2], columns[3]));
  }
}
