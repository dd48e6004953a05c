package dev.backlot.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backlot.base.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Builds the example in src/examples/plugin as its author would, and loads the jar from a folder.
 */
class ShaderPluginTest extends StudioTest {
  @TempDir static Path folder;

  @BeforeAll
  static void buildTheJar() {
    String classes = folder.resolve("classes").toString();
    List<String> javac = new ArrayList<>(List.of("-proc:none", "-d", classes));
    javac.addAll(List.of("-cp", System.getProperty("java.class.path")));
    Disk.list(Path.of("src/examples/plugin/main/java/dev/backlot/example/shader"))
        .forEach(file -> javac.add(file.toString()));
    run("javac", javac.toArray(String[]::new));
    run(
        "jar",
        "cf",
        folder.resolve("shader.jar").toString(),
        "-C",
        classes,
        ".",
        "-C",
        "src/examples/plugin/main/resources",
        ".");
  }

  private static void run(String tool, String... args) {
    assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, args))
        .isZero();
  }

  @BeforeEach
  void install() {
    assertThat(compiler.pluginFor(Path.of("lit.frag"))).isEmpty();
    reopen(studio.compiler().pluginFolder(folder));
  }

  @Test
  void includesAreResolvedAndTrackedAsInputs() throws IOException {
    studio.write(
        "lib/light.glsl", "\uFEFF#pragma once\r", "#include <pi.glsl> // nested\r", "vec3 light;");
    studio.write("lib/pi.glsl", "float pi = 3.;");
    Path shader =
        studio.write(
            "lit.frag",
            "#version 330",
            "#include \"lib\\Light.glsl\"",
            "/*",
            "#include \"retired.glsl\" */",
            "#include \"lib/light.glsl\"",
            "void main() {}");
    Compiled compiled = compiler.compile(shader, Map.of("define", "FOG,N=4"), Progress.NONE);

    assertThat(compiled.output())
        .hasContent(
            """
            #version 330
            #define FOG
            #define N 4
            #line 2 0
            #line 1 1

            #line 1 2
            float pi = 3.;
            #line 3 1
            vec3 light;
            #line 3 0


            #line 6 0
            void main() {}
            """);
    assertThat(Path.of(compiled.output() + ".files"))
        .hasContent("0 lit.frag\n1 lib/light.glsl\n2 lib/pi.glsl\n");

    studio.write("lib/pi.glsl", "float pi = 3.14;");
    assertThat(compiler.isFresh(compiled.inputs())).isFalse();
    assertThat(output(shader)).contains("3.14");
  }

  @Test
  void aBadIncludeIsReportedWithItsPlace() {
    studio.write("loop.glsl", "#include \"loop.glsl\"");
    for (int i = 0; i < 30; i++) {
      String next = "#include \"" + (i + 1) + ".glsl\"";
      studio.write(i + ".glsl", next, next);
    }
    studio.write("30.glsl", "x".repeat(100_000));
    Map.of(
            "\n#include \"gone.glsl\"", "a.vert, line 2: gone.glsl was not found.",
            "#include NAME", "a.vert, line 1: #include needs one name",
            "#include <loop.glsl>", "loop.glsl, line 1: loop.glsl includes itself",
            "#include <0.glsl>", "passes 16 MiB")
        .forEach(
            (text, message) ->
                assertThatThrownBy(() -> compile(studio.write("a.vert", text)))
                    .hasMessageContaining(message));
  }
}
