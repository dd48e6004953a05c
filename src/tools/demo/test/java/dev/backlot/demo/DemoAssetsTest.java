package dev.backlot.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoAssetsTest {
  private static final Path DEMO = Path.of("assets");

  @Test
  void theDemoFolderIsWhatTheGeneratorWritesAndIsSmall(@TempDir Path fresh) throws IOException {
    DemoAssets.write(fresh);
    assertThat(files(DEMO)).isEqualTo(files(fresh));
    long bytes = 0;
    for (Path file : files(DEMO)) {
      bytes += Files.size(DEMO.resolve(file));
      // An image's bytes depend on the JDK's encoders, and unrounded floats on its sine.
      if (file.toString().matches(".*\\.(obj|mtl)")) {
        assertThat(DEMO.resolve(file)).hasSameTextualContentAs(fresh.resolve(file));
      }
    }
    assertThat(bytes).isLessThan(5_000_000);
  }

  private static List<Path> files(Path root) throws IOException {
    try (Stream<Path> paths = Files.walk(root)) {
      return paths.filter(Files::isRegularFile).map(root::relativize).sorted().toList();
    }
  }
}
