package dev.backlot.importer;

import static dev.backlot.compiler.CompileException.Reason.DAMAGED;
import static dev.backlot.compiler.CompileException.Reason.TOO_LARGE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.backlot.compiler.CompileException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that are cut, that lie about their size, or that are mangled at random. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BadFilesTest extends Importing {
  private static final int MUTATIONS = Integer.getInteger("mutations", 120);
  private static final List<String> ODD_VALUES =
      List.of(
          "0",
          "1",
          "3",
          "-1",
          "65536",
          "2147483647",
          "99999999999",
          "1e999",
          "0.5",
          "nan",
          "[]",
          "{}",
          "null",
          "");

  /** A file for each parser of ours. */
  static Stream<Arguments> parsed() {
    byte[] cube = Images.dds(4, 1, true, "DXT5").zeros(96).done();
    return Stream.concat(
        TextureTest.oranges().filter(file -> !file.get()[0].toString().endsWith("webp")),
        Stream.of(
            Arguments.of(
                "a.obj",
                Models.OBJ + "vn 0 0 1\no b\ns 1\nv 2 2 2 1 0 0\nf 1//1 2//1 -1//1 4//1 3//1\n"),
            Arguments.of("a.stl", Models.STL),
            Arguments.of("binary.stl", Models.binaryStl("solid", 0)),
            Arguments.of("a.ply", Models.PLY),
            Arguments.of(
                "binary.ply", Models.binaryPly(Bytes.little(), "little", "\n", Models.SQUARE)),
            Arguments.of("a.off", Models.OFF),
            Arguments.of("a.g3dj", EngineSamples.G3DJ),
            Arguments.of("a.g3db", EngineSamples.g3db()),
            Arguments.of("a.fbx", Models.FBX),
            Arguments.of("binary.fbx", Fbx.binary(Models.FBX, 7500)),
            Arguments.of("moving.fbx", FbxTest.sliding(0x408)),
            Arguments.of("a.gltf", Gltf.rigged().text()),
            Arguments.of("a.glb", Gltf.rigged().glb()),
            Arguments.of("turned.jpg", Images.withExif(Images.written("jpeg"), 6)),
            Arguments.of("a.hdr", Images.radiance()),
            Arguments.of("cube.dds", cube),
            Arguments.of("etc.ktx", Images.ktx(0, 37492, 4, 4, "", 4, 4, 4, 2, 9, 9, 9, 9))));
  }

  static Stream<Arguments> all() {
    String part = Models.threeMfPart("", Models.THREE_MF_OBJECT, "<item objectid='1'/>");
    // An OBJ is left out: it has no count and no end mark, and has a test of its own.
    return Stream.concat(
        parsed().filter(file -> !List.of("a.obj", "text.ppm").contains(file.get()[0].toString())),
        Stream.of(
            Arguments.of("a.webp", Images.webp(6, 3)),
            Arguments.of("a.exr", Images.exr("BGR", 1, 2, 3)),
            Arguments.of("a.3mf", Models.threeMf(part, Map.of())),
            Arguments.of("a.dae", Models.COLLADA),
            Arguments.of("a.smd", Models.SMD)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("all")
  void aCutFileIsNeverSilentlyAnotherAsset(String name, Object contents) throws IOException {
    byte[] whole = bytes(contents);
    byte[] right = Files.readAllBytes(compile(name, whole));
    for (int length = whole.length - 1; length > 0; length -= 1 + whole.length / 60) {
      try {
        byte[] got = Files.readAllBytes(compile(name, Arrays.copyOf(whole, length)));
        assertThat(!job.warnings.isEmpty() || Arrays.equals(got, right))
            .as("cut to %d of %d bytes", length, whole.length)
            .isTrue();
      } catch (CompileException e) {
        assertThat(e.getMessage()).isNotBlank();
      }
    }
  }

  @Test
  void aCutObjIsAnErrorOrAWarning() throws IOException {
    String whole = Models.sheetObj(12, "");
    for (int length = whole.length() - 2; length > 0; length -= 23) {
      try {
        compile("a.obj", whole.substring(0, length));
        assertWarned("cut short");
      } catch (CompileException e) {
        assertThat(e).hasMessageContaining("may still be being copied");
      }
    }
  }

  @Test
  void aCutFileSaysHowMuchOfItIsThere() throws IOException {
    assertRefused("a.ply", Models.PLY.replace("3 0 2 3\n", ""), DAMAGED, "ends after 1 of 2 faces");
    assertRefused(
        "a.3ds", Bytes.little().text("MM").i32(900).zeros(4).done(), DAMAGED, "10 of 900");
    assertRefused(
        "a.ase", "*3DSMAX_ASCIIEXPORT 200\n*GEOMOBJECT {\n*NODE_NAME \"}\"\n", DAMAGED, "ends");
    write("tile.bin", Arrays.copyOf(new Gltf().buffer(), 50));
    assertRefused(
        "a.gltf", new Gltf().text("tile.bin"), DAMAGED, "tile.bin: The file ends after 50 of 92");
  }

  /** Each claim is far more than the tests' heap holds. */
  @Test
  void aHeaderThatClaimsMoreThanTheFileHoldsIsRefusedBeforeAllocating() {
    byte[] stl = Bytes.little().zeros(80).i32(50_000_000).zeros(50).done();
    assertRefused("a.stl", stl, DAMAGED, "1 of 50,000,000 triangles");
    String ply = Models.PLY_POINTS.replace("vertex 4", "vertex 2000000000");
    assertRefused("a.ply", ply, DAMAGED, "4 of 2,000,000,000 vertices");
    assertRefused("a.off", "OFF\n2000000000 1 0\n0 0 0\n", DAMAGED, "1 of 2,000,000,000");
    byte[] glb = new Gltf().set("accessors/0/count", "170000000").glb();
    assertRefused("a.glb", glb, DAMAGED, "claims more data");
    assertRefused("a.png", sized(Images.png(), 16_000), DAMAGED, "claims more pixels");
    assertRefused("a.ppm", "P6 16000 16000 65535 ab", DAMAGED, "ends before");
    assertRefused("a.dds", Images.dds(16_000, 1, true, "DXT5").done(), DAMAGED, "ends before");
    byte[] tga = Bytes.little().u8(0, 0, 2).zeros(9).u16(16_000, 16_000).u8(32, 0).done();
    assertRefused("a.tga", tga, DAMAGED, "ends before");
  }

  @Test
  void aZippedModelIsRefusedByWhatItUnpacksTo() {
    limits = limits.with("source-bytes", "10K");
    byte[] zip = Models.threeMf("", Map.of("a.dae", Models.COLLADA + " ".repeat(20_000)));

    assertRefused("a.zae", zip, TOO_LARGE, "unpacks to more than the limit of 10,240 bytes");
  }

  @Test
  void aDecodersOwnWordsAreKeptForTheDetail() {
    byte[] webp = Images.webp(6, 3);
    Arrays.fill(webp, 25, webp.length, (byte) 0xFF);
    Map.of("a.webp", webp, "a.dae", "<COLLADA><asset></COLLADA>")
        .forEach(
            (name, contents) -> {
              CompileException failure =
                  catchThrowableOfType(CompileException.class, () -> compile(name, contents));
              assertThat(failure.getMessage()).contains("is damaged").doesNotContain("\"", ":");
              assertThat(failure.detail()).isNotEmpty();
            });
  }

  private static byte[] sized(byte[] png, int side) {
    return ByteBuffer.wrap(png).putInt(16, side).putInt(20, side).array();
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("dev.backlot.importer.TextureTest#oranges")
  void everyImageFormatKeepsToTheLimits(String name, Object file) {
    limits = limits.with("buffer-bytes", "3");
    assertRefused(name, file, TOO_LARGE, "limit of 3 bytes");
  }

  @Test
  void whatPassesALimitIsRefusedByName() {
    assertRefused("a.png", sized(Images.png(), 16_385), TOO_LARGE, "16,385 x 16,385");
    assertRefused("a.dds", Images.dds(20_000, 1, false, "DXT1").done(), TOO_LARGE, "16,384 a side");
    limits = limits.with("texture-side", "5").with("triangles", "3").with("node-depth", "2");
    for (String format : List.of("jpeg", "gif", "bmp", "tiff")) {
      assertRefused("a." + format, Images.written(format), TOO_LARGE, "32 x 16");
    }
    assertRefused("a.webp", Images.webp(6, 3), TOO_LARGE, "6 x 3");
    Gltf twice = new Gltf().set("nodes", "[{mesh: 0, children: [1]}, {mesh: 0}]");
    assertRefused("a.glb", twice.glb(), TOO_LARGE, "draws 4 triangles");
    Gltf deep = new Gltf().set("nodes", "[{children: [1]}, {children: [2]}, {mesh: 0}]");
    assertRefused("a.glb", deep.glb(), TOO_LARGE, "2 levels");
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("parsed")
  void aMutatedFileCompilesOrGetsItsReadersOwnError(String name, Object contents)
      throws IOException {
    mutate(name, contents, Function.identity());
  }

  /** These have no end mark, so a cut between two objects cannot be told. */
  @Test
  void aMutatedFileOfAnEngineDoesToo() throws IOException {
    for (Map.Entry<String, String> file : EngineSamples.TEXTS.entrySet()) {
      assertThat(model(file.getKey(), file.getValue()).facts().triangles()).isPositive();
      mutate(file.getKey(), file.getValue(), Function.identity());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "blend_shapes",
        "material_bindings",
        "point_instancer_animated",
        "skin_orders_and_rigid",
        "variant_selections",
        "xform_animated"
      })
  void aMutatedStageOfUsdDoesToo(String name) throws Exception {
    for (String file : List.of("text/" + name + ".usda", "crate/" + name + ".usdc")) {
      mutate(
          name + ".usd",
          Files.readAllBytes(UsdStagesTest.samples().resolve(file)),
          Function.identity());
    }
  }

  @Test
  void aMutatedLibraryOrPackagePartDoesToo() throws IOException {
    String library =
        "newmtl a\nKd 1 0.5 0\nNs 20\nd 0.5\nTr 0\nmap_Kd -s 2 2 1 -o 1 0 a.png\nbump -bm 2 b.png\n";
    Random random = new Random(3);
    for (int round = 0; round < MUTATIONS; round++) {
      write("a.mtl", mutation(bytes(library), random));
      assertThat(model("a.obj", "mtllib a.mtl\nusemtl a\n" + Models.OBJ).facts().area()).isOne();
    }
    String resources =
        "<colorgroup id='5'><color color='#102030'/></colorgroup>"
            + Models.THREE_MF_OBJECT.replace("name=", "pid='5' pindex='0' name=");
    String part =
        Models.threeMfPart(
            "", resources, "<item objectid='1' transform='1 0 0 0 1 0 0 0 1 2 3 4'/>");
    mutate("a.3mf", part, mutated -> Models.threeMf(mutated, Map.of()));
  }

  private void mutate(String name, Object contents, Function<byte[], byte[]> packaging)
      throws IOException {
    limits = limits.with("buffer-bytes", "16M").with("texture-side", "1024");
    Random random = new Random(name.hashCode());
    int refused = 0;
    for (int round = 0; round < MUTATIONS; round++) {
      byte[] mutated = mutation(bytes(contents), random);
      try {
        compile(name, packaging.apply(mutated));
      } catch (CompileException e) {
        assertThat(e.reason())
            .as("%s%n%s", HexFormat.of().formatHex(mutated), e.detail())
            .isNotEqualTo(CompileException.Reason.FAILED);
        assertThat(e.getMessage()).doesNotContain("java.", "Exception", "out of bounds");
        refused++;
      }
    }
    assertThat(refused).isPositive();
  }

  /** Changes bytes, or swaps numbers in text for odd values, which gets past a syntax check. */
  static byte[] mutation(byte[] original, Random random) {
    String text = new String(original, StandardCharsets.ISO_8859_1);
    for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
      List<MatchResult> numbers = Pattern.compile("\\b\\d+\\b").matcher(text).results().toList();
      int start = random.nextInt(text.length());
      int end = start + 1;
      int[] bytes = {0, 1, 0x7F, 0x80, 0xFF, random.nextInt(256)};
      String replacement = String.valueOf((char) bytes[random.nextInt(bytes.length)]);
      if (numbers.size() > 3 && random.nextInt(4) > 0) {
        MatchResult number = numbers.get(random.nextInt(numbers.size()));
        start = number.start();
        end = number.end();
        replacement = ODD_VALUES.get(random.nextInt(ODD_VALUES.size()));
      }
      text = text.substring(0, start) + replacement + text.substring(end);
    }
    return text.getBytes(StandardCharsets.ISO_8859_1);
  }
}
