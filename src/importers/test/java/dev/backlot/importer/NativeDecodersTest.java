package dev.backlot.importer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Progress;
import dev.backlot.compiler.ResourceCompiler;
import java.io.IOException;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Decoders that are not ours may crash, so their mutated files go through real workers. */
@Timeout(180)
class NativeDecodersTest extends Importing {
  private static final int MUTATIONS = Integer.getInteger("mutations", 40);

  @ParameterizedTest
  @ValueSource(strings = {"a.ktx2", "basis.ktx2", "a.exr", "a.webp", "draco.glb"})
  void aMutatedFileCompilesOrFailsInWordsAndTheNextStillWorks(String name) throws IOException {
    byte[] whole =
        switch (name) {
          case "a.exr" -> Images.exr("BGR", 1, 2, 3);
          case "a.webp" -> Images.webp(6, 3);
          case "draco.glb" -> GltfTest.draco(4).glb();
          default -> TextureTest.ktx2(folder, 4, name.startsWith("basis"));
        };
    Random random = new Random(name.hashCode());
    int refused = 0;
    try (ResourceCompiler compiler =
        ResourceCompiler.builder()
            .cacheFolder(folder.resolve("cache"))
            .limits(
                usual ->
                    usual
                        .with("buffer-bytes", "16M")
                        .with("texture-side", "1024")
                        .with("job-seconds", "20"))
            .build()) {
      for (int round = 0; round < MUTATIONS; round++) {
        byte[] mutated = whole.clone();
        // A GLB's JSON has its own test; the Draco stream is at the end.
        int reach = name.endsWith("glb") ? 88 : whole.length;
        mutated[whole.length - 1 - random.nextInt(reach)] ^= (byte) (1 + random.nextInt(255));
        try {
          compiler.recompile(write(name, mutated), Map.of(), Progress.NONE);
        } catch (CompileException e) {
          assertThat(e.getMessage()).doesNotContain("java.", "Exception", "hung").isNotBlank();
          refused++;
        }
      }
      assertThat(compiler.recompile(write(name, whole), Map.of(), Progress.NONE).output())
          .isNotEmptyFile();
    }
    assertThat(refused).isPositive();
  }
}
