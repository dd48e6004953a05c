package dev.backlot.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ConversionTest extends StudioTest {
  @Test
  void aConvertedFileFindsWhatWasMadeForItAndWhatLiesBesideTheSource() throws IOException {
    studio.write("art/side.txt", "beside ");
    Path source = studio.write("art/a.script", "convert b.script read made.txt;read side.txt;tone");
    Compiled compiled = compiler.compile(source, Map.of("tone", "loud"), Progress.NONE);
    assertThat(Studio.text(compiled.output())).isEqualTo("made beside loud");
    assertThat(compiled.references()).extracting(Reference::written).containsExactly("side.txt");
    assertThat(studio.contents("cache").keySet()).noneMatch(name -> name.endsWith("made.txt"));
  }

  @Test
  void aConversionCannotChangeWhatKindOfOutputThereIs() {
    assertThatThrownBy(() -> compile(studio.write("a.script", "convert b.leaf say leaf")))
        .hasMessageContaining("handed on b.leaf");
  }
}
