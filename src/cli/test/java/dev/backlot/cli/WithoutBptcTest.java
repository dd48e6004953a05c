package dev.backlot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.format.PixelFormat;
import dev.backlot.format.Storage;
import dev.backlot.format.Texture;
import dev.backlot.format.TextureFacts;
import dev.backlot.format.TextureFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Mesa's own decoding, beside ours with its OpenGL cut down to what macOS has. */
@EnabledOnOs(OS.LINUX)
class WithoutBptcTest {
  private static final int WIDTH = 70;
  private static final int HEIGHT = 134;
  private static final List<PixelFormat> FORMATS =
      List.of(PixelFormat.BC7, PixelFormat.BC6H, PixelFormat.BC6H_SIGNED);

  @Test
  void blocksOfEveryModeLookTheSame(@TempDir Path temp) throws Exception {
    Files.createDirectory(temp.resolve("art"));
    for (PixelFormat format : FORMATS) {
      byte[] blocks = new byte[(int) format.bytes(WIDTH, HEIGHT)];
      new Random(7).nextBytes(blocks);
      TextureFile.write(
          new Texture(
              new TextureFacts("", WIDTH, HEIGHT, 1, true, null),
              format,
              !format.hdr(),
              List.of(new Texture.Level(WIDTH, HEIGHT, List.of(ByteBuffer.wrap(blocks)))),
              new Storage()),
          temp.resolve("art/" + format + ".bltex"));
    }
    String size = "--size=" + WIDTH + "x" + HEIGHT;
    assertThat(new Commands(temp).run("render", "~/art", "--out=~/driver", size).status()).isZero();
    ProcessBuilder masked =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                CommandProcess.class.getName(),
                "render",
                "art",
                "--out=ours",
                size)
            .directory(temp.toFile())
            .redirectErrorStream(true);
    masked
        .environment()
        .put(
            "MESA_EXTENSION_OVERRIDE",
            "-GL_ARB_texture_compression_bptc -GL_EXT_texture_compression_bptc");
    masked.environment().put("MESA_GL_VERSION_OVERRIDE", "4.1");
    Process process = masked.start();
    String said = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(said).isZero();

    for (PixelFormat format : FORMATS) {
      int[] driver = pixels(temp.resolve("driver/" + format + ".bltex.png"));
      int[] ours = pixels(temp.resolve("ours/" + format + ".bltex.png"));
      assertThat(IntStream.of(driver).distinct().count()).isGreaterThan(100);
      assertThat(
              IntStream.range(0, ours.length)
                  .map(i -> Math.abs(ours[i] - driver[i]))
                  .max()
                  .orElseThrow())
          .as(format.name())
          .isLessThanOrEqualTo(2);
    }
  }

  private static int[] pixels(Path png) throws IOException {
    return ImageIO.read(png.toFile()).getRaster().getPixels(0, 0, WIDTH, HEIGHT, (int[]) null);
  }
}
