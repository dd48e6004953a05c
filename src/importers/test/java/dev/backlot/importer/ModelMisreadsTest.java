package dev.backlot.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.Attribute;
import dev.backlot.format.Material;
import dev.backlot.format.Model;
import dev.backlot.format.TextureLink;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Ordinary models that are easy to read wrongly. */
class ModelMisreadsTest extends Importing {
  private static final String ITEM = "<item objectid='1'/>";

  @Test
  void everyImageThatAModelNamesIsLinkedDrawnOrNot() throws IOException {
    write("spare.png", Images.png());
    write("a.mtl", "newmtl idle\nmap_Kd spare.png\nnewmtl other\nmap_Kd gone.png\n");
    Map<String, String> models =
        Map.of(
            "a.gltf", new Gltf().set("images", "[{uri: 'spare.png'}]").text(),
            "a.obj", "mtllib a.mtl\n" + Models.OBJ,
            "a.ply", Models.PLY.replace("end_header", "comment TextureFile spare.png\nend_header"),
            "a.dae",
                Models.COLLADA.replace(
                    "</library_images>",
                    "<image id='b'><init_from>spare.png</init_from></image></library_images>"),
            "a.fbx",
                Models.FBX.replace(
                    "Objects:  {",
                    "Objects: {\nVideo: 99, \"Video::a\", \"Clip\" {\nRelativeFilename: \"spare.png\"\n}"));
    for (Map.Entry<String, String> model : models.entrySet()) {
      assertThat(model(model.getKey(), model.getValue()).textures())
          .noneMatch(link -> link.name().equals("spare.png"));
      assertThat(job.spaces)
          .as(model.getKey())
          .containsKey("spare.png")
          .doesNotContainKey("gone.png");
    }
  }

  @Test
  void anAvatarOfVrm0IsTurnedToTheFront() throws IOException {
    Model model = model("a.vrm", new Gltf().set("extensions", "{VRM: {}}").glb());
    assertNear(model.facts().bounds().min(), -1, 0, 0);
  }

  @Test
  void aSlicersModifiersAreLeftOut() throws IOException {
    String prusa =
        "<config><object id='1'><volume firstid='1' lastid='1'><metadata key='volume_type' value='NegativeVolume'/></volume></object></config>";
    String root = Models.threeMfPart("", Models.THREE_MF_OBJECT, ITEM);
    assertThat(
            model("a.3mf", Models.threeMf(root, Map.of("Metadata/Slic3r_PE_model.config", prusa)))
                .facts()
                .triangles())
        .isOne();
    assertWarned("not printed");

    String group =
        Models.THREE_MF_OBJECT.replace("id=\"1\"", "id='2'")
            + Models.THREE_MF_OBJECT.replace("id=\"1\"", "id='3'")
            + "<object id='1'><components><component objectid='2'/><component objectid='3'/></components></object>";
    String bambu =
        "<config><object id='1'><part id='3' subtype='support_blocker'/></object></config>";
    byte[] project =
        Models.threeMf(
            Models.threeMfPart("", group, ITEM), Map.of("Metadata/model_settings.config", bambu));
    assertThat(model("a.3mf", project).facts().triangles()).isEqualTo(2);
  }

  @Test
  void aSlicesVerticesAreNotTheMeshs() throws IOException {
    String slice =
        "<s:slicestack xmlns:s='urn:3mf/slice/2015'><s:vertex x='9' y='9'/></s:slicestack>";
    String root = Models.threeMfPart("", slice + Models.THREE_MF_OBJECT, ITEM);
    assertThat(model("a.3mf", Models.threeMf(root, Map.of())).facts().area()).isOne();
  }

  @ParameterizedTest
  @ValueSource(strings = {"<h>4 5 6 7</h><h>8 9 10 11</h>", "<h>11 10 9 8</h><h>7 6 5 4</h>"})
  void aColladaPolygonKeepsItsHolesWhicheverWayTheyRun(String holes) throws IOException {
    String points = "0 0 0 5 0 0 5 3 0 0 3 0 1 1 0 2 1 0 2 2 0 1 2 0 3 1 0 4 1 0 4 2 0 3 2 0";
    String wall =
        Models.COLLADA
            .replace("count=\"12\">0 0 0 1 0 0 1 1 0 0 1 0", "count=\"36\">" + points)
            .replace("count=\"4\"", "count=\"12\"")
            .replace("polylist", "polygons")
            .replace("<vcount>4</vcount><p>0 1 2 3</p>", "<ph><p>0 1 2 3</p>" + holes + "</ph>");
    Model model = model("a.dae", wall);
    assertThat(model.facts().area()).isCloseTo(13, within(1e-6));
    assertFacesForward(part(model));
  }

  @ParameterizedTest
  @CsvSource({"# Blender, illum 3, 0.75", "# Blender, illum 2, 0", "# Other, illum 3, 0"})
  void blenderWritesMetallicAsKa(String maker, String illum, double metallic) throws IOException {
    write("a.mtl", maker + "\nnewmtl a\nKa 0.75 0.75 0.75\n" + illum + "\n");
    assertThat(material(model("a.obj", "mtllib a.mtl\nusemtl a\n" + Models.OBJ)).metallic())
        .isEqualTo(metallic);
  }

  @Test
  void polypaintColoursEachVertexInTurn() throws IOException {
    Model model = model("a.obj", Models.OBJ + "#MRGB ffff0000ff00ff00\n#MRGB ff0000ffffffffff\n");
    assertNear(valueAt(part(model), Attribute.COLOUR, 1, 1, 0), 0, 0, 1, 1);
  }

  @Test
  void meshLabSetsTheFlagOnAColouredFacet() throws IOException {
    Model model = model("a.stl", Models.binaryStl("COLOR=\177\177\177 MATERIAL=", 0x8000 | 31));
    assertNear(value(part(model), Attribute.COLOUR, 0), 1, 0, 0, 1);
  }

  @ParameterizedTest
  @CsvSource({
    "NCOFF, 255 0 0 255 0 0 1, ''",
    "CNOFF, 0 0 1 255 0 0 255, ''",
    "STCOFF, 1 0 0 1 0.5 0.5, ''",
    "OFF, '', 255 0 0",
    "OFF, 255 0 0 255, ''"
  })
  void anOffsColourIsFoundWhereverItStands(String keyword, String byVertex, String byFace)
      throws IOException {
    String file =
        "%s\n3 1 0\n0 0 0 %2$s\n1 0 0 %2$s\n0 1 0 %2$s\n3 0 1 2 %3$s\n"
            .replace("%s", "%1$s")
            .formatted(keyword, byVertex, byFace);
    assertNear(value(part(model("a.off", file)), Attribute.COLOUR, 0), 1, 0, 0, 1);
  }

  @Test
  void compressedSplatsAreRefusedByName() {
    assertRefused(
        "a.ply",
        Models.PLY.replace("float x", "uint packed_position"),
        CompileException.Reason.UNSUPPORTED,
        "Gaussian splats");
  }

  @ParameterizedTest
  @ValueSource(strings = {"anti_overhang_mesh", "infill_mesh", "cutting_mesh"})
  void curasHelperMeshesAreLeftOut(String setting) throws IOException {
    String helper =
        Models.THREE_MF_OBJECT
            .replace("id=\"1\"", "id='2'")
            .replaceFirst(
                "<mesh>",
                "<metadatagroup><metadata name='cura:"
                    + setting
                    + "'>True</metadata></metadatagroup><mesh>");
    String root =
        Models.threeMfPart("", Models.THREE_MF_OBJECT + helper, ITEM + "<item objectid='2'/>");
    assertThat(model("a.3mf", Models.threeMf(root, Map.of())).facts().triangles()).isEqualTo(2);
    assertWarned("not printed");
  }

  @Test
  void anX3dTakesTheFirstOfItsUrlsThatIsThere() throws IOException {
    write("wood.png", Images.png());
    Model model =
        model(
            "a.x3d",
            """
    <X3D version='3.3'><Scene><Shape>
    <Appearance><Material/><ImageTexture url='"gone.png" "wood.png" "http://example.com/a.png"'/></Appearance>
    <IndexedFaceSet coordIndex='0 1 2 -1' texCoordIndex='0 1 2 -1'><Coordinate point='0 0 0 1 0 0 0 1 0'/>
    <TextureCoordinate point='0 0 1 0 0 1'/></IndexedFaceSet></Shape></Scene></X3D>
    """);
    assertThat(model.textures())
        .singleElement()
        .extracting(TextureLink::origin)
        .isEqualTo(TextureLink.Origin.FILE);
  }

  @Test
  void aCommentMayFollowAStatement() throws IOException {
    write("a.mtl", "newmtl red\nKd 1 0 0\n");
    assertNear(
        material(model("a.obj", "mtllib a.mtl # paints\nusemtl red # front\n" + Models.OBJ))
            .baseColour(),
        1,
        0,
        0,
        1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"skin.<UDIM>.png", "skin.1001.png"})
  void eachUdimTileIsDrawnOnItsOwnFaces(String written) throws IOException {
    write("skin.1001.png", Images.png());
    write("skin.1002.png", Images.png());
    write("a.mtl", "newmtl m\nmap_Kd " + written);
    Model model =
        model(
            "a.obj",
            "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nvt 2 0\nvt 1 1\nf 1/1 2/2 3/3\nf 1/2 2/4 3/5\n");
    assertThat(model.meshes().get(0).primitives())
        .extracting(
            part ->
                model
                    .textures()
                    .get(
                        model
                            .materials()
                            .get(part.material())
                            .textures()
                            .get(Material.Slot.BASE_COLOUR)
                            .texture())
                    .path())
        .satisfiesExactly(
            first -> assertThat(first).contains("1001"),
            second -> assertThat(second).contains("1002"));
  }

  @Test
  void anFbxNodeThatIsNotShownIsNotCounted() throws IOException {
    String spare =
        "Model: 3, \"Model::Spare\", \"Mesh\" { Properties70: {\n"
            + Fbx.property("Show", "0")
            + "} }";
    assertThat(model("a.fbx", Fbx.square("", "", spare, "C: \"OO\",1,3")).facts().triangles())
        .isEqualTo(2);
  }

  @Test
  void aTgaWhoseAlphaIsAllZeroIsOpaque() throws IOException {
    assertThat(
            texels(
                texture(
                    "a.tga",
                    Bytes.little().u8(0, 0, 2).zeros(9).u16(1, 1).u8(32, 8, 3, 2, 1, 0).done()),
                0))
        .containsExactly(1, 2, 3, 255);
  }
}
