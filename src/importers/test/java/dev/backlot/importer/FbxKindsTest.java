package dev.backlot.importer;

import static dev.backlot.importer.Fbx.property;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backlot.format.Material;
import dev.backlot.format.Model;
import dev.backlot.format.Vec3;
import dev.backlot.format.pose.Affine;
import java.io.IOException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** FBX's axes, and its kinds of material, skin and blend shape. */
class FbxKindsTest extends Importing {
  @ParameterizedTest
  @CsvSource({"0, 1, X", "1, 1, Y", "2, 1, Z", "0, -1, -X", "1, -1, -Y", "2, -1, -Z"})
  void theFilesUpAxisIsTurnedToY(int axis, int sign, String up) throws IOException {
    Model model =
        model(
            "a.fbx",
            Fbx.square("", "", "", "")
                + "GlobalSettings: { Properties70: {\n"
                + property("UpAxis", "" + axis)
                + property("UpAxisSign", "" + sign)
                + property("UnitScaleFactor", "100.0")
                + "} }");
    assertThat(model.facts().up()).hasToString(up);
    assertNear(
        Affine.of(model.facts().upright())
            .direction(new Vec3(axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0)),
        0,
        1,
        0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Phong | DiffuseColor=1,0,0 ShininessExponent=30 SpecularColor=1,1,1 | 0 | 0.5",
        "Lambert | DiffuseColor=1,0,0 | 0 | 0.9",
        "Standard Surface | Maya/baseColor=1,0,0 Maya/metalness=1 Maya/specularRoughness=0.25 | 1 | 0.25",
        "Stingray | Maya/use_color_map=0 Maya/base_color=1,0,0 Maya/metallic=0.5 Maya/roughness=0.75 | 0.5 | 0.75",
        "Physical | 3dsMax/base_weight=1 3dsMax/base_color=1,0,0 3dsMax/metalness=1 3dsMax/roughness=0.25 3dsMax/roughness_inv=1 | 1 | 0.75",
        "OpenPBR | 3dsMax/base_weight=1 3dsMax/base_color=1,0,0 3dsMax/base_metalness=1 3dsMax/specular_roughness=0.6 | 1 | 0.6",
        "PBR | 3dsMax/useGlossiness=1 3dsMax/basecolor=1,0,0 3dsMax/metalness=0.5 3dsMax/glossiness=0.75 | 0.5 | 0.25"
      })
  void eachKindOfMaterialGivesItsColourMetalnessAndRoughness(
      String kind, String values, double metallic, double roughness) throws IOException {
    String properties =
        Stream.of(values.split(" "))
            .map(each -> each.replace('/', '|').split("="))
            .map(pair -> property(pair[0], pair[1]))
            .collect(Collectors.joining());
    Material material =
        material(
            model(
                "a.fbx",
                Fbx.square(
                    "",
                    "",
                    "Material: 5, \"Material::Paint\", \"\" { ShadingModel: \""
                        + kind
                        + "\"\nProperties70: {\n"
                        + properties
                        + "} }",
                    "C: \"OO\",5,2")));
    assertNear(material.baseColour(), 1, 0, 0, 1);
    assertThat(material.metallic()).isEqualTo(metallic);
    assertThat(material.roughness()).isCloseTo(roughness, within(1e-6));
  }

  /** Each corner follows two bones equally, and one of those is turned a quarter about Z. */
  @ParameterizedTest
  @CsvSource({"Linear, 0.5", "DualQuaternion, 1", "Blend, 0.728553"})
  void aDualQuaternionSkinKeepsItsAreaWhereALinearOneShrinks(String kind, double area)
      throws IOException {
    String cluster =
        "Deformer: %d, \"SubDeformer::\", \"Cluster\" { Indexes: *4 { a: 0,1,2,3 }\nWeights: *4 { a: 0.5,0.5,0.5,0.5 }\nTransform: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1 } }\n";
    String objects =
        "Deformer: 10, \"Deformer::\", \"Skin\" { SkinningType: \""
            + kind
            + "\"\nIndexes: *4 { a: 0,1,2,3 }\nBlendWeights: *4 { a: 0.5,0.5,0.5,0.5 } }\n"
            + cluster.formatted(11)
            + cluster.formatted(12)
            + "Model: 21, \"Model::Still\", \"LimbNode\" { }\nModel: 22, \"Model::Turned\", \"LimbNode\" { Properties70: {\n"
            + property("Lcl Rotation", "0,0,90")
            + "} }";
    Model model =
        model(
            "a.fbx",
            Fbx.square(
                "",
                "",
                objects,
                "C: \"OO\",10,1\nC: \"OO\",11,10\nC: \"OO\",12,10\nC: \"OO\",21,11\nC: \"OO\",22,12"));
    assertThat(model.facts().area()).isCloseTo(area, within(1e-5));
  }

  @Test
  void aShapeThatMovesOneVertexStoresOne() throws IOException {
    String objects =
        "Deformer: 10, \"Deformer::\", \"BlendShape\" { }\nDeformer: 11, \"SubDeformer::Lift\", \"BlendShapeChannel\" { DeformPercent: 50 }\nGeometry: 12, \"Geometry::Lift\", \"Shape\" { Indexes: *1 { a: 2 }\nVertices: *3 { a: 0,0,4 } }";
    Model model =
        model(
            "a.fbx",
            Fbx.square("", "", objects, "C: \"OO\",10,1\nC: \"OO\",11,10\nC: \"OO\",12,11"));
    assertThat(part(model).morphs().get(0).count()).isOne();
    assertNear(model.facts().bounds().max(), 1, 1, 2);
  }
}
