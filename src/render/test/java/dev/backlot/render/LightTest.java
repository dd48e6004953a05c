package dev.backlot.render;

import static dev.backlot.render.Paint.lit;
import static dev.backlot.render.Shapes.ball;
import static dev.backlot.render.Shapes.card;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.base.Srgb;
import dev.backlot.format.Texture;
import dev.backlot.format.TexturedModel;
import dev.backlot.render.scene.Backdrop;
import dev.backlot.render.scene.Camera;
import dev.backlot.render.scene.Picture;
import dev.backlot.render.scene.ViewMode;
import dev.backlot.render.scene.ViewSettings;
import java.util.Arrays;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LightTest extends PixelTest {
  private static final Texture EVEN = evenLight(1);
  private static final Texture ROOM = cube(RED, GREEN, WHITE, BLACK, BLUE, YELLOW);
  private static final Paint MIRROR = lit(1, 1, 1).surface(1, 0);

  @ParameterizedTest
  @ValueSource(doubles = {0.1, 0.5})
  void underEvenWhiteLightAColourComesOutAsItself(double roughness) {
    TexturedModel model = card(lit(0.5, 0.2158, 0.1).surface(0, roughness));
    assertColour(middle(draw(model, FRONT, litBy(EVEN))), 0xFFBC8059, 6);
  }

  @ParameterizedTest
  @CsvSource({"0, 0.1", "0, 1", "1, 0.1", "1, 0.5", "1, 1"})
  void aWhiteBallNeitherGainsNorLosesEnergy(double metallic, double roughness) {
    // A light of 0.54 is 0.5 once tone mapping has taken off the 0.04 that dielectrics reflect.
    ViewSettings settings =
        new ViewSettings(
            ViewMode.SHADED,
            Backdrop.TRANSPARENT,
            new ViewSettings.Lighting(EVEN, 0, Math.log(0.54) / Math.log(2)),
            Set.of());
    Picture picture = draw(ball(lit(1, 1, 1).surface(metallic, roughness)), FRONT, settings);
    assertColour(middle(picture), 0xFFBCBCBC);
    assertColour(at(picture, 0.9, 0), 0xFFBCBCBC);
  }

  @Test
  void aSpecularColourReflectsAsAMetalOfThatColourDoes() {
    int metal = middle(draw(card(lit(0.7, 0.4, 0.1).surface(1, 0.3))));
    assertColour(middle(draw(card(lit(0, 0, 0).surface(0, 0.3).specular(0.7, 0.4, 0.1)))), metal);
  }

  @Test
  void aMirrorBallShowsEachSideOfTheRoom() {
    Picture picture = draw(ball(MIRROR), FRONT, litBy(ROOM));
    assertColour(at(picture, 0.7, 0), RED, 40);
    assertColour(at(picture, -0.7, 0), GREEN, 40);
    assertColour(at(picture, 0, 0.7), WHITE, 40);
    assertColour(at(picture, 0, -0.7), BLACK, 40);
    assertColour(middle(picture), YELLOW, 40);
  }

  @Test
  void aMattSurfaceTakesTheCosineWeightedShareOfEachSide() {
    // A face straight ahead fills 55.4% of the weighted hemisphere, and each beside it 11.1%.
    // Blue comes from the white face alone; tone mapping then takes 0.04 off.
    int pixel = middle(draw(card(lit(1, 1, 1)), FRONT, litBy(ROOM)));
    assertThat(Srgb.toLinear(blue(pixel) / 255.0)).isBetween(0.06, 0.085);
    assertThat(Srgb.toLinear(red(pixel) / 255.0)).isBetween(0.70, 0.77);
  }

  @Test
  void roughnessSpreadsAHighlight() {
    Picture sharp = draw(ball(lit(0, 0, 0).surface(0, 0.1)));
    Picture dull = draw(ball(lit(0, 0, 0).surface(0, 0.8)));
    assertThat(brightest(sharp)).isGreaterThan(2 * brightest(dull));
  }

  private static int brightest(Picture picture) {
    return Arrays.stream(picture.argb()).map(PixelTest::red).max().orElseThrow();
  }

  @Test
  void theSkyboxShowsWhatIsAheadAndTurnsWithTheLight() {
    TexturedModel speck = card(lit(1, 1, 1));
    Camera far = FRONT.at(FRONT.target(), 1000);
    assertColour(at(draw(speck, far, litBy(ROOM, ViewSettings.Overlay.SKYBOX)), 0.5, 0), BLUE);
    assertColour(at(draw(speck, far, litBy(ROOM)), 0.5, 0), NOTHING);
    ViewSettings turned =
        new ViewSettings(
            ViewMode.SHADED,
            Backdrop.DARK,
            new ViewSettings.Lighting(ROOM, Math.PI / 2, 0),
            Set.of(ViewSettings.Overlay.SKYBOX));
    assertColour(at(draw(speck, far, turned), 0.5, 0), RED);
  }

  @Test
  void aPanoramaHasItsTopRowOverhead() {
    Picture picture = draw(ball(MIRROR), FRONT, litBy(Shapes.image(1, BLUE, BLUE, GREEN, GREEN)));
    assertColour(at(picture, 0, 0.7), BLUE, 40);
    assertColour(at(picture, 0, -0.7), GREEN, 40);
  }

  @Test
  void theStudioIsColourlessAndKeepsAFacingColourNearlyTrue() {
    assertThat(Arrays.stream(draw(ball(lit(0.5, 0.5, 0.5))).argb()))
        .allMatch(p -> red(p) == green(p) && green(p) == blue(p));
    Picture facing = RENDERER.picture(ball(lit(0.5, 0.2158, 0.1).surface(0, 0.7)), 64, 64).join();
    assertColour(middle(facing), 0xFFBC8059, 8);
  }

  @Test
  void anEnvironmentThatHasBeenUnloadedGivesWayToTheStudio() {
    Texture gone = evenLight(0);
    gone.storage().close();
    TexturedModel model = card(lit(0.5, 0.5, 0.5));
    assertColour(middle(draw(model, FRONT, litBy(gone))), middle(draw(model)));
  }
}
