package dev.backlot.importer.image;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.PixelFormat;
import java.nio.ByteBuffer;

/** An image that is filled row by row from samples of any depth and any number of channels. */
final class Canvas {
  private final PixelFormat format;
  private final int width;
  private final int height;
  private final int channels;
  private final ByteBuffer texels;

  /**
   * @param channels grey, grey and alpha, RGB or RGBA
   * @param bits of a sample in the source; more than 16 gives floats
   */
  Canvas(Decoding decoding, int width, int height, int channels, int bits) throws CompileException {
    format = bits > 16 ? PixelFormat.RGBA32F : Texels.integerFormat(channels == 1, bits > 8);
    this.width = width;
    this.height = height;
    this.channels = channels;
    texels = decoding.allocate(format, width, height);
  }

  /**
   * Fills a row from samples that run from 0 to 1.
   *
   * @param stride samples from one pixel to the next; those past the channels are ignored
   */
  void setRow(int y, float[] samples, int stride) {
    int outputs = Texels.isGrey(format) ? 1 : 4;
    boolean deep = Texels.isDeep(format);
    boolean floats = format.hdr();
    int to = y * width * outputs;
    for (int from = 0; from < width * stride; from += stride) {
      for (int channel = 0; channel < outputs; channel++, to++) {
        float value = channels % 2 == 0 ? samples[from + channels - 1] : 1;
        if (channel < 3) {
          value = samples[channels < 3 ? from : from + channel];
        }
        float unit = value < 0 ? 0 : value > 1 ? 1 : value;
        if (floats) {
          texels.putFloat(4 * to, value);
        } else if (deep) {
          texels.putChar(2 * to, (char) (unit * 65535 + 0.5f));
        } else {
          texels.put(to, (byte) (unit * 255 + 0.5f));
        }
      }
    }
  }

  /** Like the other, for an image of eight bits a sample, from samples that run from 0 to 255. */
  void setRow(int y, int[] samples, int stride) {
    int outputs = Texels.isGrey(format) ? 1 : 4;
    int step = channels < 3 ? 0 : 1;
    byte[] row = new byte[width * outputs];
    for (int from = 0, to = 0; to < row.length; from += stride, to += outputs) {
      row[to] = (byte) samples[from];
      if (outputs == 4) {
        row[to + 1] = (byte) samples[from + step];
        row[to + 2] = (byte) samples[from + 2 * step];
        row[to + 3] = (byte) (channels % 2 == 0 ? samples[from + channels - 1] : 255);
      }
    }
    texels.put(y * row.length, row);
  }

  DecodedImage picture(String encoding) {
    return DecodedImage.of(encoding, format, width, height, texels);
  }
}
