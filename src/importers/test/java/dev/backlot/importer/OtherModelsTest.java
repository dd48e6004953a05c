package dev.backlot.importer;

import static dev.backlot.compiler.CompileException.Reason.DAMAGED;
import static dev.backlot.compiler.CompileException.Reason.TOO_LARGE;
import static dev.backlot.compiler.CompileException.Reason.UNSUPPORTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backlot.format.Attribute;
import dev.backlot.format.Clip;
import dev.backlot.format.Material;
import dev.backlot.format.Mesh;
import dev.backlot.format.Model;
import dev.backlot.format.ModelFacts.Up;
import dev.backlot.format.Node;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** STL, PLY, 3MF and the formats that Assimp reads. */
class OtherModelsTest extends Importing {
  private static final String ITEM = "<item objectid='1'/>";

  @Test
  void anStlStandsOnZAndKeepsItsSolidsApart() throws IOException {
    Model model = model("a.stl", Models.STL + Models.STL.replace("tile", "lid"));
    assertThat(model.facts().up()).isEqualTo(Up.Z);
    assertThat(model.nodes()).extracting(Node::name).containsExactly("tile", "lid");
  }

  @Test
  void bothKindsOfStlColourAreRead() throws IOException {
    Model viscam = model("a.stl", Models.binaryStl("", 0x8000 | 31));
    assertNear(value(part(viscam), Attribute.COLOUR, 0), 0, 0, 1, 1);
    Model materialise = model("a.stl", Models.binaryStl("COLOR=\0\377\0\377", 31));
    assertNear(value(part(materialise), Attribute.COLOUR, 0), 1, 0, 0, 1);
  }

  @Test
  void anStlThatCountsTooFewFacetsSaysSo() throws IOException {
    byte[] file = Models.binaryStl("", 0);
    file[80] = 1;
    assertThat(model("a.stl", file).facts().triangles()).isEqualTo(1);
    assertWarned("room for 2 triangles");
    file[80] = 0;
    assertThat(model("a.stl", file).facts().triangles()).isEqualTo(2);
  }

  @Test
  void aPlyMayGiveUvsByFaceAndNameItsTexture() throws IOException {
    String face =
        "comment TextureFile old wood.png\nelement face 1\nproperty list uchar int vertex_index\n"
            + "property list uchar float texcoord\nend_header";
    Model model =
        model(
            "a.ply",
            Models.PLY_POINTS.replace("end_header", face) + "4 0 1 2 3 8 0 0 .5 0 1 1 0 1\n");
    assertNear(valueAt(part(model), Attribute.UV0, 1, 0, 0), 0.5, 1);
    assertThat(model.textures().get(0).name()).isEqualTo("old wood.png");
    assertThat(material(model).textures()).containsOnlyKeys(Material.Slot.BASE_COLOUR);
  }

  @Test
  void aPlyMayHoldStripsEdgesAndThingsOfItsOwn() throws IOException {
    String more =
        "element camera 1\nproperty double zoom\nelement tristrips 1\nproperty list int int vertex_indices\n"
            + "element edge 1\nproperty int vertex1\nproperty int vertex2\nend_header";
    Model model =
        model("a.ply", Models.PLY_POINTS.replace("end_header", more) + "2\n5 0 1 3 2 -1\n0 2\n");
    assertThat(model.facts().triangles()).isEqualTo(2);
    assertThat(model.facts().lines()).isEqualTo(1);
    assertFacesForward(part(model));
  }

  @Test
  void plyDoublesFarFromTheOriginStayExact() throws IOException {
    Bytes file =
        Bytes.little()
            .text("ply\nformat binary_little_endian 1.0\nelement vertex 2\n")
            .text("property double x\nproperty double y\nproperty double z\nend_header\n")
            .f64(5e6, 5e6, 0, 5e6 + 0.01, 5e6 + 0.02, 0);
    assertNear(model("a.ply", file.done()).facts().bounds().size(), 0.01, 0.02, 0);
  }

  @Test
  void a3mfPlacesObjectsFromOtherPartsAsInstances() throws IOException {
    String root =
        Models.threeMfPart(
            "unit='inch' requiredextensions='p'",
            "<object id='2'><components><component objectid='1' p:path='/3D/Objects/a.model'/>"
                + "</components></object>",
            "<item objectid='2'/><item objectid='2' transform='0 1 0 -1 0 0 0 0 1 5 0 0'/>");
    String part = Models.threeMfPart("", Models.THREE_MF_OBJECT, "");
    Model model = model("a.3mf", Models.threeMf(root, Map.of("3d/objects/A.model", part)));
    assertThat(model.meshes()).hasSize(1);
    assertThat(model.facts().triangles()).isEqualTo(4);
    assertThat(model.facts().up()).isEqualTo(Up.Z);
    assertThat(model.facts().metresPerUnit()).isEqualTo(0.0254);
    assertNear(model.facts().bounds().size(), 5, 1, 0);
  }

  @Test
  void a3mfKeepsItsColoursAndTextures() throws IOException {
    String resources =
        "<basematerials id='5'><base displaycolor='#0000FF'/><base displaycolor='#FF8000'/></basematerials>"
            + "<texture2d id='6' path='/3D/wood.png'/>"
            + "<texture2dgroup id='7' texid='6'><tex2coord u='0.25' v='0'/></texture2dgroup>"
            + Models.THREE_MF_OBJECT
                .replace("name=", "pid='5' pindex='1' name=")
                .replace("v3=\"3\"", "v3='3' pid='7' p1='0'");
    String root = Models.threeMfPart("", resources, ITEM);
    Model model = model("a.3mf", Models.threeMf(root, Map.of("3D/wood.png", Images.png())));
    assertNear(value(part(model), Attribute.COLOUR, 0), 1, 0.216, 0, 1);
    assertNear(value(model.meshes().get(0).primitives().get(1), Attribute.UV0, 0), 0.25, 1);
    assertThat(job.embedded.get("wood.png")).isEqualTo(Images.png());
  }

  @Test
  void a3mfThatCannotBeBuiltIsRefused() {
    String loop = "<object id='1'><components><component objectid='1'/></components></object>";
    assertRefused(
        "a.3mf", Models.threeMf(Models.threeMfPart("", loop, ITEM), Map.of()), TOO_LARGE, "levels");
    String needy = Models.threeMfPart("xmlns:v='urn:voxels' requiredextensions='v'", "", "");
    assertRefused("a.3mf", Models.threeMf(needy, Map.of()), UNSUPPORTED, "urn:voxels");
    String entity = "<!DOCTYPE model [<!ENTITY e SYSTEM 'other.txt'>]><model>&e;</model>";
    assertRefused("a.3mf", Models.threeMf(entity, Map.of()), DAMAGED, "not valid XML");
  }

  @Test
  void colladaStaysInItsOwnAxesAndUnits() throws IOException {
    Model model = model("a.dae", Models.COLLADA);
    assertThat(model.facts().up()).isEqualTo(Up.Z);
    assertThat(model.facts().metresPerUnit()).isCloseTo(0.01, within(1e-6));
    assertNear(model.facts().bounds().size(), 1, 1, 0);
    Model sideways = model("a.dae", Models.COLLADA.replace("Z_UP", "X_UP"));
    assertThat(sideways.facts().up()).isEqualTo(Up.X);
  }

  @Test
  void aColladaClipRunsInSeconds() throws IOException {
    Clip clip = model("a.dae", Models.COLLADA).clips().get(0);
    assertThat(clip.seconds()).isCloseTo(2, within(1e-6));
    assertNear(floats(clip.channels().get(0).values()), 0, 0, 0, 5, 0, 0);
    assertNear(Arrays.copyOf(floats(clip.channels().get(1).values()), 4), 0, 0, 0, 1);
  }

  @Test
  void anFbxKeepsItsConventionsSkinAndMorphs() throws IOException {
    Model model = model("a.fbx", "\uFEFF" + Models.FBX);
    assertThat(model.facts().up()).isEqualTo(Up.Z);
    assertThat(model.facts().metresPerUnit()).isCloseTo(0.0254, within(1e-6));
    assertNear(model.facts().bounds().size(), 1, 2, 0);
    assertThat(model.skins().get(0).joints())
        .extracting(joint -> model.nodes().get(joint).name())
        .containsExactly("Bone", "Tile");
    assertThat(model.meshes().get(0).morphs()).containsExactly(new Mesh.Morph("Dent", 0));
    assertThat(floats(part(model).morphs().get(0).positions())).containsOnly(0, 3);
    assertThat(job.warnings).isEmpty();
  }

  @Test
  void assimpReadsSideFilesThroughTheJob() throws IOException {
    write("a_animation.txt", "walk walk.smd\n");
    write(
        "walk.smd", Models.SMD.replaceAll("(?s)end\ntriangles.*", "time 1\n0 1 0 0 0 0 0\nend\n"));
    Model model = model("a.smd", Models.SMD);
    assertThat(model.clips()).extracting(Clip::name).contains("walk");
    assertThat(model.facts().up()).isEqualTo(Up.Z);
  }

  @Test
  void whatIsKnownAndUnreadableSaysWhatToDo() {
    assertRefused("a.abc", "Ogawa", UNSUPPORTED, "Alembic");
    assertRefused("a.blend", "BLENDER-v402", UNSUPPORTED, "Install Blender");
    assertRefused("a.max", "?", UNSUPPORTED, "Open it in 3ds Max");
    for (String name : new String[] {"a.glb", "a.fbx", "a.png", "a.blend"}) {
      assertRefused(
          name, "version https://git-lfs.github.com/spec/v1\n", UNSUPPORTED, "git lfs pull");
      assertRefused(name, "\n<!DOCTYPE html><html>", UNSUPPORTED, "web page");
      assertRefused(name, "", DAMAGED, "empty");
    }
  }
}
