package dev.backlot.review;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backlot.Pack;
import dev.backlot.Rigs;
import dev.backlot.compiler.Progress;
import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.format.Clip;
import dev.backlot.format.Model;
import dev.backlot.format.ModelFile;
import dev.backlot.format.PixelFormat;
import dev.backlot.format.Primitive;
import dev.backlot.format.Storage;
import dev.backlot.format.Texture;
import dev.backlot.format.TextureFacts;
import dev.backlot.format.TextureFile;
import dev.backlot.format.TextureLink;
import dev.backlot.format.pose.PartId;
import dev.backlot.render.Renderer;
import dev.backlot.render.scene.UvPatch;
import dev.backlot.review.clips.Borrowing;
import dev.backlot.review.clips.RootMotion;
import dev.backlot.review.maps.Histogram;
import dev.backlot.review.mesh.DetailLevels;
import dev.backlot.review.mesh.TexelDensity;
import dev.backlot.review.mesh.UvLayout;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The review's measures, on shapes whose answers are known. */
class MeasuresTest {
  private static final String SQUARE = "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\n";

  @TempDir static Path folder;
  private static Pack pack;
  private static HostCompiler compiler;
  private static int serial;

  @BeforeAll
  static void start() throws IOException {
    pack = new Pack(folder);
    compiler = HostCompiler.of(ResourceCompiler.builder().cacheFolder(folder.resolve("cache")));
  }

  @AfterAll
  static void stop() {
    compiler.close();
  }

  private static Model read(Path file) throws IOException {
    return ModelFile.read(compiler.compile(file, Map.of(), Progress.NONE).output());
  }

  /** Lays a square out once for each rectangle: left, bottom, right and top. */
  private static Model squares(double[]... rectangles) throws IOException {
    StringBuilder text = new StringBuilder("mtllib paint.mtl\nusemtl paint\n");
    pack.text("paint.mtl", "newmtl paint\nmap_Kd paint.png\n");
    pack.png("paint.png", 4, Pack.RED);
    for (double[] r : rectangles) {
      text.append(SQUARE)
          .append(
              "vt %1$s %2$s\nvt %3$s %2$s\nvt %3$s %4$s\nvt %1$s %4$s\n"
                  .formatted(r[0], r[1], r[2], r[3]))
          .append("f -4/-4 -3/-3 -2/-2 -1/-1\n");
    }
    return read(pack.text("square" + serial++ + ".obj", text.toString()));
  }

  private static UvLayout layoutOf(Model model) {
    Primitive primitive = model.meshes().get(0).primitives().get(0);
    return UvLayout.of(
        List.of(List.of(UvPatch.of(model, new PartId(0, 0), primitive, 0).orElseThrow())),
        () -> false);
  }

  @Test
  void aQuarterOfTheTextureIsAQuarterAndItsDiagonalIsNoOverlap() throws IOException {
    UvLayout layout = layoutOf(squares(new double[] {0, 0, 0.5, 0.5}));
    assertThat(List.of(layout.used(), layout.overlapping())).containsExactly(0.25, 0.0);
    assertThat(List.of(layout.mirrored(), layout.outside())).containsOnly(0L);
  }

  @Test
  void overlapsMirroredFacesAndWhatLiesOutsideAreCounted() throws IOException {
    UvLayout layout =
        layoutOf(squares(new double[] {0, 0, 0.5, 0.5}, new double[] {0.75, 0, 0.25, 0.5}));
    assertThat(List.of(layout.used(), layout.overlapping())).containsExactly(0.375, 0.125);
    assertThat(layout.mirrored()).isEqualTo(2);
    assertThat(layoutOf(squares(new double[] {0.5, 0, 1.5, 1})).outside()).isEqualTo(2);
  }

  @Test
  void theDiagonalOfAQuadIsNotOneOfTheFilesEdges() throws IOException {
    Model model = squares(new double[] {0, 0, 1, 1});
    ByteBuffer inner = model.meshes().get(0).primitives().get(0).innerEdges();
    assertThat(IntStream.range(0, 2).map(triangle -> Integer.bitCount(inner.get(triangle))))
        .containsExactly(1, 1);
    assertThat(
            read(pack.text("cut.obj", SQUARE + "f 1 2 3\nf 1 3 4\n"))
                .primitives()
                .filter(part -> part.innerEdges().hasRemaining()))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"1, 512", "0.5, 256", "4, 2048"})
  void densityIsTheTexelsAlongAMetre(double repeats, double expected) throws IOException {
    var covers =
        TexelDensity.covers(squares(new double[] {0, 0, repeats, repeats}), TextureLink::name);
    assertThat(TexelDensity.of(covers, map -> 1024 * 1024).orElseThrow())
        .isCloseTo(expected, within(0.01));
    assertThat(TexelDensity.of(covers, map -> 0)).isEmpty();
  }

  @Test
  void levelsOfDetailComeFromNamesOnceThereAreTwo() throws IOException {
    String both = SQUARE + "o rock_LOD0\nf 1 2 3 4\no rock_lod1\nf 1 2 3\no cloud1\nf 1 3 4\n";
    Model model = read(pack.text("levels.obj", both));
    Map<String, Integer> levels = new HashMap<>();
    DetailLevels.of(model)
        .forEach((node, level) -> levels.put(model.nodes().get(node).name(), level));
    assertThat(levels).isEqualTo(Map.of("rock_LOD0", 0, "rock_lod1", 1));
    assertThat(DetailLevels.of(read(pack.text("level.obj", SQUARE + "o rock_LOD0\nf 1 2 3\n"))))
        .isEmpty();
  }

  @Test
  void aClipInCentimetresWithANamespacePlaysOnACharacterInMetres() throws IOException {
    Model character = read(Rigs.character(pack, "hero.gltf"));
    Model moves = read(Rigs.stride(pack, "walk.gltf"));
    Borrowing borrowing = new Borrowing(character, moves);
    assertThat(borrowing.matched()).isEqualTo(2);
    assertThat(borrowing.unmatched()).containsExactly("Tail");

    Model walking = borrowing.model("walk");
    assertThat(walking.clips()).extracting(Clip::name).containsExactly("walk");
    assertThat(lastPlaceOfHips(walking)).containsExactly(new float[] {0, 1.1f, 2}, within(1e-4f));
    assertThat(lastPlaceOfHips(RootMotion.inPlace(walking)))
        .containsExactly(new float[] {0, 1.1f, 0}, within(1e-4f));
  }

  private static float[] lastPlaceOfHips(Model model) {
    FloatBuffer values =
        model.clips().get(0).channels().stream()
            .filter(
                channel ->
                    channel.property() == Clip.Property.TRANSLATION
                        && model.nodes().get(channel.target()).name().equals("Hips"))
            .findFirst()
            .orElseThrow()
            .values()
            .asFloatBuffer();
    float[] last = new float[3];
    values.get(values.limit() - 3, last);
    return last;
  }

  @Test
  void aHistogramCountsEveryTexel() throws IOException {
    Texture texture =
        TextureFile.read(
            compiler.compile(pack.png("tan.png", 8, 0xC08040), Map.of(), Progress.NONE).output());
    try (Renderer renderer = Renderer.start()) {
      Histogram histogram = Histogram.of(texture, renderer, () -> false);
      assertThat(
              List.of(histogram.count(0, 0xC0), histogram.count(1, 0x80), histogram.count(2, 0x40)))
          .containsOnly(64L);

      Storage storage = new Storage();
      ByteBuffer texels = storage.allocate(32);
      texels
          .asFloatBuffer()
          .put(new float[] {Float.NaN, -2, 0, 1, 3, 70000, Float.POSITIVE_INFINITY, 1});
      Texture faulty =
          new Texture(
              new TextureFacts("test", 2, 1, 1, false, null),
              PixelFormat.RGBA32F,
              false,
              List.of(new Texture.Level(2, 1, List.of(texels))),
              storage);
      histogram = Histogram.of(faulty, renderer, () -> false);
      assertThat(List.of(histogram.notNumbers(), histogram.infinite())).containsOnly(1L);
      assertThat(List.of(histogram.least(1), histogram.greatest(1), histogram.least(0)))
          .containsExactly(-2.0, 70000.0, 3.0);
    }
  }
}
