package dev.backlot.demo;

import static dev.backlot.demo.Noise.step;
import static dev.backlot.demo.Shape.vector;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.joml.Vector3f;

/** A summer sky over a ring of hills, as a DDS cube map of 24-bit texels. */
final class Sky {
  private static final int SIDE = 256;
  private static final int HEADER_BYTES = 128;
  private static final Vector3f SUN = vector(0.45, 0.42, 0.8).normalize();

  private Sky() {}

  static void write(Path file) throws IOException {
    ByteBuffer dds =
        ByteBuffer.allocate(HEADER_BYTES + 6 * SIDE * SIDE * 3).order(ByteOrder.LITTLE_ENDIAN);
    dds.put("DDS ".getBytes(StandardCharsets.US_ASCII)).putInt(124);
    dds.putInt(0x100F); // Caps, height, width, pitch and pixel format are given.
    dds.putInt(SIDE).putInt(SIDE).putInt(SIDE * 3);
    dds.position(76).putInt(32).putInt(0x40).putInt(0); // Uncompressed RGB.
    dds.putInt(24).putInt(0xFF0000).putInt(0xFF00).putInt(0xFF).putInt(0);
    dds.putInt(0x1008).putInt(0xFE00); // A complex texture: a cube map with all six faces.
    dds.position(HEADER_BYTES);
    for (int face = 0; face < 6; face++) {
      for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
          int rgb =
              colour(direction(face, (2 * x + 1.0) / SIDE - 1, (2 * y + 1.0) / SIDE - 1)).rgb();
          dds.put((byte) rgb).put((byte) (rgb >> 8)).put((byte) (rgb >> 16));
        }
      }
    }
    Files.write(file, dds.array());
  }

  private static Vector3f direction(int face, double right, double down) {
    return (switch (face) {
          case 0 -> vector(1, -down, -right);
          case 1 -> vector(-1, -down, right);
          case 2 -> vector(right, 1, down);
          case 3 -> vector(right, -1, -down);
          case 4 -> vector(right, -down, 1);
          default -> vector(-right, -down, -1);
        })
        .normalize();
  }

  private static Colour colour(Vector3f to) {
    double up = to.y;
    double sun = to.dot(SUN);
    Colour sky =
        Colour.of(0xFFEBD0).mix(0x9CD2F2, step(-0.05, 0.3, up)).mix(0x3C80D8, step(0.1, 1, up));
    sky =
        sky.mix(0xFFF4D6, 0.8 * Math.pow(Math.max(0, sun), 40))
            .mix(0xFFFFFF, step(0.997, 0.9982, sun));
    if (up > 0) {
      double u = to.x / (up + 0.35) / 8;
      double v = to.z / (up + 0.35) / 8;
      double cloud = Noise.clouds(u, v, 12, 21);
      Colour lit =
          Colour.of(0xFFFFFF)
              .mix(0xC6D2EC, step(0.6, 0.8, Noise.clouds(u * 0.98, v * 0.98, 12, 21)));
      sky = sky.mix(lit, step(0.55, 0.63, cloud) * step(0.02, 0.2, up));
    }
    double around = Math.atan2(to.x, to.z) / (2 * Math.PI);
    int[] ranges = {0xA9BEDC, 0x7FA6BE, 0x6FA882, 0x78B256};
    for (int i = 0; i < ranges.length; i++) {
      double outline =
          i < 2 ? Noise.clouds(around, 0, 14, i * 5) : Noise.tiling(around, 0, 15 - i * 2, 1, i);
      double crest = (0.3 - i * 0.07) * outline - i * 0.05;
      Colour hill =
          Colour.of(ranges[i]).mix(0xE4EEDC, 0.3 * step(0, 0.14, crest - up) * (i < 3 ? 1 : 0));
      sky = sky.mix(hill, step(0.004, -0.004, up - crest));
    }
    return sky.mix(0x4C8A40, step(-0.15, -0.9, up));
  }
}
