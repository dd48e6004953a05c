package dev.backlot.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.format.PixelFormat;
import dev.backlot.format.Texture;
import dev.backlot.format.TextureState;
import dev.backlot.format.TexturedModel;
import dev.backlot.format.Vec3;
import dev.backlot.render.scene.Backdrop;
import dev.backlot.render.scene.Camera;
import dev.backlot.render.scene.ModelStage;
import dev.backlot.render.scene.Picture;
import dev.backlot.render.scene.ShownModel;
import dev.backlot.render.scene.ViewMode;
import dev.backlot.render.scene.ViewSettings;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;

/** The base of tests that look at pixels. All share one renderer, and so its compiled shaders. */
@Tag("pixels")
abstract class PixelTest {
  static final Renderer RENDERER = Renderer.start();
  static final int SIDE = 64;

  static final int NOTHING = 0;
  static final int BLACK = 0xFF000000;
  static final int WHITE = 0xFFFFFFFF;
  static final int RED = 0xFFFF0000;
  static final int GREEN = 0xFF00FF00;
  static final int BLUE = 0xFF0000FF;
  static final int YELLOW = 0xFFFFFF00;

  /** Sees from -1 to 1 each way, from the front, in parallel. */
  static final Camera FRONT = new Camera(Vec3.ZERO, 0, 0, 1 / Camera.SPREAD, true);

  static final Camera BACK = FRONT.facing(Math.PI, 0);

  static Picture draw(TexturedModel model) {
    return draw(model, FRONT, ViewSettings.PLAIN);
  }

  static Picture draw(TexturedModel model, ViewMode mode) {
    return draw(model, FRONT, settings(mode));
  }

  static Picture draw(TexturedModel model, Camera camera, ViewSettings settings) {
    return draw(camera, settings, ShownModel.of(model));
  }

  static Picture draw(Camera camera, ViewSettings settings, ShownModel... shownModels) {
    return RENDERER
        .picture(new ModelStage(List.of(shownModels), camera, settings), SIDE, SIDE)
        .join();
  }

  static ViewSettings settings(ViewMode mode, ViewSettings.Overlay... overlays) {
    return new ViewSettings(
        mode, Backdrop.TRANSPARENT, ViewSettings.Lighting.STUDIO, Set.of(overlays));
  }

  static ViewSettings litBy(Texture environment, ViewSettings.Overlay... overlays) {
    ViewSettings.Lighting lighting = new ViewSettings.Lighting(environment, 0, 0);
    return new ViewSettings(ViewMode.SHADED, Backdrop.TRANSPARENT, lighting, Set.of(overlays));
  }

  /** Returns the pixel at a point, where the picture runs from -1 to 1 rightwards and upwards. */
  static int at(Picture picture, double x, double y) {
    return pixel(
        picture, (int) ((x + 1) / 2 * picture.width()), (int) ((1 - y) / 2 * picture.height()));
  }

  static int middle(Picture picture) {
    return at(picture, 0, 0);
  }

  static int pixel(Picture picture, int column, int row) {
    return picture.argb()[row * picture.width() + column];
  }

  /** Returns the first and last column, then the first and last row, that hold anything. */
  static int[] outline(Picture picture) {
    int[] drawn =
        IntStream.range(0, picture.argb().length).filter(i -> picture.argb()[i] != 0).toArray();
    var columns = Arrays.stream(drawn).map(i -> i % picture.width()).summaryStatistics();
    var rows = Arrays.stream(drawn).map(i -> i / picture.width()).summaryStatistics();
    return new int[] {columns.getMin(), columns.getMax(), rows.getMin(), rows.getMax()};
  }

  static int red(int argb) {
    return argb >> 16 & 255;
  }

  static int green(int argb) {
    return argb >> 8 & 255;
  }

  static int blue(int argb) {
    return argb & 255;
  }

  static void assertColour(int actual, int expected) {
    assertColour(actual, expected, 2);
  }

  static void assertColour(int actual, int expected, int tolerance) {
    int error =
        IntStream.of(0, 8, 16, 24)
            .map(shift -> Math.abs((actual >>> shift & 255) - (expected >>> shift & 255)))
            .max()
            .orElseThrow();
    assertThat(error).as("%08X should be %08X", actual, expected).isLessThanOrEqualTo(tolerance);
  }

  static TextureState ready(int width, int... argb) {
    return new TextureState.Ready(Shapes.image(width, argb));
  }

  static byte[] floats(float... values) {
    ByteBuffer bytes = ByteBuffer.allocate(4 * values.length).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asFloatBuffer().put(values);
    return bytes.array();
  }

  /** Returns a panorama that is the same brightness everywhere. */
  static Texture evenLight(float light) {
    return Shapes.texture(PixelFormat.RGBA32F, 1, 1, 1, floats(light, light, light, 1));
  }

  /** Returns a cube map with one colour a face. */
  static Texture cube(int... faces) {
    byte[][] images =
        IntStream.of(faces)
            .mapToObj(
                argb ->
                    Shapes.rgba(Stream.generate(() -> argb).limit(64).mapToInt(i -> i).toArray()))
            .toArray(byte[][]::new);
    return Shapes.texture(PixelFormat.RGBA8, 6, 8, 8, images);
  }
}
