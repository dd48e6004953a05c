package dev.backlot.cli;

import static dev.backlot.UnityProject.CUBE;
import static dev.backlot.UnityProject.STANDARD;
import static dev.backlot.UnityProject.instance;
import static dev.backlot.UnityProject.map;
import static dev.backlot.UnityProject.material;
import static dev.backlot.UnityProject.mesh;
import static dev.backlot.UnityProject.object;
import static dev.backlot.UnityProject.reference;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.backlot.Pack;
import dev.backlot.UnityProject;
import dev.backlot.format.Material;
import dev.backlot.format.Material.Slot;
import dev.backlot.format.Model;
import dev.backlot.format.TextureBinding;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Prefabs, materials and import settings, through the commands. */
class UnityTest extends EngineFixture {
  /**
   * A triangle with its corners at 0, 100 along X and 100 along Y, in centimetres. Its node is 200
   * along X, and turns about its second corner.
   */
  private static final String FBX =
      """
      ; FBX 7.4.0 project file
      FBXHeaderExtension:  { FBXVersion: 7400 }
      Objects:  {
        Geometry: 1, "Geometry::", "Mesh" {
          Vertices: *9 { a: 0,0,0,100,0,0,0,100,0 }
          PolygonVertexIndex: *6 { a: 0,1,-3,0,2,-2 }
          LayerElementMaterial: 0 {
            MappingInformationType: "ByPolygon"
            ReferenceInformationType: "IndexToDirect"
            Materials: *2 { a: 1,0 }
          }
        }
        Model: 2, "Model::Sail", "Mesh" {
          Properties70:  {
            P: "Lcl Translation", "Lcl Translation", "", "A",200,0,0
            P: "RotationPivot", "Vector3D", "Vector", "",100,0,0
          }
        }
        Model: 3, "Model::Mast", "Null" { }
        Material: 4, "Material::back", "" { }
        Material: 5, "Material::front", "" { }
      }
      Connections:  {
        C: "OO",2,0
        C: "OO",3,0
        C: "OO",1,2
        C: "OO",4,2
        C: "OO",5,2
      }
      Takes:  { Current: "" }
      """;

  private static final String IDS =
      "  fileIDToRecycleName: {100000: //RootNode, 400000: //RootNode, 400002: Sail, 2300000: Sail, 4300000: Sail}\n";

  private final UnityProject unity = new UnityProject(pack);

  UnityTest(@TempDir Path folder) {
    super(folder);
    pack.text("game/ProjectSettings/ProjectVersion.txt", "");
  }

  private void boat(String settings) {
    pack.text("game/Assets/Models/boat.fbx", FBX);
    unity.meta(
        "game/Assets/Models/boat.fbx",
        "ModelImporter:\n  meshes: {useFileScale: 1, globalScale: 2}\n" + settings);
  }

  private void paint(String name, String colour) {
    unity.asset("game/Assets/" + name, material(STANDARD, "", "", "{_Color: {" + colour + "}}"));
  }

  @Test
  void aModelWearsTheMaterialsThatItsMetaNamesByGuidOrByName() throws IOException {
    paint("Elsewhere/red.mat", "r: 1, g: 0.5, b: 0");
    paint("Materials/back.mat", "r: 0, g: 0, b: 1");
    String mapped =
        "  externalObjects:\n  - first: {type: 'UnityEngine:Material', name: front}\n    second: "
            + reference(2100000, "red.mat")
            + "\n";
    boat(mapped + "  materials: {materialLocation: 0, materialName: 1, materialSearch: 1}\n");

    Model model = model("game/Assets/Models/boat.fbx");
    assertThat(model.materials())
        .extracting(Material::name)
        .containsExactlyInAnyOrder("red", "back");
    assertThat(model.materials())
        .anyMatch(own -> Math.abs(own.baseColour().y() - 0.214) < 0.001)
        .anyMatch(own -> own.baseColour().x() == 0);
    assertThat(model.facts().metresPerUnit()).isEqualTo(0.02);

    boat(mapped + "  materials: {materialLocation: 1}\n");
    assertThat(model("game/Assets/Models/boat.fbx").materials())
        .noneMatch(own -> own.baseColour().x() == 0);
  }

  @Test
  void xIsMirroredAndARotationTurnsAsInUnity() throws IOException {
    // A quarter turn about Y takes Unity's +Z to its +X.
    unity.asset(
        "game/Assets/a.prefab",
        object(
            10,
            "Arm",
            0,
            "m_LocalPosition: {x: 1, y: 2, z: 3}",
            "m_LocalRotation: {x: 0, y: 0.70710678, z: 0, w: 0.70710678}"),
        object(
            20,
            "Hand",
            11,
            "m_LocalPosition: {x: 0, y: 0, z: 10}",
            "m_LocalScale: {x: 1, y: 1, z: 4}"),
        mesh(20, CUBE));

    assertBox("game/Assets/a.prefab", -13, 1.5, 2.5, -9, 2.5, 3.5);
  }

  @Test
  void aModelsMeshHasItsOriginAtItsPivotAndItsMaterialsInTheOrderOfItsFaces() throws IOException {
    boat(IDS);
    paint("red.mat", "r: 1, g: 0, b: 0");
    unity.asset(
        "game/Assets/bare.prefab",
        object(10, "Sail", 0),
        mesh(10, reference(4300000, "boat.fbx"), reference(2100000, "red.mat")));
    unity.asset(
        "game/Assets/whole.prefab", instance(5, "boat.fbx", 0, "400000 m_LocalPosition.y 10"));
    unity.asset(
        "game/Assets/moved.prefab",
        instance(
            5,
            "boat.fbx",
            0,
            "400002 m_LocalPosition.x -1",
            "2300000 m_Materials.Array.data[0] " + reference(2100000, "red.mat")));

    assertBox("game/Assets/bare.prefab", -2, 0, 0, 0, 2, 0);
    assertThat(model("game/Assets/bare.prefab").facts().triangles())
        .as("one material draws one part")
        .isOne();
    assertBox("game/Assets/whole.prefab", 4, 10, 0, 6, 12, 0);
    assertBox("game/Assets/moved.prefab", -1, 0, 0, 1, 2, 0);
    assertThat(model("game/Assets/moved.prefab").materials())
        .extracting(Material::name)
        .containsExactly("red", "back");
  }

  @Test
  void aModelsRootIsKnownByItsHash() throws IOException {
    boat("");
    unity.asset(
        "game/Assets/a.prefab",
        instance(5, "boat.fbx", 0, "-8679921383154817045 m_LocalPosition.z 7"));

    assertBox("game/Assets/a.prefab", 4, 0, 7, 6, 2, 7);
  }

  @Test
  void aVariantChangesWhatLiesTwoFilesDeep() throws IOException {
    unity.asset("game/Assets/leg.prefab", object(10, "Leg", 0), mesh(10, CUBE));
    unity.asset(
        "game/Assets/table.prefab",
        object(10, "Table", 0),
        instance(256, "leg.prefab", 11, "11 m_LocalPosition.x 5"),
        instance(512, "leg.prefab", 11),
        instance(1024, "leg.prefab", 11, "11 m_LocalPosition.y 9"));
    unity.asset(
        "game/Assets/broken.prefab",
        instance(
            77,
            "table.prefab",
            0,
            (512 ^ 10) + " m_IsActive 0",
            (1024 ^ 13) + " m_Enabled 0",
            (256 ^ 11) + " m_LocalPosition.z 2"));

    assertThat(model("game/Assets/table.prefab").facts().triangles()).isEqualTo(36);
    assertThat(model("game/Assets/table.prefab").meshes()).as("the legs are instances").hasSize(1);
    assertBox("game/Assets/broken.prefab", -5.5, -0.5, 1.5, -4.5, 0.5, 2.5);
  }

  @Test
  void onlyTheFinestLevelOfDetailIsDrawn() throws IOException {
    unity.asset(
        "game/Assets/a.prefab",
        object(10, "Near", 0),
        mesh(10, CUBE),
        object(20, "Far", 11),
        mesh(20, CUBE),
        "--- !u!205 &99\nLODGroup:\n  m_LODs: [{renderers: [{renderer: {fileID: 13}}]}, {renderers: [{renderer: {fileID: 23}}]}]\n");

    Model model = model("game/Assets/a.prefab");
    assertThat(model.facts().triangles()).isEqualTo(12);
    assertThat(model.nodes()).extracting(node -> node.level().index()).containsExactly(0, 1);
  }

  @Test
  void aSkinnedMeshFollowsThePrefabsOwnBones() throws IOException {
    pack.text("game/Assets/arm.g3dj", LibGdxFilesTest.ARM);
    unity.meta(
        "game/Assets/arm.g3dj",
        "ModelImporter:\n  meshes: {globalScale: 2}\n  fileIDToRecycleName: {4300000: arm}\n");
    unity.asset(
        "game/Assets/a.prefab",
        object(10, "Body", 0),
        object(20, "bone", 11, "m_LocalPosition: {x: -10, y: 2, z: 0}"),
        "--- !u!137 &15\nSkinnedMeshRenderer:\n  m_GameObject: {fileID: 10}\n  m_Materials: [{fileID: 0}]\n  m_Bones: [{fileID: 21}]\n  m_Mesh: "
            + reference(4300000, "arm.g3dj")
            + "\n");

    assertBox("game/Assets/a.prefab", 10, 0, 0, 12, 2, 0);
  }

  @Test
  void aMeshThatUnitySavedAsTextIsRead() throws IOException {
    String vertices =
        "00000000".repeat(3) + "0000803f" + "00000000".repeat(3) + "00000040" + "00000000";
    unity.asset(
        "game/Assets/tri.asset",
        "--- !u!43 &4300000\nMesh:\n  m_SubMeshes: [{firstByte: 0, indexCount: 3}]\n  m_IndexBuffer: 000001000200\n  m_VertexData:\n    m_VertexCount: 3\n    m_Channels: [{dimension: 3}"
            + ", {dimension: 0}".repeat(13)
            + "]\n    _typelessdata: "
            + vertices
            + "\n");
    unity.asset(
        "game/Assets/a.prefab", object(10, "Shard", 0), mesh(10, reference(4300000, "tri.asset")));

    assertBox("game/Assets/a.prefab", -1, 0, 0, 0, 2, 0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      46, guid: 0000000000000000f000000000000000 | _MainTex | _BumpMap | _MetallicGlossMap | {_GlossMapScale: 0.5}, {_Mode: 1}
      4800000, guid: 933532a4fcc9baf4fa0491de14d08ed7 | _BaseMap | _BumpMap | _MetallicGlossMap | {_Smoothness: 0.5}, {_AlphaClip: 1}
      4800000, guid: 6e4ae4064600d784cac1e41a9e6f2e59 | _BaseColorMap | _NormalMap | _MaskMap | {_SmoothnessRemapMax: 0.5}, {_AlphaCutoffEnable: 1}
      """)
  void eachPipelinesMapsBecomeOurs(
      String shader, String base, String normal, String gloss, String numbers) throws IOException {
    Stream.of("base", "bumps", "gloss", "stale")
        .forEach(name -> unity.texture("game/Assets/" + name + ".png", Pack.BLUE));
    String tiled =
        map(base, "base.png")
            .replace("}}}", "}, m_Scale: {x: 2, y: 3}, m_Offset: {x: 0.25, y: 0.5}}}");
    unity.asset(
        "game/Assets/a.mat",
        material(
            "{fileID: " + shader + "}",
            String.join(
                ", ",
                map("_Unread", "stale.png"),
                tiled,
                map(normal, "bumps.png"),
                map(gloss, "gloss.png")),
            numbers,
            ""));

    Model ball = model("game/Assets/a.mat");
    Material material = ball.materials().get(0);
    Function<Slot, String> name =
        slot -> ball.textures().get(material.textures().get(slot).texture()).name();
    assertThat(Stream.of(Slot.BASE_COLOUR, Slot.NORMAL, Slot.METALLIC, Slot.ROUGHNESS).map(name))
        .containsExactly("base.png", "bumps.png", "gloss.png", "gloss.png");
    assertThat(ball.textures()).hasSize(3);
    assertThat(material.textures().get(Slot.ROUGHNESS).channel())
        .isEqualTo(new TextureBinding.Channel(3, -0.5, 1));
    assertThat(material.textures().get(Slot.NORMAL).transform())
        .isEqualTo(new TextureBinding.UvTransform(2, 0, 0.25, 0, 3, -2.5));
    assertThat(material.alpha()).isEqualTo(Material.Alpha.MASK);
  }

  @Test
  void whatIsGuessedMissingOrNotReadIsNamed() {
    unity.texture("game/Assets/skin.png", Pack.RED);
    unity.asset(
        "game/Assets/toon.mat",
        material(reference(4800000, "toon.shader"), map("_Albedo", "skin.png"), "", ""));
    unity.meta("game/Assets/old.mat", "");
    pack.text("game/Assets/old.mat", "\0\0\0\11binary");
    unity.asset(
        "game/Assets/a.prefab",
        object(10, "A", 0),
        mesh(10, CUBE, reference(2100000, "toon.mat")),
        object(20, "B", 11),
        mesh(20, CUBE, reference(2100000, "old.mat")),
        instance(99, "gone.prefab", 11),
        "--- !u!198 &7\nParticleSystem:\n  looping: 1\n");

    JsonObject facts = inspect("game/Assets/a.prefab");
    assertThat(facts.get("warnings").toString())
        .contains("is a guess", "old.mat is left out", "binary form", "not drawn: particles");
    assertThat(facts.get("missing").toString()).contains(UnityProject.guid("gone.prefab"));
    assertThat(facts.get("textures").toString()).contains("skin.png");

    unity.asset("game/Assets/later/gone.prefab", object(10, "C", 0), mesh(10, CUBE));
    assertThat(inspect("game/Assets/a.prefab").get("triangles").getAsInt()).isEqualTo(36);
  }

  @Test
  void aCycleAnExplosionAndAnAliasAreRefused() {
    unity.asset("game/Assets/a.prefab", instance(5, "b.prefab", 0));
    unity.asset("game/Assets/b.prefab", instance(5, "a.prefab", 0));
    unity.asset("game/Assets/0.prefab", object(10, "A", 0), mesh(10, CUBE));
    for (int level = 1; level < 12; level++) {
      String below = level - 1 + ".prefab";
      unity.asset(
          "game/Assets/" + level + ".prefab",
          IntStream.range(1, 11)
              .mapToObj(id -> instance(id << 8, below, 0))
              .toArray(String[]::new));
    }
    unity.asset("game/Assets/alias.prefab", object(10, "A", 0, "one: &a [1, 2]", "two: [*a, *a]"));
    unity.asset(
        "game/Assets/deep.prefab",
        object(10, "A", 0, "one: " + "[".repeat(5000) + "]".repeat(5000)));
    unity.asset("game/Assets/loop.prefab", object(10, "A", 21), object(20, "B", 11));

    assertThat(
            Stream.of("a", "11", "alias", "deep", "loop")
                .map(name -> inspect("game/Assets/" + name + ".prefab").get("error").getAsString()))
        .satisfiesExactly(
            error -> assertThat(error).contains("nests itself"),
            error -> assertThat(error).contains("1,000,000 objects"),
            error -> assertThat(error).contains("alias"),
            error -> assertThat(error).contains("200 deep"),
            error -> assertThat(error).contains("own ancestor"));
  }
}
