package dev.backlot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.backlot.cli.Commands.Run;
import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.compiler.Studio;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.format.Texture;
import dev.backlot.format.TextureFile;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the commands in this process. Their cache and settings are those that the build sets. */
class CommandsTest {
  private static final String SQUARE =
      "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1 4/1";

  private final List<String> opened = new ArrayList<>();
  private Studio studio;
  private String root;
  private boolean interactive;

  @BeforeEach
  void writeAKit(@TempDir Path folder) throws IOException {
    studio = new Studio(folder);
    root = folder.toString();
    studio.write(
        "kit/house.obj", "mtllib house.mtl", "usemtl wall", SQUARE, "usemtl roof", "f 1/1 2/1 3/1");
    studio.write(
        "kit/house.mtl",
        "newmtl wall",
        "map_Kd D:\\art\\wall.png",
        "newmtl roof",
        "map_Kd roof.png");
    BufferedImage wall = new BufferedImage(8, 4, BufferedImage.TYPE_INT_RGB);
    for (int i = 0; i < 32; i++) {
      wall.setRGB(i % 8, i / 8, 0xC86432);
    }
    ImageIO.write(wall, "png", studio.write("kit/textures/wall.png").toFile());
  }

  /** In an argument, ~ stands for the test's folder. */
  private Run backlot(String... args) {
    return new Commands(Path.of(root))
        .run(
            (path, screenshot, game) -> {
              opened.add((path + " " + screenshot).replace(root, "~"));
              return 7;
            },
            interactive,
            args);
  }

  @Test
  void inspectPrintsALineOfJsonForEachAssetAndGoesOnPastAFailure() {
    studio.write("kit/broken.glb", "glTF");
    Run run = backlot("inspect", "--json", "~/kit/", "~/gone.obj", "~/kit/house.mtl");

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).isEmpty();
    List<JsonObject> lines = run.json();
    assertThat(lines)
        .extracting(line -> line.get("path").getAsString() + " " + line.get("status").getAsString())
        .containsExactly(
            "~/kit/broken.glb failed",
            "~/kit/house.obj ok",
            "~/kit/textures/wall.png ok",
            "~/gone.obj failed",
            "~/kit/house.mtl failed");
    assertThat(lines.get(1).toString())
        .contains(
            "\"kind\":\"model\"",
            "\"triangles\":3",
            "\"points\":0",
            "\"size\":[2.0,1.0,0.0]",
            "\"area\":3.0")
        .contains(
            "\"animations\":[]",
            "\"textures\":[\"~/kit/textures/wall.png\"],\"missing\":[\"roof.png\"]")
        .contains("\"found\":\"~/kit/textures/wall.png\"");
    assertThat(lines.get(2).toString())
        .contains(
            "\"width\":8,\"height\":4,\"faces\":1",
            "\"colour\":[200,100,50,255]",
            "\"warnings\":[]");
    assertThat(lines.get(3).get("error").getAsString()).isEqualTo("The file does not exist.");
  }

  @Test
  void aMissingTextureIsOnlyAWarningAndASearchFolderFindsIt() throws IOException {
    Run run = backlot("inspect", "~/kit/house.obj");
    assertThat(run.status()).isZero();
    assertThat(run.out())
        .containsPattern("size +2.0 x 1.0 x 0.0")
        .containsPattern("missing +roof.png");

    Files.copy(
        studio.path("kit/textures/wall.png"),
        Files.createDirectory(studio.path("more")).resolve("roof.png"));
    assertThat(backlot("inspect", "~/kit/house.obj", "--search", "~/more").out())
        .contains("~/more/roof.png")
        .doesNotContain("missing");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aNameStaysTextInJsonAndOnATerminal() {
    String name = "@a\u001b[2J\n\u009b\"樽.obj";
    studio.write("odd/" + name, SQUARE);
    assertThat(backlot("inspect", "--json", "~/odd").json().get(0).get("path").getAsString())
        .isEqualTo("~/odd/" + name);
    assertThat(backlot("inspect", "~/odd").out())
        .startsWith("~/odd/@a\\u001b[2J\\u000a\\u009b\"樽.obj\n");
  }

  @Test
  void aCompiledFolderCanBeMovedAndInspectedLikeAnyOther() throws IOException {
    Run first = backlot("compile", "~/kit/house.obj", "--out", "~/game", "--arg", "max-size=4");
    assertThat(first.status()).isZero();
    assertThat(first.out()).contains("2 compiled, 0 up to date, 0 failed, 1 with warnings");
    assertThat(first.err()).contains("house.obj: warning: \"roof.png\" was not found.");

    Files.move(studio.path("game"), studio.path("moved"));
    Run inspected = backlot("inspect", "--json", "~/moved");
    assertThat(inspected.json()).as("the model, the texture and its alias").hasSize(3);
    assertThat(inspected.out())
        .contains("\"textures\":[\"~/moved/textures/wall.png.bltex\"],\"missing\":[\"roof.png\"]");
    Texture wall = TextureFile.read(studio.path("moved/textures/wall.png.bltex"));
    assertThat(wall.levels()).extracting(Texture.Level::width).containsExactly(4, 2, 1);
    wall.storage().close();
    assertThat(
            backlot("compile", "~/kit/house.obj", "--out", "~/moved", "--arg", "max-size=4").out())
        .startsWith("0 compiled, 2 up to date");
  }

  @Test
  void compileUsesAChosenPluginAndSkipsItsOwnOutput() {
    studio.write("kit/a.script", "say a");
    studio.write("note.txt", "say note");
    for (int round = 0; round < 2; round++) {
      assertThat(
              backlot(
                      "compile",
                      "~/kit",
                      "~/note.txt",
                      "--out",
                      "~/kit/out",
                      "--plugins",
                      "~/config/plugins",
                      "--plugin",
                      "script")
                  .status())
          .isZero();
      assertThat(backlot("compile", "~/kit", "--out", "~/kit/out", "--plugin", "copy").status())
          .isZero();
    }
    assertThat(studio.contents("kit/out"))
        .containsKeys("a.script", "a.script.out", "note.txt.out")
        .allSatisfy((name, text) -> assertThat(name).doesNotStartWith("out/"));
  }

  @Test
  void aPluginThatAddsAnImageFormatHasItsFilesFoundLoadedAndDrawn() throws IOException {
    studio.pluginJar("more/swatch.jar", SwatchPlugin.class);
    studio.write("paint/teal.swatch", "208090ff");
    assertThat(backlot("render", "~/paint", "--out", "~/pictures", "--plugins", "~/more").status())
        .isZero();
    BufferedImage picture = ImageIO.read(studio.path("pictures/teal.swatch.png").toFile());
    assertThat(picture.getRGB(128, 128)).isEqualTo(0xFF208090);
  }

  @Test
  void aStackTraceIsShownOnlyWhenAskedFor() {
    studio.write("a.script", "throw oops");
    String[] args = {"compile", "~/a.script", "--out", "~/out", "--plugins", "~/config/plugins"};
    Run quiet = backlot(args);
    assertThat(quiet.status()).isEqualTo(1);
    assertThat(quiet.err()).hasLineCount(1).contains("a.script: error:", "oops");
    assertThat(
            backlot(Stream.concat(Stream.of("--verbose"), Stream.of(args)).toArray(String[]::new))
                .err())
        .contains("at dev.backlot.compiler.ScriptPlugin");
  }

  @Test
  void aTerminalGetsAProgressBarThatLeavesNothingBehind() {
    interactive = true;
    Run run = backlot("compile", "~/kit/textures", "--out", "~/game");
    assertThat(run.err()).contains("Compiling [=====", "] 1 of 1").endsWith(" \r");
    assertThat(run.out()).doesNotContain("\r");
  }

  @Test
  void anOutputFolderThatCannotBeMadeIsOneMessage() {
    Run run = backlot("compile", "~/kit", "--out", "~/kit/house.mtl/game");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).hasLineCount(1).contains("cannot be written");
  }

  @Test
  void aLimitCanBeChangedForOneRun() {
    assertThat(backlot("inspect", "~/kit/textures", "--limit", "texture-side=7").status())
        .isEqualTo(1);
    assertThat(backlot("inspect", "~/kit/textures").status()).isZero();
    assertThat(backlot("inspect", "~/kit/textures", "--limit", "texture-side=7").status())
        .isEqualTo(1);
  }

  @Test
  void pluginsListsExtensionsAndArgumentsAndReportsABrokenJar() {
    studio.write("config/plugins/broken.jar", "no");
    Run run = backlot("plugins", "--plugins", "~/config/plugins");
    assertThat(run.status()).isZero();
    assertThat(run.out())
        .contains(
            "model (version",
            " obj",
            "max-size=",
            "script (version 1, ~/config/plugins/script.jar)");
    assertThat(run.err()).contains("Skipped ~/config/plugins/broken.jar");
  }

  @Test
  @EnabledIfEnvironmentVariable(named = "BACKLOT_CACHE_DIR", matches = ".+")
  void theCacheIsMeasuredAndEmptied() {
    backlot("inspect", "~/kit/textures");
    try (HostCompiler compiler = HostCompiler.of(ResourceCompiler.builder())) {
      assertThat(backlot("cache", "info").out())
          .contains(compiler.cache().folder().toString())
          .doesNotContain("(0 bytes)");
    }
    assertThat(backlot("cache", "clear").status()).isZero();
    assertThat(backlot("cache", "info").out()).contains("(0 bytes)");
  }

  @Test
  void anythingButACommandOpensTheWindow() {
    assertThat(backlot().status()).isEqualTo(7);
    backlot("~/kit/house.obj", "--screenshot", "~/shot.png");
    assertThat(opened).containsExactly("null null", "~/kit/house.obj ~/shot.png");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          inspekt                                      | neither a command nor a file
          --colour                                     | Unknown option
          inspect                                      | PATH
          inspect ~/kit --jobs 0                       | --jobs
          inspect ~/kit --limit triangles=lots         | must be a number
          inspect ~/kit --limit colours=2              | no limit named colours
          plugins --plugins ~/nowhere                  | is not a folder
          compile ~/kit                                | --out
          compile ~/kit --out ~/out --plugin magic     | no plug-in named magic
          compile ~/kit --out ~/out --arg maxsize=4    | argument named maxsize
          compile ~/kit --out ~/out --arg max-size=big | cannot be "big"
          compile ~/gone.json --out ~/out              | does not exist
          cache                                        | subcommand
          """)
  void wrongUsageIsStatusTwoWithAHintAndDoesNothing(String line, String message) {
    Run run = backlot(line.split(" ", -1));
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains(message, "--help").doesNotContain("Exception");
    assertThat(studio.path("out")).doesNotExist();
    assertThat(opened).isEmpty();
  }

  @Test
  void bothLaunchersKnowEveryCommandThatTheHelpLists() throws IOException {
    List<String> commands =
        backlot("--help")
            .out()
            .split("Commands:", -1)[1]
            .lines()
            .filter(line -> line.matches("  \\w.*"))
            .map(line -> line.strip().split(" ", 2)[0])
            .toList();
    assertThat(commands).contains("inspect", "cache");
    for (String launcher : List.of("backlot", "backlot.bat")) {
      assertThat(Files.readAllLines(Path.of("src/tools/dist/bin", launcher)))
          .filteredOn(line -> line.contains("--version"))
          .singleElement()
          .asString()
          .contains(commands);
    }
  }
}
