package dev.backlot.importer.assimp;

import dev.backlot.compiler.CompileException;
import dev.backlot.importer.scene.HoledPolygon;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.source.Faults;
import dev.backlot.importer.source.Xml;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/**
 * What Assimp drops from a COLLADA file: images in slots that it lacks, and polygons with holes.
 */
final class Collada {
  private final Document document;
  private final Map<String, Element> byReference = new HashMap<>();

  private Collada(Document document) {
    this.document = document;
    for (String name : List.of("source", "vertices")) {
      below(document.getDocumentElement(), name)
          .forEach(element -> byReference.put("#" + element.getAttribute("id"), element));
    }
  }

  /** Returns the file for Assimp to read: the source, or a copy with such polygons as triangles. */
  static Path prepare(SceneBuilder scene) throws IOException {
    Path source = scene.job().source();
    if (!mentionImagesAndFindHoles(scene)) {
      return source;
    }
    try {
      return XmlCopy.edited(
          scene.job(),
          document ->
              below(document.getDocumentElement(), "polygons")
                  .forEach(new Collada(document)::cutHoles));
    } catch (SAXException | RuntimeException e) {
      throw Faults.because(CompileException.Reason.DAMAGED, "A polygon with holes is damaged.", e);
    }
  }

  /** Mentions every image, and returns whether any polygon has holes. */
  private static boolean mentionImagesAndFindHoles(SceneBuilder scene) throws IOException {
    boolean holes = false;
    try (InputStream in = Files.newInputStream(scene.job().source())) {
      Xml xml = new Xml("", in);
      // COLLADA 1.4 has an image's path in init_from, and 1.5 in a ref inside that.
      String pathElement = "init_from";
      boolean inImage = false;
      for (String name = xml.next(); !name.isEmpty(); name = xml.next()) {
        holes |= name.equals("ph");
        inImage |= name.equals("image");
        if (name.equals("COLLADA") && xml.text("version", "").startsWith("1.5")) {
          pathElement = "ref";
        } else if (inImage && name.equals(pathElement)) {
          scene.textures().mention(xml.content(), scene.job().source());
          inImage = false;
        }
      }
    } catch (CompileException e) {
      // Assimp forgives more, and has the last word on the file.
    }
    return holes;
  }

  private void cutHoles(Element polygons) {
    List<Element> holed = below(polygons, "ph");
    if (holed.isEmpty()) {
      return;
    }
    List<Element> inputs = below(polygons, "input");
    int stride = 1 + inputs.stream().mapToInt(input -> number(input, "offset", 0)).max().orElse(0);
    Element vertex = input(polygons, "VERTEX");
    Element source = target(input(target(vertex), "POSITION"));
    double[] xyz =
        words(below(source, "float_array").get(0)).stream()
            .mapToDouble(Double::parseDouble)
            .toArray();
    Element accessor = below(source, "accessor").get(0);
    for (Element face : holed) {
      List<String> corners = new ArrayList<>();
      HoledPolygon polygon = new HoledPolygon();
      for (Element ring : below(face, "*")) {
        List<String> indices = words(ring);
        polygon.startRing();
        for (int at = 0; at < indices.size(); at += stride) {
          int position = Integer.parseInt(indices.get(at + number(vertex, "offset", 0)));
          int from = number(accessor, "offset", 0) + position * number(accessor, "stride", 3);
          polygon.add(corners.size(), xyz[from], xyz[from + 1], xyz[from + 2]);
          corners.add(String.join(" ", indices.subList(at, at + stride)));
        }
      }
      int[] cut = polygon.cut();
      for (int i = 0; i < cut.length; i += 3) {
        polygons
            .insertBefore(document.createElement("p"), face)
            .setTextContent(
                corners.get(cut[i])
                    + " "
                    + corners.get(cut[i + 1])
                    + " "
                    + corners.get(cut[i + 2]));
      }
      polygons.removeChild(face);
    }
    polygons.setAttribute("count", "" + below(polygons, "p").size());
  }

  private Element target(Element input) {
    return Objects.requireNonNull(byReference.get(input.getAttribute("source")));
  }

  private static Element input(Element parent, String semantic) {
    return below(parent, "input").stream()
        .filter(input -> input.getAttribute("semantic").equals(semantic))
        .findFirst()
        .orElseThrow();
  }

  private static int number(Element element, String attribute, int absent) {
    return element.hasAttribute(attribute)
        ? Integer.parseInt(element.getAttribute(attribute))
        : absent;
  }

  private static List<String> words(Element element) {
    return List.of(element.getTextContent().strip().split("\\s+", -1));
  }

  private static List<Element> below(Element parent, String name) {
    NodeList found = parent.getElementsByTagName(name);
    return IntStream.range(0, found.getLength()).mapToObj(i -> (Element) found.item(i)).toList();
  }
}
