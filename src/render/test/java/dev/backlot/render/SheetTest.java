package dev.backlot.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backlot.format.PixelFormat;
import dev.backlot.format.Texture;
import dev.backlot.format.TextureFacts;
import dev.backlot.format.Vec4;
import dev.backlot.render.scene.Backdrop;
import dev.backlot.render.scene.Picture;
import dev.backlot.render.scene.TextureView;
import dev.backlot.render.scene.TextureView.Channel;
import dev.backlot.render.scene.TextureView.Layout;
import dev.backlot.render.scene.TextureView.Texel;
import dev.backlot.render.scene.TextureView.Window;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SheetTest extends PixelTest {
  private static final Texture ROOM = cube(RED, GREEN, WHITE, BLACK, BLUE, YELLOW);

  private static TextureView fitted(
      Texture texture, Layout layout, Channel channel, int level, double stops) {
    Window window = TextureView.fit(texture, layout, SIDE, SIDE);
    return new TextureView(texture, layout, window, channel, level, stops, Backdrop.DARK);
  }

  private static Picture draw(TextureView textureView) {
    return RENDERER.picture(textureView, SIDE, SIDE).join();
  }

  @Test
  void atItsOwnSizeAnImageComesOutExactlyWithItsAlpha() {
    int[] noise = new Random(2).ints(33 * 17).toArray();
    assertThat(RENDERER.picture(Shapes.image(33, noise), 33, 17).join().argb()).isEqualTo(noise);
  }

  @Test
  void aPictureFitsTheImageWithCrispTexelsAndNothingAround() {
    Picture picture = RENDERER.picture(Shapes.image(2, RED, GREEN), SIDE, SIDE).join();
    assertThat(outline(picture)).containsExactly(0, 63, 16, 47);
    assertThat(picture.argb()).containsOnly(NOTHING, RED, GREEN);
  }

  @ParameterizedTest
  @CsvSource({
    "GREY8, 80, FF808080",
    "GREY16, 0080, FF808080",
    "RGBA16, FFFF00800000FFFF, FFFF8000",
    "RGBA16F, 003C00380000003C, FFFFBC00",
    "BC1, 00F8000000000000, FFFF0000",
    "BC2, 888888888888888800F8000000000000, 88FF0000",
    "BC3, 400000000000000000F8000000000000, 40FF0000",
    "BC4, 4000000000000000, FF404040",
    "BC4_SIGNED, 0081000000000000, FF808080",
    "BC5, 4000000000000000C000000000000000, FF40C000",
    "BC7, C03F00000000FEFF0100000000000000, FFFF0101",
    "BC6H, E37F0000F81F00000000000000000000, FFFF0000"
  })
  void everyPixelFormatIsShownAsItsSpecificationSays(PixelFormat format, String hex, String argb) {
    int side = format.compressed() ? 4 : 1;
    Texture texture = Shapes.texture(format, 1, side, side, HexFormat.of().parseHex(hex));
    assertColour(
        middle(RENDERER.picture(texture, 8, 8).join()), Integer.parseUnsignedInt(argb, 16));
  }

  @ParameterizedTest
  @CsvSource({"RGB, 102030", "RED, 101010", "GREEN, 202020", "BLUE, 303030", "ALPHA, 404040"})
  void aChannelIsShownAloneAsItsStoredValue(Channel channel, String rgb) {
    TextureView textureView = fitted(Shapes.image(1, 0x40102030), Layout.FLAT, channel, 0, 0);
    assertThat(middle(draw(textureView))).isEqualTo(BLACK | Integer.parseInt(rgb, 16));
  }

  @Test
  void aCheckerboardShowsThroughAlpha() {
    Picture picture =
        draw(fitted(Shapes.image(2, 0x00FF0000, RED), Layout.FLAT, Channel.RGBA, 0, 0));
    assertThat(pixel(picture, 4, 28))
        .isNotEqualTo(pixel(picture, 12, 28))
        .isEqualTo(pixel(picture, 20, 28));
    assertThat(pixel(picture, 40, 28)).isEqualTo(RED);
    assertThat(pixel(picture, 40, 2)).isEqualTo(Backdrop.DARK.argb());
  }

  @Test
  void aChosenMipFillsThePlaceOfTheImage() {
    Texture texture =
        Shapes.texture(
            PixelFormat.RGBA8, 1, 2, 2, Shapes.rgba(RED, RED, RED, RED), Shapes.rgba(BLUE));
    assertThat(draw(fitted(texture, Layout.FLAT, Channel.RGBA, 0, 0)).argb()).containsOnly(RED);
    assertThat(draw(fitted(texture, Layout.FLAT, Channel.RGBA, 1, 0)).argb()).containsOnly(BLUE);
  }

  @Test
  void tilingRepeatsTheImageThreeTimes() {
    Picture picture = draw(fitted(Shapes.image(2, RED, GREEN), Layout.TILED, Channel.RGBA, 0, 0));
    for (int column = 0; column < 6; column++) {
      assertThat(at(picture, (column - 2.5) / 3, 0.4)).isEqualTo(column % 2 == 0 ? RED : GREEN);
    }
  }

  @Test
  void exposureBringsBrightValuesIntoRange() {
    assertColour(middle(draw(fitted(evenLight(8), Layout.FLAT, Channel.RGBA, 0, 0))), WHITE);
    assertColour(middle(draw(fitted(evenLight(8), Layout.FLAT, Channel.RGBA, 0, -4))), 0xFFBCBCBC);
  }

  @Test
  void aCubeMapIsACrossAndThePointerFindsTheFaceThatIsDrawn() {
    TextureView textureView = fitted(ROOM, Layout.FLAT, Channel.RGBA, 0, 0);
    Picture picture = draw(textureView);
    int[][] cells = {{40, 32}, {8, 32}, {24, 16}, {24, 48}, {24, 32}, {56, 32}};
    int[] colours = {RED, GREEN, WHITE, BLACK, BLUE, YELLOW};
    for (int face = 0; face < 6; face++) {
      int[] cell = cells[face];
      assertThat(pixel(picture, cell[0], cell[1])).isEqualTo(colours[face]);
      assertThat(textureView.texelAt(cell[0] - 32, cell[1] - 32))
          .contains(new Texel(0, face, 4, 4));
    }
    assertThat(pixel(picture, 8, 16)).isEqualTo(Backdrop.DARK.argb());
    assertThat(textureView.texelAt(-24, -16)).isEmpty();
  }

  @Test
  void aCubeMapsFaceIsUprightAndUnmirroredBothFlatAndAsASky() {
    byte[][] faces = new byte[6][];
    Arrays.fill(faces, Shapes.rgba(RED, GREEN, BLUE, YELLOW));
    Texture texture = Shapes.texture(PixelFormat.RGBA8, 6, 2, 2, faces);
    Picture flat = draw(fitted(texture, Layout.FLAT, Channel.RGBA, 0, 0));
    for (int[] corner : new int[][] {{0, 24}, {16, 24}, {32, 24}, {48, 24}, {16, 8}, {16, 40}}) {
      assertThat(pixel(flat, corner[0] + 12, corner[1] + 4)).isEqualTo(GREEN);
    }
    assertColour(at(draw(fitted(texture, Layout.SKY, Channel.RGBA, 0, 0)), 0.7, 0.7), GREEN, 12);
  }

  @Test
  void aSkyLooksAround() {
    Window right = new Window(-Math.PI / 2, 0, 2);
    assertColour(
        middle(draw(new TextureView(ROOM, Layout.SKY, right, Channel.RGBA, 0, 0, Backdrop.DARK))),
        RED);
  }

  @Test
  void aTexelsValueIsReadAsStored() {
    Texture hdr =
        Shapes.texture(PixelFormat.RGBA32F, 1, 1, 2, floats(0, 0, 0, 0, 900, -2, 0.25f, 1));
    assertThat(RENDERER.value(hdr, new Texel(0, 0, 0, 1)).join())
        .isEqualTo(new Vec4(900, -2, 0.25, 1));
    // Four blocks, of which only the last has blue, in its last texel.
    byte[] blocks = HexFormat.of().parseHex("00F8000000000000".repeat(3) + "00F81F0000000040");
    Texture bc1 = Shapes.texture(PixelFormat.BC1, 1, 8, 8, blocks);
    assertThat(RENDERER.value(bc1, new Texel(0, 0, 7, 7)).join()).isEqualTo(new Vec4(0, 0, 1, 1));
    assertThat(RENDERER.value(bc1, new Texel(0, 0, 6, 7)).join()).isEqualTo(new Vec4(1, 0, 0, 1));
  }

  @Test
  void aTextureTooLargeForTheGpuIsShownFromAMipThatFits() {
    int width = 1 << 17;
    byte[][] mips = new byte[7][];
    for (int mip = 0; mip < mips.length; mip++) {
      mips[mip] = new byte[width >> mip];
      Arrays.fill(mips[mip], (byte) 0x80);
    }
    Texture wide = Shapes.texture(PixelFormat.GREY8, 1, width, 1, mips);
    Window close = new Window(0, 0, 100);
    assertColour(
        middle(draw(new TextureView(wide, Layout.FLAT, close, Channel.RGBA, 0, 0, Backdrop.DARK))),
        0xFF808080);

    Texture alone = Shapes.texture(PixelFormat.GREY8, 1, width, 1, mips[0]);
    assertThatThrownBy(() -> RENDERER.picture(alone, 8, 8).join())
        .hasMessageContaining("no mip that fits");
  }

  @Test
  void anImageWithNoMipsShrinksToItsAverage() {
    int[] lines = IntStream.range(0, 64).map(i -> i % 8 == 0 ? WHITE : BLACK).toArray();
    assertColour(middle(RENDERER.picture(Shapes.image(64, lines), 8, 1).join()), 0xFF202020, 8);
  }

  @Test
  void aSliverStillShowsInItsThumbnail() {
    int[] row = new int[256];
    Arrays.fill(row, RED);
    assertThat(RENDERER.picture(Shapes.image(256, row), 16, 16).join().argb()).contains(RED);
  }

  /** The last two say in which corner the stored image's top left one ends up. */
  @ParameterizedTest
  @CsvSource({
    "1, -1, 1",
    "2, 1, 1",
    "3, 1, -1",
    "4, -1, -1",
    "5, -1, 1",
    "6, 1, 1",
    "7, 1, -1",
    "8, -1, -1"
  })
  void aPhotoIsShownAsItsExifSays(int orientation, int right, int up) {
    Texture stored = Shapes.image(2, RED, GREEN, BLUE, WHITE);
    Texture photo =
        new Texture(
            new TextureFacts("JPEG", 2, 2, 1, false, null, orientation),
            stored.format(),
            true,
            stored.levels(),
            stored.storage());
    Picture picture = RENDERER.picture(photo, SIDE, SIDE).join();
    assertColour(at(picture, right / 2.0, up / 2.0), RED);
    assertColour(
        orientation < 5 ? at(picture, -right / 2.0, up / 2.0) : at(picture, right / 2.0, -up / 2.0),
        GREEN);
  }
}
