package dev.backlot.compiler.internal.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.backlot.compiler.resolve.Provenance;
import dev.backlot.format.TextureFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a server may send under a true digest. */
class FetchedTest {
  @ParameterizedTest
  @CsvSource({
    "embedded/a.png, true",
    ".lod1, true",
    "embedded/.., false",
    "embedded/../../a, false",
    "/etc/a, false",
    "./../a, false",
    "embedded/a\\..\\b, false",
    ".a:stream, false"
  })
  void anOutputStaysInItsFolder(String name, boolean sound) {
    List<OutputFile> outputs =
        List.of(OutputFile.holding("", new byte[0]), OutputFile.holding(name, new byte[0]));
    StoredResult result =
        StoredResult.of("a", Provenance.of(Path.of("a.obj"), Map.of(), List.of()), outputs);
    assertThat(SharedOutputs.areSound(result)).isEqualTo(sound);
  }

  @Test
  void anAliasOrAnythingButAContainerIsRefused(@TempDir Path folder) throws IOException {
    Path alias = folder.resolve("a.bltex");
    TextureFile.writeAlias("../elsewhere.bltex", alias);
    assertThatIOException().isThrownBy(() -> Fetched.check(alias, Map.of()));
    Path text = Files.writeString(folder.resolve("a.blmodel"), "This is long enough for a header.");
    assertThatIOException().isThrownBy(() -> Fetched.check(text, Map.of()));
  }
}
