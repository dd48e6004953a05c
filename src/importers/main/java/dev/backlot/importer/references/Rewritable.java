package dev.backlot.importer.references;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonParseException;
import dev.backlot.base.Location;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The formats whose references a copy can rewrite. */
public enum Rewritable {
  OBJ,
  MTL,
  GLTF,
  GLB,
  DAE;

  /** Where a GLB's header has the file's length, which the JSON's length and its tag follow. */
  private static final int LENGTHS_AT = 8;

  private static final int JSON_AT = 20;

  /** Other bytes for a range of a file. */
  public record Edit(long start, long end, ByteBuffer bytes) {}

  /** Tells a binary glTF from one in text, whatever its name. */
  public Rewritable asIn(Path file) throws IOException {
    return this == GLTF && header(file).getInt(0) == 0x46546C67 ? GLB : this;
  }

  private static ByteBuffer header(Path file) throws IOException {
    try (InputStream in = Location.open(file)) {
      return ByteBuffer.wrap(Arrays.copyOf(in.readNBytes(JSON_AT), JSON_AT))
          .order(ByteOrder.LITTLE_ENDIAN);
    }
  }

  public List<Mention> mentions(Path file) throws IOException {
    try (ByteScanner in = new ByteScanner(file)) {
      for (int i = 0; this == GLB && i < JSON_AT; i++) {
        in.next();
      }
      return switch (this) {
        case OBJ, MTL -> Mentions.inStatements(in, this == MTL);
        case GLTF, GLB -> Mentions.inGltf(in);
        case DAE -> Mentions.inCollada(in);
      };
    } catch (JsonParseException e) {
      throw new IOException("Its JSON is damaged.", e);
    }
  }

  /** Returns what makes a mention lead along a relative path; nothing if it already does. */
  public Optional<Edit> edit(Mention mention, String path) {
    boolean uri = this != OBJ && this != MTL;
    String spelt =
        uri
            ? URLEncoder.encode(path, UTF_8).replace("+", "%20").replace("%2F", "/")
            : path.matches("[-#\\s].*") ? "./" + path : path;
    String written = mention.written().replaceFirst("^\\./", "");
    boolean right =
        written.equals(spelt)
            || mention.written().equals(spelt)
            || (uri && written.replace("%20", " ").equals(path) && !path.matches(".*[%#?:].*"));
    return right
        ? Optional.empty()
        : Optional.of(
            new Edit(mention.start(), mention.end(), ByteBuffer.wrap(spelt.getBytes(UTF_8))));
  }

  /** Returns the edits, in order, with those that keep a GLB's lengths true. */
  public List<Edit> completed(Path file, List<Edit> edits) throws IOException {
    if (this != GLB || edits.isEmpty()) {
      return edits;
    }
    ByteBuffer header = header(file);
    int growth =
        (int) edits.stream().mapToLong(edit -> edit.bytes.limit() - (edit.end - edit.start)).sum();
    int padding = -growth & 3;
    long end = JSON_AT + Integer.toUnsignedLong(header.getInt(LENGTHS_AT + 4));
    List<Edit> all = new ArrayList<>(edits);
    all.add(
        0,
        new Edit(
            LENGTHS_AT,
            LENGTHS_AT + 8,
            ByteBuffer.allocate(8)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(0, header.getInt(LENGTHS_AT) + growth + padding)
                .putInt(4, header.getInt(LENGTHS_AT + 4) + growth + padding)));
    all.add(new Edit(end, end, ByteBuffer.wrap(" ".repeat(padding).getBytes(UTF_8))));
    return all;
  }
}
