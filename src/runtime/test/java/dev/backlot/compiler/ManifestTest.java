package dev.backlot.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.entry;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ManifestTest extends StudioTest {
  private static final Path SAMPLE = Path.of("src/runtime/test/resources/compiler/manifest-1.json");

  @BeforeEach
  void writeSources() {
    studio.write("art/hero/hero.script", "link ../common/atlas.leaf", "say ;", "link skin.leaf");
    for (String name :
        "hero/skin.leaf hero/clips/run.script hero/clips/fight/Kick.SCRIPT hero/clips/notes.txt hero/lit.txt common/atlas.leaf"
            .split(" ", -1)) {
      studio.write("art/" + name, "tone");
    }
  }

  private Build add(String text) throws ManifestException {
    Build build = compiler.newBuild(studio.path("out"), Map.of());
    build.addManifest(studio.write("art/game.json", text));
    return build;
  }

  @Test
  void eachPartOfTheStoredSampleGoesToItsPluginWithItsArguments() throws IOException {
    add("\uFEFF" + Files.readString(SAMPLE).replace("\n", "\r\n")).run(2, (outcome, total) -> {});
    assertThat(studio.contents("out"))
        .containsOnly(
            entry("cast/hero/hero.script.out", "../../common/atlas.leaf.bltex;skin.leaf.bltex"),
            entry("cast/hero/skin.leaf.bltex", "loud"),
            entry("cast/hero/run.script.out", "loud"),
            entry("cast/hero/fight/Kick.SCRIPT.out", "plain"),
            entry("cast/hero/lit.txt.out", "loud"),
            entry(
                "cast/hero/asset.blindex",
                "Backlot index 1\nfight/Kick.SCRIPT.out\nhero.script.out\nlit.txt.out\nrun.script.out\n"),
            entry("common/asset.blindex", "Backlot index 1\natlas.leaf.bltex\n"),
            entry("common/atlas.leaf.bltex", "soft"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          "version": 1            | "version": 2          | game.json:2:  | only manifests of version 1
          "version": 1,           | ``                    | game.json:1:  | "version" is missing
          "version": 1,           | "version": 1          | game.json:3:  | not valid JSON
          "name": "common"        | "nmae": "common"      | (assets[1].nmae) | not one of name, parts, arguments
          "name": "common"        | "name": "../up"       | game.json:15: | below the output folder
          "name": "common"        | "name": "/root"       | game.json:15: | below the output folder
          "name": "common"        | "name": "Cast/Hero"   | game.json:15: | An earlier asset has this name
          ["common"]              | "common"              | (assets[1].parts) | Expected a list
          "plugin": "script"      | "plugin": "magic"     | game.json:12: | no plug-in named magic
          "plugin": "script"      | "source": "again"     | game.json:12: | given twice
          "tone": "plain"         | "tone": "shrill"      | (assets[0].parts[2].arguments.tone) | cannot be "shrill"
          "tone": "soft"          | "tune": "soft"        | game.json:3:  | argument named tune
          hero/hero.script        | hero/gone.script      | game.json:9:  | No file matches
          hero/hero.script        | hero/*.txt            | game.json:9:  | No file that a plug-in takes
          hero/hero.script        | hero/[a               | game.json:9:  | not a valid path or pattern
          """)
  void aMistakeIsReportedWithItsPlace(String right, String wrong, String place, String message)
      throws IOException {
    String text = Files.readString(SAMPLE);
    assertThatThrownBy(() -> add(text.replace(right, wrong)))
        .isInstanceOf(ManifestException.class)
        .hasMessageContainingAll(place, message);
  }

  @Test
  void aMutatedManifestIsReadOrAnsweredWithAMistake() throws IOException {
    String text = Files.readString(SAMPLE);
    String characters = "{}[]\",:\\*?u0a \n\0";
    Random random = new Random(11);
    int refused = 0;
    for (int round = 0; round < 1500; round++) {
      StringBuilder mutant = new StringBuilder(text);
      int at = random.nextInt(text.length());
      switch (round % 3) {
        case 0 -> mutant.setLength(at);
        case 1 -> mutant.setCharAt(at, characters.charAt(random.nextInt(characters.length())));
        default -> mutant.insert(at, characters.charAt(random.nextInt(characters.length())));
      }
      Throwable thrown = catchThrowable(() -> add(mutant.toString()));
      if (thrown != null) {
        assertThat(thrown)
            .as("%s", mutant)
            .isInstanceOf(ManifestException.class)
            .hasMessageContaining("game.json:");
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(1000);
    assertThatThrownBy(() -> add("[".repeat(100_000))).isInstanceOf(ManifestException.class);
  }
}
