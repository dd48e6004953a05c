package dev.backlot.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backlot.compiler.Compiled;
import dev.backlot.compiler.Reference;
import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.format.Attribute;
import dev.backlot.format.Material;
import dev.backlot.format.Model;
import dev.backlot.format.ModelFile;
import dev.backlot.format.PixelFormat;
import dev.backlot.format.Primitive;
import dev.backlot.format.Texture;
import dev.backlot.format.TextureLink;
import dev.backlot.format.Transform;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Files with the quirks of everyday ones, through the real compiler, its worker and resolver. */
class EverydayTest extends Importing {
  private static final String BOM = "\uFEFF";
  private static final String PAINT = "newmtl paint\nKd 1 1 1\nmap_Kd wood.png\n";

  private static ResourceCompiler compiler;
  private Compiled compiled;

  @BeforeAll
  static void start(@TempDir Path home) throws IOException {
    compiler =
        ResourceCompiler.builder()
            .cacheFolder(home.resolve("cache"))
            .configFolder(home.resolve("config"))
            .build();
  }

  @AfterAll
  static void stop() {
    compiler.close();
  }

  @Override
  Path compile(String name, Object contents) throws IOException {
    compiled = compiler.compile(write(name, contents), Map.of(), (stage, fraction) -> {});
    return compiled.output();
  }

  private static String painted(String libraries) {
    return "mtllib " + libraries + "\nusemtl paint\n" + Models.OBJ;
  }

  private static String crlf(String text) {
    return text.replace("\n", "\r\n");
  }

  private static void assertSquare(Model model) {
    assertThat(model.facts().triangles()).isEqualTo(2);
    assertThat(model.facts().vertices()).isEqualTo(4);
    assertThat(model.facts().area()).isCloseTo(1, within(1e-3));
    assertNear(model.facts().bounds().size(), 1, 1, 0);
    assertFacesForward(part(model));
  }

  private void assertTextured(Model model, String file) {
    assertSquare(model);
    assertNear(material(model).baseColour(), 1, 1, 1, 1);
    int texture = material(model).textures().get(Material.Slot.BASE_COLOUR).texture();
    assertThat(compiled.output().resolveSibling(model.textures().get(texture).path()).normalize())
        .isEqualTo(folder.resolve(file));
  }

  private List<String> missing() {
    return compiled.references().stream()
        .filter(reference -> reference.found() == null)
        .map(Reference::written)
        .toList();
  }

  static Stream<Arguments> squares() {
    double[] startsWithLineFeed = Models.SQUARE.clone();
    Arrays.setAll(startsWithLineFeed, i -> Models.SQUARE[i] + (i % 3 == 0 ? 1.0000012 : 0));
    return Stream.of(
        Arguments.of("no normals.obj", Models.OBJ),
        Arguments.of("bom.obj", BOM + Models.OBJ),
        Arguments.of("crlf.obj", crlf(Models.OBJ)),
        Arguments.of("cr.obj", Models.OBJ.replace('\n', '\r')),
        Arguments.of("no last line end.obj", Models.OBJ.strip()),
        Arguments.of(
            "negative.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nf -3 -2 -1\nv 0 1 0\nf -4 -2 -1\n"),
        Arguments.of("bom.gltf", BOM + new Gltf().text()),
        Arguments.of("binary named text.gltf", new Gltf().glb()),
        Arguments.of("bom.stl", BOM + Models.STL),
        Arguments.of("TILE.STL", Models.STL.toUpperCase(Locale.ROOT)),
        Arguments.of("solid header.stl", Models.binaryStl("solid tile", 0)),
        Arguments.of("padded.stl", Arrays.copyOf(Models.binaryStl("tile", 0), 186)),
        Arguments.of("bom.ply", BOM + crlf(Models.PLY)),
        Arguments.of("crlf.ply", Models.binaryPly(Bytes.little(), "little", "\r\n", Models.SQUARE)),
        Arguments.of(
            "lf.ply", Models.binaryPly(Bytes.little(), "little", "\n", startsWithLineFeed)),
        Arguments.of(
            "cr.ply", Models.binaryPly(Bytes.little(), "little", "\r", startsWithLineFeed)),
        Arguments.of("big.ply", Models.binaryPly(Bytes.big(), "big", "\n", Models.SQUARE)),
        Arguments.of("bom.off", BOM + crlf(Models.OFF)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("squares")
  void aSquareIsTheSameHoweverItWasSaved(String name, Object contents) throws IOException {
    assertSquare(model(name, contents));
    assertThat(compiled.warnings()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "maps\\wood.png, maps/wood.png",
    "D:\\art\\tile\\wood.png, wood.png",
    "/mnt/art/tile/wood.png, textures/wood.png",
    "Maps/Wood.PNG, maps/wood.png",
    "old wood.png, old wood.png",
    "\"old wood.png\", old wood.png",
    "-s 2 2 1 -clamp on 1 wood.png, 1 wood.png",
    "木目.png, 木目.png"
  })
  void aTextureIsFoundHoweverItIsNamed(String reference, String file) throws IOException {
    write(file, Images.png());
    write("paint.mtl", "newmtl paint\nmap_Kd " + reference + "\n");
    assertTextured(model("tile.obj", painted("paint.mtl")), file);
  }

  @ParameterizedTest
  @CsvSource({
    "Paint.MTL, paint.mtl",
    "floor paint.mtl, floor paint.mtl",
    "spare.mtl paint.mtl, paint.mtl",
    "spare.mtl floor paint.mtl, floor paint.mtl",
    "\"spare.mtl\" \"floor paint.mtl\", floor paint.mtl"
  })
  void aLibraryIsFoundHoweverItIsNamed(String line, String file) throws IOException {
    write("wood.png", Images.png());
    write("spare.mtl", "newmtl spare\nKd 1 0 0\n");
    write(file, BOM + crlf(PAINT));
    assertTextured(model("floor tile.obj", crlf(painted(line))), "wood.png");
    assertThat(missing()).isEmpty();
  }

  @Test
  void aMissingLibraryIsNamedAndTheModelStillShows() throws IOException {
    assertSquare(model("tile.obj", painted("floor paint.mtl")));
    assertThat(missing()).containsExactly("floor paint.mtl");
    assertThat(compiled.warnings()).hasSize(1);
  }

  @Test
  void aMissingTextureIsNamedAndMarked() throws IOException {
    write("paint.mtl", PAINT);
    Model model = model("tile.obj", painted("paint.mtl"));
    assertSquare(model);
    assertThat(missing()).containsExactly("wood.png");
    assertThat(model.textures())
        .containsExactly(new TextureLink("wood.png", TextureLink.Origin.MISSING, ""));
  }

  @Test
  void gltfUrisArePercentDecoded() throws IOException {
    Gltf gltf =
        new Gltf()
            .material("{pbrMetallicRoughness: {baseColorTexture: {index: 0}}}")
            .set("textures", "[{source: 0}]")
            .set("images", "[{uri: 'caf%C3%A9%20wood.png'}]");
    write("floor tile.bin", gltf.buffer());
    write("café wood.png", Images.png());
    assertTextured(model("tile.gltf", gltf.text("floor%20tile.bin")), "café wood.png");
  }

  @Test
  void aColladaFileMayHaveEveryQuirkToo() throws IOException {
    write("Textures/Old Wood.png", Images.png());
    assertTextured(model("模型 1.DAE", BOM + crlf(Models.COLLADA)), "Textures/Old Wood.png");
  }

  @Test
  void aConcaveFaceKeepsItsGapOpen() throws IOException {
    String letterU = "0 0 0\n3 0 0\n3 3 0\n2 3 0\n2 1 0\n1 1 0\n1 3 0\n0 3 0\n";
    String ply =
        "ply\nformat ascii 1.0\nelement vertex 8\nproperty int x\nproperty int y\nproperty int z\n"
            + Models.PLY_FACES.replace('2', '1')
            + "end_header\n";
    String corners = "8 0 1 2 3 4 5 6 7\n";
    String collada =
        Models.COLLADA
            .replace("\"12\">0 0 0 1 0 0 1 1 0 0 1 0", "\"24\">" + letterU)
            .replace("count=\"4\"", "count=\"8\"")
            .replace("4</vcount><p>0 1 2 3", "8</vcount><p>0 1 2 3 4 5 6 7");
    for (Model model :
        List.of(
            model("u.obj", letterU.replaceAll("(?m)^(?=.)", "v ") + "f 1 2 3 4 5 6 7 8\n"),
            model("u.ply", ply + letterU + corners),
            model("u.off", "OFF 8 1 0\n" + letterU + corners),
            model("u.dae", collada))) {
      assertThat(model.facts().triangles()).isEqualTo(6);
      assertThat(model.facts().area()).isCloseTo(7, within(1e-6));
      assertFacesForward(part(model));
    }
  }

  @Test
  void aModelAtMapCoordinatesKeepsItsShape() throws IOException {
    for (Map.Entry<String, String> file :
        Map.of("obj", Models.OBJ, "stl", Models.STL, "ply", Models.PLY, "off", Models.OFF)
            .entrySet()) {
      String far =
          file.getValue()
              .replaceAll("(?m)^(v |vertex |)([01]) ([01]) 0\\b", "$1500000.$2 5400000.$3 0");
      Model model = model("site." + file.getKey(), far);
      assertNear(model.facts().bounds().min(), 500000, 5400000, 0);
      assertNear(model.facts().bounds().size(), 0.1, 0.1, 0);
      assertThat(model.facts().area()).isCloseTo(0.01, within(1e-6));
      assertThat(compiled.warnings()).isEmpty();
    }
  }

  @Test
  void aFormatThatRoundsMapCoordinatesGetsAWarning() throws IOException {
    double[] far = Models.SQUARE.clone();
    Arrays.setAll(far, i -> Models.SQUARE[i] + 5_400_000);
    model("site.ply", Models.binaryPly(Bytes.little(), "little", "\n", far));
    assertThat(compiled.warnings()).singleElement().asString().contains("far from the origin");
    model(
        "site.glb", new Gltf().floats("VEC3", 4, far).primitive("attributes/POSITION", "3").glb());
    assertThat(compiled.warnings()).singleElement().asString().contains("far from the origin");
  }

  @Test
  void cornersAndPointsKeepTheirColours() throws IOException {
    Model cloud = model("scan.ply", Models.PLY_POINTS);
    assertThat(cloud.facts().points()).isEqualTo(4);
    assertThat(part(cloud).topology()).isEqualTo(Primitive.Topology.POINTS);
    for (Model model : List.of(cloud, model("tile.ply", Models.PLY))) {
      assertNear(valueAt(part(model), Attribute.COLOUR, 0, 0, 0), 1, 0, 0, 1);
      assertNear(valueAt(part(model), Attribute.COLOUR, 1, 0, 0), 0, 1, 0, 1);
      assertNear(valueAt(part(model), Attribute.COLOUR, 1, 1, 0), 0, 0, 1, 1);
      assertNear(valueAt(part(model), Attribute.COLOUR, 0, 1, 0), 1, 1, 0, 1);
      assertNear(material(model).baseColour(), 1, 1, 1, 1);
    }
  }

  @Test
  void aMirroredCopyIsAnInstanceWithItsWindingUntouched() throws IOException {
    Gltf pair =
        new Gltf()
            .set("nodes", "[{mesh: 0}, {mesh: 0, scale: [-1, 1, 1]}]")
            .set("scenes", "[{nodes: [0, 1]}]");
    Model model = model("pair.gltf", pair.text());
    assertThat(model.meshes()).hasSize(1);
    assertThat(model.facts().triangles()).isEqualTo(4);
    assertThat(model.facts().area()).isEqualTo(2);
    assertNear(model.facts().bounds().size(), 2, 1, 0);
    assertNear(((Transform.Trs) model.nodes().get(1).transform()).scale(), -1, 1, 1);
    assertFacesForward(part(model));
  }

  @Test
  void quantizedPositionsAreRead() throws IOException {
    Bytes strided = Bytes.little().u16(0, 0, 0, 9, 1, 0, 0, 9, 1, 1, 0, 9, 0, 1, 0, 9);
    Gltf gltf =
        new Gltf()
            .accessor("type: VEC3, count: 4, componentType: 5123", strided)
            .set("bufferViews/3/byteStride", "8")
            .primitive("attributes/POSITION", "3")
            .set("extensionsRequired", "[KHR_mesh_quantization]");
    assertSquare(model("tile.gltf", gltf.text()));
  }

  @Test
  void anEmbeddedImageIsCompiledUnderItsOwnName() throws IOException {
    Gltf gltf =
        new Gltf()
            .view(Images.png())
            .material("{emissiveTexture: {index: 0}}")
            .set("textures", "[{source: 0}]")
            .set("images", "[{bufferView: 3, name: stone}]");
    Path output = compile("tile.glb", gltf.glb());
    assertThat(output.resolveSibling(ModelFile.read(output).textures().get(0).path()))
        .hasFileName("stone.png")
        .hasBinaryContent(Images.png());
  }

  @Test
  void anImageIsDecodedByItsContent() throws IOException {
    byte[] jpeg = Images.written("jpeg", BufferedImage.TYPE_3BYTE_BGR, 0x808080, 0x808080);
    assertNear(texture("photo.png", jpeg).facts().mean(), 128, 128, 128, 255);
    Texture webp = texture("photo.jpg", Images.webp(6, 3));
    assertNear(webp.facts().mean(), 200, 100, 50, 255);
    assertThat(List.of(webp.facts().width(), webp.facts().height())).containsExactly(6, 3);
  }

  @Test
  void deepGreyIsNeitherRedNorClipped() throws IOException {
    Texture texture = texture("height.png", Images.png(5, 3, 16, 0, new byte[0], 0x80, 0x10));
    assertThat(texture.format()).isEqualTo(PixelFormat.GREY16);
    assertThat(texels(texture, 0)).startsWith(0x10, 0x80);
    assertNear(texture.facts().mean(), 127.564, 127.564, 127.564, 255);
  }

  @Test
  void aPaletteKeepsItsAlpha() throws IOException {
    Bytes chunks =
        Bytes.big()
            .raw(Images.chunk("PLTE", Bytes.big().u8(200, 100, 50).done()))
            .raw(Images.chunk("tRNS", Bytes.big().u8(128).done()));
    Texture texture = texture("decal.png", Images.png(3, 5, 8, 3, chunks.done(), 0));
    assertNear(texture.facts().mean(), 200, 100, 50, 128);
    assertThat(texture.facts().alpha()).isTrue();
  }
}
