package dev.backlot.importer.mesh;

import dev.backlot.compiler.CompileException;
import dev.backlot.importer.source.Faults;
import dev.backlot.importer.source.Lines;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a PLY file says it holds.
 *
 * @param textures the image files that MeshLab and most scanners name in comments
 */
record PlyHeader(String encoding, List<Element> elements, List<String> textures) {
  enum Scalar {
    INT8(1),
    UINT8(1),
    INT16(2),
    UINT16(2),
    INT32(4),
    UINT32(4),
    FLOAT32(4),
    FLOAT64(8);

    final int bytes;

    Scalar(int bytes) {
      this.bytes = bytes;
    }
  }

  /**
   * One column.
   *
   * @param lengthType null unless the property is a list
   */
  record Property(String name, Scalar type, @Nullable Scalar lengthType) {}

  /** One table. */
  record Element(String name, int count, List<Property> properties) {
    /** Returns the first of these names' place among the properties, or -1. */
    int column(String... names) {
      List<String> all = properties.stream().map(Property::name).toList();
      for (String wanted : names) {
        if (all.contains(wanted)) {
          return all.indexOf(wanted);
        }
      }
      return -1;
    }

    String plural() {
      return name.equals("vertex") ? "vertices" : name.equals("face") ? "faces" : "elements";
    }
  }

  static PlyHeader read(Lines lines) throws IOException {
    if (!lines.seekWord() || !lines.accept("ply")) {
      throw Faults.damaged("This is not a PLY file: it does not start with \"ply\".");
    }
    String encoding = "";
    List<Element> elements = new ArrayList<>();
    List<String> textures = new ArrayList<>();
    while (lines.next()) {
      if (lines.accept("end_header")) {
        if (!List.of("ascii", "binary_little_endian", "binary_big_endian").contains(encoding)) {
          throw Faults.damaged("The PLY header does not name a known format.");
        }
        return new PlyHeader(encoding, elements, textures);
      } else if (lines.accept("format")) {
        encoding = lines.keyword();
      } else if (lines.accept("element")) {
        Element element = new Element(lines.keyword(), lines.integer(), new ArrayList<>());
        if (element.count() < 0) {
          throw lines.fault("has a negative count");
        }
        elements.add(element);
      } else if (lines.accept("property") && !elements.isEmpty()) {
        Scalar lengthType = lines.accept("list") ? type(lines) : null;
        Scalar type = type(lines);
        elements
            .get(elements.size() - 1)
            .properties()
            .add(new Property(lines.keyword(), type, lengthType));
      } else if (lines.accept("comment") && lines.accept("texturefile")) {
        textures.add(Lines.decode(lines.rest()));
      }
    }
    throw Faults.cut("inside its header");
  }

  boolean isText() {
    return encoding.equals("ascii");
  }

  private static Scalar type(Lines lines) throws CompileException {
    String name = lines.keyword();
    return switch (name) {
      case "char", "int8" -> Scalar.INT8;
      case "uchar", "uint8" -> Scalar.UINT8;
      case "short", "int16" -> Scalar.INT16;
      case "ushort", "uint16" -> Scalar.UINT16;
      case "int", "int32" -> Scalar.INT32;
      case "uint", "uint32" -> Scalar.UINT32;
      case "float", "float32" -> Scalar.FLOAT32;
      case "double", "float64" -> Scalar.FLOAT64;
      default -> throw lines.fault("names the unknown type " + Faults.quote(name));
    };
  }
}
