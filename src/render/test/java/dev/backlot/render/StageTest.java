package dev.backlot.render;

import static dev.backlot.render.Paint.lit;
import static dev.backlot.render.Paint.unlit;
import static dev.backlot.render.Shapes.ball;
import static dev.backlot.render.Shapes.card;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backlot.format.Attribute;
import dev.backlot.format.Material;
import dev.backlot.format.ModelFacts.Up;
import dev.backlot.format.Node;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.TexturedModel;
import dev.backlot.format.Vec3;
import dev.backlot.format.pose.PartId;
import dev.backlot.format.pose.Pose;
import dev.backlot.render.scene.Backdrop;
import dev.backlot.render.scene.Camera;
import dev.backlot.render.scene.Hit;
import dev.backlot.render.scene.ModelStage;
import dev.backlot.render.scene.Picture;
import dev.backlot.render.scene.ShownModel;
import dev.backlot.render.scene.Vectors;
import dev.backlot.render.scene.ViewMode;
import dev.backlot.render.scene.ViewSettings;
import dev.backlot.render.scene.Visibility;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class StageTest extends PixelTest {
  private static final Camera WIDER = FRONT.at(Vec3.ZERO, 2 * FRONT.distance());

  /** A red square on the left, with a green child on the right. */
  private static TexturedModel family() {
    Shapes shapes = new Shapes();
    int green = shapes.mesh(shapes.square(unlit(0, 1, 0)).build());
    return shapes
        .add("parent", Shapes.at(-0.5, 0, 0, 0.4), shapes.square(unlit(1, 0, 0)).build())
        .node(new Node("child", 0, Shapes.at(2.5, 0, 0, 1), green, -1))
        .build();
  }

  private static ShownModel family(Visibility visibility) {
    return new ShownModel(family(), Up.Y, Pose.REST, visibility);
  }

  @ParameterizedTest
  @CsvSource({"0, 1", "0, 1e-6", "0, 1e7", "5400000, 0.01"})
  void aThumbnailIsTightAndWholeAtAnyScaleAndPlace(double offset, double scale) {
    Shapes shapes = new Shapes();
    shapes.add("ball", Shapes.at(offset, offset, 0, scale), shapes.ball(lit(1, 0, 0), 24).build());
    Picture picture = RENDERER.picture(shapes.build(), 200, 100).join();
    assertThat(outline(picture)).containsExactly(53, 146, 3, 96);
    assertColour(middle(picture), middle(RENDERER.picture(ball(lit(1, 0, 0)), 200, 100).join()));
  }

  @ParameterizedTest
  @CsvSource({"64, 64", "9000, 32"})
  void edgesAreSmoothAndKeepTheirColour(int width, int height) {
    // The wide picture is too large to draw at twice its size, and so is multisampled.
    Picture picture = RENDERER.picture(ball(unlit(1, 0.5, 0)), width, height).join();
    int[] edge = Arrays.stream(picture.argb()).filter(p -> p != 0 && p >>> 24 < 255).toArray();
    assertThat(edge).hasSizeGreaterThan(30);
    Arrays.stream(edge).forEach(p -> assertColour(p | BLACK, 0xFFFFBC00, 4));
  }

  @ParameterizedTest
  @CsvSource({"X, 1, 0, 0", "Y, 0, 1, 0", "Z, 0, 0, 1"})
  void theFilesUpAxisPointsUp(Up up, double x, double y, double z) {
    Shapes shapes = new Shapes().units(up, 1);
    shapes.add("top", Shapes.at(x / 2, y / 2, z / 2, 0.3), shapes.ball(unlit(1, 0, 0), 8).build());
    assertColour(at(draw(shapes.build()), 0, 0.5), RED);
  }

  @Test
  void modelsStandSideBySideOnTheGroundAtTrueScale() {
    Shapes metres = new Shapes().units(Up.Y, 1);
    metres.add("tall", Shapes.at(40, 7, 0, 1), metres.square(unlit(1, 0, 0)).build());
    Shapes centimetres = new Shapes().units(Up.Y, 0.01);
    centimetres.add("short", Shapes.at(0, 0, 0, 50), centimetres.square(unlit(0, 1, 0)).build());
    Picture picture =
        draw(
            WIDER,
            ViewSettings.PLAIN,
            ShownModel.of(metres.build()),
            ShownModel.of(centimetres.build()));
    assertColour(at(picture, -0.4, 0.95), RED);
    assertColour(at(picture, 0.6, 0.45), GREEN);
    assertColour(at(picture, 0.6, 0.55), NOTHING);
    assertThat(outline(picture)[3]).isEqualTo(31);
  }

  @Test
  void inACrowdTheTallestStandsAtTheBackAndHidesNobody() {
    List<ShownModel> crowd =
        new ArrayList<>(Collections.nCopies(8, ShownModel.of(card(unlit(0, 1, 0)))));
    Shapes giant = new Shapes();
    crowd.add(
        ShownModel.of(
            giant
                .add("giant", Shapes.at(0, 0, 0, 9), giant.square(unlit(1, 0, 0)).build())
                .build()));
    Camera low = new Camera(new Vec3(0, 1, 0), 0, 0, 100, true);
    assertThat(
            IntStream.range(-100, 100)
                .mapToObj(
                    i ->
                        RENDERER
                            .pick(new ModelStage(crowd, low, ViewSettings.PLAIN), 1, i / 200.0, 0)
                            .join())
                .flatMap(Optional::stream)
                .map(Hit::shownModel)
                .distinct())
        .contains(4, 5, 6, 7, 8);
  }

  @Test
  void perspectiveShrinksWhatIsFarAndAParallelViewDoesNot() {
    Shapes shapes = new Shapes();
    shapes.add("far", Shapes.at(0, 0, -WIDER.distance(), 1), shapes.square(unlit(1, 0, 0)).build());
    TexturedModel model = shapes.build();
    assertThat(outline(draw(model, WIDER, ViewSettings.PLAIN))).containsExactly(16, 47, 16, 47);
    assertThat(outline(draw(model, WIDER.withOrthographic(false), ViewSettings.PLAIN)))
        .containsExactly(24, 39, 24, 39);
  }

  @Test
  void hidingANodeHidesWhatIsBelowItAndHidingAPrimitiveDoesNot() {
    ShownModel whole = family(new Visibility(true, Set.of(PartId.whole(0)), null, null));
    assertThat(draw(FRONT, ViewSettings.PLAIN, whole).argb()).containsOnly(NOTHING);
    Picture own =
        draw(
            FRONT,
            ViewSettings.PLAIN,
            family(new Visibility(true, Set.of(new PartId(0, 0)), null, null)));
    assertColour(at(own, -0.5, 0), NOTHING);
    assertColour(at(own, 0.5, 0), GREEN);
  }

  @Test
  void anIsolatedPartIsAloneAndIsWhatIsFramed() {
    ShownModel shownModel = family(new Visibility(true, Set.of(), PartId.whole(1), null));
    Picture picture = draw(FRONT.framing(), ViewSettings.PLAIN, shownModel);
    assertColour(at(picture, -0.9, 0.9), GREEN);
    assertColour(at(picture, 0.9, -0.9), GREEN);
  }

  @Test
  void theSelectedPartIsTinted() {
    Picture picture =
        draw(
            FRONT,
            ViewSettings.PLAIN,
            family(new Visibility(true, Set.of(), null, PartId.whole(1))));
    assertColour(at(picture, -0.5, 0), RED);
    assertThat(red(at(picture, 0.5, 0))).isGreaterThan(100);
  }

  @Test
  void backFacesAreRedEvenOnAOneSidedMaterial() {
    TexturedModel model = card(lit(0, 1, 0));
    int front = middle(draw(model, ViewMode.BACK_FACES));
    int back = middle(draw(model, BACK, settings(ViewMode.BACK_FACES)));
    assertThat(blue(front)).isGreaterThan(red(front) + 100);
    assertThat(red(back)).isGreaterThan(blue(back) + 100);
  }

  @Test
  void theWireframeDarkensEdgesOnly() {
    Picture picture = draw(card(lit(0, 1, 0)), ViewMode.WIREFRAME);
    assertThat(red(pixel(picture, 40, 23))).isLessThan(red(pixel(picture, 20, 23)) - 40);
  }

  @Test
  void theUvCheckerHasEightSquaresEachWayAndGrowsRedWithU() {
    Picture picture = draw(card(lit(0, 1, 0)), ViewMode.UV_CHECKER);
    assertThat(blue(pixel(picture, 8, 0))).isGreaterThan(blue(pixel(picture, 0, 0)) + 40);
    assertThat(blue(pixel(picture, 16, 0))).isEqualTo(blue(pixel(picture, 0, 0)));
    assertThat(red(pixel(picture, 48, 0))).isGreaterThan(red(pixel(picture, 0, 0)) + 40);
  }

  @ParameterizedTest
  @CsvSource({
    "UNLIT, FFFFBCBC",
    "BASE_COLOUR, FFFFBC00",
    "EMISSIVE, FF0000BC",
    "ALPHA, FF404040",
    "VERTEX_COLOUR, FFFFBCFF",
    "NORMAL_MAP, FF8080FF"
  })
  void aChannelIsShownAlone(ViewMode mode, String expected) {
    Shapes shapes = new Shapes();
    Paint paint = lit(1, 1, 0).emissive(0, 0, 0.5).alpha(Material.Alpha.OPAQUE, 0.25);
    shapes.add(shapes.square(paint).everywhere(Attribute.COLOUR, 1, 0.5, 1, 1).build());
    assertColour(middle(draw(shapes.build(), mode)), Integer.parseUnsignedInt(expected, 16));
  }

  @ParameterizedTest
  @EnumSource(names = {"DARK", "LIGHT"})
  void theBackdropIsExactlyItsColour(Backdrop backdrop) {
    ViewSettings settings =
        new ViewSettings(ViewMode.SHADED, backdrop, ViewSettings.Lighting.STUDIO, Set.of());
    assertColour(at(draw(family(), FRONT, settings), 0, 0.9), backdrop.argb(), 1);
  }

  @Test
  void theGridHasLinesAtWholeStepsAndTheAxesInTheirColours() {
    // From above, 10 units fill half of the picture, and the step is 1.
    Camera above = new Camera(Vec3.ZERO, 0, Math.PI / 2, 10 / Camera.SPREAD, true);
    ModelStage stage =
        new ModelStage(
            List.of(ShownModel.of(family())),
            above,
            settings(ViewMode.SHADED, ViewSettings.Overlay.GRID));
    Picture picture = RENDERER.picture(stage, 400, 400).join();
    assertThat(pixel(picture, 240, 150) >>> 24).isPositive();
    assertThat(pixel(picture, 250, 150)).isEqualTo(NOTHING);
    assertThat(red(pixel(picture, 250, 200))).isGreaterThan(blue(pixel(picture, 250, 200)) + 80);
    assertThat(blue(pixel(picture, 200, 150))).isGreaterThan(red(pixel(picture, 200, 150)) + 80);
  }

  @Test
  void theBoundingBoxTouchesTheModelsExtremes() {
    Picture picture =
        draw(ball(unlit(1, 0, 0)), WIDER, settings(ViewMode.SHADED, ViewSettings.Overlay.BOUNDS));
    assertThat(pixel(picture, 18, 15) | pixel(picture, 18, 16)).isNotEqualTo(NOTHING);
    assertThat(pixel(picture, 18, 18)).isEqualTo(NOTHING);
  }

  @Test
  void aPickFindsTheNearestVisiblePartAndItsPoint() {
    Shapes shapes = new Shapes();
    shapes.add("far", Shapes.at(0, 0, -1, 1), shapes.square(unlit(1, 0, 0)).build());
    shapes.add("near", Shapes.at(0.5, 0, 0.5, 0.25), shapes.square(unlit(0, 1, 0)).build());
    TexturedModel model = shapes.build();
    ModelStage stage = new ModelStage(List.of(ShownModel.of(model)), FRONT, ViewSettings.PLAIN);
    Hit hit = RENDERER.pick(stage, 1, 0.25, 0.05).join().orElseThrow();
    assertThat(hit.part()).isEqualTo(new PartId(1, 0));
    assertThat(Vectors.of(hit.point()).distance(0.5, 0.1, 0.5)).isLessThan(1e-6);
    assertThat(RENDERER.pick(stage, 1, 0.6, 0).join()).isEmpty();
    assertThat(
            RENDERER
                .pick(new ModelStage(stage.shownModels(), BACK, ViewSettings.PLAIN), 1, 0, 0)
                .join())
        .isEmpty();

    Visibility hidden = new Visibility(true, Set.of(PartId.whole(1)), null, null);
    ModelStage without =
        new ModelStage(
            List.of(new ShownModel(model, Up.Y, Pose.REST, hidden)), FRONT, ViewSettings.PLAIN);
    assertThat(RENDERER.pick(without, 1, 0.25, 0).join().map(Hit::part)).contains(new PartId(0, 0));
  }

  @Test
  void everyRayAtAFineBallMeetsItsNearSideUnderThePointer() {
    Shapes shapes = new Shapes();
    ShownModel shownModel =
        ShownModel.of(shapes.add(shapes.ball(lit(1, 1, 1).doubleSided(), 190).build()).build());
    Random random = new Random(1);
    for (int i = 0; i < 200; i++) {
      Camera camera = FRONT.facing(random.nextDouble(7), random.nextDouble(-1.5, 1.5));
      double x = random.nextDouble(-0.65, 0.65);
      double y = random.nextDouble(-0.65, 0.65);
      ModelStage stage = new ModelStage(List.of(shownModel), camera, ViewSettings.PLAIN);
      Vec3 seen = camera.seen(RENDERER.pick(stage, 1, x / 2, y / 2).join().orElseThrow().point());
      assertThat(Vectors.of(seen).distance(x, y, Math.sqrt(1 - x * x - y * y)))
          .isCloseTo(0, within(1e-3));
    }
  }

  @Test
  void aSmallPartFarFromTheRestIsLeftOutOfTheFrame() {
    Shapes shapes = new Shapes();
    shapes
        .add(shapes.ball(lit(1, 0, 0), 24).build())
        .add("bullet", Shapes.at(0, -900, 0, 0.1), shapes.ball(lit(0, 1, 0), 8).build());
    int[] outline = outline(RENDERER.picture(shapes.build(), 100, 100).join());
    assertThat(outline[3] - outline[2]).isGreaterThan(50);
  }

  @Test
  void twoLikePartsFarApartAreBothInTheFrame() {
    Shapes shapes = new Shapes();
    shapes
        .add(shapes.ball(lit(1, 0, 0), 8).build())
        .add("other", Shapes.at(0, -40, 0, 1), shapes.ball(lit(0, 1, 0), 8).build());
    Picture picture = RENDERER.picture(shapes.build(), 200, 200).join();
    assertThat(Arrays.stream(picture.argb()))
        .anyMatch(p -> red(p) > green(p) + 60)
        .anyMatch(p -> green(p) > red(p) + 60);
  }

  /** The wide picture is too large to draw at twice its size, and so is multisampled. */
  @ParameterizedTest
  @CsvSource({"64", "9000"})
  void anEdgeShowsNothingOfTheAtlasBesideItsTile(int width) {
    Shapes shapes = new Shapes().textures(ready(3, RED, RED, RED, RED, GREEN, RED, RED, RED, RED));
    double low = 0.336;
    double high = 0.664;
    TextureBinding sharp =
        new TextureBinding(
            0,
            0,
            1,
            new TextureBinding.Sampler(
                TextureBinding.Wrap.CLAMP, TextureBinding.Wrap.CLAMP, false, false, false),
            TextureBinding.UvTransform.IDENTITY);
    shapes.add(
        shapes
            .square(unlit(1, 1, 1).map(Material.Slot.BASE_COLOUR, sharp))
            .with(Attribute.UV0, low, high, high, high, high, low, low, low)
            .build());
    Picture picture = RENDERER.picture(shapes.build(), width, 24).join();
    assertThat(Arrays.stream(picture.argb()).filter(p -> p != 0))
        .isNotEmpty()
        .allMatch(p -> red(p) < 20);
  }
}
