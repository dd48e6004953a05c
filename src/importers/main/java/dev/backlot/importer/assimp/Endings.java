package dev.backlot.importer.assimp;

import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Job;
import dev.backlot.importer.source.ByteWindow;
import dev.backlot.importer.source.Faults;
import dev.backlot.importer.source.Lines;
import dev.backlot.importer.source.Signature;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Locale;

/** Catches the cut files that Assimp would read as smaller models, crash on, or never finish. */
final class Endings {
  private Endings() {}

  static void check(Job job, Signature file) throws IOException {
    ByteBuffer head = ByteBuffer.wrap(file.head().getBytes(StandardCharsets.ISO_8859_1));
    head.order(file.startsWith("FORM") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    switch (file.extension()) {
      case "3ds" -> checkLength(job, file.startsWith("MM"), head, 2, 0);
      case "lwo", "lxo" -> checkLength(job, file.startsWith("FORM"), head, 4, 8);
      case "b3d" -> checkLength(job, file.startsWith("BB3D"), head, 4, 8);
      case "iqm" -> checkLength(job, file.startsWith("INTERQUAKE"), head, 20, 0);
      case "md2" -> checkLength(job, file.startsWith("IDP2"), head, 64, 0);
      case "md3" -> checkLength(job, file.startsWith("IDP3"), head, 104, 0);
      case "ase", "md5mesh", "md5anim", "ogex" -> checkBraces(job);
      case "ac", "ac3d" -> checkLastLine(job, "kids 0");
      case "smd" -> checkLastLine(job, "end");
      case "dxf" -> checkLastLine(job, file.startsWith("AutoCAD Binary") ? "" : "eof");
      case "x3d" -> checkLastLine(job, "</x3d>");
      case "lws" -> checkLineEnd(job);
      case "ifc" -> checkLastLine(job, "end-iso-10303-21;");
      default -> {}
    }
  }

  /** Compares the file with the length in its header, if the header is the expected one. */
  private static void checkLength(Job job, boolean known, ByteBuffer head, int at, int uncounted)
      throws IOException {
    if (known && head.limit() < at + 4) {
      throw Faults.cut("inside its header");
    }
    long promised = known ? Integer.toUnsignedLong(head.getInt(at)) + uncounted : 0;
    if (promised > Files.size(job.source())) {
      throw Faults.cut(Files.size(job.source()), promised, "bytes");
    }
  }

  private static void checkBraces(Job job) throws IOException {
    long depth = 0;
    try (ByteWindow window = new ByteWindow(job, job.source())) {
      for (Lines lines = new Lines(window); lines.next(); ) {
        String line = lines.rest();
        boolean quoted = false;
        for (int i = 0; i < line.length() && (quoted || !line.startsWith("//", i)); i++) {
          char c = line.charAt(i);
          quoted ^= c == '"';
          depth += quoted ? 0 : c == '{' ? 1 : c == '}' ? -1 : 0;
        }
      }
    }
    if (depth > 0) {
      throw unfinished();
    }
  }

  private static void checkLastLine(Job job, String expected) throws IOException {
    String last = "";
    try (ByteWindow window = new ByteWindow(job, job.source())) {
      for (Lines lines = new Lines(window); lines.next(); ) {
        String line = lines.rest();
        last = line.isEmpty() || line.startsWith("//") || line.startsWith("<!--") ? last : line;
      }
    }
    if (!last.toLowerCase(Locale.ROOT).endsWith(expected)) {
      throw unfinished();
    }
  }

  private static void checkLineEnd(Job job) throws IOException {
    try (ByteWindow window = new ByteWindow(job, job.source())) {
      for (Lines lines = new Lines(window); lines.next(); ) {
        if (!lines.terminated()) {
          throw unfinished();
        }
      }
    }
  }

  private static CompileException unfinished() {
    return Faults.cut("in the middle of a section");
  }
}
