package dev.backlot.importer.mesh;

import dev.backlot.importer.scene.DoubleList;
import dev.backlot.importer.scene.IntList;
import dev.backlot.importer.source.Lines;
import java.io.IOException;
import java.util.HexFormat;

/** The three lists that an OBJ file's faces pick from. */
final class ObjVertices {
  final DoubleList positions = new DoubleList();
  final DoubleList uvs = new DoubleList();
  final DoubleList normals = new DoubleList();

  /** RGB, up to the last vertex that has a colour; -1 for those before it that have none. */
  private final DoubleList colours = new DoubleList();

  /** For each position, the latest vertex of a primitive that was made from it, or -1. */
  private final IntList uses = new IntList();

  private double brightest;

  int count() {
    return positions.size() / 3;
  }

  int latestUse(int position) {
    return position < uses.size() ? uses.get(position) : -1;
  }

  void use(int position, int vertex) {
    if (position < uses.size()) {
      uses.set(position, vertex);
    }
  }

  int unused() {
    int unused = 0;
    for (int position = 0; position < uses.size(); position++) {
      unused += uses.get(position) < 0 ? 1 : 0;
    }
    return unused;
  }

  boolean areColoured() {
    return colours.size() > 0;
  }

  /** Returns one channel of a vertex's colour, from 0 to 1. Some scanners write up to 255. */
  float colour(int vertex, int channel) {
    int at = 3 * vertex + channel;
    boolean stated = at < colours.size() && colours.get(at) >= 0;
    return stated ? (float) (colours.get(at) / (brightest > 2 ? 255 : 1)) : 1;
  }

  void readPosition(Lines lines) throws IOException {
    readThree(lines, positions);
    uses.add(-1);
    if (lines.continues()) {
      // One more number is a weight for curves; three more are a colour.
      double red = lines.number();
      if (lines.continues()) {
        while (colours.size() < positions.size() - 3) {
          colours.add(-1);
        }
        for (int channel = 0; channel < 3; channel++) {
          double value = channel == 0 ? red : lines.number();
          brightest = value > brightest ? value : brightest;
          colours.add(value);
        }
      }
    }
  }

  /** ZBrush paints each vertex in turn with eight hex digits: a mask, red, green and blue. */
  void readPolypaint(String digits) {
    if (digits.length() % 8 == 0 && digits.chars().allMatch(HexFormat::isHexDigit)) {
      for (int at = 0; at < digits.length(); at += 2) {
        if (at % 8 > 0) {
          colours.add(HexFormat.fromHexDigits(digits, at, at + 2) / 255.0);
        }
      }
    }
  }

  void readUv(Lines lines) throws IOException {
    uvs.add(lines.number());
    uvs.add(1 - (lines.continues() ? lines.number() : 0));
  }

  void readNormal(Lines lines) throws IOException {
    readThree(lines, normals);
  }

  private static void readThree(Lines lines, DoubleList into) throws IOException {
    for (int i = 0; i < 3; i++) {
      if (!lines.continues()) {
        throw lines.expected("a number");
      }
      into.add(lines.number());
    }
  }
}
