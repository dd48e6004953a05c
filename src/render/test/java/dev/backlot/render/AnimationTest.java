package dev.backlot.render;

import static dev.backlot.render.Paint.unlit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.format.Attribute;
import dev.backlot.format.Clip.Interpolation;
import dev.backlot.format.Clip.Property;
import dev.backlot.format.ModelFacts;
import dev.backlot.format.Node;
import dev.backlot.format.Primitive;
import dev.backlot.format.TexturedModel;
import dev.backlot.format.Transform;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import dev.backlot.format.pose.Pose;
import dev.backlot.render.scene.Camera;
import dev.backlot.render.scene.Picture;
import dev.backlot.render.scene.ShownModel;
import dev.backlot.render.scene.ViewMode;
import dev.backlot.render.scene.ViewSettings;
import dev.backlot.render.scene.Visibility;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The camera sees from -4 to 4, so that a unit is 8 pixels and the square covers 24 to 39. */
class AnimationTest extends PixelTest {
  private static final Camera WIDE = FRONT.at(Vec3.ZERO, 4 * FRONT.distance());

  private final Shapes shapes = new Shapes();
  private final Shapes.Geometry square = shapes.square(unlit(1, 0, 0));

  private static int[] outlineAt(TexturedModel model, Pose pose) {
    return outline(
        draw(
            WIDE,
            ViewSettings.PLAIN,
            new ShownModel(model, ModelFacts.Up.Y, pose, Visibility.ALL)));
  }

  private static Pose seconds(double seconds) {
    return new Pose(0, seconds, Map.of());
  }

  @ParameterizedTest
  @CsvSource({"LINEAR, 0.5, 28", "LINEAR, 9, 40", "STEP, 1.9, 24", "STEP, 2, 40"})
  void aNodeMovesBetweenItsKeysAndStaysAtTheLast(Interpolation how, double time, int left) {
    shapes.add(square.build()).clip("slide", 0, Property.TRANSLATION, how, 0, 0, 0, 2, 0, 0);
    assertThat(outlineAt(shapes.build(), seconds(time))).containsExactly(left, left + 15, 24, 39);
  }

  @Test
  void aCubicSplineFollowsItsTangentsScaledByTheKeysSpacing() {
    // Half way, the Hermite basis gives 2 s * (4 - -2) / 8 = 1.5 between equal values.
    shapes
        .add(square.build())
        .clip(
            "arc",
            0,
            Property.TRANSLATION,
            Interpolation.CUBIC,
            9,
            0,
            0,
            0,
            0,
            0,
            4,
            0,
            0,
            -2,
            0,
            0,
            0,
            0,
            0,
            9,
            0,
            0);
    assertThat(outlineAt(shapes.build(), seconds(1))).containsExactly(36, 51, 24, 39);
  }

  @Test
  void aRotationTakesTheShortWayAtAnEvenPaceAndCarriesChildren() {
    // The second key is 120 degrees, with its signs reversed; three quarters of that is 90.
    shapes
        .node(new Node("arm", -1, Transform.IDENTITY, -1, -1))
        .node(new Node("hand", 0, Shapes.at(3, 0, 0, 0.45), shapes.mesh(square.build()), -1))
        .clip(
            "swing",
            0,
            Property.ROTATION,
            Interpolation.LINEAR,
            0,
            0,
            0,
            1,
            0,
            0,
            -Math.sqrt(0.75),
            -0.5);
    assertThat(outlineAt(shapes.build(), seconds(1.5))).containsExactly(28, 35, 4, 11);
  }

  @Test
  void morphTargetsAddUpAndASliderOverridesTheClip() {
    square.morph(0, 0, 0, 2, 0, 0, 2, 0, 0, 0, 0, 0).morph(0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 2, 0);
    TexturedModel model =
        shapes
            .add(square.build())
            .clip("grow", 0, Property.WEIGHTS, Interpolation.LINEAR, 0, 0, 1, 1)
            .build();
    assertThat(outlineAt(model, seconds(1))).containsExactly(24, 47, 16, 39);
    assertThat(outlineAt(model, new Pose(0, 1, Map.of(new Pose.Morph(0, 1), 1.0))))
        .containsExactly(24, 47, 8, 39);
    assertThat(outlineAt(model, Pose.REST)).containsExactly(24, 39, 24, 39);
  }

  /** The square's top corners follow two joints equally, and its own node is far away. */
  private TexturedModel skinned(Transform root) {
    Primitive primitive =
        square
            .everywhere(Attribute.JOINTS, 0, 1, 0, 0)
            .with(Attribute.WEIGHTS, 1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0, 0.5, 0.5, 0, 0)
            .build();
    return shapes
        .node(new Node("root", -1, root, -1, -1))
        .node(new Node("tip", 0, Transform.IDENTITY, -1, -1))
        .node(new Node("skin", -1, Shapes.at(100, 0, 0, 5), shapes.mesh(primitive), 0))
        .skin(0, 1)
        .clip("lift", 1, Property.TRANSLATION, Interpolation.LINEAR, 0, 0, 0, 0, 4, 0)
        .build();
  }

  @Test
  void skinnedVerticesFollowTheirJointsByWeightAndNotTheirNode() {
    TexturedModel model = skinned(Transform.IDENTITY);
    assertThat(outlineAt(model, Pose.REST)).containsExactly(24, 39, 24, 39);
    assertThat(outlineAt(model, seconds(2))).containsExactly(24, 39, 8, 39);
  }

  @Test
  void skinningTurnsNormals() {
    double s = Math.sin(Math.toRadians(15));
    double c = Math.cos(Math.toRadians(15));
    Transform turned = new Transform.Trs(Vec3.ZERO, new Vec4(0, s, 0, c), Vec3.ONE);
    assertColour(middle(draw(skinned(turned), ViewMode.NORMALS)), 0xFFBF80EE);
  }

  @Test
  void aSkinnedModelIsFramedAsItIsDrawn() {
    ShownModel shownModel =
        new ShownModel(
            skinned(Shapes.at(500, 0, 0, 0.01)), ModelFacts.Up.Y, seconds(2), Visibility.ALL);
    assertThat(outline(draw(FRONT.framing(), ViewSettings.PLAIN, shownModel)))
        .containsExactly(17, 46, 2, 61);
  }

  @Test
  void theSkeletonIsDrawnOverTheSkinWhereThePosePutsIt() {
    ShownModel shownModel =
        new ShownModel(skinned(Transform.IDENTITY), ModelFacts.Up.Y, seconds(0.4), Visibility.ALL);
    Picture picture =
        draw(FRONT, settings(ViewMode.SHADED, ViewSettings.Overlay.SKELETON), shownModel);
    assertThat(blue(at(picture, 0, 0.2))).isGreaterThan(120);
    assertColour(at(picture, 0, -0.3), RED);
  }

  @Test
  void aFileOfBonesAloneShowsThem() {
    shapes
        .node(new Node("hip", -1, Transform.IDENTITY, -1, -1))
        .node(new Node("head", 0, Shapes.at(0, 7, 0, 1), -1, -1));
    int[] outline = outline(draw(shapes.build(), FRONT.framing(), ViewSettings.PLAIN));
    assertThat(outline[3] - outline[2]).isGreaterThan(32);
  }
}
