package dev.backlot.importer.image;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.PixelFormat;
import dev.backlot.format.Texture.Level;
import dev.backlot.importer.image.DecodedImage.Space;
import dev.backlot.importer.source.Faults;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How DDS and KTX files store texels, by a name: "BC7", "ETC2", or channels from the lowest bit up
 * such as "B5G6R5". L is grey and X unused. Words may follow: sRGB, float, signed, integer, opaque.
 * Integers are shown as a share of their range.
 */
final class TexelLayout {
  private static final Pattern CHANNEL = Pattern.compile("([RGBALX])(\\d+)");
  private static final List<String> AS_STORED =
      List.of("R8", "L8", "R16", "L16", "R8G8B8A8", "R16G16B16A16", "R32G32B32A32");

  private static final Pattern READABLE =
      Pattern.compile(
          "(BC[1-7]H?|ETC\\w+|EAC_\\w+|([RGBALX]1?\\d)+)( (sRGB|float|signed|integer|opaque))*"
              + "|(([RGBALX]32)+|RGB9E5) float|([RGBALX]\\d+)+( signed)?");

  private final String name;
  private final String base;
  private final boolean etc;
  private final PixelFormat format;
  private final int[] offsets = new int[4];
  private final int[] sizes = new int[4];
  private int texelBits;

  /** Refuses a name that it cannot read. */
  TexelLayout(String name, String container) throws CompileException {
    if (!READABLE.matcher(name).matches()) {
      throw unsupported(container, name);
    }
    this.name = name;
    base = name.split(" ", -1)[0];
    etc = base.startsWith("E");
    boolean blocks = base.startsWith("BC");
    for (Matcher part = CHANNEL.matcher(base); !blocks && !etc && part.find(); ) {
      int bits = Integer.parseInt(part.group(2));
      int channel = "RGBA".indexOf(part.group(1).replace('L', 'R'));
      if (channel >= 0) {
        offsets[channel] = texelBits;
        sizes[channel] = bits;
      }
      texelBits += bits;
    }
    boolean grey = sizes[0] > 0 && sizes[1] == 0 && sizes[2] == 0;
    for (int channel = 1; grey && channel < 3; channel++) {
      offsets[channel] = offsets[0];
      sizes[channel] = sizes[0];
    }
    int deepest = Arrays.stream(sizes).max().orElse(0);
    if (blocks) {
      format = PixelFormat.valueOf(base + (has("signed") ? "_SIGNED" : ""));
    } else if (has("float")) {
      format = deepest > 16 ? PixelFormat.RGBA32F : PixelFormat.RGBA16F;
    } else if (base.startsWith("EAC")) {
      format = Texels.integerFormat(base.equals("EAC_R11"), true);
    } else {
      format = Texels.integerFormat(grey && sizes[3] == 0, deepest > 8);
    }
    if (base.equals("RGB9E5")) {
      texelBits = 32;
    }
  }

  /** Tells whether this word follows the name. */
  boolean has(String word) {
    return name.contains(" " + word);
  }

  static CompileException unsupported(String container, String format) {
    return Faults.unsupported(
        "This "
            + container
            + " has the pixel format "
            + format
            + ", which Backlot does not read. Save it as RGBA or as BC1 to BC7.");
  }

  PixelFormat format() {
    return format;
  }

  /** Returns an image's stored size, if each row is padded to a multiple of so many bytes. */
  long bytes(int width, int height, int rowAlignment) {
    if (etc || format.compressed()) {
      boolean twoBlocks = base.equals("ETC2_EAC") || base.equals("EAC_RG11");
      PixelFormat alike = twoBlocks ? PixelFormat.BC3 : PixelFormat.BC1;
      return (etc ? alike : format).bytes(width, height);
    }
    long row = (long) width * texelBits / 8;
    return (row + rowAlignment - 1) / rowAlignment * rowAlignment * height;
  }

  /**
   * Makes a picture of a file's images.
   *
   * @param images for each mip level, its faces as stored
   */
  DecodedImage picture(
      Decoding decoding, String container, int width, int height, List<List<ByteBuffer>> images)
      throws CompileException {
    if (images.get(0).size() == 6 && width != height) {
      throw Faults.damaged("The cube map's faces are not square.");
    }
    List<Level> levels = new ArrayList<>();
    for (List<ByteBuffer> stored : images) {
      int wide = Math.max(1, width >> levels.size());
      int tall = Math.max(1, height >> levels.size());
      List<ByteBuffer> faces = new ArrayList<>();
      for (ByteBuffer face : stored) {
        faces.add(convert(decoding, face, wide, tall));
      }
      levels.add(new Level(wide, tall, faces));
    }
    boolean data = has("signed") || has("integer") || base.equals("BC4") || base.equals("BC5");
    Space space = has("sRGB") ? Space.SRGB : data ? Space.LINEAR : Space.UNSTATED;
    return new DecodedImage(container + ", " + name.replace('_', ' '), format, space, levels);
  }

  /** Returns how many of the levels that a header claims are worth reading. */
  static int levels(long claimed, int width, int height) {
    return (int) Math.max(1, Math.min(claimed, 32 - Integer.numberOfLeadingZeros(width | height)));
  }

  private ByteBuffer convert(Decoding decoding, ByteBuffer stored, int width, int height)
      throws CompileException {
    boolean signed = has("signed");
    boolean sameSize = stored.limit() == format.bytes(width, height);
    if (format.compressed() || (sameSize && AS_STORED.contains(base) && !signed)) {
      return stored;
    }
    ByteBuffer texels = decoding.allocate(format, width, height);
    if (base.startsWith("EAC")) {
      Etc.decodeEac(stored, width, height, signed, Texels.isGrey(format) ? 1 : 2, texels);
      return texels;
    } else if (base.equals("RGB9E5")) {
      return unshare(stored, width * height, texels);
    } else if (etc) {
      new Etc(base.equals("ETC2_EAC"), base.equals("ETC2_A1"))
          .decode(stored, width, height, texels);
      return texels;
    }
    int outputs = Texels.isGrey(format) ? 1 : 4;
    int rowBytes = stored.limit() / height;
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        for (int channel = 0; channel < outputs; channel++) {
          long value = field(stored, y * rowBytes + x * (texelBits / 8), channel);
          put(
              texels,
              signed && sizes[channel] > 0 ? value ^ 1L << (sizes[channel] - 1) : value,
              channel);
        }
      }
    }
    return texels.clear();
  }

  /** Three mantissas of nine bits share an exponent of five. Each value is exactly a half float. */
  private static ByteBuffer unshare(ByteBuffer stored, int count, ByteBuffer halves) {
    for (int i = 0; i < count; i++) {
      int texel = stored.getInt(4 * i);
      for (int shift = 0; shift < 27; shift += 9) {
        halves.putShort(
            Texels.toHalf(Math.scalb((float) (texel >> shift & 511), (texel >>> 27) - 24)));
      }
      halves.putShort(Texels.toHalf(1));
    }
    return halves.clear();
  }

  private long field(ByteBuffer stored, int texel, int channel) {
    long bits = 0;
    int first = offsets[channel] / 8;
    for (int i = (offsets[channel] + sizes[channel] + 7) / 8 - 1; i >= first; i--) {
      bits = bits << 8 | (stored.get(texel + i) & 0xFF);
    }
    return bits >> (offsets[channel] % 8) & ((1L << sizes[channel]) - 1);
  }

  private void put(ByteBuffer texels, long value, int channel) {
    int bits = sizes[channel];
    boolean one = bits == 0 && channel == 3;
    long most = Math.max(1, (1L << bits) - 1);
    switch (format) {
      case RGBA32F -> texels.putInt(one ? Float.floatToIntBits(1) : (int) value);
      // Floats of 10 and 11 bits are halves without their sign and their last digits.
      case RGBA16F -> texels.putShort((short) (one ? 0x3C00 : value << Math.max(0, 15 - bits)));
      case RGBA16, GREY16 ->
          texels.putShort((short) (one ? -1 : (value * 65535 + most / 2) / most));
      default -> texels.put((byte) (one ? -1 : (value * 255 + most / 2) / most));
    }
  }
}
