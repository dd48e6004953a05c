package dev.backlot.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.PixelFormat;
import dev.backlot.format.Texture;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Ordinary images that are easy to read wrongly. */
class TextureMisreadsTest extends Importing {
  private static Bytes dx10(int side, int format, int alphaMode) {
    return Images.dds(side, 1, false, "DX10").i32(format, 3, 0, 1, alphaMode);
  }

  private int[] first(String name, byte[] file, int count) throws IOException {
    return Arrays.copyOf(texels(texture(name, file), 0), count);
  }

  @Test
  void aSharedExponentScalesAllThreeChannels() throws IOException {
    byte[] file = dx10(1, 67, 0).i32(256 | 128 << 9 | 64 << 18 | 17 << 27).done();
    assertThat(first("a.dds", file, 8)).containsExactly(0, 0x40, 0, 0x3C, 0, 0x38, 0, 0x3C);
  }

  @Test
  void integersAreAShareOfTheirRangeAndSaySo() throws IOException {
    Texture dds = texture("a.dds", dx10(1, 57, 0).u16(0x8000).done());
    assertThat(dds.facts().encoding()).isEqualTo("DDS, R16 integer");
    assertThat(texels(dds, 0)).containsExactly(0, 0x80);
    Texture ktx = texture("a.ktx", Images.ktx(0x1402, 36244, 1, 1, "", 0, 0, 0, 0));
    assertThat(ktx.facts().encoding()).isEqualTo("KTX, R16 signed integer");
  }

  @ParameterizedTest
  @CsvSource({
    "42, R32 integer",
    "45, depth and stencil",
    "103, YUV video",
    "134, ASTC",
    "900, no standard"
  })
  void aRefusalNamesThePixelFormat(int format, String name) {
    assertRefused(
        "a.dds", dx10(1, format, 0).zeros(16).done(), CompileException.Reason.UNSUPPORTED, name);
  }

  @ParameterizedTest
  @CsvSource({"37488, 200, 200", "37489, 0, 128", "37489, 129, 0"})
  void eacIsDecoded(int format, int base, int grey) throws IOException {
    byte[] file = Images.ktx(0, format, 4, 4, "", base, 0x1D, 0x92, 0x49, 0x24, 0x92, 0x49, 0x24);
    assertThat(texture("a.ktx", file).facts().mean().x()).isCloseTo(grey, within(1.0));
  }

  @Test
  void premultipliedColourIsDividedInTheSpaceThatItWasMultipliedIn() throws IOException {
    assertThat(first("a.dds", dx10(1, 28, 2).u8(100, 50, 25, 128).done(), 4))
        .containsExactly(199, 100, 50, 128);
    assertThat(first("a.dds", dx10(1, 29, 2).u8(188, 0, 0, 128).done(), 4))
        .containsExactly(255, 0, 0, 128);
    byte[] dxt4 =
        Images.dds(4, 1, false, "DXT4").u8(128, 128).zeros(6).u16(15 << 11, 0).i32(0).done();
    assertThat(first("a.dds", dxt4, 4)).containsExactly(246, 0, 0, 128);
  }

  @Test
  void alphaThatTheHeaderCallsUnusedMakesNoHoles() throws IOException {
    assertThat(first("a.dds", dx10(1, 28, 3).u8(1, 2, 3, 4).done(), 4))
        .containsExactly(1, 2, 3, 255);
    assertThat(first("a.ktx", Images.ktx(0, 33776, 4, 4, "", 9, 9, 9, 9, 255, 255, 255, 255), 4))
        .containsExactly(0, 0, 0, 255);
    assertThat(texture("a.ktx", Images.ktx(0, 33776, 4, 4, "", 9, 9, 9, 9, 0, 0, 0, 0)).format())
        .isEqualTo(PixelFormat.BC1);
  }

  @Test
  void aSwizzleSaysWhereEachChannelComesFrom() throws IOException {
    byte[] file = Images.ktx(0x1401, 0x8227, 1, 1, "KTXswizzle\0rrrg\0", 200, 128, 0, 0);
    assertThat(first("a.ktx", file, 4)).containsExactly(200, 200, 200, 128);
  }

  @ParameterizedTest
  @CsvSource({"0, 255", "2, 40"})
  void aTiffsExtraSampleIsAlphaOnlyIfItSaysSo(int meaning, int alpha) throws IOException {
    Bytes file = Bytes.little().text("II*\0").i32(20).u16(8, 8, 8, 8).u8(200, 100, 50, 40).u16(9);
    int[][] tags = {
      {256, 1, 1},
      {257, 1, 1},
      {258, 4, 8},
      {259, 1, 1},
      {262, 1, 2},
      {273, 1, 16},
      {277, 1, 4},
      {279, 1, 4},
      {338, 1, meaning}
    };
    Arrays.stream(tags).forEach(tag -> file.u16(tag[0], 3).i32(tag[1], tag[2]));
    assertThat(first("a.tif", file.i32(0).done(), 4)).containsExactly(200, 100, 50, alpha);
  }

  @Test
  void anExrIsAsLargeAsItsDisplayWindow() throws IOException {
    byte[] file = Images.exr("BGR", 1, 2, 3);
    int window = new String(file, StandardCharsets.ISO_8859_1).indexOf("displayWindow") + 24;
    ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).putInt(window, -1);
    assertThat(floats(texture("a.exr", file).levels().get(0).faces().get(0)))
        .containsExactly(0, 0, 0, 1, 3, 2, 1, 1);
  }

  @ParameterizedTest
  @CsvSource({"1, 255", "-1, 128"})
  void aDeepPsdCountsItsLayersInATaggedBlock(int layers, int alpha) throws IOException {
    Bytes file = Bytes.big().text("8BPS").u16(1).zeros(6).u16(4).i32(1, 1).u16(16, 3);
    file.i32(0, 0, 28, 0, 0).text("8BIMLr16").i32(8).u16(layers).zeros(6);
    file.u16(0, 0xFFFF, 0xFFFF, 0xFFFF, 0x8080);
    assertThat(texture("a.psd", file.done()).facts().mean().w()).isEqualTo(alpha);
  }
}
