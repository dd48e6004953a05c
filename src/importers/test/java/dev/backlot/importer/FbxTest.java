package dev.backlot.importer;

import static dev.backlot.importer.Fbx.property;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.Attribute;
import dev.backlot.format.Clip;
import dev.backlot.format.Model;
import dev.backlot.format.Node;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FbxTest extends Importing {
  private static final String AT_ROOT = "C: \"OO\",2,0\n";
  private static final long SECOND = 46_186_158_000L;

  /** A clip that moves the square from 0 to 4 along X in a second, with these flags on its keys. */
  static String sliding(int flags) {
    return Fbx.square(
        "",
        property("Lcl Translation", "0,0,0"),
        """
        AnimationStack: 10, "AnimStack::Slide", "" { Properties70: { %s } }
        AnimationLayer: 11, "AnimLayer::Base", "" { }
        AnimationCurveNode: 12, "AnimCurveNode::T", "" { }
        AnimationCurve: 13, "AnimCurve::", "" {
          KeyTime: *2 { a: 0,%d }
          KeyValueFloat: *2 { a: 0,4 }
          KeyAttrFlags: *1 { a: %d }
          KeyAttrDataFloat: *4 { a: 0,0,218434821,0 }
          KeyAttrRefCount: *1 { a: 2 }
        }
        """
            .formatted(property("LocalStop", "" + SECOND), SECOND, flags),
        AT_ROOT
            + """
            C: "OO",11,10
            C: "OO",12,11
            C: "OP",12,2, "Lcl Translation"
            C: "OP",13,12, "d|X"
            """);
  }

  private Model placed(String properties) throws IOException {
    return model("a.fbx", Fbx.square("", properties, "", AT_ROOT));
  }

  @ParameterizedTest
  @ValueSource(ints = {7400, 7500, 7700})
  void binaryAndTextGiveTheSameBytes(int version) throws IOException {
    byte[] fromText = Files.readAllBytes(compile("a.fbx", Models.FBX));
    assertThat(compile("a.fbx", Fbx.binary(Models.FBX, version))).hasBinaryContent(fromText);
  }

  @Test
  void aTurnIsAboutItsPivotAndAfterItsOffset() throws IOException {
    Model model =
        placed(
            property("Lcl Rotation", "0,0,90")
                + property("RotationPivot", "1,0,0")
                + property("RotationOffset", "0,0,5"));
    assertNear(model.facts().bounds().min(), 0, -1, 5);
  }

  @ParameterizedTest
  @CsvSource({"0, 1, 1, 0", "1, 1, 0, 1"})
  void aPreRotationCountsOnlyWhileItIsActive(int active, int x, int y, int z) throws IOException {
    Model model =
        placed(property("PreRotation", "90,0,0") + property("RotationActive", "" + active));
    assertNear(model.facts().bounds().size(), x, y, z);
  }

  @Test
  void aGeometricTransformMovesTheMeshAndNoChild() throws IOException {
    String child = "Model: 3, \"Model::Child\", \"Mesh\" { }";
    String links = AT_ROOT + "C: \"OO\",3,2\nC: \"OO\",1,3";
    Model model =
        model("a.fbx", Fbx.square("", property("GeometricTranslation", "0,0,7"), child, links));
    assertNear(model.facts().bounds().size(), 1, 1, 7);
  }

  @ParameterizedTest
  @CsvSource({"0, 3", "1, 3", "2, 1"})
  void scaleIsInheritedAsTheChildSays(int inheritType, int side) throws IOException {
    String parent =
        "Model: 3, \"Model::Parent\", \"Null\" { Properties70: { "
            + property("Lcl Scaling", "3,3,3")
            + "} }";
    String file =
        Fbx.square(
            "", property("InheritType", "" + inheritType), parent, "C: \"OO\",3,0\nC: \"OO\",2,3");
    assertNear(model("a.fbx", file).facts().bounds().size(), side, side, 0);
  }

  @Test
  void aHiddenNodeIsKeptAndNotCounted() throws IOException {
    String hidden =
        "Model: 3, \"Model::Proxy\", \"Mesh\" { Properties70: { "
            + property("Visibility", "0")
            + "} }";
    Model model =
        model("a.fbx", Fbx.square("", "", hidden, AT_ROOT + "C: \"OO\",3,0\nC: \"OO\",1,3"));
    assertThat(model.nodes()).extracting(Node::name).containsExactly("Tile", "Proxy");
    assertThat(model.facts().triangles()).isEqualTo(2);
  }

  @Test
  void indexedUvsByCornerAreRead() throws IOException {
    String layer =
        """
        LayerElementUV: 0 {
          MappingInformationType: "ByPolygonVertex"
          ReferenceInformationType: "IndexToDirect"
          UV: *4 { a: 0,0,0.25,0.75 }
          UVIndex: *4 { a: 0,0,1,0 }
        }
        """;
    assertNear(
        valueAt(part(model("a.fbx", Fbx.square(layer, "", "", AT_ROOT))), Attribute.UV0, 1, 1, 0),
        0.25,
        0.25);
  }

  @Test
  void aStraightCurveNeedsTwoKeys() throws IOException {
    Clip clip = model("a.fbx", sliding(0x4)).clips().get(0);
    assertThat(clip.name()).isEqualTo("Slide");
    assertNear(floats(clip.channels().get(0).times()), 0, 1);
    assertNear(floats(clip.channels().get(0).values()), 0, 0, 0, 4, 0, 0);
  }

  @Test
  void aCubicCurveIsBakedOntoItself() throws IOException {
    Clip.Channel channel = model("a.fbx", sliding(0x408)).clips().get(0).channels().get(0);
    double[] times = floats(channel.times());
    assertThat(times.length).isBetween(5, 70);
    for (int key = 0; key < times.length; key++) {
      double t = times[key];
      assertThat(floats(channel.values())[3 * key])
          .isCloseTo(4 * t * t * (3 - 2 * t), within(0.01));
    }
  }

  @Test
  void whatIsNotReadIsNamed() throws IOException {
    String more =
        "Geometry: 5, \"Geometry::\", \"NurbsSurface\" { }\nConstraint: 6, \"Constraint::Aim\", \"Aim\" { }";
    model("a.fbx", Fbx.square("", "", more, AT_ROOT));
    assertWarned("NURBS surfaces");
    assertWarned("constraints");
  }

  @Test
  void nestingPastTheLimitIsRefused() {
    assertRefused(
        "a.fbx", Models.FBX + "A: {\n".repeat(100_000), CompileException.Reason.TOO_LARGE, "");
  }
}
