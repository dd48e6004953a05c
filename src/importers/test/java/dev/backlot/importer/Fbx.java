package dev.backlot.importer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.regex.Pattern;
import java.util.zip.Deflater;

/** Writes small FBX files. */
final class Fbx {
  private static final Pattern TOKEN = Pattern.compile("\"[^\"]*\"|[{}]|\\w+:|\\*\\d+|[-\\d.e]+");

  private Fbx() {}

  /** Returns a text file with a unit square, which is geometry 1 in model 2, and whatever more. */
  static String square(String inGeometry, String properties, String objects, String connections) {
    return """
        FBXHeaderExtension: { FBXVersion: 7400 }
        Objects: {
          Geometry: 1, "Geometry::Tile", "Mesh" {
            Vertices: *12 { a: 0,0,0,1.0,0,0,1,1,0,0,1,0 }
            PolygonVertexIndex: *4 { a: 0,1,2,-4 }
            %s
          }
          Model: 2, "Model::Tile", "Mesh" { Properties70: {
            %s
          } }
          %s
        }
        Connections: {
          C: "OO",1,2
          %s
        }
        """
        .formatted(inGeometry, properties, objects, connections);
  }

  static String property(String name, String values) {
    return "P: \"%s\", \"\", \"\", \"A\", %s\n".formatted(name, values);
  }

  /** Returns the binary form of a text file, with its arrays deflated. */
  static byte[] binary(String text, int version) {
    Deque<String> tokens = new ArrayDeque<>();
    TOKEN
        .matcher(text.replaceAll("(?m)^;.*", ""))
        .results()
        .forEach(token -> tokens.add(token.group()));
    ByteBuffer out = ByteBuffer.allocate(1 << 16).order(ByteOrder.LITTLE_ENDIAN);
    out.put("Kaydara FBX Binary  \0\032\0".getBytes(UTF_8)).putInt(version);
    writeList(tokens, out, version >= 7500 ? 8 : 4);
    return Arrays.copyOf(out.array(), out.position());
  }

  private static void writeList(Deque<String> tokens, ByteBuffer out, int offsetBytes) {
    for (String name = tokens.poll(); name != null && !name.equals("}"); name = tokens.poll()) {
      int start = out.position();
      out.position(start + 3 * offsetBytes).put((byte) (name.length() - 1));
      out.put(name.getBytes(UTF_8), 0, name.length() - 1);
      int count = 0;
      for (; !tokens.isEmpty() && !tokens.peek().matches("[{}]|\\w+:"); count++) {
        writeValue(tokens, out);
      }
      if ("{".equals(tokens.peek())) {
        tokens.pop();
        writeList(tokens, out, offsetBytes);
      }
      out.putInt(start, out.position()).putInt(start + offsetBytes, count);
    }
    out.position(out.position() + 3 * offsetBytes + 1);
  }

  private static void writeValue(Deque<String> tokens, ByteBuffer out) {
    String token = tokens.pop();
    if (token.startsWith("\"")) {
      byte[] text =
          token.replace("\"", "").replaceFirst("(\\w+)::(.*)", "$2\0\1$1").getBytes(UTF_8);
      out.put((byte) 'S').putInt(text.length).put(text);
    } else if (token.startsWith("*")) {
      tokens.pop();
      tokens.pop();
      Bytes values = Bytes.little();
      for (String value = tokens.pop(); !value.equals("}"); value = tokens.pop()) {
        values.f64(Double.parseDouble(value));
      }
      Deflater deflater = new Deflater();
      deflater.setInput(values.done());
      deflater.finish();
      out.put((byte) 'd').putInt(values.size() / 8).putInt(1).putInt(0);
      int at = out.position();
      out.putInt(at - 4, deflater.deflate(out));
      deflater.end();
    } else if (token.contains(".")) {
      out.put((byte) 'D').putDouble(Double.parseDouble(token));
    } else {
      out.put((byte) 'L').putLong(Long.parseLong(token));
    }
  }
}
