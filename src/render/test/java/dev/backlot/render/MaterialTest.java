package dev.backlot.render;

import static dev.backlot.render.Paint.lit;
import static dev.backlot.render.Paint.unlit;
import static dev.backlot.render.Shapes.card;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.format.Attribute;
import dev.backlot.format.Material.Alpha;
import dev.backlot.format.Material.Slot;
import dev.backlot.format.PixelFormat;
import dev.backlot.format.Primitive;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.TextureBinding.Sampler;
import dev.backlot.format.TextureBinding.UvTransform;
import dev.backlot.format.TextureBinding.Wrap;
import dev.backlot.format.TextureState;
import dev.backlot.format.TexturedModel;
import dev.backlot.format.Transform;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import dev.backlot.render.scene.Camera;
import dev.backlot.render.scene.Picture;
import dev.backlot.render.scene.ViewMode;
import dev.backlot.render.scene.ViewSettings;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MaterialTest extends PixelTest {
  private static final Sampler CRISP = new Sampler(Wrap.REPEAT, Wrap.REPEAT, false, false, false);
  private static final TextureState QUARTERS = ready(2, RED, GREEN, BLUE, YELLOW);

  /** Half of full light, in sRGB. */
  private static final int HALF = 0xBC;

  private static Paint image(int uvSet, Sampler sampler, UvTransform transform) {
    return unlit(1, 1, 1)
        .map(Slot.BASE_COLOUR, new TextureBinding(0, uvSet, 1, sampler, transform));
  }

  private static TexturedModel altered(
      Paint paint, UnaryOperator<Shapes.Geometry> change, TextureState... textures) {
    Shapes shapes = new Shapes().textures(textures);
    return shapes.add(change.apply(shapes.square(paint)).build()).build();
  }

  @Test
  void anUnlitColourIsLinearAndComesOutInSrgb() {
    assertColour(middle(draw(card(unlit(1, 0.5, 0.2158)))), 0xFFFFBC80, 1);
  }

  @Test
  void anImageIsUprightAndUnmirrored() {
    Picture picture = draw(card(image(0, CRISP, UvTransform.IDENTITY), QUARTERS));
    assertColour(at(picture, -0.5, 0.5), RED);
    assertColour(at(picture, 0.5, 0.5), GREEN);
    assertColour(at(picture, -0.5, -0.5), BLUE);
  }

  @Test
  void factorTextureAndVertexColourMultiplyInLinearLight() {
    Paint paint = unlit(0.5, 1, 1).map(Slot.BASE_COLOUR);
    TexturedModel model =
        altered(paint, g -> g.everywhere(Attribute.COLOUR, 1, 1, 0.5, 1), ready(1, 0xFFBCBCBC));
    assertColour(middle(draw(model)), 0xFF89BC89);
  }

  @Test
  void oneTextureIsColourInOneSlotAndDataInAnother() {
    TexturedModel model =
        card(lit(1, 1, 1).map(Slot.BASE_COLOUR).map(Slot.ROUGHNESS), ready(1, 0xFF808080));
    assertColour(middle(draw(model, ViewMode.BASE_COLOUR)), 0xFF808080);
    assertColour(middle(draw(model, ViewMode.ROUGHNESS)), 0xFF808080);
  }

  @Test
  void aBindingReadsTheSecondUvSet() {
    TexturedModel model =
        altered(
            image(1, CRISP, UvTransform.IDENTITY),
            g -> g.everywhere(Attribute.UV1, 0.75, 0.75),
            QUARTERS);
    assertColour(at(draw(model), -0.5, 0.5), YELLOW);
  }

  @Test
  void aTextureTransformMovesAndTurnsTheImage() {
    Picture picture = draw(card(image(0, CRISP, new UvTransform(0, 1, 0, -1, 0, 1)), QUARTERS));
    assertColour(at(picture, -0.5, 0.5), BLUE);
    assertColour(at(picture, 0.5, 0.5), RED);
  }

  @ParameterizedTest
  @CsvSource({"REPEAT, FF0000, 00FF00", "CLAMP, 00FF00, 00FF00", "MIRROR, 00FF00, FF0000"})
  void beyondItsEdgeAnImageWrapsAsItsSamplerSays(Wrap wrap, String left, String right) {
    Sampler sampler = new Sampler(wrap, Wrap.REPEAT, false, false, false);
    Picture picture = draw(card(image(0, sampler, new UvTransform(1, 0, 1, 0, 1, 1)), QUARTERS));
    assertColour(at(picture, -0.5, 0.5), BLACK | Integer.parseInt(left, 16));
    assertColour(at(picture, 0.5, 0.5), BLACK | Integer.parseInt(right, 16));
  }

  @Test
  void magnifyingIsSmoothOrCrispAsTheSamplerSays() {
    TextureState ramp = ready(2, BLACK, WHITE);
    int smooth = at(draw(card(image(0, Sampler.DEFAULT, UvTransform.IDENTITY), ramp)), 0.1, 0);
    assertThat(red(smooth)).isBetween(130, 215);
    assertColour(at(draw(card(image(0, CRISP, UvTransform.IDENTITY), ramp)), 0.1, 0), WHITE);
  }

  @Test
  void anOpaqueMaterialIgnoresAlpha() {
    assertColour(middle(draw(card(unlit(1, 0, 0).alpha(Alpha.OPAQUE, 0.1)))), RED);
  }

  @Test
  void aMaskKeepsWhatReachesItsCutOffAndIsOpaqueThere() {
    Paint paint = image(0, CRISP, UvTransform.IDENTITY).alpha(Alpha.MASK, 1);
    Picture picture = draw(card(paint, ready(2, 0x7FFF0000, 0x80FF0000)));
    assertColour(at(picture, -0.5, 0), NOTHING);
    assertColour(at(picture, 0.5, 0), RED);
  }

  @Test
  void aBlendedSurfaceOnNothingHasStraightAlpha() {
    assertColour(middle(draw(card(unlit(1, 0.5, 0).alpha(Alpha.BLEND, 0.5)))), 0x80FFBC00);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, -1})
  void blendingIsLinearAndRunsFromFarToNearInAnyFileOrder(int order) {
    Shapes shapes = new Shapes();
    for (int z : new int[] {order, -order, -2}) {
      Paint paint = unlit(z == 1 ? 1 : 0, z == -1 ? 1 : 0, z == -2 ? 1 : 0);
      paint.alpha(z == -2 ? Alpha.OPAQUE : Alpha.BLEND, 0.5);
      shapes.add("layer", Shapes.at(0, 0, z, 1), shapes.square(paint).build());
    }
    assertColour(middle(draw(shapes.build())), 0xFFBC8989);
  }

  @Test
  void theSolidTexelsOfABlendedMeshHideItsOwnFarSide() {
    TexturedModel model =
        altered(
            unlit(1, 1, 1).alpha(Alpha.BLEND, 1),
            g ->
                g.without(Attribute.NORMAL)
                    .without(Attribute.UV0)
                    .with(
                        Attribute.POSITION,
                        -1,
                        -1,
                        1,
                        1,
                        -1,
                        1,
                        0,
                        1,
                        1,
                        -1,
                        -1,
                        0,
                        1,
                        -1,
                        0,
                        0,
                        1,
                        0)
                    .with(
                        Attribute.COLOUR,
                        1,
                        0,
                        0,
                        1,
                        1,
                        0,
                        0,
                        1,
                        1,
                        0,
                        0,
                        1,
                        0,
                        0,
                        1,
                        1,
                        0,
                        0,
                        1,
                        1,
                        0,
                        0,
                        1,
                        1)
                    .indices(0, 1, 2, 3, 4, 5));
    assertColour(middle(draw(model)), RED);
  }

  @ParameterizedTest
  @ValueSource(ints = {0xFF404040, 0x40FFFFFF})
  void anOpacityMapGivesItsAlphaOrElseItsRed(int texel) {
    Paint paint = unlit(1, 1, 1).alpha(Alpha.BLEND, 1).map(Slot.OPACITY);
    assertColour(middle(draw(card(paint, ready(1, texel)))), 0x40FFFFFF, 3);
  }

  @Test
  void onlyADoubleSidedMaterialIsSeenFromBehindAndItIsLitThere() {
    assertColour(middle(draw(card(lit(0.5, 0.5, 0.5)), BACK, ViewSettings.PLAIN)), NOTHING);
    TexturedModel both = card(lit(0.5, 0.5, 0.5).doubleSided());
    assertColour(middle(draw(both, BACK, ViewSettings.PLAIN)), middle(draw(both)));
  }

  @Test
  void aMirroredNodeKeepsItsFrontFace() {
    Shapes shapes = new Shapes();
    Transform mirror = new Transform.Trs(Vec3.ZERO, new Vec4(0, 0, 0, 1), new Vec3(-1, 1, 1));
    TexturedModel model = shapes.add("m", mirror, shapes.square(lit(1, 1, 1)).build()).build();
    assertColour(middle(draw(model, ViewMode.NORMALS)), 0xFF8080FF);
    assertColour(middle(draw(model, BACK, ViewSettings.PLAIN)), NOTHING);
  }

  @Test
  void metalnessIsBlueAndRoughnessGreenEachTimesItsFactor() {
    Paint paint = lit(1, 1, 1).surface(0.5, 1).map(Slot.METALLIC_ROUGHNESS);
    TexturedModel model = card(paint, ready(1, 0xFF0040C0));
    assertColour(middle(draw(model, ViewMode.METALLIC)), 0xFF606060);
    assertColour(middle(draw(model, ViewMode.ROUGHNESS)), 0xFF404040);
  }

  @Test
  void glossinessIsTheOppositeOfRoughness() {
    Paint paint = lit(1, 1, 1).surface(0, 0).specular(1, 1, 1).map(Slot.SPECULAR_GLOSSINESS);
    assertColour(middle(draw(card(paint, ready(1, 0xC0FFFFFF)), ViewMode.ROUGHNESS)), 0xFF3F3F3F);
  }

  @Test
  void occlusionIsRedScaledByItsStrength() {
    TextureBinding half = new TextureBinding(0, 0, 0.5, CRISP, UvTransform.IDENTITY);
    TexturedModel model = card(lit(0.6, 0.6, 0.6).map(Slot.OCCLUSION, half), ready(1, 0xFF00FFFF));
    assertColour(middle(draw(model, ViewMode.OCCLUSION)), 0xFF808080);
    assertThat(red(middle(draw(model))))
        .isLessThan(red(middle(draw(card(lit(0.6, 0.6, 0.6))))) - 40);
  }

  @Test
  void emissionShinesInTheDark() {
    Paint paint = lit(1, 1, 1).emissive(0.5, 1, 0).map(Slot.EMISSIVE);
    Picture picture = draw(card(paint, ready(1, 0xFFFFBCFF)), FRONT, litBy(evenLight(0)));
    assertColour(middle(picture), BLACK | HALF << 16 | HALF << 8);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aNormalMapsRedTiltsRightAndItsGreenUpWithOrWithoutTangents(boolean tangents) {
    TexturedModel model =
        altered(
            lit(1, 1, 1).map(Slot.NORMAL).doubleSided(),
            g -> tangents ? g.everywhere(Attribute.TANGENT, 1, 0, 0, 1) : g,
            ready(1, 0xFFBDCCD1));
    assertColour(middle(draw(model, ViewMode.NORMALS)), 0xFFBDCCD1);
    assertColour(middle(draw(model, BACK, settings(ViewMode.NORMALS))), 0xFF42332E);
  }

  @Test
  void aTangentsSignTurnsGreenOver() {
    TexturedModel model =
        altered(
            lit(1, 1, 1).map(Slot.NORMAL),
            g -> g.everywhere(Attribute.TANGENT, 1, 0, 0, -1),
            ready(1, 0xFFBDCCD1));
    assertColour(middle(draw(model, ViewMode.NORMALS)), 0xFFBD33D1);
  }

  @Test
  void aTwoChannelNormalMapGetsItsThirdComponent() {
    byte[] block = new byte[16];
    block[0] = (byte) 0xBD;
    block[8] = (byte) 0xCC;
    TextureState map = new TextureState.Ready(Shapes.texture(PixelFormat.BC5, 1, 4, 4, block));
    assertColour(
        middle(draw(card(lit(1, 1, 1).map(Slot.NORMAL), map), ViewMode.NORMALS)), 0xFFBDCCD1);
  }

  @Test
  void aGreyHeightMapIsNotMistakenForNormals() {
    TextureState map =
        new TextureState.Ready(Shapes.texture(PixelFormat.GREY8, 1, 1, 1, new byte[] {40}));
    assertColour(
        middle(draw(card(lit(1, 1, 1).map(Slot.NORMAL), map), ViewMode.NORMALS)), 0xFF8080FF);
  }

  @Test
  void trianglesWithNoNormalsAreShadedFlat() {
    TexturedModel model = altered(lit(1, 1, 1), g -> g.without(Attribute.NORMAL));
    assertColour(middle(draw(model, ViewMode.NORMALS)), 0xFF8080FF);
  }

  @Test
  void pointsAndLinesAreDrawnInTheirColour() {
    Camera wider = FRONT.at(Vec3.ZERO, 2 * FRONT.distance());
    UnaryOperator<Shapes.Geometry> bare = g -> g.without(Attribute.NORMAL);
    TexturedModel points =
        altered(lit(1, 0, 0), g -> bare.apply(g).as(Primitive.Topology.POINTS).indices());
    Picture dots = draw(points, wider, ViewSettings.PLAIN);
    assertColour(at(dots, 0.5, 0.5), RED);
    assertColour(middle(dots), NOTHING);
    TexturedModel line =
        altered(lit(1, 0, 0), g -> bare.apply(g).as(Primitive.Topology.LINES).indices(0, 2));
    Picture diagonal = draw(line, wider, ViewSettings.PLAIN);
    assertThat(pixel(diagonal, 32, 31) & 0xFFFFFF).isEqualTo(0xFF0000);
    assertColour(at(diagonal, -0.4, 0.4), NOTHING);
  }

  @Test
  void loadingIsGreyMissingIsMagentaAndFailedIsOrange() {
    Paint paint = lit(1, 1, 1).map(Slot.BASE_COLOUR);
    assertThat(Arrays.stream(draw(card(paint, TextureState.Absent.LOADING)).argb()))
        .allMatch(p -> red(p) == green(p) && green(p) == blue(p));
    assertThat(Arrays.stream(draw(card(paint, TextureState.Absent.MISSING)).argb()))
        .allMatch(MaterialTest::isMagenta);
    assertThat(Arrays.stream(draw(card(paint, TextureState.Absent.FAILED)).argb()))
        .noneMatch(MaterialTest::isMagenta)
        .anyMatch(p -> red(p) > 200 && green(p) > 100 && blue(p) < 50);
  }

  @Test
  void aMissingMapOtherThanTheColourStripesTheSurfaceAndDoesNotGlow() {
    Paint paint = lit(0, 0.5, 0).emissive(1, 1, 1).map(Slot.EMISSIVE);
    assertThat(Arrays.stream(draw(card(paint, TextureState.Absent.MISSING)).argb()))
        .anyMatch(MaterialTest::isMagenta)
        .anyMatch(p -> green(p) > 150 && red(p) < 50);
  }

  private static boolean isMagenta(int argb) {
    return red(argb) == blue(argb) && red(argb) > green(argb) + 50;
  }

  @Test
  void ofTwoFacesInOnePlaceTheOneThatIsTurnedToTheViewerShows() {
    Shapes shapes = new Shapes();
    shapes.add(shapes.square(unlit(1, 0, 0).doubleSided()).indices(3, 2, 1, 3, 1, 0).build());
    TexturedModel wall = shapes.add(shapes.square(unlit(0, 0, 1).doubleSided()).build()).build();
    Picture front = draw(wall, FRONT.facing(0.4, 0.3), ViewSettings.PLAIN);
    Picture back = draw(wall, FRONT.facing(3.5, 0.3), ViewSettings.PLAIN);
    assertThat(front.argb()).contains(BLUE).doesNotContain(RED);
    assertThat(back.argb()).contains(RED).doesNotContain(BLUE);
  }

  @Test
  void aNormalMapWithoutBlueLeavesAFlatFaceFlat() {
    int flat = middle(draw(card(lit(1, 1, 1))));
    Paint bumpy = lit(1, 1, 1).map(Slot.NORMAL);
    assertColour(middle(draw(card(bumpy, ready(1, 0xFF808000)))), flat);
  }
}
