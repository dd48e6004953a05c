package dev.backlot.importer;

import static dev.backlot.compiler.CompileException.Reason.UNSUPPORTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backlot.format.PixelFormat;
import dev.backlot.format.Texture;
import dev.backlot.format.TextureFacts;
import dev.backlot.format.Vec4;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;
import org.lwjgl.util.ktx.KTX;
import org.lwjgl.util.ktx.ktxTexture2;
import org.lwjgl.util.ktx.ktxTextureCreateInfo;

class TextureTest extends Importing {
  private static final byte[] NONE = new byte[0];

  static Stream<Arguments> oranges() {
    return Stream.of(
        Arguments.of("a.png", Images.png()),
        Arguments.of("a.jpg", Images.written("jpeg")),
        Arguments.of("a.gif", Images.written("gif")),
        Arguments.of("a.bmp", Images.written("bmp")),
        Arguments.of("runs.bmp", Images.runLengthBmp()),
        Arguments.of("a.tif", Images.written("tiff")),
        Arguments.of("a.webp", Images.webp(6, 3)),
        Arguments.of("a.tga", Images.tga(false)),
        Arguments.of("runs.tga", Images.tga(true)),
        Arguments.of("a.psd", Images.psd(3, 1, 200, 100, 50)),
        Arguments.of("saved selection.psd", Images.psd(3, 1, 200, 100, 50, 9)),
        Arguments.of("cmyk.psd", Images.psd(4, 1, 255, 128, 64, 200)),
        Arguments.of("text.ppm", "P3\n# tiny\n1 1\n1020\n800 400 200\n"),
        Arguments.of("a.ppm", Bytes.big().text("P6 1 1 255 ").u8(200, 100, 50).done()),
        Arguments.of("deep.ppm", Bytes.big().text("P6\n1 1\n510\n").u16(400, 200, 100).done()),
        Arguments.of(
            "bgr.dds",
            Images.dds(1, 1, false, "", 24, 0xFF0000, 0xFF00, 0xFF).u8(50, 100, 200).done()),
        Arguments.of(
            "a.ktx", Images.ktx(0x1401, 0x1907, 1, 2, "", 200, 100, 50, 0, 200, 100, 50, 0)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("oranges")
  void everyFormatGivesItsColourAndAFullChain(String name, Object file) throws IOException {
    Texture texture = texture(name, file);
    var mean = texture.facts().mean();
    assertThat(new double[] {mean.x(), mean.y(), mean.z(), mean.w()})
        .containsExactly(new double[] {200, 100, 50, 255}, within(1.5));
    assertThat(texture.facts().alpha()).isFalse();
    Texture.Level last = texture.levels().get(texture.levels().size() - 1);
    assertThat(last.width() * last.height()).isOne();
    assertThat(job.warnings).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "stripes.png, auto, 8, 188",
    "stripes.png, auto, 16, 188",
    "stripes.png, linear, 8, 128",
    "stripes_normal.png, auto, 8, 128",
    "stripes_normal.png, srgb, 8, 188"
  })
  void mipsAverageLightForColourAndValuesForData(String name, String space, int depth, int grey)
      throws IOException {
    arguments.put("colour-space", space);
    int[] stripes = depth == 8 ? new int[] {0, 255} : new int[] {0, 0, 255, 255};
    Texture texture = texture(name, Images.png(2, 2, depth, 0, NONE, stripes));
    assertThat(texels(texture, 1)[depth / 8 - 1]).isCloseTo(grey, within(1));
    assertThat(texture.srgb()).isEqualTo(grey == 188);
  }

  @Test
  void hiddenTexelsDoNotBleedIntoMips() throws IOException {
    Texture texture = texture("a.png", Images.png(2, 2, 8, 6, NONE, 255, 0, 0, 255, 0, 255, 0, 0));
    assertThat(texels(texture, 1)).containsExactly(255, 0, 0, 128);
  }

  @Test
  void aSmallVersionStillDescribesItsSource() throws IOException {
    arguments.put("max-size", "10");
    Texture texture = texture("a.png", Images.png(100, 30, 8, 2, NONE, 200, 100, 50));
    assertThat(texture.levels()).extracting(Texture.Level::width).containsExactly(10, 5, 2, 1);
    assertThat(texture.levels().get(0).height()).isEqualTo(3);
    assertThat(texture.facts().width()).isEqualTo(100);
    assertThat(texels(texture, 0)).startsWith(200, 100, 50, 255);
  }

  @Test
  void compressionChoosesItsFormatByTheContent() throws IOException {
    arguments.put("compress", "true");
    Texture red = texture("a.png", Images.png(5, 3, 8, 2, NONE, 255, 0, 0));
    assertThat(red.format()).isEqualTo(PixelFormat.BC1);
    assertThat(texels(red, 0)).hasSize(16).startsWith(0x00, 0xF8);
    assertThat(texture("a.png", Images.png(4, 4, 8, 4, NONE, 9, 99)).format())
        .isEqualTo(PixelFormat.BC3);
    assertThat(texture("a_ao.png", Images.png(4, 4, 8, 0, NONE, 9)).format())
        .isEqualTo(PixelFormat.BC4);
    assertThat(texture("a.hdr", Images.radiance()).format()).isEqualTo(PixelFormat.RGBA32F);
    assertWarned("HDR");
  }

  @Test
  void aPhotoKeepsItsStoredPixelsAndSaysHowItIsTurned() throws IOException {
    byte[] jpeg = Images.written("jpeg", BufferedImage.TYPE_BYTE_GRAY, 0xFFFFFF, 0);
    Texture texture = texture("a.jpg", Images.withExif(jpeg, 6));
    assertThat(texture.facts().orientation()).isEqualTo(6);
    assertThat(texture.facts().uprightWidth()).isEqualTo(16);
    assertThat(texture.levels().get(0).width()).isEqualTo(32);
    assertThat(texels(texture, 0)[0]).isGreaterThan(240);
  }

  @Test
  void aWebpOfOneColourIsReadHoweverFewItsBytes() throws IOException {
    byte[] white =
        HexFormat.of()
            .parseHex(
                "524946462e000000574542505650384c220000002fffc17f0007d0fffef7bfff"
                    + "018140b2bff70c45f43fe33ffff9cf7ffef39ffffc1f");
    TextureFacts facts = texture("a.webp", white).facts();
    assertThat(facts.width()).isEqualTo(512);
    assertThat(facts.mean()).isEqualTo(new Vec4(255, 255, 255, 255));
  }

  @Test
  void greyInATiffIsNotLightened() throws IOException {
    BufferedImage image = new BufferedImage(1, 1, BufferedImage.TYPE_USHORT_GRAY);
    image.getRaster().setSample(0, 0, 0, 0x8001);
    assertThat(texels(texture("a.tiff", Images.written("tiff", image)), 0))
        .containsExactly(1, 0x80);
  }

  @Test
  void premultipliedAlphaInATiffIsUndone() throws IOException {
    BufferedImage image = new BufferedImage(1, 1, BufferedImage.TYPE_4BYTE_ABGR_PRE);
    image.getRaster().setPixel(0, 0, new int[] {51, 20, 0, 51});
    assertThat(texels(texture("a.tiff", Images.written("tiff", image)), 0))
        .containsExactly(255, 100, 0, 51);
  }

  @Test
  void photoshopsWhiteMatteIsRemoved() throws IOException {
    assertThat(texels(texture("a.psd", Images.psd(3, -1, 255, 127, 127, 128)), 0))
        .startsWith(255, 0, 0, 128);
    assertThat(texels(texture("flat.psd", Images.psd(3, 0, 255, 127, 127, 128)), 0))
        .startsWith(255, 127, 127, 128);
  }

  @Test
  void aTransparentPhotoshopFileWithNoMatteKeepsItsColours() throws IOException {
    assertThat(texels(texture("a.psd", Images.psd(3, -1, 200, 50, 20, 128)), 0))
        .startsWith(200, 50, 20, 128);
  }

  @Test
  void theMatteIsRemovedFromEachInkBeforeTheyAreMixed() throws IOException {
    assertThat(texels(texture("a.psd", Images.psd(4, -1, 255, 204, 204, 229, 51)), 0))
        .startsWith(125, 0, 0, 51);
  }

  @Test
  void hdrImagesKeepValuesAboveOneAndLosePremultiplication() throws IOException {
    assertNear(firstTexel(texture("a.hdr", Images.radiance())), 4, 2, 1, 1);
    assertNear(firstTexel(texture("a.exr", Images.exr("ABGR", 0.5, 1, 2, 4))), 8, 4, 2, 0.5);
    assertNear(firstTexel(texture("a.exr", Images.exr("Y", 3))), 3, 3, 3, 1);
    assertNear(
        firstTexel(texture("a.pfm", Bytes.little().text("PF\n1 1\n-1.0\n").f32(4, 2, 1).done())),
        4,
        2,
        1,
        1);
  }

  private static double[] firstTexel(Texture texture) {
    return Arrays.copyOf(floats(texture.levels().get(0).faces().get(0)), 4);
  }

  @Test
  void ddsBlocksStayAsTheyAreByFaceAndMip() throws IOException {
    Bytes file = Images.dds(8, 2, true, "DX10").i32(99, 3, 4, 1, 0);
    for (int face = 0; face < 6; face++) {
      file.u8(face + 1).zeros(63).u8(face + 11).zeros(15);
    }
    Texture cube = texture("sky.dds", file.done());
    assertThat(cube.format()).isEqualTo(PixelFormat.BC7);
    assertThat(cube.facts().faces()).isEqualTo(6);
    assertThat(cube.levels().get(1).faces())
        .extracting(face -> (int) face.get(0))
        .startsWith(11, 12, 13);
    arguments.put("max-size", "4");
    assertThat(texels(texture("sky.dds", file.done()), 0)).hasSize(16).startsWith(11);
  }

  @Test
  void bc1HasAlphaOnlyIfABlockUsesIt() throws IOException {
    assertThat(
            texture("a.dds", Images.dds(4, 1, false, "DXT1").u16(1, 2).i32(3).done())
                .facts()
                .alpha())
        .isTrue();
    assertThat(
            texture("a.dds", Images.dds(4, 1, false, "DXT1").u16(2, 1).i32(3).done())
                .facts()
                .alpha())
        .isFalse();
  }

  @Test
  void packedTexelsAreWidened() throws IOException {
    Bytes rgb565 = Images.dds(1, 1, false, "", 16, 0xF800, 0x07E0, 0x1F).u16(0xF81F);
    assertThat(texels(texture("a.dds", rgb565.done()), 0)).containsExactly(255, 0, 255, 255);
    Bytes smallFloats =
        Images.dds(1, 1, false, "DX10").i32(26, 3, 0, 1, 0).i32(0x3C0 | 0x200 << 22);
    assertThat(texels(texture("a.dds", smallFloats.done()), 0))
        .containsExactly(0, 0x3C, 0, 0, 0, 0x40, 0, 0x3C);
    assertRefused("a.dds", Images.dds(4, 1, false, "UYVY").zeros(32).done(), UNSUPPORTED, "UYVY");
  }

  @Test
  void aKtxStoredBottomUpIsTurnedOver() throws IOException {
    String notes = "\27\0\0\0KTXorientation\0S=r,T=u\0\0";
    byte[] file = Images.ktx(0x1401, 0x1909, 1, 2, notes, 1, 0, 0, 0, 2, 0, 0, 0);
    assertThat(texels(texture("a.ktx", file), 0)).containsExactly(2, 1);
  }

  @Test
  void etcBlocksAreDecoded() throws IOException {
    // Alpha 100 with a step of 2 x -3; two plain halves, each with the smallest step of +2.
    byte[] file =
        Images.ktx(
            0, 37496, 4, 1, "", 100, 0x20, 0, 0, 0, 0, 0, 0, 0x80, 0x40, 0x0F, 0, 0, 0, 0, 0);
    assertThat(texels(texture("a.ktx", file), 0))
        .startsWith(138, 70, 2, 94)
        .endsWith(2, 2, 255, 94);
  }

  @Test
  void ktx2IsUnpackedAndBasisWithMipsStaysCompressed() throws IOException {
    assertThat(texels(texture("a.ktx2", ktx2(folder, 1, false)), 0)).containsOnly(200);
    assertThat(texels(texture("a.ktx2", ktx2(folder, 1, true)), 0)[0]).isCloseTo(200, within(6));
    Texture basis = texture("a.ktx2", ktx2(folder, 4, true));
    assertThat(List.of(basis.format(), basis.levels().size())).containsExactly(PixelFormat.BC7, 4);
  }

  static byte[] ktx2(Path folder, int levels, boolean basis) throws IOException {
    ktxTextureCreateInfo info = ktxTextureCreateInfo.create().vkFormat(43).numDimensions(2);
    info.baseWidth(8).baseHeight(8).baseDepth(1).numLevels(levels).numLayers(1).numFaces(1);
    PointerBuffer out = BufferUtils.createPointerBuffer(1);
    assertThat(KTX.ktxTexture2_Create(info, KTX.KTX_TEXTURE_CREATE_ALLOC_STORAGE, out)).isZero();
    ktxTexture2 texture = ktxTexture2.create(out.get(0));
    for (ByteBuffer data = texture.pData(); data.hasRemaining(); ) {
      data.put((byte) 200);
    }
    assertThat(
            basis
                ? KTX.ktxTexture2_CompressBasis(texture, 0)
                : KTX.ktxTexture2_DeflateZstd(texture, 3))
        .isZero();
    Path file = folder.resolve("made.ktx2");
    assertThat(KTX.ktxTexture2_WriteToNamedFile(texture, file.toString())).isZero();
    KTX.ktxTexture2_Destroy(texture);
    return Files.readAllBytes(file);
  }

  @Test
  void aGreyImageInBlocksIsKnownToBeGrey() throws IOException {
    assertThat(
            texture(
                    "grey.dds",
                    Images.dds(4, 1, false, "DXT1").u8(8, 0x42, 8, 0x42, 0, 0, 0, 0).done())
                .facts()
                .isGrey())
        .isTrue();
    assertThat(
            texture(
                    "blue.dds",
                    Images.dds(4, 1, false, "DXT1").u8(0x1F, 0x84, 0x1F, 0x84, 0, 0, 0, 0).done())
                .facts()
                .isGrey())
        .isFalse();
  }
}
