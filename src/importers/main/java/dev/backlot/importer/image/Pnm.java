package dev.backlot.importer.image;

import dev.backlot.compiler.Job;
import dev.backlot.format.PixelFormat;
import dev.backlot.importer.source.ByteWindow;
import dev.backlot.importer.source.Faults;
import dev.backlot.importer.source.Lines;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;

/** Reads PBM, PGM and PPM, text or binary, and PFM. stb_image knows only some, and no scale. */
final class Pnm {
  private final ByteWindow window;
  private final Lines lines;
  private final char kind;
  private final boolean bitmap;
  private final boolean floats;
  private double white = 1;

  private Pnm(ByteWindow window) throws IOException {
    this.window = window;
    lines = new Lines(window);
    lines.seekWord();
    kind = lines.word().charAt(1);
    bitmap = kind == '1' || kind == '4';
    floats = kind == 'f' || kind == 'F';
  }

  static boolean recognizes(String head) {
    return head.matches("(?s)P[1-6fF]\\s.*");
  }

  static DecodedImage decode(Decoding decoding) throws IOException {
    Job job = decoding.job();
    try (ByteWindow window = new ByteWindow(job, job.source())) {
      return new Pnm(window).read(decoding);
    }
  }

  private DecodedImage read(Decoding decoding) throws IOException {
    int width = next().integer();
    int height = next().integer();
    decoding.check(PixelFormat.GREY8, width, height);
    if (!bitmap) {
      white = next().number();
    }
    if (!floats && !(white >= 1 && white <= 65535)) {
      throw Faults.damaged("The image's header gives no valid value for white.");
    }
    int channels = kind == '3' || kind == '6' || kind == 'F' ? 3 : 1;
    int bits = floats ? 32 : bitmap ? 1 : white > 255 ? 16 : 8;
    boolean text = kind <= '3';
    int rowBytes = text ? width * channels : (width * channels * bits + 7) / 8;
    if (!text) {
      lines.resumeAsBytes();
    }
    if ((long) rowBytes * height > Files.size(decoding.job().source())) {
      throw Faults.cut("before the end of its image");
    }
    window.view().order(white < 0 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    Canvas canvas = new Canvas(decoding, width, height, channels, bits);
    float[] row = new float[width * channels];
    for (int y = 0; y < height; y++) {
      if (text) {
        readText(row);
      } else if (window.has(rowBytes)) {
        readBytes(row, window.view(), window.take(rowBytes), bits);
      } else {
        throw Faults.cut(y, height, "rows");
      }
      canvas.setRow(floats ? height - 1 - y : y, row, channels);
    }
    return canvas.picture(DecodedImage.encoding(floats ? "PFM" : "PNM", bits, channels));
  }

  private void readText(float[] row) throws IOException {
    for (int i = 0; i < row.length; i++) {
      if (!bitmap) {
        row[i] = (float) (next().integer() / white);
      } else if (next().accept('0')) {
        row[i] = 1;
      } else if (lines.accept('1')) {
        row[i] = 0;
      } else {
        throw lines.expected("0 or 1");
      }
    }
  }

  private void readBytes(float[] row, ByteBuffer bytes, int at, int bits) {
    for (int i = 0; i < row.length; i++) {
      row[i] =
          switch (bits) {
            case 1 -> (float) (~bytes.get(at + i / 8) >> (7 - i % 8) & 1);
            case 8 -> (float) ((bytes.get(at + i) & 0xFF) / white);
            case 16 -> (float) (bytes.getChar(at + 2 * i) / white);
            default -> bytes.getFloat(at + 4 * i);
          };
    }
  }

  private Lines next() throws IOException {
    if (!lines.seekWord()) {
      throw Faults.cut("before the end of its image");
    }
    return lines;
  }
}
