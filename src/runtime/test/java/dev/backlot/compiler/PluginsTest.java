package dev.backlot.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PluginsTest extends StudioTest {

  private List<String> notices() {
    List<String> notices = new ArrayList<>();
    compiler.onNotice(notices::add);
    return notices;
  }

  @Test
  void aBadJarIsReportedAndSkippedAndTheRestStillWork() throws IOException {
    studio.write("config/plugins/a-broken.jar", "not a zip");
    studio.jar("config/plugins/b-empty.jar", Map.of("readme.txt", new byte[0]));
    studio.jar("config/plugins/c-lost.jar", Map.of(Studio.SERVICES, "no.Such".getBytes(UTF_8)));
    studio.jar(
        "config/plugins/d-garbled.jar",
        Map.of(Studio.SERVICES, "Garbled".getBytes(UTF_8), "Garbled.class", new byte[9]));
    studio.pluginJar("config/plugins/e-throws.jar", Throws.class);
    studio.pluginJar("config/plugins/z-again.jar", ScriptPlugin.class);
    reopen(studio.compiler());

    assertThat(notices())
        .satisfiesExactly(
            notice -> assertThat(notice).contains("a-broken.jar", "not a readable jar"),
            notice -> assertThat(notice).contains("b-empty.jar", "no plug-in"),
            notice -> assertThat(notice).contains("c-lost.jar", "no.Such"),
            notice -> assertThat(notice).contains("d-garbled.jar", "ClassFormatError"),
            notice -> assertThat(notice).contains("e-throws.jar", "nameless"),
            notice ->
                assertThat(notice).contains("z-again.jar", "already is a plug-in named script"));
    assertThat(output(studio.write("a.script", "say fine"))).isEqualTo("fine");
  }

  @Test
  void aJarBesideTheSourcesIsNeverLoaded() {
    studio.pluginJar("art/plugins/better.jar", BetterPng.class);
    studio.pluginJar("art/better.jar", BetterPng.class);
    reopen(studio.compiler());
    assertThatThrownBy(() -> compile(studio.write("art/a.better")))
        .hasMessage("No plug-in reads .better files.");
  }

  @Test
  void aPluginMayTakeOverAFormatButNotChangeWhatItIs() throws IOException {
    Path source = studio.write("a.leaf", "say old");
    Compiled before = compile(source);
    studio.pluginJar("config/plugins/the-better.jar", BetterPng.class);
    reopen(studio.compiler());

    assertThat(compiler.pluginFor(Path.of("A.PNG")).orElseThrow().name()).isEqualTo("better");
    assertThat(compiler.outputExtension(Path.of("a.better"))).contains("bltex");
    assertThat(compiler.outputExtension(Path.of("a.script"))).contains("out");
    assertThat(compiler.outputExtension(Path.of("png"))).isEmpty();
    assertThat(compiler.isFresh(before.inputs())).isFalse();
  }

  @Test
  void theUsersLimitsAreReadAndAMistakeCostsOnlyItsOwnLine() {
    studio.write(
        "config/limits.properties",
        "\uFEFFtriangles = 300M\r",
        "source-bytes=8 GiB",
        "node-depth=many",
        "colour=1");
    reopen(studio.compiler());

    assertThat(compiler.limits().triangles()).isEqualTo(300_000_000);
    assertThat(compiler.limits().sourceBytes()).isEqualTo(8L << 30);
    assertThat(compiler.limits().nodeDepth()).isEqualTo(Limits.DEFAULT.nodeDepth());
    assertThat(notices()).hasSize(2).allMatch(notice -> notice.contains("limits.properties"));
  }

  @Test
  void aGameIgnoresTheUsersPluginsAndLimits() throws IOException {
    Path limits =
        Files.writeString(
            Files.createDirectories(UserFolders.config()).resolve("limits.properties"),
            "triangles=5");
    try {
      reopen(ResourceCompiler.builder().cacheFolder(studio.path("cache")));
    } finally {
      Files.delete(limits);
    }

    assertThat(compiler.limits()).isEqualTo(Limits.DEFAULT);
    assertThat(compiler.pluginFor(Path.of("a.script"))).isEmpty();
  }

  public static final class Throws extends ScriptPlugin {
    @Override
    public String name() {
      throw new IllegalStateException("nameless");
    }
  }

  public static final class BetterPng extends ScriptPlugin {
    @Override
    public String name() {
      return "better";
    }

    @Override
    public Set<String> extensions() {
      return Set.of("png", "better", "script", "leaf");
    }

    @Override
    public String outputExtension() {
      return "bltex";
    }
  }
}
