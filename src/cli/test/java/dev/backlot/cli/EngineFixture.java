package dev.backlot.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonObject;
import dev.backlot.Pack;
import dev.backlot.compiler.Progress;
import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.format.Bounds;
import dev.backlot.format.Model;
import dev.backlot.format.ModelFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;

/** Compiles an engine's files with real workers, which find files as the product does. */
abstract class EngineFixture {
  final Pack pack;
  final Commands backlot;
  private final HostCompiler compiler;

  EngineFixture(Path folder) {
    pack = new Pack(folder);
    backlot = new Commands(folder);
    compiler = HostCompiler.of(ResourceCompiler.builder().cacheFolder(folder.resolve("cache")));
  }

  @AfterEach
  void close() {
    compiler.close();
  }

  Model model(String name) throws IOException {
    return ModelFile.read(compiler.compile(pack.path(name), Map.of(), Progress.NONE).output());
  }

  JsonObject inspect(String name) {
    return backlot.run("inspect", "--json", "~/" + name).json().get(0);
  }

  /** Takes the least corner and then the greatest. */
  void assertBox(String name, double... corners) throws IOException {
    Bounds box = model(name).facts().bounds();
    assertThat(
            IntStream.range(0, 6)
                .mapToDouble(i -> (i < 3 ? box.min() : box.max()).get(i % 3))
                .toArray())
        .containsExactly(corners, within(1e-3));
  }
}
