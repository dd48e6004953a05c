package dev.backlot.format;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.backlot.format.pose.Pose;
import dev.backlot.format.pose.PosedModel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.commons.support.ReflectionSupport;

class ContainerTest {
  private static final Path SAMPLES = Path.of("src/runtime/test/resources/format");
  private static final long SAMPLE_SEED = 0;

  private Path file;

  @BeforeEach
  void chooseAFile(@TempDir Path folder) {
    file = folder.resolve("asset");
  }

  /** Returns records as lists of their components, so that their buffers are compared. */
  private static Object parts(Object value) {
    if (value instanceof Record) {
      return Stream.of(value.getClass().getRecordComponents())
          .filter(component -> component.getType() != Storage.class)
          .map(component -> parts(ReflectionSupport.invokeMethod(component.getAccessor(), value)))
          .toList();
    }
    return value instanceof List<?> list ? list.stream().map(ContainerTest::parts).toList() : value;
  }

  @Test
  void everyModelReadsBackAsItWasWrittenAndWritesTheSameBytesAgain() throws IOException {
    for (long seed = 0; seed < 200; seed++) {
      Model written = new RandomAssets(seed).fullModel();
      ModelFile.write(written, file);
      byte[] bytes = Files.readAllBytes(file);
      Model read = ModelFile.read(file);
      assertThat(parts(read)).as("seed %d", seed).isEqualTo(parts(written));
      assertThat(ModelFile.readSummary(file))
          .isEqualTo(
              new ModelFile.Summary(
                  written.facts(),
                  written.clips().stream().map(Clip::name).toList(),
                  written.textures()));
      assertThat(parts(ModelFile.readStandIn(file).map(Model::meshes).orElse(List.of())))
          .isEqualTo(parts(written.standIns()));

      ModelFile.write(read, file);
      assertThat(Arrays.equals(Files.readAllBytes(file), bytes)).as("seed %d", seed).isTrue();
      read.storage().close();
    }
  }

  @Test
  void everyTextureReadsBackAndALargeOneHasItsSmallMipsAsAStandIn() throws IOException {
    for (long seed = 0; seed < 100; seed++) {
      Texture written = new RandomAssets(seed).texture(2000);
      TextureFile.write(written, file);
      Texture read = TextureFile.read(file);
      assertThat(parts(read)).as("seed %d", seed).isEqualTo(parts(written));
      assertThat(TextureFile.readFacts(file)).isEqualTo(written.facts());
      List<Texture.Level> small =
          written.levels().stream().filter(level -> level.width() <= 256).toList();
      assertThat(TextureFile.readStandIn(file).map(standIn -> parts(standIn.levels())))
          .isEqualTo(written.facts().width() > 1024 ? Optional.of(parts(small)) : Optional.empty());
      read.storage().close();
    }
  }

  @Test
  void theStoredSamplesOfVersionOneStillRead() throws IOException {
    Model model = ModelFile.read(SAMPLES.resolve("version-1.blmodel"));
    assertThat(parts(model)).isEqualTo(parts(new RandomAssets(SAMPLE_SEED).model()));
    assertThat(List.of(model.standIns(), model.skins(), model.clips())).noneMatch(List::isEmpty);
    assertThat(parts(TextureFile.read(SAMPLES.resolve("version-1.bltex"))))
        .isEqualTo(parts(new RandomAssets(SAMPLE_SEED).texture(8)));
  }

  @Test
  void theStoredSampleOfVersionTwoStillReadsWithItsSections() throws IOException {
    Model plain = new RandomAssets(SAMPLE_SEED).model();
    Model read = ModelFile.read(SAMPLES.resolve("version-2.blmodel"));
    assertThat(read.facts().up()).isEqualTo(plain.facts().up().opposite());
    assertThat(read.nodes().get(0))
        .isEqualTo(plain.nodes().get(0).withMesh(0, -1).withHidden(true));
    assertThat(read.variants()).containsExactly("Night");
    assertThat(read.meshes().get(0).primitives().get(0).variants()).isEqualTo(Map.of("Night", 0));
    assertThat(read.lights())
        .containsExactly(new Light("Torch", 0, Light.Kind.SPOT, Vec3.ONE, 40, 9, 0.1, 0.7));
    assertThat(read.viewpoints())
        .containsExactly(new Viewpoint("Hero", 0, false, 0.8, 1.5, 0.1, 0));
    assertThat(read.materials())
        .isEqualTo(
            plain.materials().stream()
                .map(
                    material ->
                        material.edit(
                            own -> {
                              own.layers = Layers.NONE.with(Layers.Term.CLEARCOAT, 1);
                              own.textures.put(Material.Slot.SHEEN_COLOUR, TextureBinding.of(0));
                            }))
                .toList());
    assertThat(
            new PosedModel(
                    read.edit(model -> model.meshes.replaceAll(mesh -> mesh.with(List.of()))),
                    new Pose(0, 0, Map.of()))
                .materials()
                .get(0)
                .alphaCutoff())
        .isEqualTo(0.5);
  }

  @Test
  void theStoredSampleOfVersionThreeIsWhatIsWritten() throws IOException {
    ModelFile.write(new RandomAssets(SAMPLE_SEED).fullModel(), file);
    assertThat(file).hasSameBinaryContentAs(SAMPLES.resolve("version-3.blmodel"));
  }

  @Test
  void aSectionThatIsNotKnownIsPassedOver() throws IOException {
    String bytes =
        Files.readString(SAMPLES.resolve("version-2.blmodel"), StandardCharsets.ISO_8859_1);
    Files.write(
        file,
        sealed(
            ByteBuffer.wrap(bytes.replace("lights", "smells").getBytes(StandardCharsets.ISO_8859_1))
                .order(LITTLE_ENDIAN)));
    assertThat(ModelFile.read(file).lights()).isEmpty();
    assertThat(ModelFile.read(file).viewpoints()).hasSize(1);
  }

  /** Returns what the file holds, whichever kind it is meant to be. */
  private Object read(String sample) throws IOException {
    return sample.endsWith(ModelFile.EXTENSION)
        ? parts(ModelFile.read(file))
        : parts(TextureFile.read(file));
  }

  @ParameterizedTest
  @ValueSource(strings = {"version-1.blmodel", "version-1.bltex", "version-2.blmodel"})
  void aFileCutAnywhereOrAlteredAnywhereIsNeverMisread(String sample) throws IOException {
    byte[] whole = Files.readAllBytes(SAMPLES.resolve(sample));
    Files.write(file, whole);
    Object truth = read(sample);
    Random random = new Random(3);
    for (int at = 0; at < whole.length; at += at < 128 ? 1 : 1 + random.nextInt(20)) {
      Files.write(file, Arrays.copyOf(whole, at));
      assertThatThrownBy(() -> read(sample))
          .as("cut at %d", at)
          .isInstanceOf(DamagedFileException.class);

      byte[] altered = whole.clone();
      altered[at] ^= (byte) (1 << random.nextInt(8));
      Files.write(file, altered);
      // Only the padding between blocks may change unnoticed.
      Throwable thrown = catchThrowable(() -> assertThat(read(sample)).isEqualTo(truth));
      if (thrown != null) {
        assertThat(thrown).as("altered at %d", at).isInstanceOf(DamagedFileException.class);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"version-1.blmodel", "version-1.bltex", "version-2.blmodel"})
  void aNonsensicalDescriptionWithRightChecksumsGetsTheReadersOwnError(String sample)
      throws IOException {
    byte[] whole = Files.readAllBytes(SAMPLES.resolve(sample));
    int[] awkward = {-1, 0, 1, 2, 3, 1 << 28, Integer.MAX_VALUE, Integer.MIN_VALUE};
    Random random = new Random(5);
    int refused = 0;
    for (int round = 0; round < 2000; round++) {
      ByteBuffer bytes = ByteBuffer.wrap(whole.clone()).order(LITTLE_ENDIAN);
      int length = bytes.getInt(24);
      bytes.putInt(
          descriptionAt(bytes) + random.nextInt(length - 3),
          awkward[random.nextInt(awkward.length)]);
      Files.write(file, sealed(bytes));
      Throwable thrown = catchThrowable(() -> read(sample));
      if (thrown != null) {
        assertThat(thrown)
            .as("round %d", round)
            .isInstanceOf(DamagedFileException.class)
            .hasMessageContaining("makes no sense");
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(200);
  }

  @Test
  void aHeaderThatClaimsMoreThanTheFileHoldsIsRefused() throws IOException {
    ByteBuffer bytes =
        ByteBuffer.wrap(Files.readAllBytes(SAMPLES.resolve("version-1.blmodel")))
            .order(LITTLE_ENDIAN);
    Files.write(file, sealed(bytes.putInt(24 + 16, Integer.MAX_VALUE)));
    assertThatThrownBy(() -> ModelFile.read(file)).hasMessageContaining("ends early");
    Files.write(file, bytes.putInt(16, -1).array());
    assertThatThrownBy(() -> ModelFile.read(file)).hasMessageContaining("ends early");
  }

  @Test
  void aLaterVersionOrAnotherKindIsNamed() throws IOException {
    assertThatThrownBy(() -> ModelFile.read(SAMPLES.resolve("version-1.bltex")))
        .hasMessageContaining("not a model");
    byte[] bytes = Files.readAllBytes(SAMPLES.resolve("version-1.bltex"));
    bytes[8] = 4;
    Files.write(file, bytes);
    assertThatThrownBy(() -> TextureFile.read(file)).hasMessageContaining("needs a later Backlot");
  }

  // These two follow docs/format.md, and use nothing of the reader.

  private static int descriptionAt(ByteBuffer file) {
    return (24 + 8 * file.getInt(16) + 15) / 16 * 16;
  }

  private static byte[] sealed(ByteBuffer file) {
    CRC32C description = new CRC32C();
    description.update(file.slice(descriptionAt(file), file.getInt(24)));
    file.putInt(28, (int) description.getValue());
    CRC32C header = new CRC32C();
    header.update(file.slice(0, 20));
    header.update(file.slice(24, 8 * file.getInt(16)));
    byte[] bytes = new byte[file.limit()];
    file.putInt(20, (int) header.getValue()).get(0, bytes);
    return bytes;
  }

  @Test
  void partsStayMapKeysAfterTheirMemoryIsFreed() throws IOException {
    Model model = ModelFile.read(SAMPLES.resolve("version-1.blmodel"));
    Texture texture = TextureFile.read(SAMPLES.resolve("version-1.bltex"));
    List<Object> keys = new ArrayList<>(texture.levels());
    model.meshes().forEach(mesh -> keys.addAll(mesh.primitives()));
    model.clips().forEach(clip -> keys.addAll(clip.channels()));
    Stream.of(model.meshes(), model.skins(), model.clips()).forEach(keys::addAll);
    Set<Object> uploaded = new HashSet<>(keys);

    // Freed memory may hold anything, or crash whoever reads it.
    buffers(model, texture)
        .forEach(bytes -> IntStream.range(0, bytes.limit()).forEach(i -> bytes.put(i, (byte) 7)));

    assertThat(keys.stream().filter(key -> !uploaded.contains(key)).count()).isZero();
  }

  @Test
  void eachHolderHasItsOwnPositionInEveryBuffer() throws IOException {
    Model model = ModelFile.read(SAMPLES.resolve("version-1.blmodel"));
    Texture texture = TextureFile.read(SAMPLES.resolve("version-1.bltex"));

    buffers(model, texture).forEach(bytes -> bytes.position(bytes.limit()));

    assertThat(buffers(model, texture))
        .isNotEmpty()
        .allMatch(bytes -> bytes.position() == 0 && bytes.order() == ByteOrder.LITTLE_ENDIAN);
  }

  private static List<ByteBuffer> buffers(Model model, Texture texture) {
    List<ByteBuffer> all = new ArrayList<>();
    for (Mesh mesh : model.meshes()) {
      for (Primitive part : mesh.primitives()) {
        all.addAll(List.of(part.indices(), part.positions()));
        all.addAll(part.attributes().values());
        part.morphs().forEach(morph -> all.add(morph.positions()));
      }
    }
    model.skins().forEach(skin -> all.add(skin.inverseBinds()));
    model
        .clips()
        .forEach(
            clip ->
                clip.channels().forEach(keys -> all.addAll(List.of(keys.times(), keys.values()))));
    texture.levels().forEach(level -> all.addAll(level.faces()));
    return all;
  }
}
