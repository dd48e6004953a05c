package dev.backlot.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.Pack;
import dev.backlot.base.Location;
import dev.backlot.cli.Commands.Run;
import java.awt.image.BufferedImage;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.imageio.ImageIO;
import org.apache.commons.compress.archivers.zip.Zip64Mode;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ZipsTest {
  private static final String TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

  /** Where the zip's directory has an entry's flags and its unpacked size. */
  private static final int FLAGS = 8;

  private static final int SIZE = 24;

  private Pack pack;
  private Commands backlot;

  @BeforeEach
  void start(@TempDir Path folder) {
    pack = new Pack(folder);
    backlot = new Commands(folder);
  }

  @Test
  void aModelFindsItsSideFileAndTextureInItsZipInAnyLetterCase() throws IOException {
    pack.cube("in/obj/crate.obj", "map_Kd ..\\Textures\\WOOD.png");
    pack.png("in/textures/wood.png", 8, Pack.RED);
    pack.zip("Kit.ZIP", "in");

    Run run = backlot.run("inspect", "--json", "~/Kit.ZIP");

    assertThat(run.status()).as(run.out()).isZero();
    assertThat(run.lines().get(0))
        .contains(
            "\"path\":\"~/Kit.ZIP/obj/crate.obj\"",
            "\"triangles\":12",
            "\"textures\":[\"~/Kit.ZIP/textures/wood.png\"]",
            "\"missing\":[]");
    assertThat(backlot.run("check", "~/Kit.ZIP").status()).isZero();
    assertThat(backlot.run("compile", "~/Kit.ZIP", "--out", "~/built").status()).isZero();
    assertThat(Location.list(pack.path("built/obj"))).hasSize(1);
    assertThat(backlot.run("render", "~/Kit.ZIP/obj/crate.obj", "--out", "~/pictures").status())
        .isZero();
    BufferedImage picture = ImageIO.read(Location.list(pack.path("pictures")).get(0).toFile());
    assertThat(Pack.hue(picture.getRGB(picture.getWidth() / 2 - 9, picture.getHeight() / 2 + 9)))
        .isEqualTo("red");
  }

  @ParameterizedTest
  @CsvSource({
    "UTF-8, true, 樽\\бочка.obj",
    "UTF-8, false, 樽/бочка.obj",
    "IBM437, false, fässer\\müll.obj"
  })
  void zip64BackslashesAndOtherScriptsAreRead(String encoding, boolean flagged, String name)
      throws IOException {
    try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(pack.path("a.zip"))) {
      zip.setUseZip64(Zip64Mode.Always);
      zip.setEncoding(encoding);
      zip.setUseLanguageEncodingFlag(flagged);
      zip.putArchiveEntry(
          new ZipArchiveEntry(name) {
            @Override
            public String getName() {
              return name;
            }
          });
      zip.write(TRIANGLE.getBytes(UTF_8));
      zip.closeArchiveEntry();
    }

    assertThat(backlot.run("inspect", "--json", "~/a.zip").out())
        .contains("~/a.zip/" + name.replace('\\', '/'), "\"triangles\":1");
  }

  @Test
  void aCutZipAndAnEncryptedOneSaySo() throws IOException {
    byte[] whole = Files.readAllBytes(zip("a.obj"));
    Files.write(pack.path("cut.zip"), Arrays.copyOf(whole, whole.length - 30));
    patch(FLAGS, 1 | 8 | ZipEntry.DEFLATED << 16);

    assertThat(backlot.run("inspect", "--json", "~/cut.zip").out())
        .contains("cut.zip is cut short");
    assertThat(backlot.run("inspect", "--json", "~/a.zip").out()).contains("a.zip is encrypted");
  }

  @Test
  void anEntryThatUnpacksPastItsStatedSizeOrTheLimitIsRefused() throws IOException {
    zip("a.obj");
    patch(SIZE, 8);
    assertThat(backlot.run("inspect", "--json", "~/a.zip").out())
        .contains("does not unpack to what the archive says");

    patch(SIZE, 0xF0000000);
    assertThat(backlot.run("inspect", "--json", "--limit", "source-bytes=1000000", "~/a.zip").out())
        .contains("\"status\":\"failed\"", "limit");
  }

  @Test
  void anEntryThatClimbsOutIsNamedAndNeverUnpacked() throws IOException {
    zip("../escape.obj", "sub\\..\\..\\escape.obj", "fine.obj");

    Run run = backlot.run("inspect", "--json", "~/a.zip");

    assertThat(run.json())
        .filteredOn(line -> line.get("status").getAsString().equals("ok"))
        .extracting(line -> line.get("path").getAsString())
        .containsExactly("~/a.zip/fine.obj");
    assertThat(run.out() + run.err()).contains("escape.obj");
    assertThat(Location.list(pack.root())).containsExactly(pack.path("a.zip"));
  }

  @Test
  void archivesThatCannotBeOpenedComeWithAdvice() throws IOException {
    zip("inner.zip", "more.7z", "more.rar", "more.unitypackage");

    assertThat(backlot.run("inspect", "--json", "~/a.zip").out())
        .contains("archive within an archive", ".7z archive", ".rar archive");
  }

  @Test
  void listingReadsNoEntry() throws IOException {
    Path zip =
        zip(
            IntStream.range(0, 50_000)
                .mapToObj(i -> "pack" + i / 100 + "/m" + i + ".obj")
                .toArray(String[]::new));
    ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(zip)).order(ByteOrder.LITTLE_ENDIAN);
    // All between the first header and the directory is wiped, so no entry could be unpacked.
    Arrays.fill(bytes.array(), 4, bytes.getInt(bytes.limit() - 6), (byte) 0);
    Files.write(zip, bytes.array());

    assertThat(backlot.run("find", "*.obj", "~/a.zip").lines()).hasSize(50_000);
  }

  private Path zip(String... names) throws IOException {
    try (ZipOutputStream zip =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(pack.path("a.zip"))))) {
      for (String name : names) {
        zip.putNextEntry(new ZipEntry(name));
        zip.write(("# " + pack.root() + "\n" + TRIANGLE).getBytes(UTF_8));
      }
    }
    return pack.path("a.zip");
  }

  private void patch(int field, int value) throws IOException {
    ByteBuffer bytes =
        ByteBuffer.wrap(Files.readAllBytes(pack.path("a.zip"))).order(ByteOrder.LITTLE_ENDIAN);
    Files.write(
        pack.path("a.zip"), bytes.putInt(bytes.getInt(bytes.limit() - 6) + field, value).array());
  }
}
