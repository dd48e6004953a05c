package dev.backlot.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import dev.backlot.Pack;
import dev.backlot.catalog.facts.OpenAssets;
import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.format.Model;
import dev.backlot.format.ModelFile;
import dev.backlot.format.Node;
import dev.backlot.format.PixelFormat;
import dev.backlot.format.TextureFile;
import dev.backlot.format.Vec3;
import dev.backlot.render.Renderer;
import dev.backlot.takeout.fit.Likeness;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FitTest {
  private Pack pack;
  private Commands backlot;

  @BeforeEach
  void start(@TempDir Path folder) {
    pack = new Pack(folder);
    backlot = new Commands(folder);
  }

  /** Exports one file, and returns what inspect says of the result. */
  private JsonObject exported(String source, String options) {
    Commands.Run run =
        backlot.run(
            ("export " + source + " --overwrite --out ~/out " + options).strip().split(" ", -1));
    assertThat(run.status()).as(run.err()).isZero();
    return inspect(run.lines().get(0));
  }

  private JsonObject inspect(String file) {
    return backlot.run("inspect", "--json", "--poses", "2", file).json().get(0);
  }

  private static Vec3 vector(JsonObject owner, String name) {
    return Vec3.of(new Gson().fromJson(owner.get(name), float[].class), 0);
  }

  private static JsonObject pose(JsonObject model) {
    return model
        .getAsJsonArray("clips")
        .get(0)
        .getAsJsonObject()
        .getAsJsonArray("poses")
        .get(1)
        .getAsJsonObject();
  }

  private static String demo(String name) throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("assets"))) {
      return files
          .map(Path::toString)
          .filter(file -> file.matches(".*/" + name + "\\.(glb|gltf|obj)"))
          .findFirst()
          .orElseThrow();
    }
  }

  @Test
  void aSkinnedModelKeepsItsShapeAndItsClipsWithFewerTriangles() throws IOException {
    JsonObject whole = exported(demo("sheep"), "");
    JsonObject half = exported(demo("sheep"), "--triangles 50%");

    int triangles = whole.get("triangles").getAsInt();
    assertThat(half.get("triangles").getAsInt()).isBetween(triangles / 3, triangles / 2);
    assertThat(half.get("animations")).isEqualTo(whole.get("animations"));
    assertThat(vector(pose(half), "max").minus(vector(pose(whole), "max")).length())
        .isLessThan(0.1 * vector(whole, "size").largest());
  }

  @Test
  void aScaleAndAPivotHoldInEveryPose() throws IOException {
    JsonObject before = exported(demo("sheep"), "");
    JsonObject after = exported(demo("sheep"), "--scale 3 --pivot centre");

    Vec3 middle = vector(before, "min").plus(vector(before, "size"), 0.5);
    assertThat(vector(after, "min").plus(vector(after, "max"), 1).length()).isLessThan(1e-4);
    assertThat(
            vector(pose(after), "centre")
                .minus(vector(pose(before), "centre").minus(middle).times(3))
                .length())
        .isLessThan(1e-3);
  }

  @Test
  void aHeightAndAPivotAreInTheVerticesAndNotOnANode() throws IOException {
    pack.cube("box.obj", "Kd 1 0 0");
    JsonObject box = exported("~/box.obj", "--height 0.5 --pivot bottom");

    assertThat(List.of(vector(box, "min"), vector(box, "max")))
        .containsExactly(new Vec3(-0.25, 0, -0.25), new Vec3(0.25, 0.5, 0.25));
    assertThat(Files.readString(pack.path("out/box.obj.glb"), ISO_8859_1))
        .doesNotContain("\"translation\"", "\"scale\"");
  }

  @Test
  void aBuildStoresLevelsWithRisingErrorsAndAnExportNamesThem() throws IOException {
    String well = demo("well");
    assertThat(
            backlot
                .run("compile", well, "--out", "~/data", "--arg", "lods=2", "--arg", "compress=bc7")
                .status())
        .isZero();
    Model model = ModelFile.read(pack.path("data/well.obj.blmodel"));
    List<Node> levels =
        model.nodes().stream().filter(node -> node.level().index() >= 0).limit(3).toList();

    assertThat(levels).extracting(Node::hidden).containsExactly(false, true, true);
    assertThat(levels.stream().map(node -> node.level().error()).toList())
        .isSorted()
        .last()
        .isNotEqualTo(0.0);
    try (Stream<Path> files = Files.walk(pack.path("data/shared"))) {
      List<PixelFormat> formats = new ArrayList<>();
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        formats.add(TextureFile.read(file).format());
      }
      assertThat(formats).contains(PixelFormat.BC7).doesNotContain(PixelFormat.BC1);
    }
    assertThat(exported(well, "--lods 2").get("triangles"))
        .isEqualTo(inspect(well).get("triangles"));
    assertThat(Files.readString(pack.path("out/well.obj.glb"), ISO_8859_1))
        .contains("_LOD0", "_LOD2", "lodError");
  }

  @ParameterizedTest
  @CsvSource({"keep, photo.jpg, JPEG", "webp, photo.jpg.webp, WebP", "ktx2, photo.jpg.ktx2, KTX2"})
  void aTextureShrinksInTheFormThatIsAskedFor(String form, String name, String encoding)
      throws IOException {
    ImageIO.write(
        ImageIO.read(pack.png("photo.png", 64, 0xC86432).toFile()),
        "jpg",
        pack.path("photo.jpg").toFile());
    JsonObject small = exported("~/photo.jpg", "--max-size 16 --textures " + form);

    assertThat(small.get("path").getAsString()).isEqualTo("~/out/" + name);
    assertThat(small.get("encoding").getAsString()).startsWith(encoding);
    assertThat(small.get("width").getAsInt()).isEqualTo(16);
    backlot.run("export", small.get("path").getAsString(), "--textures", "jpeg", "--out", "~/back");
    assertThat(vector(inspect("~/back"), "colour").minus(new Vec3(200, 100, 50)).largest())
        .isLessThan(8);
  }

  @Test
  void eachPieceOfAKitIsAFile() {
    pack.text(
        "kit.obj",
        "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\no wall\nf 1 2 3\nf 2 4 3\no ../door\nf 1 2 4\n");
    assertThat(backlot.run("export", "~/kit.obj", "--split", "--out", "~/out").lines())
        .containsExactly("~/out/kit");

    assertThat(backlot.run("inspect", "--json", "~/out").json())
        .extracting(piece -> piece.get("path").getAsString() + " " + piece.get("triangles"))
        .containsExactlyInAnyOrder("~/out/kit/wall.glb 2", "~/out/kit/__door.glb 1");
  }

  @Test
  void theSmallestFileIsSmallerLooksTheSameAndSaysWhatItNeeds() throws IOException {
    String source = demo("lantern");
    long plain = exported(source, "").get("fileBytes").getAsLong();
    Commands.Run run = backlot.run("export", source, "--smallest", "96", "--out", "~/small");
    Path small = pack.path(run.lines().get(0).substring(2));

    assertThat(Files.size(small)).isLessThan(plain / 2);
    assertThat(run.err()).contains("EXT_meshopt_compression");
    try (Renderer renderer = Renderer.start();
        HostCompiler compiler = HostCompiler.of(ResourceCompiler.builder());
        OpenAssets open = new OpenAssets(compiler, 0)) {
      Likeness likeness =
          new Likeness(open.model(Path.of(source).toAbsolutePath()).textured(), 96, renderer);
      assertThat(likeness.error(open.model(small).textured())).isStrictlyBetween(0.0, 2.0);
      assertThat(likeness.error(open.model(Path.of(demo("well")).toAbsolutePath()).textured()))
          .isGreaterThan(20);
    }
    assertThat(
            backlot.run("export", source, "--smallest", "96", "--plain", "--out", "~/plain").err())
        .doesNotContain("needs a reader");
  }

  @Test
  void aModelThatCannotFitFailsAloneWithTheReason() {
    pack.cube("kit/box.obj", "Kd 1 0 0");
    pack.hills("kit/fence.obj", 20);
    Commands.Run run = backlot.run("export", "~/kit", "--triangles", "5%", "--out", "~/out");

    assertThat(run.lines()).containsExactly("~/out/fence.obj.glb");
    assertThat(run.err()).contains("box.obj: Nothing is left of it");
  }

  @Test
  void aDeliveryIsComparedWithTheLastAndItsFaultsAreInAVendorsWords() {
    for (String delivery : List.of("old", "new/pack")) {
      pack.strip(delivery + "/same.obj", 3);
      pack.strip(delivery + "/fence.obj", delivery.length() * 150);
      pack.strip(delivery + "/only" + delivery.length() + ".obj", 3);
    }
    pack.zip("new.zip", "new");

    assertThat(backlot.run("diff", "~/old", "~/new.zip").lines())
        .startsWith("added    only8.obj", "removed  only3.obj", "changed  fence.obj")
        .noneMatch(line -> line.contains("same.obj"));
    assertThat(backlot.run("check", "--fail", "tris>1k", "~/new.zip").out())
        .contains("1,200 triangles; the limit is 1,000.");
  }

  @Test
  void aSearchFindsAPivotOffTheFloorAndOverlappingUvs() {
    pack.cube("kit/centred.obj", "Kd 1 0 0");
    pack.text(
        "kit/stacked.obj",
        "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 1 1\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\nf 1/1 2/2 4/3\n");

    assertThat(backlot.run("find", "is:offfloor", "~/kit").lines())
        .containsExactly("~/kit/centred.obj");
    assertThat(backlot.run("find", "is:overlapping", "~/kit").lines())
        .containsExactly("~/kit/stacked.obj");
  }

  @Test
  void aStageIsExportedInTheVariantThatIsNamed() {
    String stage =
        pack.text(
                "crate.usda",
                """
                #usda 1.0
                def "A" (variantSets = "shape"; variants = { string shape = "one" }) {
                  variantSet "shape" = {
                    "one" { def Cube "Box" {} }
                    "two" {
                      def Cube "Box" {}
                      def Cube "Lid" {}
                    }
                  }
                }
                """)
            .toString();
    assertThat(exported(stage, "").get("triangles").getAsInt()).isEqualTo(12);
    assertThat(exported(stage, "--variant shape=two").get("triangles").getAsInt()).isEqualTo(24);
  }

  @ParameterizedTest
  @CsvSource({"village", "sheep"})
  void anExportWithNoChoiceChangesNothing(String name) throws IOException {
    String written = backlot.run("export", demo(name), "--out", "~/out").lines().get(0);
    assertThat(backlot.run("diff", demo(name), written).lines()).isEmpty();
  }
}
