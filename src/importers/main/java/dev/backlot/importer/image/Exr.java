package dev.backlot.importer.image;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.PixelFormat;
import dev.backlot.importer.source.Faults;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.util.tinyexr.EXRChannelInfo;
import org.lwjgl.util.tinyexr.EXRHeader;
import org.lwjgl.util.tinyexr.EXRImage;
import org.lwjgl.util.tinyexr.EXRTile;
import org.lwjgl.util.tinyexr.EXRVersion;
import org.lwjgl.util.tinyexr.TinyEXR;

/** Decodes OpenEXR with tinyexr: the colour channels, else the first layer's, else one as grey. */
final class Exr {
  private static final short HALF_ONE = 0x3C00;

  /** For red, green, blue and alpha, the channel that gives it; -1 for no alpha. */
  private final int[] sources;

  private final boolean half;
  private final int width;
  private final int height;

  /** The stored pixels, measured from the image's corner. They may be fewer, or overscan it. */
  private final long dataLeft;

  private final long dataTop;
  private final int dataWidth;
  private final int dataHeight;

  private Exr(Decoding decoding, EXRHeader header) throws CompileException {
    List<EXRChannelInfo> channels = Objects.requireNonNull(header.channels()).stream().toList();
    if (channels.stream().anyMatch(c -> c.x_sampling() != 1 || c.y_sampling() != 1)) {
      throw unsupported("has subsampled colour");
    }
    sources = choose(decoding, channels.stream().map(EXRChannelInfo::nameString).toList());
    // Colour with alpha is divided by it, which is done in floats.
    boolean allHalf = sources[3] < 0;
    for (int source : sources) {
      int type = source < 0 ? TinyEXR.TINYEXR_PIXELTYPE_HALF : channels.get(source).pixel_type();
      if (type == TinyEXR.TINYEXR_PIXELTYPE_UINT) {
        throw unsupported("holds whole numbers and not colours");
      }
      allHalf &= type == TinyEXR.TINYEXR_PIXELTYPE_HALF;
    }
    half = allHalf;
    for (int source : sources) {
      if (source >= 0 && !half) {
        Objects.requireNonNull(header.requested_pixel_types())
            .put(source, TinyEXR.TINYEXR_PIXELTYPE_FLOAT);
      }
    }
    long wide = 1L + header.data_window().max_x() - header.data_window().min_x();
    long tall = 1L + header.data_window().max_y() - header.data_window().min_y();
    decoding.check(format(), wide, tall);
    dataWidth = (int) wide;
    dataHeight = (int) tall;
    dataLeft = (long) header.data_window().min_x() - header.display_window().min_x();
    dataTop = (long) header.data_window().min_y() - header.display_window().min_y();
    wide = 1L + header.display_window().max_x() - header.display_window().min_x();
    tall = 1L + header.display_window().max_y() - header.display_window().min_y();
    decoding.check(format(), wide, tall);
    width = (int) wide;
    height = (int) tall;
    if (dataLeft < 0
        || dataTop < 0
        || dataLeft + dataWidth > width
        || dataTop + dataHeight > height) {
      decoding.job().warn("Pixels outside the display window are not shown.");
    }
  }

  static DecodedImage decode(Decoding decoding, ByteBuffer file) throws CompileException {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      EXRVersion version = EXRVersion.calloc(stack);
      PointerBuffer error = stack.callocPointer(1);
      check(TinyEXR.ParseEXRVersionFromMemory(version, file), error);
      if (version.multipart() || version.non_image()) {
        throw unsupported("has several parts or deep pixels");
      }
      EXRHeader header = EXRHeader.calloc(stack);
      EXRImage image = EXRImage.calloc(stack);
      try {
        check(TinyEXR.ParseEXRHeaderFromMemory(header, version, file, error), error);
        Exr exr = new Exr(decoding, header);
        check(TinyEXR.LoadEXRImageFromMemory(image, header, file, error), error);
        try {
          return exr.assemble(decoding, header, image);
        } finally {
          TinyEXR.FreeEXRImage(image);
        }
      } finally {
        TinyEXR.FreeEXRHeader(header);
      }
    }
  }

  private static void check(int status, PointerBuffer error) throws CompileException {
    if (status != TinyEXR.TINYEXR_SUCCESS) {
      String reason = "no reason";
      if (error.get(0) != MemoryUtil.NULL) {
        reason = MemoryUtil.memUTF8(error.get(0)).strip().lines().findFirst().orElse(reason);
        TinyEXR.nFreeEXRErrorMessage(error.get(0));
      }
      throw reason.toLowerCase(Locale.ROOT).contains("compression")
          ? unsupported("has a compression such as DWA")
          : Faults.damaged("The EXR is damaged or cut short. The decoder says: " + reason);
    }
  }

  private static CompileException unsupported(String what) {
    return Faults.unsupported(
        "This EXR " + what + ", which Backlot does not read. Save it as RGB with ZIP or PIZ.");
  }

  private static int[] choose(Decoding decoding, List<String> names) {
    List<String> upper = names.stream().map(name -> name.toUpperCase(Locale.ROOT)).toList();
    List<String> layers =
        upper.stream()
            .filter(name -> name.equals("R") || name.endsWith(".R"))
            .map(name -> name.substring(0, name.length() - 1))
            .filter(layer -> upper.contains(layer + "G") && upper.contains(layer + "B"))
            .toList();
    if (layers.isEmpty()) {
      int grey = upper.contains("Y") ? upper.indexOf("Y") : names.size() - 1;
      int alpha = upper.indexOf("A") == grey ? -1 : upper.indexOf("A");
      if (names.size() > (alpha < 0 ? 1 : 2)) {
        decoding.job().warn("Only the channel " + Faults.quote(names.get(grey)) + " is shown.");
      }
      return new int[] {grey, grey, grey, alpha};
    }
    String layer =
        layers.stream()
            .filter(name -> name.isEmpty() || name.endsWith("COMBINED."))
            .findFirst()
            .orElse(layers.get(0));
    if (layers.size() > 1) {
      decoding.job().warn("The file has " + layers.size() + " layers; only the main one is shown.");
    }
    return "RGBA".chars().map(channel -> upper.indexOf(layer + (char) channel)).toArray();
  }

  private PixelFormat format() {
    return half ? PixelFormat.RGBA16F : PixelFormat.RGBA32F;
  }

  private DecodedImage assemble(Decoding decoding, EXRHeader header, EXRImage image)
      throws CompileException {
    ByteBuffer texels = decoding.allocate(format(), width, height);
    if (dataLeft != 0 || dataTop != 0 || dataWidth != width || dataHeight != height) {
      clear(texels);
    }
    EXRTile.Buffer tiles = image.tiles();
    if (tiles == null) {
      copy(Objects.requireNonNull(image.images()), dataWidth, dataHeight, 0, 0, texels);
    } else {
      for (EXRTile tile : tiles) {
        int side = header.tile_size_x();
        long left = (long) tile.offset_x() * side;
        long top = (long) tile.offset_y() * header.tile_size_y();
        if (left < 0 || top < 0 || left >= dataWidth || top >= dataHeight) {
          throw Faults.damaged("The EXR has a tile outside its image.");
        }
        copy(
            tile.images(header.num_channels()), side, tile.height(), (int) left, (int) top, texels);
      }
    }
    if (sources[3] >= 0) {
      Texels.unmultiply(texels, format());
    }
    int channels = (sources[0] == sources[1] ? 1 : 3) + (sources[3] < 0 ? 0 : 1);
    int stored = Objects.requireNonNull(header.channels()).get(sources[0]).pixel_type();
    int bits = stored == TinyEXR.TINYEXR_PIXELTYPE_HALF ? 16 : 32;
    return DecodedImage.of(
        DecodedImage.encoding("EXR", bits, channels) + " float", format(), width, height, texels);
  }

  /** What is not stored is black, and clear if the image has alpha. */
  private void clear(ByteBuffer texels) {
    MemoryUtil.memSet(texels, 0);
    for (int at = 3; sources[3] < 0 && at < 4 * width * height; at += 4) {
      if (half) {
        texels.putShort(2 * at, HALF_ONE);
      } else {
        texels.putFloat(4 * at, 1);
      }
    }
  }

  private void copy(PointerBuffer planes, int stride, int rows, int left, int top, ByteBuffer to) {
    long[] starts = new long[4];
    for (int channel = 0; channel < 4; channel++) {
      starts[channel] = sources[channel] < 0 ? MemoryUtil.NULL : planes.get(sources[channel]);
    }
    for (int y = 0; y < Math.min(rows, dataHeight - top); y++) {
      long row = dataTop + top + y;
      for (int x = 0; row >= 0 && row < height && x < Math.min(stride, dataWidth - left); x++) {
        long column = dataLeft + left + x;
        if (column >= 0 && column < width) {
          copyTexel(starts, (long) y * stride + x, to, (int) (4 * (row * width + column)));
        }
      }
    }
  }

  private void copyTexel(long[] planes, long from, ByteBuffer to, int at) {
    if (half) {
      for (int channel = 0; channel < 3; channel++) {
        to.putShort(2 * (at + channel), MemoryUtil.memGetShort(planes[channel] + 2 * from));
      }
      to.putShort(2 * (at + 3), HALF_ONE);
      return;
    }
    float alpha = sources[3] < 0 ? 1 : MemoryUtil.memGetFloat(planes[3] + 4 * from);
    for (int channel = 0; channel < 3; channel++) {
      to.putFloat(4 * (at + channel), MemoryUtil.memGetFloat(planes[channel] + 4 * from));
    }
    to.putFloat(4 * (at + 3), alpha);
  }
}
