package dev.backlot.compiler.internal.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Messages of strings, between the compiler and a worker or in a file. A native decoder may print
 * to the stream that carries them, so each starts with a mark and ends with a checksum.
 */
public final class Wire {
  private static final long MARK = 0xF5_42_4C_57_49_52_45_01L;
  private static final int LONGEST_MESSAGE = 256 << 20;

  private Wire() {}

  public static byte[] encode(List<String> fields) {
    List<byte[]> texts = fields.stream().map(field -> field.getBytes(UTF_8)).toList();
    int length = texts.stream().mapToInt(text -> Integer.BYTES + text.length).sum();
    ByteBuffer message = ByteBuffer.allocate(length + 16).putLong(MARK).putInt(length);
    texts.forEach(text -> message.putInt(text.length).put(text));
    return message.putInt(checksum(message.array(), 12, length)).array();
  }

  /** Sends a message in one write, which keeps other output from landing inside it. */
  static void write(OutputStream out, List<String> fields) throws IOException {
    out.write(encode(fields));
    out.flush();
  }

  /**
   * Returns the next message, or null at the end of the stream.
   *
   * @param noise gets whatever comes before the message
   */
  public static @Nullable List<String> read(InputStream in, OutputStream noise) throws IOException {
    long window = 0;
    int held = 0;
    while (window != MARK) {
      int next = in.read();
      if (next < 0) {
        noise.write(ByteBuffer.allocate(8).putLong(window).array(), 8 - held, held);
        return null;
      }
      if (held == 8) {
        noise.write((int) (window >>> 56));
      }
      held = Math.min(8, held + 1);
      window = window << 8 | next;
    }
    DataInputStream data = new DataInputStream(in);
    int length = data.readInt();
    byte[] body = data.readNBytes(length < 0 || length > LONGEST_MESSAGE ? 0 : length);
    if (body.length != length || data.readInt() != checksum(body, 0, length)) {
      throw new IOException("A message is damaged.");
    }
    List<String> fields = new ArrayList<>();
    for (ByteBuffer rest = ByteBuffer.wrap(body); rest.hasRemaining(); ) {
      byte[] text = new byte[rest.getInt()];
      rest.get(text);
      fields.add(new String(text, UTF_8));
    }
    return fields;
  }

  /** A URI keeps the very bytes of a name, also of one that is not valid in this locale. */
  public static String field(Path path) {
    return path.toUri().toString();
  }

  public static Path path(String field) {
    return Path.of(URI.create(field));
  }

  /** Returns the fields, followed by the names and values of the arguments. */
  public static List<String> withArguments(List<String> fields, Map<String, String> arguments) {
    List<String> all = new ArrayList<>(fields);
    new TreeMap<>(arguments).forEach((name, value) -> all.addAll(List.of(name, value)));
    return all;
  }

  public static SortedMap<String, String> arguments(List<String> fields, int first) {
    SortedMap<String, String> arguments = new TreeMap<>();
    for (int i = first; i < fields.size(); i += 2) {
      arguments.put(fields.get(i), fields.get(i + 1));
    }
    return arguments;
  }

  private static int checksum(byte[] bytes, int offset, int length) {
    CRC32C sum = new CRC32C();
    sum.update(bytes, offset, length);
    return (int) sum.getValue();
  }
}
