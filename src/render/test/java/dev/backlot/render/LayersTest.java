package dev.backlot.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backlot.format.Attribute;
import dev.backlot.format.Layers;
import dev.backlot.format.Layers.Term;
import dev.backlot.format.Light;
import dev.backlot.format.Material;
import dev.backlot.format.Model;
import dev.backlot.format.ModelFacts;
import dev.backlot.format.Node;
import dev.backlot.format.TexturedModel;
import dev.backlot.format.Vec3;
import dev.backlot.format.Viewpoint;
import dev.backlot.format.pose.PartId;
import dev.backlot.format.pose.Pose;
import dev.backlot.render.scene.Backdrop;
import dev.backlot.render.scene.Camera;
import dev.backlot.render.scene.ModelStage;
import dev.backlot.render.scene.Picture;
import dev.backlot.render.scene.ShownModel;
import dev.backlot.render.scene.Sky;
import dev.backlot.render.scene.ToneMapping;
import dev.backlot.render.scene.ViewMode;
import dev.backlot.render.scene.ViewSettings;
import dev.backlot.render.scene.ViewSettings.Overlay;
import dev.backlot.render.scene.Visibility;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LayersTest extends PixelTest {
  private static final ViewSettings DARK = litBy(evenLight(0), Overlay.LAMPS);

  private static TexturedModel with(TexturedModel plain, Consumer<Model.Builder> change) {
    return new TexturedModel(plain.model().edit(change), plain.textures());
  }

  private static TexturedModel wallWithANodeBefore() {
    Shapes shapes = new Shapes();
    return shapes
        .add(shapes.square(Paint.lit(1, 1, 1).layer(Term.SPECULAR, 0)).build())
        .node(new Node("lamp", -1, Shapes.at(0, 0, 2, 1), -1, -1))
        .build();
  }

  private static TexturedModel before(Paint front, Paint back) {
    Shapes shapes = new Shapes();
    return shapes
        .add(shapes.square(front).build())
        .add("back", Shapes.at(0, 0, -1, 1), shapes.square(back).build())
        .build();
  }

  @Test
  void glassShowsWhatIsBehindItAndAVolumeTintsThat() {
    Paint glass = Paint.lit(1, 1, 1).surface(0, 0).layer(Term.TRANSMISSION, 1);
    int clear = middle(draw(before(glass, Paint.unlit(0.6, 0.6, 0)), FRONT, DARK));
    assertColour(clear, 0xFFC8C800, 3);
    Layers volume =
        Layers.NONE
            .with(Term.TRANSMISSION, 1)
            .with(Term.THICKNESS, 2)
            .with(Term.ATTENUATION_DISTANCE, 1)
            .with(Term.ATTENUATION_COLOUR, new Vec3(1, 0.5, 1));
    // Two attenuation distances leave a quarter.
    assertColour(
        middle(draw(before(glass.layers(volume), Paint.unlit(0.6, 0.6, 0)), FRONT, DARK)),
        0xFFC86A00,
        3);
  }

  @ParameterizedTest
  @EnumSource(
      value = Term.class,
      names = {"CLEARCOAT", "SHEEN_COLOUR", "IRIDESCENCE", "DIFFUSE_TRANSMISSION", "TRANSMISSION"})
  void aLayerShowsAndItsTextureSwitchesItOff(Term term) {
    Camera aslant = FRONT.facing(1.2, 0);
    Paint paint = Paint.lit(0.05, 0.2, 0.05).surface(0, 0.3);
    int plain = middle(draw(Shapes.card(paint), aslant, ViewSettings.PLAIN));
    Layers layers = Layers.NONE.with(term, 1).with(Term.SHEEN_ROUGHNESS, 0.5);
    assertThat(middle(draw(Shapes.card(paint.layers(layers)), aslant, ViewSettings.PLAIN)))
        .isNotEqualTo(plain);
    paint.map(Material.Slot.valueOf(term.name()));
    assertColour(
        middle(draw(Shapes.card(paint, ready(1, 0)), aslant, ViewSettings.PLAIN)), plain, 1);
  }

  @Test
  void aLampFollowsTheInverseSquareLawAndAHiddenOneIsOff() {

    Consumer<Model.Builder> lamp =
        model ->
            model.lights.addAll(
                List.of(new Light("", 1, Light.Kind.POINT, Vec3.ONE, 2 * Math.PI, 0, 0, 0)));
    // A quarter of 2 pi candela, over pi, less the 0.04 that the tone curve takes.
    assertColour(middle(draw(with(wallWithANodeBefore(), lamp), FRONT, DARK)), 0xFFB5B5B5);
    assertColour(
        middle(
            draw(
                with(
                    wallWithANodeBefore(),
                    lamp.andThen(model -> model.nodes.set(1, model.nodes.get(1).withHidden(true)))),
                FRONT,
                DARK)),
        BLACK);
  }

  @Test
  void blendedSurfacesOfOnePartAreInOrderFromEitherSide() {
    Shapes shapes = new Shapes();
    TexturedModel cards =
        shapes
            .add(
                shapes
                    .square(Paint.unlit(1, 1, 1).alpha(Material.Alpha.BLEND, 0.9).doubleSided())
                    .without(Attribute.NORMAL)
                    .without(Attribute.UV0)
                    .with(
                        Attribute.POSITION,
                        -2,
                        -1,
                        1,
                        2,
                        -1,
                        1,
                        0,
                        2,
                        1,
                        -2,
                        -1,
                        0,
                        2,
                        -1,
                        0,
                        0,
                        2,
                        0,
                        -2,
                        -1,
                        -1,
                        2,
                        -1,
                        -1,
                        0,
                        2,
                        -1)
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
                        1,
                        0,
                        1,
                        0,
                        1,
                        0,
                        1,
                        0,
                        1,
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
                    .indices(0, 1, 2, 6, 7, 8, 3, 4, 5)
                    .build())
            .build();
    assertColour(middle(draw(cards, FRONT, ViewSettings.PLAIN)), 0xFFF35518, 3);
    assertColour(middle(draw(cards, BACK, ViewSettings.PLAIN)), 0xFF1855F3, 3);
  }

  @Test
  void theKeyLightCastsAShadowThatCanBeSwitchedOff() {
    Shapes shapes = new Shapes();
    Paint white = Paint.lit(0.8, 0.8, 0.8);
    TexturedModel wall =
        shapes
            .add(shapes.square(white).build())
            .add("blind", Shapes.at(-0.52, 0.6, 0.608, 0.3), shapes.square(white).build())
            .build();
    Picture open = draw(wall, ViewMode.SHADED);
    Picture shadowed = draw(wall, FRONT, settings(ViewMode.SHADED, Overlay.SHADOWS));
    assertThat(red(middle(shadowed))).isLessThan(red(middle(open)) - 40);
    assertColour(at(shadowed, 0.7, -0.7), at(open, 0.7, -0.7));
  }

  @Test
  void onlyABackdropGetsAShadowOnTheGround() {
    TexturedModel ball = Shapes.ball(Paint.lit(1, 1, 1));
    Camera above = FRONT.facing(0, 0.35).at(Vec3.ZERO, 1.5 / Camera.SPREAD);
    ViewSettings window =
        new ViewSettings(
            ViewMode.SHADED, Backdrop.LIGHT, ViewSettings.Lighting.STUDIO, Set.of(Overlay.SHADOWS));
    assertThat(red(at(draw(ball, above, window), 0, -0.7)))
        .isLessThan(red(Backdrop.LIGHT.argb()) - 15);
    assertThat(at(draw(ball, above, ViewSettings.PLAIN), 0, -0.7)).isEqualTo(NOTHING);
  }

  @Test
  void aDataViewIsTrueOnASelectedPart() {
    ShownModel card =
        new ShownModel(
            Shapes.card(Paint.lit(1, 1, 1).surface(0, 0.5)),
            ModelFacts.Up.Y,
            Pose.REST,
            new Visibility(true, Set.of(), null, PartId.whole(0)));
    assertColour(middle(draw(FRONT, settings(ViewMode.ROUGHNESS), card)), 0xFF808080);
  }

  @Test
  void aFilesCameraSeesAndPicksWhatItPointsAt() {
    Shapes shapes = new Shapes();
    shapes
        .add(shapes.square(Paint.unlit(1, 0, 0)).build())
        .add("far", Shapes.at(9, 0, 0, 1), shapes.square(Paint.unlit(0, 0, 1)).build())
        .node(new Node("eye", -1, Shapes.at(9, 0, 2, 1), -1, -1));
    TexturedModel model =
        with(
            shapes.build(),
            own ->
                own.viewpoints.addAll(
                    List.of(new Viewpoint("", 2, false, Math.PI / 2, 0, 0.1, 0))));
    Picture picture = draw(model, FRONT.through(0), ViewSettings.PLAIN);
    assertThat(outline(picture)).containsExactly(16, 47, 16, 47);
    assertColour(middle(picture), BLUE);
    ModelStage stage =
        new ModelStage(List.of(ShownModel.of(model)), FRONT.through(0), ViewSettings.PLAIN);
    assertThat(RENDERER.pick(stage, 1, 0.2, 0).join().orElseThrow().point().x())
        .isCloseTo(9.8, within(1e-6));
  }

  @Test
  void eachSkyAndEachToneCurveGivesAPictureOfItsOwn() {
    TexturedModel ball = Shapes.ball(Paint.lit(0.9, 0.5, 0.2));
    Set<Integer> seen = new HashSet<>();
    for (Sky sky : Sky.values()) {
      for (ToneMapping tone : ToneMapping.values()) {
        var light = new ViewSettings.Lighting(sky, null, 0, 0, tone);
        int pixel =
            middle(
                draw(
                    ball,
                    FRONT,
                    new ViewSettings(ViewMode.SHADED, Backdrop.DARK, light, Set.of())));
        assertThat(red(pixel)).as("%s", light).isGreaterThan(130).isGreaterThan(blue(pixel));
        seen.add(pixel);
      }
    }
    assertThat(seen).hasSize(16);
  }
}
