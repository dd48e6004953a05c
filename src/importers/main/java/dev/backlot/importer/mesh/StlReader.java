package dev.backlot.importer.mesh;

import dev.backlot.base.Srgb;
import dev.backlot.compiler.CompileException;
import dev.backlot.format.Attribute;
import dev.backlot.format.ModelFacts.Up;
import dev.backlot.format.Primitive.Topology;
import dev.backlot.format.Transform;
import dev.backlot.importer.scene.DoubleList;
import dev.backlot.importer.scene.Geometry;
import dev.backlot.importer.scene.IntList;
import dev.backlot.importer.scene.Origin;
import dev.backlot.importer.scene.Polygon;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.source.ByteWindow;
import dev.backlot.importer.source.Faults;
import dev.backlot.importer.source.Lines;
import dev.backlot.importer.source.Signature;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/** Reads STL, binary or text. Its facet normals are often wrong, so the corners' order decides. */
public final class StlReader {
  private static final int HEADER_BYTES = 84;
  private static final int FACET_BYTES = 50;
  private static final int COLOUR_FLAG = 0x8000;

  private StlReader() {}

  public static void read(SceneBuilder scene, Signature signature) throws IOException {
    scene.conventions(Up.Z, 0);
    try (ByteWindow window = new ByteWindow(scene.job(), scene.job().source())) {
      if (isText(signature)) {
        readText(scene, new Lines(window));
      } else {
        readBinary(scene, window, signature.head());
      }
    }
  }

  /** Many binary files start with "solid" too, but their count and first facet are not text. */
  private static boolean isText(Signature signature) {
    return signature.startsWith("\377\376s\0")
        || signature.head().chars().limit(HEADER_BYTES + FACET_BYTES).allMatch(c -> c >= '\t');
  }

  private static void readBinary(SceneBuilder scene, ByteWindow window, String head)
      throws IOException {
    if (!window.has(HEADER_BYTES)) {
      throw Faults.cut("inside its header");
    }
    long stated = Integer.toUnsignedLong(window.view().getInt(window.take(HEADER_BYTES) + 80));
    long held = window.remaining() / FACET_BYTES;
    // Programs that write as they go leave the count at zero.
    long count = stated == 0 && window.remaining() % FACET_BYTES == 0 ? held : stated;
    if (held < count) {
      throw Faults.cut(held, count, "triangles");
    }
    Faults.checkTriangles(scene.job().limits(), count);
    float[] positions =
        new float[Faults.checkBuffer(scene.job().limits(), 36 * count, "A mesh") / 4];
    char[] marks = new char[(int) count];
    for (int facet = 0; facet < count; facet++) {
      if (!window.has(FACET_BYTES)) {
        throw Faults.cut(facet, count, "triangles");
      }
      marks[facet] = readFacet(window.view(), window.take(FACET_BYTES), positions, 9 * facet);
    }
    if (window.has(FACET_BYTES) && window.remaining() % FACET_BYTES == 0 && !isPadding(window)) {
      scene.warn(
          "The file has room for "
              + Faults.count(held)
              + " triangles, but its header counts "
              + Faults.count(count)
              + ". Only those are shown.");
    }
    float[] colours = colours(marks, head);
    int material = scene.defaultMaterial(colours.length > 0);
    Geometry geometry =
        new Geometry(Topology.TRIANGLES, material, positions, IntList.sequence(3 * marks.length));
    if (colours.length > 0) {
      geometry.put(Attribute.COLOUR, colours);
    }
    scene.addObject(scene.fileStem(), Transform.IDENTITY, List.of(geometry));
  }

  private static char readFacet(ByteBuffer bytes, int at, float[] positions, int to) {
    for (int i = 0; i < 9; i++) {
      // Adding zero turns -0 into 0, so that equal corners merge.
      positions[to + i] = bytes.getFloat(at + 12 + 4 * i) + 0f;
    }
    return bytes.getChar(at + 48);
  }

  private static boolean isPadding(ByteWindow window) {
    int at = window.take(FACET_BYTES);
    return window.view().slice(at, FACET_BYTES).equals(ByteBuffer.allocate(FACET_BYTES));
  }

  /**
   * Returns the facets' colours, or none. Materialise puts "COLOR=" in the header, keeps red in the
   * low bits and clears the flag on a coloured facet; VisCAM keeps blue there and sets the flag.
   * MeshLab writes Materialise's header, always grey, and its order, but sets the flag.
   */
  private static float[] colours(char[] marks, String head) {
    int stated = head.indexOf("COLOR=") + "COLOR=".length();
    boolean materialise = stated >= "COLOR=".length() && stated <= 76;
    boolean flagged = !materialise || head.startsWith("\177\177\177 MATERIAL=", stated);
    boolean coloured = materialise;
    for (char mark : marks) {
      coloured |= mark > COLOUR_FLAG;
    }
    float[] colours = new float[coloured ? 12 * marks.length : 0];
    for (int i = 0; i < colours.length; i++) {
      int mark = marks[i / 12];
      int channel = i % 4;
      if (channel == 3) {
        colours[i] = 1;
      } else if (flagged ? mark >= COLOUR_FLAG : mark < COLOUR_FLAG && mark != 0) {
        colours[i] = ((mark >> (5 * (materialise ? channel : 2 - channel))) & 31) / 31f;
      } else {
        colours[i] = materialise ? head.charAt(stated + channel) / 255f : 0.8f;
      }
    }
    return coloured ? Srgb.toLinear(colours) : colours;
  }

  private static void readText(SceneBuilder scene, Lines lines) throws IOException {
    DoubleList positions = new DoubleList();
    IntList indices = new IntList();
    Polygon facet = new Polygon();
    int corners = 0;
    String name = "";
    boolean open = false;
    while (lines.seekWord()) {
      if (lines.accept("vertex")) {
        double x = lines.number();
        double y = lines.number();
        double z = lines.number();
        facet.add(positions.size() / 3, x, y, z);
        positions.add(x);
        positions.add(y);
        positions.add(z);
        corners++;
        open = true;
      } else if (lines.accept("endloop") || lines.accept("endfacet")) {
        if (corners == 1 || corners == 2) {
          throw lines.fault("ends a facet that has too few corners");
        }
        facet.cutInto(indices);
        corners = 0;
      } else if (lines.accept("solid")) {
        name = Lines.decode(lines.rest());
        open = true;
      } else if (lines.accept("endsolid") || lines.accept("end")) {
        if (corners > 0) {
          throw lines.fault("ends the solid inside a facet");
        }
        lines.rest();
        addSolid(scene, name, positions.toArray(), indices.toArray());
        positions = new DoubleList();
        indices = new IntList();
        open = false;
      } else {
        lines.skipWord();
      }
    }
    if (open) {
      throw Faults.cut("after " + Faults.count(indices.size() / 3) + " triangles, before endsolid");
    }
  }

  private static void addSolid(SceneBuilder scene, String name, double[] positions, int[] indices)
      throws CompileException {
    Origin origin = Origin.of(List.of(positions));
    Geometry geometry =
        new Geometry(
            Topology.TRIANGLES, scene.defaultMaterial(false), origin.measure(positions), indices);
    scene.addObject(
        name.isEmpty() ? scene.fileStem() : name, origin.transform(), List.of(geometry));
  }
}
