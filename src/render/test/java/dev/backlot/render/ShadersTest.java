package dev.backlot.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.backlot.base.OperatingSystem;
import dev.backlot.render.gl.Program;
import dev.backlot.render.scene.ViewMode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Has Khronos's reference compiler read the shaders, as one driver's leniency proves little. */
class ShadersTest {
  private static final Path SOURCES = Path.of("src/render/main/resources/dev/backlot/render/gl");
  private static final Pattern TESTED = Pattern.compile("(?:#ifn?def |defined\\()(\\w+)");

  @TempDir Path folder;
  private final List<String> command = new ArrayList<>(List.of("glslangValidator"));

  private void add(String file, List<String> defines) throws IOException {
    Path variant = folder.resolve(command.size() + file);
    Files.writeString(variant, Program.source(file, defines));
    command.add(variant.toString());
  }

  @Test
  void everyVariantIsValidGlsl330() throws Exception {
    assumeTrue(
        OperatingSystem.CURRENT == OperatingSystem.UNIX,
        "glslangValidator is installed only on Linux");
    try (Stream<Path> files = Files.list(SOURCES)) {
      for (String file :
          files
              .map(path -> path.getFileName().toString())
              .filter(name -> !name.endsWith(".glsl"))
              .sorted()
              .toList()) {
        List<String> macros =
            TESTED
                .matcher(Program.source(file, List.of()))
                .results()
                .map(found -> found.group(1))
                .distinct()
                .toList();
        addVariants(file, macros);
      }
    }
    Process validator = new ProcessBuilder(command).redirectErrorStream(true).start();
    List<String> said =
        validator
            .inputReader()
            .lines()
            .filter(line -> !line.isBlank() && !line.startsWith(folder.toString()))
            .toList();
    assertThat(said).isEmpty();
    assertThat(validator.waitFor()).isZero();
    assertThat(command).hasSizeGreaterThan(300);
  }

  /** Adds every choice of a few macros, and a seeded sample of the choices of many. */
  private void addVariants(String file, List<String> macros) throws IOException {
    Random random = new Random(1);
    List<ViewMode> modes = List.of(ViewMode.values());
    boolean few = macros.size() <= 6;
    for (int round = 0;
        round < (few ? 1 << macros.size() : file.equals("surface.frag") ? 300 : 60);
        round++) {
      Set<String> defines = new LinkedHashSet<>();
      for (int i = 0; i < macros.size(); i++) {
        if (few ? (round >> i & 1) == 1 : random.nextBoolean()) {
          defines.add(macros.get(i));
        }
      }
      // What the renderer always defines together.
      if (file.equals("surface.frag")) {
        defines.removeIf(macro -> macro.startsWith("MODE_"));
        defines.add(
            "MODE_" + (round % 4 == 0 ? modes.get(round / 4 % modes.size()) : ViewMode.SHADED));
        defines.add("UVS");
        if (defines.remove("SHADOW")) {
          defines.add("SHADOW " + (1 + round % 5));
        }
      } else if (file.equals("skybox.frag")) {
        defines.remove("SHADOW");
      } else if (file.equals("sheet.frag")) {
        defines.remove("BUILT_IN");
        defines.add(defines.contains("SKY") ? "SKY" : "FLAT");
      }
      add(file, List.copyOf(defines));
    }
  }
}
