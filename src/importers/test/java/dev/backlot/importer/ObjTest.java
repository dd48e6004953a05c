package dev.backlot.importer;

import static dev.backlot.compiler.CompileException.Reason.DAMAGED;
import static dev.backlot.compiler.CompileException.Reason.UNSUPPORTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;

import dev.backlot.format.Attribute;
import dev.backlot.format.Material;
import dev.backlot.format.Material.Slot;
import dev.backlot.format.Model;
import dev.backlot.format.Node;
import dev.backlot.format.TextureBinding;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ObjTest extends Importing {
  private static final String ROOF = "v 0 0 0\nv 1 0 1\nv 2 0 0\nv 0 1 0\nv 1 1 1\nv 2 1 0\n";

  private Material paint(String library) throws IOException {
    write("paint.mtl", library);
    return material(model("tile.obj", "mtllib paint.mtl\nusemtl paint\n" + Models.OBJ));
  }

  @ParameterizedTest
  @CsvSource({
    "+2, 2",
    ".5, 0.5",
    "3., 3",
    "25e-1, 2.5",
    "1.5E+01, 15",
    "'2,5', 2.5",
    "0.12345678901234567890123, 0.1234567890",
    "2000000000000000000000000e-24, 2"
  })
  void aNumberIsReadInEveryUsualForm(String written, double value) throws IOException {
    Model model =
        model("a.obj", "v 0 0 0\nv\t" + written + "  0 0 # wide\nv 0 1 0 1\nf 1 \\\n2 3\n");
    assertThat(model.facts().bounds().max().x()).isCloseTo(value, within(1e-6));
    assertThat(job.warnings).isEmpty();
  }

  @Test
  void aMistakeIsReportedWithItsLine() {
    assertRefused("a.obj", "v 0 0 0\nv 1 O 0\n", DAMAGED, "Line 2 has \"O\" in place of a number");
    assertRefused("a.obj", "v 0 0 0\nf 1 1 2\n", DAMAGED, "uses vertex 2, but the file has only 1");
    assertRefused("a.obj", "v 0 0 0\nf 0 1 1\n", DAMAGED, "counts from 1");
    assertRefused("a.obj", Models.OBJ.getBytes(StandardCharsets.UTF_16), UNSUPPORTED, "UTF-16");
    assertRefused("a.obj", Bytes.little().u16(0x8664, 3).zeros(30).done(), UNSUPPORTED, "compiler");
  }

  @Test
  void objectsBecomeNodesWithLinesAndPointsBesideTheirFaces() throws IOException {
    Model model = model("a.obj", ROOF + "o Dach\nf 1 2 5 4\nl 1 2 3\no Tür\np 3 6\n");
    assertThat(model.nodes()).extracting(Node::name).containsExactly("Dach", "Tür");
    assertThat(model.facts().triangles()).isEqualTo(2);
    assertThat(model.facts().lines()).isEqualTo(2);
    assertThat(model.facts().points()).isEqualTo(2);
  }

  @Test
  void smoothingGroupsDecideWhichEdgesAreHard() throws IOException {
    Model smooth = model("a.obj", ROOF + "s 1\nf 1 2 5 4\nf 2 3 6 5\n");
    assertThat(smooth.facts().vertices()).isEqualTo(6);
    assertThat(valueAt(part(smooth), Attribute.NORMAL, 1, 0, 1)[2]).isGreaterThan(0.9);
    Model hard = model("a.obj", ROOF + "s 1\nf 1 2 5 4\ns 2\nf 2 3 6 5\n");
    assertThat(hard.facts().vertices()).isEqualTo(8);
  }

  @Test
  void onlyTheFacesThatLackNormalsGetThem() throws IOException {
    Model model = model("a.obj", ROOF + "vn 0 2 0\nf 1//1 2//1 5//1 4//1\nf 2 3 6 5\n");
    assertNear(valueAt(part(model), Attribute.NORMAL, 0, 0, 0), 0, 1, 0);
    assertNear(valueAt(part(model), Attribute.NORMAL, 2, 0, 0), 0.707, 0, 0.707);
  }

  @Test
  void vertexColoursBecomeLinearAndUvsRunDownTheImage() throws IOException {
    Model model = model("a.obj", Models.OBJ.replace("v 1 0 0", "v 1 0 0 1 0.5 0"));
    assertNear(valueAt(part(model), Attribute.COLOUR, 1, 0, 0), 1, 0.214, 0, 1);
    assertNear(valueAt(part(model), Attribute.COLOUR, 0, 0, 0), 1, 1, 1, 1);
    assertNear(valueAt(part(model), Attribute.UV0, 1, 0, 0), 1, 1);
  }

  @Test
  void phongValuesBecomeAPhysicalMaterial() throws IOException {
    Material material =
        paint("newmtl paint\nKd 1 0.5 0\nKs 1 1 1\nNs 30\nd 0.25\nTr 0.1\nKe 0 0 1\n");
    assertNear(material.baseColour(), 1, 0.214, 0, 0.25);
    assertNear(material.emissive(), 0, 0, 1);
    assertThat(material.roughness()).isCloseTo(0.5, within(1e-6));
    assertThat(material.alpha()).isEqualTo(Material.Alpha.BLEND);
  }

  @Test
  void blendersValuesAreReadAsBlenderMeantThem() throws IOException {
    Material material =
        paint("# Blender MTL File\nnewmtl paint\nKd 1 0.5 0\nNs 250\nmap_refl m.png\n");
    assertNear(material.baseColour(), 1, 0.5, 0, 1);
    assertThat(material.roughness()).isCloseTo(0.5, within(1e-6));
    assertThat(material.textures()).containsOnlyKeys(Slot.METALLIC);
  }

  @Test
  void mapsKeepTheirOptionsAndGetTheirSlotsColourSpace() throws IOException {
    Material material =
        paint(
            """
            newmtl paint
            Kd 0 0 0
            map_Kd -s 2 3 1 -o 0.5 0.25 wood.png
            map_d wood.png
            bump bumps.png -bm 1
            map_Ks shine.png
            """);
    assertNear(material.baseColour(), 1, 1, 1, 1);
    assertThat(material.alpha()).isEqualTo(Material.Alpha.BLEND);
    assertThat(material.textures()).containsOnlyKeys(Slot.BASE_COLOUR, Slot.NORMAL);
    assertThat(material.textures().get(Slot.BASE_COLOUR).transform())
        .isEqualTo(new TextureBinding.UvTransform(2, 0, 0.5, 0, 3, -2.25));
    // The colour maps need nothing but what their names suggest.
    assertThat(job.spaces)
        .containsOnly(
            entry("wood.png", null), entry("bumps.png", "linear"), entry("shine.png", null));
  }

  @Test
  void aTextureTintsTheGlowOfAnOldMaterial() throws IOException {
    assertThat(paint("newmtl paint\nKe 0.3 0.3 0.3\nmap_Kd wood.png\n").textures())
        .containsOnlyKeys(Slot.BASE_COLOUR, Slot.EMISSIVE);
  }

  @Test
  void aFaceMayComeBeforeItsVertices() throws IOException {
    assertThat(model("a.obj", "f 1 2 3 4\n" + Models.OBJ.replaceAll("f .*", "")).facts().area())
        .isOne();
    assertThat(job.warnings).isEmpty();
  }

  @Test
  void whatIsWrongWithALibraryIsToldAndCostsOnlyThat() throws IOException {
    assertNear(paint("newmtl paint\nNs much\nKd 1 0 0\n").baseColour(), 1, 0, 0, 1);
    assertWarned("paint.mtl: Line 2");
    paint("newmtl other\n");
    assertWarned("No material library defines \"paint\"");
    paint("version https://git-lfs.github.com/spec/v1\n");
    assertWarned("Git LFS");
  }

  @Test
  void namesInAnotherEncodingStayApart() throws IOException {
    write("a.mtl", Bytes.big().text("newmtl \344\nKd 1 0 0\nnewmtl \366\nKd 0 1 0\n").done());
    Model model =
        model("a.obj", Bytes.big().text("mtllib a.mtl\nusemtl \366\n" + Models.OBJ).done());
    assertNear(material(model).baseColour(), 0, 1, 0, 1);
  }

  @Test
  void whatIsLeftOutIsTold() throws IOException {
    Model model = model("a.obj", Models.OBJ + "v nan 0 0\nf 1 2 5\nf 1 2\nsurf 0 1 0 1 1 2 3 4\n");
    assertThat(model.facts().triangles()).isEqualTo(2);
    assertWarned("not numbers");
    assertWarned("too few corners");
    assertWarned("Free-form");
  }
}
