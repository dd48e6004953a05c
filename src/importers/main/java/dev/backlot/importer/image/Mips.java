package dev.backlot.importer.image;

import dev.backlot.base.Srgb;
import dev.backlot.compiler.CompileException;
import dev.backlot.format.PixelFormat;
import dev.backlot.format.Texture.Level;
import dev.backlot.importer.source.Faults;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.lwjgl.stb.STBImageResize;
import org.lwjgl.system.MemoryUtil;

/** Makes an image's mip chain. Colour is averaged as light, and weighted by its alpha. */
final class Mips {
  private static final int BANDS = 8;

  private final Decoding decoding;
  private final PixelFormat format;
  private final boolean srgb;
  private final boolean alpha;

  Mips(Decoding decoding, PixelFormat format, boolean srgb, boolean alpha) {
    this.decoding = decoding;
    this.format = format;
    this.srgb = srgb;
    this.alpha = alpha;
  }

  /**
   * Returns the levels to store. Those that the file has are kept; blocks are never re-encoded, so
   * a block-compressed image gets no others.
   *
   * @param maxSize the longest side, or 0 for any
   */
  List<Level> chain(List<Level> own, int maxSize) throws CompileException {
    int first = 0;
    while (maxSize > 0 && side(own.get(first)) > maxSize && first + 1 < own.size()) {
      first++;
    }
    List<Level> levels = new ArrayList<>(own.subList(first, own.size()));
    if (format.compressed()) {
      return levels;
    }
    // stb_image_resize knows sRGB only in 8 bits, so deeper images are made linear around it.
    boolean byTable = srgb && Texels.isDeep(format);
    Level last = levels.get(levels.size() - 1);
    Level working = byTable ? mapped(last, table(Srgb::toLinear)) : last;
    char[] toSrgb = byTable ? table(Srgb::fromLinear) : new char[0];
    if (maxSize > 0 && side(last) > maxSize) {
      double scale = (double) maxSize / side(last);
      working =
          resized(
              working,
              (int) Math.round(last.width() * scale),
              (int) Math.round(last.height() * scale));
      levels.set(0, byTable ? mapped(working, toSrgb) : working);
    }
    while (side(working) > 1) {
      working = resized(working, working.width() / 2, working.height() / 2);
      levels.add(byTable ? mapped(working, toSrgb) : working);
    }
    return levels;
  }

  private static int side(Level level) {
    return Math.max(level.width(), level.height());
  }

  private Level resized(Level from, int wantedWidth, int wantedHeight) throws CompileException {
    int width = Math.max(1, wantedWidth);
    int height = Math.max(1, wantedHeight);
    int layout = alpha && srgb ? STBImageResize.STBIR_RGBA : STBImageResize.STBIR_RGBA_NO_AW;
    int type =
        switch (format) {
          case RGBA32F -> STBImageResize.STBIR_TYPE_FLOAT;
          case RGBA16F -> STBImageResize.STBIR_TYPE_HALF_FLOAT;
          case RGBA16, GREY16 -> STBImageResize.STBIR_TYPE_UINT16;
          default -> srgb ? STBImageResize.STBIR_TYPE_UINT8_SRGB : STBImageResize.STBIR_TYPE_UINT8;
        };
    List<ByteBuffer> faces = new ArrayList<>();
    for (ByteBuffer face : from.faces()) {
      ByteBuffer smaller = decoding.allocate(format, width, height);
      // Bands of rows that are exactly halved do not touch, so each core takes some.
      int bands = from.height() == 2 * height && height % BANDS == 0 && height >= 512 ? BANDS : 1;
      boolean done =
          IntStream.range(0, bands)
              .parallel()
              .allMatch(
                  band ->
                      STBImageResize.nstbir_resize(
                              MemoryUtil.memAddress(face)
                                  + band * format.bytes(from.width(), from.height() / bands),
                              from.width(),
                              from.height() / bands,
                              0,
                              MemoryUtil.memAddress(smaller)
                                  + band * format.bytes(width, height / bands),
                              width,
                              height / bands,
                              0,
                              Texels.isGrey(format) ? STBImageResize.STBIR_1CHANNEL : layout,
                              type,
                              STBImageResize.STBIR_EDGE_CLAMP,
                              STBImageResize.STBIR_FILTER_BOX)
                          != 0);
      if (!done) {
        throw Faults.tooLarge("There is not enough memory to make the image's mips.");
      }
      faces.add(smaller);
    }
    return new Level(width, height, faces);
  }

  private static char[] table(DoubleUnaryOperator curve) {
    char[] table = new char[0x10000];
    for (int i = 0; i < table.length; i++) {
      table[i] = (char) Math.round(curve.applyAsDouble(i / 65535.0) * 65535);
    }
    return table;
  }

  private Level mapped(Level level, char[] table) throws CompileException {
    List<ByteBuffer> faces = new ArrayList<>();
    boolean grey = Texels.isGrey(format);
    for (ByteBuffer face : level.faces()) {
      ByteBuffer copy = decoding.allocate(format, level.width(), level.height());
      CharBuffer from = Texels.littleEndian(face).asCharBuffer();
      CharBuffer to = copy.asCharBuffer();
      for (int i = 0; i < to.limit(); i++) {
        to.put(i, !grey && i % 4 == 3 ? from.get(i) : table[from.get(i)]);
      }
      faces.add(copy);
    }
    return new Level(level.width(), level.height(), faces);
  }
}
