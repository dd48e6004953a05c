package dev.backlot.render.scene;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;

/** Finished pixels: sRGB with straight alpha, the top row first. */
public final class Picture {
  private static final long PNG_SIGNATURE = 0x89504E470D0A1A0AL;
  private static final byte PNG_RGBA = 6;

  private final int width;
  private final int height;
  private final int[] argb;

  public Picture(int width, int height, int[] argb) {
    this.width = width;
    this.height = height;
    this.argb = argb;
  }

  public int width() {
    return width;
  }

  public int height() {
    return height;
  }

  /** Returns the pixels themselves, not a copy, each as {@code 0xAARRGGBB}. */
  public int[] argb() {
    return argb;
  }

  /** Writes a PNG, and leaves the stream open. */
  public void writePng(OutputStream out) throws IOException {
    // ImageIO's writer takes as long over a thumbnail as a software driver takes to draw it.
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    Deflater fastest = new Deflater(Deflater.BEST_SPEED);
    try (OutputStream rows = new DeflaterOutputStream(packed, fastest, 1 << 16)) {
      int[] rgba = new int[width];
      // Each row begins with its filter, which is none.
      ByteBuffer row = ByteBuffer.allocate(1 + 4 * width);
      IntBuffer texels = row.position(1).asIntBuffer();
      for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
          int pixel = argb[y * width + x];
          rgba[x] = pixel << 8 | pixel >>> 24;
        }
        texels.put(0, rgba);
        rows.write(row.array());
      }
    } finally {
      fastest.end();
    }
    DataOutputStream file = new DataOutputStream(out);
    file.writeLong(PNG_SIGNATURE);
    chunk(
        file,
        "IHDR",
        ByteBuffer.allocate(13).putInt(width).putInt(height).put((byte) 8).put(PNG_RGBA).array());
    chunk(file, "IDAT", packed.toByteArray());
    chunk(file, "IEND", new byte[0]);
  }

  private static void chunk(DataOutputStream file, String type, byte[] data) throws IOException {
    file.writeInt(data.length);
    CheckedOutputStream summed = new CheckedOutputStream(file, new CRC32());
    summed.write(type.getBytes(StandardCharsets.US_ASCII));
    summed.write(data);
    file.writeInt((int) summed.getChecksum().getValue());
  }
}
