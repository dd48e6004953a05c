package dev.backlot.takeout.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.backlot.base.Digest;
import dev.backlot.base.FileContents;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.zip.CRC32;

/**
 * A chunk at the end of a PNG that says what Backlot made it for, so that a later run may replace
 * it. It holds a digest of the rest, and so does not outlast an edit.
 */
public enum PictureMark {
  RENDER,
  DIFF,
  SCREENSHOT;

  private static final int END_CHUNK_BYTES = 12;

  /** Returns a PNG with this mark. */
  public FileContents on(FileContents picture) {
    return out -> {
      ByteArrayOutputStream plain = new ByteArrayOutputStream();
      picture.writeTo(plain);
      byte[] png = plain.toByteArray();
      int end = png.length - END_CHUNK_BYTES;
      out.write(png, 0, end);
      out.write(chunk(png, end));
      out.write(png, end, END_CHUNK_BYTES);
    };
  }

  /** Tells whether a file has this mark, and is as it was written. */
  public boolean isOn(Path file) {
    try {
      if (!Files.isRegularFile(file) || Files.size(file) > Integer.MAX_VALUE / 2) {
        return false;
      }
      byte[] png = Files.readAllBytes(file);
      int end = png.length - END_CHUNK_BYTES;
      int start = end - chunk(png, 0).length;
      return start > 0 && Arrays.equals(Arrays.copyOfRange(png, start, end), chunk(png, start));
    } catch (IOException e) {
      return false;
    }
  }

  private byte[] chunk(byte[] png, int length) {
    byte[] text =
        ("tEXtSoftware\0Backlot "
                + name().toLowerCase(Locale.ROOT)
                + " "
                + Digest.of(Arrays.copyOf(png, length)))
            .getBytes(ISO_8859_1);
    CRC32 sum = new CRC32();
    sum.update(text);
    return ByteBuffer.allocate(text.length + 8)
        .putInt(text.length - 4)
        .put(text)
        .putInt((int) sum.getValue())
        .array();
  }
}
