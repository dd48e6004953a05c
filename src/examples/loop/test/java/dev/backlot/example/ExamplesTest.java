package dev.backlot.example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.asset.AssetType;
import dev.backlot.asset.Assets;
import dev.backlot.asset.Handle;
import dev.backlot.asset.Slot;
import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.content.Content;
import dev.backlot.content.LoadedModel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class ExamplesTest {
  private static final ResourceCompiler COMPILER = ResourceCompiler.builder().build();
  private final List<String> log = new ArrayList<>();
  private final Tour tour = new Tour(log::add);

  @AfterAll
  static void closeCompiler() {
    COMPILER.close();
  }

  @Test
  void theGameDrawsPlaceholdersThenTheLevelAndFreesEverything() throws InterruptedException {
    ByteArrayOutputStream screen = new ByteArrayOutputStream();
    VillageGame.play(Path.of("assets"), COMPILER, new PrintStream(screen, true, UTF_8));
    assertThat(screen.toString(UTF_8).lines())
        .startsWith("  0%  sky: 1 faces  house: 12 triangles, 0 textures  ground: 2 triangles")
        .anyMatch(line -> line.matches("100%  sky: 6 faces  house: \\d{4} triangles, 4 textures.*"))
        .contains("Level loaded. Failures: []", "Palette: [atlas]")
        .endsWith("0 assets and 0 bytes are left.");
  }

  @Test
  void theFirstLoadEndsWithTheHouse() throws InterruptedException {
    tour.firstLoad();
    assertThat(log).anyMatch(line -> line.matches("Drew \\d{4} triangles"));
  }

  @Test
  void theOtherLessonsDoWhatTheySay() throws Exception {
    try (Assets assets = Assets.builder().build()) {
      Content content = Content.register(assets, COMPILER);
      var well = content.model(Path.of("assets/props/well.obj"));
      tour.lifetime(assets, well);
      assertThat(assets.snapshot()).isEmpty();

      tour.groups(assets, well, content.texture(Path.of("assets/sky/skybox.dds")));
      var boat = content.model(Path.of("assets/props/boat.obj"));
      AssetType<String> texts = tour.smallestLoader(assets);
      try (Slot<LoadedModel> vehicle = tour.slots(assets, well, boat);
          Handle<LoadedModel> loaded = assets.loadNow(boat, "test");
          Handle<String> licence = assets.loadNow(texts.file(Path.of("LICENSE")), "test")) {
        assets.pump(Duration.ofMinutes(1));
        assertThat(vehicle.handle().orElseThrow().get()).isSameAs(loaded.get());
        assertThat(licence.get()).contains("MIT");
      }
      assertThat(log)
          .startsWith("Held by [Named[name=town square], Named[name=farm]]")
          .contains("The bar is full", "All loaded: true", "Riding boat.obj");
    }
  }

  @Test
  void everySnippetInTheManualIsTakenFromTheExamples() throws IOException {
    StringBuilder code = new StringBuilder();
    try (Stream<Path> files =
        Files.list(Path.of("src/examples/loop/main/java/dev/backlot/example"))) {
      for (Path file : files.toList()) {
        code.append(withoutLayout(Files.readString(file)));
      }
    }
    List<String> snippets =
        Pattern.compile("```java(.*?)```", Pattern.DOTALL)
            .matcher(Files.readString(Path.of("docs/loader.md")))
            .results()
            .map(match -> withoutLayout(match.group(1)))
            .toList();
    assertThat(snippets).isNotEmpty().allMatch(snippet -> code.indexOf(snippet) >= 0);
  }

  private static String withoutLayout(String text) {
    return text.replaceAll("\\s", "");
  }
}
