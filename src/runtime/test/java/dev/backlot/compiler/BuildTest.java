package dev.backlot.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.backlot.Nginx;
import dev.backlot.base.Disk;
import dev.backlot.base.FileStamp;
import dev.backlot.compiler.Build.Outcome;
import dev.backlot.compiler.Build.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class BuildTest extends StudioTest {

  /** Builds files of the folder "art" into "out". */
  private List<Outcome> build(String... names) throws IOException {
    return build("art", "out", Map.of(), names);
  }

  private List<Outcome> build(
      String from, String to, Map<String, String> arguments, String... names) throws IOException {
    Build build = compiler.newBuild(studio.path(to), arguments);
    for (String name : names) {
      build.add(studio.path(from).resolve(name), Path.of(name), null);
    }
    return build.run(2, (outcome, total) -> {});
  }

  private static List<String> having(Status status, List<Outcome> outcomes) {
    return outcomes.stream()
        .filter(outcome -> outcome.status() == status)
        .map(outcome -> Disk.name(outcome.source()))
        .toList();
  }

  @Test
  void linkedAndEmbeddedAssetsAreCompiledTooAndNamedByRelativePath() throws IOException {
    studio.write(
        "art/props/cart.script",
        "link ../maps/wood.leaf loud",
        "say ;",
        "embed logo.leaf tone",
        "also extra");
    studio.write("art/maps/wood.leaf", "tone");
    build("props/cart.script");

    assertThat(studio.contents("out"))
        .containsOnly(
            entry(
                "props/cart.script.out",
                "../maps/wood.leaf.loud.bltex;cart.script.embedded/logo.leaf.bltex"),
            entry("props/cart.script.out.extra", "extra"),
            entry("props/cart.script.embedded/logo.leaf.bltex", "plain"),
            entry("maps/wood.leaf.loud.bltex", "loud"));
    assertThat(studio.path("cache")).doesNotExist();
  }

  @Test
  void aLinkFromOutsideTheSourceFolderLandsInsideTheOutput() throws IOException {
    studio.write("art/cart.script", "link ../library/wood.leaf");
    studio.write("library/wood.leaf", "say wood");
    studio.write(".git/HEAD", "");
    build("cart.script");
    String name = Studio.text(studio.path("out/cart.script.out"));
    assertThat(studio.contents("out")).hasSize(2).containsEntry(name, "wood");
  }

  @Test
  void eachModelGetsItsTextureAsItAsksUnlessTheUserSaysOtherwise() throws IOException {
    studio.write("art/a.script", "link wood.leaf loud");
    studio.write("art/b.script", "link wood.leaf soft");
    studio.write("art/wood.leaf", "tone");

    assertThat(build("wood.leaf", "a.script", "b.script"))
        .hasSize(5)
        .allMatch(outcome -> outcome.warnings().isEmpty());
    assertThat(studio.contents("out"))
        .containsOnly(
            entry("a.script.out", "wood.leaf.loud.bltex"),
            entry("wood.leaf.loud.bltex", "loud"),
            entry("b.script.out", "wood.leaf.soft.bltex"),
            entry("wood.leaf.soft.bltex", "soft"),
            entry("wood.leaf.bltex", "plain"));

    build("art", "told", Map.of("tone", "soft"), "a.script", "b.script");
    assertThat(studio.contents("told"))
        .containsOnly(
            entry("a.script.out", "wood.leaf.bltex"),
            entry("b.script.out", "wood.leaf.bltex"),
            entry("wood.leaf.bltex", "soft"));
  }

  @Test
  void aSecondRunCompilesOnlyWhatChanged() throws IOException {
    studio.write("art/a.script", "read side.txt", "link wood.leaf", "warn Careful.");
    studio.write("art/b.script", "read late.txt");
    studio.write("art/side.txt", "one");
    studio.write("art/wood.leaf", "say oak");
    String[] all = {"a.script", "b.script"};
    assertThat(having(Status.COMPILED, build(all))).hasSize(3);

    reopen(studio.compiler());
    List<Outcome> again = build(all);
    assertThat(having(Status.UP_TO_DATE, again)).hasSize(3);
    assertThat(again.get(0).warnings()).containsExactly("Careful.");
    assertThat(Studio.workers()).isEmpty();

    studio.write("art/side.txt", "two");
    assertThat(having(Status.COMPILED, build(all))).containsExactly("a.script");
    studio.write("art/wood.leaf", "say ash");
    assertThat(having(Status.COMPILED, build(all))).containsExactly("wood.leaf");
    studio.write("art/late.txt", "here");
    assertThat(having(Status.COMPILED, build(all))).containsExactly("b.script");
    Files.delete(studio.path("out/wood.leaf.bltex"));
    studio.write("out/b.script.out", "HERE");
    assertThat(having(Status.COMPILED, build(all))).containsExactly("b.script", "wood.leaf");
    assertThat(studio.path("out/b.script.out")).hasContent("here");
  }

  @Test
  void anOutputThatComesOutTheSameIsNotRewrittenAndOneNoLongerMadeGoes() throws IOException {
    studio.write("art/a.script", "say same", "also extra");
    build("a.script");
    FileStamp stamp = FileStamp.of(studio.path("out/a.script.out"));
    studio.write("art/a.script", "say same");

    assertThat(having(Status.COMPILED, build("a.script"))).hasSize(1);
    assertThat(FileStamp.of(studio.path("out/a.script.out"))).isEqualTo(stamp);
    assertThat(studio.contents("out")).containsOnlyKeys("a.script.out");
  }

  @Test
  void anotherCheckoutGivesTheSameBytesAndAMovedFolderStaysUpToDate() throws IOException {
    for (String checkout : List.of("art", "deep/copy")) {
      studio.write(checkout + "/a.script", "read Side.txt", "link wood.leaf", "embed x.leaf say x");
      studio.write(checkout + "/side.txt", "side");
      studio.write(checkout + "/textures/wood.leaf", "say oak");
    }
    build("a.script");
    build("deep/copy", "other", Map.of(), "a.script");
    assertThat(studio.contents("other")).isEqualTo(studio.contents("out"));
    assertThat(studio.contents("other/.backlot").values())
        .hasSize(2)
        .noneMatch(record -> record.contains("deep") || record.contains("copy"));

    Files.move(studio.path("out"), studio.path("moved"));
    assertThat(having(Status.UP_TO_DATE, build("deep/copy", "moved", Map.of(), "a.script")))
        .hasSize(2);
  }

  @Test
  void aFreshCheckoutWithAFreshCopyOfThePluginIsUpToDateAndWritesNoCache() throws IOException {
    String[] script = {"read ../large.txt", "link /gone/x.leaf", "embed x.leaf tone"};
    for (String checkout : List.of("one", "deep/er/two")) {
      studio.write(checkout + "/art/a.script", script);
      studio.write(checkout + "/large.txt", "x".repeat(3 << 20));
    }
    build("one/art", "out", Map.of(), "a.script");
    assertThat(studio.path("config/plugins/script.jar").toFile().setLastModified(1_000_000))
        .isTrue();
    reopen(studio.compiler());

    assertThat(having(Status.UP_TO_DATE, build("deep/er/two/art", "out", Map.of(), "a.script")))
        .hasSize(1);
    assertThat(
            having(
                Status.COMPILED,
                build("deep/er/two/art", "out", Map.of("tone", "loud"), "a.script")))
        .hasSize(1);
    compiler.close();
    assertThat(studio.path("cache")).doesNotExist();
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void fetchingMoreAtOnceDoesNotCompileMoreAtOnce() throws IOException {
    try (Nginx server = new Nginx(studio.path("server"))) {
      compiler.setSharedCache(server.url(), true);
      Build build = compiler.newBuild(studio.path("out"), Map.of());
      for (String name : List.of("a.script", "b.script", "c.script", "d.script")) {
        studio.write("art/" + name, "pid");
        build.add(studio.path("art/" + name), Path.of(name), null);
      }

      assertThat(having(Status.COMPILED, build.run(1, (outcome, total) -> {}))).hasSize(4);
      assertThat(Set.copyOf(studio.contents("out").values())).as("the workers").hasSize(1);
    }
  }

  @Test
  void aFailureKeepsTheLastGoodOutputAndStopsNothingElse() throws IOException {
    studio.write("art/a.script", "say good");
    build("a.script");
    studio.write("art/a.script", "say half", "crash");
    studio.write("art/b.script", "say fine");
    studio.write("art/c.script", "embed x.leaf refuse Bent.");

    List<Outcome> outcomes = build("a.script", "b.script", "c.script", "gone.script");
    assertThat(having(Status.FAILED, outcomes))
        .containsExactly("a.script", "c.script", "gone.script");
    assertThat(outcomes.get(2).failure()).hasMessage("Its embedded x.leaf: Bent.");
    assertThat(studio.contents("out"))
        .containsOnly(entry("a.script.out", "good"), entry("b.script.out", "fine"));
    assertThat(studio.path("out/.backlot/drafts")).doesNotExist();
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aFullDiskLeavesNoHalfWrittenOutput() throws IOException {
    studio.write("art/a.script", "say half", "full-below " + studio.path("out"));
    assertThat(build("a.script").get(0).failure()).hasMessageContaining("No space left");
    assertThat(studio.path("out")).isEmptyDirectory();
  }

  @Test
  void twoSourcesForOneOutputAreAnError() throws IOException {
    Build build = compiler.newBuild(studio.path("out"), Map.of());
    for (String name :
        List.of("one/a.script", "two/A.script", "one/b.script", "two/c.script", "one/b.script")) {
      Path source = studio.write(name, "link wood.leaf");
      studio.write(Path.of(name).resolveSibling("wood.leaf").toString(), "say " + name);
      build.add(source, source.getFileName(), null);
    }
    List<Outcome> outcomes = build.run(2, (outcome, total) -> {});

    assertThat(having(Status.FAILED, outcomes))
        .containsExactlyInAnyOrder("a.script", "A.script", "wood.leaf", "wood.leaf");
    assertThat(outcomes.get(0).failure()).hasMessageContaining("would both be compiled to");
    assertThat(studio.contents("out")).containsOnlyKeys("b.script.out", "c.script.out");
  }

  @Test
  void aLinkInTheOutputFolderDoesNotLeadTheBuildOutOfIt() throws IOException {
    studio.write("art/props/deep/a.script", "say x");
    Path outside = Files.createDirectory(studio.path("outside"));
    Files.createSymbolicLink(Files.createDirectory(studio.path("out")).resolve("props"), outside);

    assertThat(build("props/deep/a.script").get(0).failure())
        .hasMessageContaining("would lie outside");
    assertThat(outside).isEmptyDirectory();
  }

  @Test
  void sourcesAreCompiledSideBySideAndCyclesOfLinksEnd() throws IOException {
    studio.write("art/a.script", "await ../go", "link b.script");
    studio.write("art/b.script", "link a.script");
    Build build = compiler.newBuild(studio.path("out"), Map.of());
    List.of("a.script", "b.script")
        .forEach(name -> build.add(studio.path("art/" + name), Path.of(name), null));

    assertThat(having(Status.COMPILED, build.run(2, (outcome, total) -> studio.write("go"))))
        .hasSize(2);
  }
}
