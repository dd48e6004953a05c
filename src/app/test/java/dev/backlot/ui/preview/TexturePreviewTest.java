package dev.backlot.ui.preview;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.format.PixelFormat;
import dev.backlot.format.Texture;
import dev.backlot.render.Shapes;
import dev.backlot.render.scene.Backdrop;
import java.nio.file.Path;
import java.util.Arrays;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import org.junit.jupiter.api.Test;

class TexturePreviewTest extends PreviewFixture {
  private static final int BROWN = 0xFFC86432;

  private static Texture quarters() {
    return Shapes.texture(
        PixelFormat.RGBA8, 1, 2, 2, Shapes.rgba(RED, GREEN, BLUE, BROWN), Shapes.rgba(0xFF808080));
  }

  private void show(Texture texture) {
    show(new PreviewItem.OfTexture(Path.of("wall.png"), texture, false));
  }

  @Test
  void theValueUnderThePointerIsShownAndChannelsAppearAlone() {
    show(quarters());
    moveTo(spot(40, 40));
    eventually(
        () -> assertThat(caption("readout")).isEqualTo("1, 1  ·  R 200  G 100  B 50  A 255"));
    clickOn(named("Green"));
    expectColour(40, 40, 0xFF646464);
    eventually(() -> assertThat(caption("readout")).isEmpty());
  }

  @Test
  void zoomingKeepsThePointUnderThePointerAndDraggingPans() {
    show(quarters());
    expectColour(-5, -5, RED);
    wheelForward(3, spot(-60, -60));
    expectColour(20, 20, RED);
    expectColour(70, 70, BROWN);
    drag(spot(0, 0), MouseButton.PRIMARY).dropTo(spot(-100, 0));
    expectColour(20, 20, GREEN);
    type(KeyCode.F);
    expectColour(20, 20, BROWN);
  }

  @Test
  void whatTheGpuCannotDrawGetsItsReasonAndTheNextTextureIsDrawn() {
    show(Shapes.texture(PixelFormat.GREY8, 1, 1 << 17, 1, new byte[1 << 17]));
    eventually(() -> assertThat(caption("detail")).contains("too large for this GPU"));
    show(quarters());
    expectColour(40, 40, BROWN);
  }

  @Test
  void atActualSizeATexelIsAPixel() {
    show(quarters());
    clickOn(named("Actual size"));
    eventually(() -> assertThat(caption("measures")).isEqualTo("2 × 2  ·  100%"));
    expectColour(3, 3, Backdrop.DARK.argb());
  }

  @Test
  void mipsTilingAndExposureChangeThePicture() {
    show(quarters());
    clickOn(named("Tile 3 × 3"));
    expectColour(-70, -70, BROWN);
    clickOn(named("Mip level")).clickOn("Mip 1: 1 × 1");
    expectColour(-70, -70, 0xFF808080);
    choose("Light", "Darker");
    choose("Light", "Darker");
    expectColour(-70, -70, 0xFF5C5C5C);
  }

  @Test
  void aCubeMapCanBeSeenAsASkyAndAFlatImageAfterItCannot() {
    byte[][] faces = new byte[6][];
    Arrays.fill(faces, Shapes.rgba(BLUE));
    show(Shapes.texture(PixelFormat.RGBA8, 6, 1, 1, faces));
    expectColour(100, -90, Backdrop.DARK.argb());
    clickOn(named("See as a sky"));
    expectColour(100, -90, BLUE);
    show(quarters());
    expectColour(200, 0, Backdrop.DARK.argb());
  }
}
