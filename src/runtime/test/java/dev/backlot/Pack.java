package dev.backlot;

import dev.backlot.base.Disk;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.imageio.ImageIO;

/** A folder of small assets, written for a test. */
public record Pack(Path root) {
  public static final int RED = 0xFF0000;
  public static final int GREEN = 0x00FF00;
  public static final int BLUE = 0x0000FF;

  private static final String CUBE =
      """
      v -1 -1 -1
      v 1 -1 -1
      v 1 1 -1
      v -1 1 -1
      v -1 -1 1
      v 1 -1 1
      v 1 1 1
      v -1 1 1
      vt 0.5 0.5
      f 4/1 3/1 2/1 1/1
      f 5/1 6/1 7/1 8/1
      f 1/1 2/1 6/1 5/1
      f 3/1 4/1 8/1 7/1
      f 2/1 3/1 7/1 6/1
      f 4/1 1/1 5/1 8/1
      """;

  public Path path(String name) {
    return root.resolve(name);
  }

  public Path text(String name, String contents) {
    try {
      Files.createDirectories(path(name).getParent());
      return Files.writeString(path(name), contents);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes a cube of 12 triangles, with a library beside it whose material has these lines. */
  public Path cube(String name, String material) {
    String library = name.replace(".obj", ".mtl");
    text(library, "newmtl paint\n" + material + "\n");
    return text(name, "mtllib " + path(library).getFileName() + "\nusemtl paint\n" + CUBE);
  }

  /** Writes a model of so many triangles. */
  public Path strip(String name, int triangles) {
    StringBuilder obj = new StringBuilder("# " + name + "\n");
    for (int i = 0; i < triangles + 2; i++) {
      obj.append("v ").append(i / 2).append(' ').append(i % 2).append(" 0\n");
    }
    for (int i = 1; i <= triangles; i++) {
      obj.append("f ").append(i).append(' ').append(i + 1).append(' ').append(i + 2).append('\n');
    }
    return text(name, obj.toString());
  }

  /** Writes a square of gentle hills, with twice the square of so many triangles. */
  public Path hills(String name, int side) {
    StringBuilder obj = new StringBuilder();
    for (int z = 0; z <= side; z++) {
      for (int x = 0; x <= side; x++) {
        obj.append("v " + x + " " + Math.sin(x / 3.0) * Math.cos(z / 4.0) + " " + z + "\n");
        int at = z * (side + 1) + x;
        obj.append(
            x == 0 || z == 0
                ? ""
                : "f %d %d %d %d\n".formatted(at, at + 1, at - side, at - side - 1));
      }
    }
    return text(name, obj.toString());
  }

  /** Writes a file that is named as a model and cannot be read as one. */
  public Path broken(String name) {
    return text(name, "{\"asset\": {\"version\": \"2.0\"}, \"meshes\": [ " + name);
  }

  /** Writes a PNG of one colour as editors do: under another name, and then renamed. */
  public Path png(String name, int side, int rgb) {
    BufferedImage image = new BufferedImage(side, side, BufferedImage.TYPE_INT_RGB);
    int[] pixels = new int[side * side];
    Arrays.fill(pixels, rgb);
    image.setRGB(0, 0, side, side, pixels, 0, side);
    try {
      Path draft = text(name + ".tmp", "");
      ImageIO.write(image, "png", draft.toFile());
      return Files.move(draft, path(name), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Moves a folder's files into a zip, which replaces any of that name at one stroke. */
  public Path zip(String name, String folder) {
    Path draft = text(name + ".tmp", "");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(draft));
        Stream<Path> files = Files.walk(path(folder))) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        if (Files.isRegularFile(file)) {
          zip.putNextEntry(new ZipEntry(Disk.relative(path(folder), file)));
          Files.copy(file, zip);
        }
        Files.delete(file);
      }
      zip.finish();
      return Files.move(draft, path(name), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Names the primary colour that a pixel plainly has, or returns "other". */
  public static String hue(int argb) {
    int red = argb >> 16 & 255;
    int green = argb >> 8 & 255;
    int blue = argb & 255;
    return red > 2 * Math.max(green, blue) + 30
        ? "red"
        : green > 2 * Math.max(red, blue) + 30
            ? "green"
            : blue > 2 * Math.max(red, green) + 30 ? "blue" : "other";
  }
}
