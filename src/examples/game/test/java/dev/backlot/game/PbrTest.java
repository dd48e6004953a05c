package dev.backlot.game;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.graphics.Camera;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.Cubemap;
import com.badlogic.gdx.graphics.OrthographicCamera;
import com.badlogic.gdx.graphics.PerspectiveCamera;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.g3d.ModelBatch;
import com.badlogic.gdx.graphics.glutils.FrameBuffer;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.ScreenUtils;
import dev.backlot.Pack;
import dev.backlot.asset.Handle;
import dev.backlot.format.ModelFile;
import dev.backlot.format.MorphOffsets;
import dev.backlot.format.Primitive;
import dev.backlot.format.Storage;
import dev.backlot.format.Transform;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import dev.backlot.format.Viewpoint;
import dev.backlot.gdx.GdxAssets;
import dev.backlot.gdx.LiveInstance;
import dev.backlot.gdx.pbr.PbrShaderProvider;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ExtendWith(InWindow.class)
class PbrTest {
  private static final int SIDE = 256;

  private Pack pack;

  @BeforeEach
  void start(@TempDir Path folder) {
    pack = new Pack(folder);
  }

  private static void backlot(String... arguments) throws IOException {
    Process process =
        new ProcessBuilder(
                Stream.concat(
                        Stream.of(InWindow.INSTALLATION.resolve("bin/backlot").toString()),
                        Stream.of(arguments))
                    .toList())
            .redirectErrorStream(true)
            .start();
    String said = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.onExit().join().exitValue()).as(said).isZero();
  }

  /** Returns a compiled model of the demo's, with a camera on it. */
  private PerspectiveCamera withCamera(String source) throws IOException {
    backlot("compile", source, "--out", pack.path("data").toString(), "--arg", "pivot=centre");
    Path file = pack.path("data/" + Path.of(source).getFileName() + ".blmodel");
    dev.backlot.format.Model model = ModelFile.read(file);
    double distance = 1.8 * model.facts().bounds().size().length();
    ModelFile.write(
        model.edit(
            copy -> {
              copy.viewpoints.clear();
              copy.lights.clear();
              copy.viewpoints.add(
                  new Viewpoint(
                      "",
                      copy.nodes.size(),
                      false,
                      Math.toRadians(30),
                      1,
                      distance / 4,
                      distance * 2));
              copy.nodes.add(
                  new dev.backlot.format.Node(
                      "eye",
                      -1,
                      new Transform.Trs(
                          new Vec3(0, 0, distance), Transform.IDENTITY.rotation(), Vec3.ONE),
                      -1,
                      -1));
            }),
        file.resolveSibling("seen.blmodel"));
    PerspectiveCamera camera = new PerspectiveCamera(30, 1, 1);
    camera.position.set(0, 0, (float) distance);
    camera.near = (float) distance / 4;
    camera.far = (float) distance * 2;
    camera.update();
    return camera;
  }

  /** Draws at twice the size and halves that, as the renderer does. */
  private static int[] draw(ModelBatch batch, Camera camera, LiveInstance instance) {
    FrameBuffer target = new FrameBuffer(Pixmap.Format.RGBA8888, 2 * SIDE, 2 * SIDE, true);
    target.begin();
    ScreenUtils.clear(Color.CLEAR, true);
    batch.begin(camera);
    batch.render(instance);
    batch.end();
    Pixmap large = Pixmap.createFromFrameBuffer(0, 0, 2 * SIDE, 2 * SIDE);
    target.end();
    int[] argb = new int[SIDE * SIDE];
    for (int i = 0; i < 4 * argb.length; i++) {
      int at = i / 4;
      argb[at] +=
          Integer.rotateRight(
                      large.getPixel(
                          at % SIDE * 2 + i % 2, 2 * SIDE - 1 - (at / SIDE * 2 + i / 2 % 2)),
                      8)
                  >>> 2
              & 0x3F3F3F3F;
    }
    List.of(large, target).forEach(Disposable::dispose);
    return argb;
  }

  @ParameterizedTest
  @CsvSource({"well, false", "shield, false", "sheep, false", "house, false", "shield, true"})
  void itDrawsWithinAMeanOfFourOfWhatRenderDoes(String name, boolean underASky) throws IOException {
    String source;
    try (Stream<Path> files = Files.walk(Path.of("assets"))) {
      source =
          files
              .map(Path::toString)
              .filter(file -> file.matches(".*/" + name + "\\.(glb|gltf|obj)"))
              .findFirst()
              .orElseThrow();
    }
    PerspectiveCamera camera = withCamera(source);
    List<String> render =
        new ArrayList<>(
            List.of(
                "render",
                pack.path("data/seen.blmodel").toString(),
                "--camera",
                "0",
                "--no-shadows",
                "--size",
                "" + SIDE,
                "--out",
                pack.path("out").toString()));
    GdxAssets assets =
        GdxAssets.compiled(pack.path("data").toString()).materials(PbrShaderProvider.MATERIALS);
    PbrShaderProvider shaders = new PbrShaderProvider();
    if (underASky) {
      backlot("compile", "assets/sky/skybox.dds", "--out", pack.path("data").toString());
      render.addAll(List.of("--environment", "assets/sky/skybox.dds"));
      try (Handle<Cubemap> sky = assets.load(assets.cubemap("skybox.dds"))) {
        InWindow.frames(assets::update);
        shaders.environment(sky.get(), true);
      }
    }
    backlot(render.toArray(String[]::new));
    int[] expected =
        ImageIO.read(pack.path("out/seen.blmodel.png").toFile())
            .getRGB(0, 0, SIDE, SIDE, null, 0, SIDE);
    LiveInstance instance = assets.instance("seen");
    InWindow.frames(assets::update);
    ModelBatch batch = new ModelBatch(shaders);
    int[] drawn = draw(batch, camera, instance);

    double error =
        IntStream.range(0, 3 * expected.length)
            .filter(i -> expected[i / 3] >>> 24 == 255)
            .map(
                i ->
                    Math.abs(
                        (expected[i / 3] >> (8 * (i % 3)) & 255)
                            - (drawn[i / 3] >> (8 * (i % 3)) & 255)))
            .average()
            .orElseThrow();
    assertThat(error).isLessThan(4);
    List.of(instance, batch, assets).forEach(Disposable::dispose);
  }

  @Test
  void aMorphTargetMovesTheVerticesOfOneInstance() throws IOException {
    Storage storage = new Storage();
    ByteBuffer positions = storage.allocate(36);
    positions.asFloatBuffer().put(new float[] {-1, -1, 0, 0, -1, 0, -1, 1, 0});
    ByteBuffer indices = storage.allocate(6).putShort(2, (short) 1).putShort(4, (short) 2);
    Primitive flat =
        new Primitive(
            Primitive.Topology.TRIANGLES,
            0,
            Map.of(dev.backlot.format.Attribute.POSITION, positions),
            indices);
    MorphOffsets wider =
        new MorphOffsets(
            storage.allocate(4).putInt(0, 1),
            storage.allocate(12).putFloat(0, 1),
            storage.allocate(0));
    dev.backlot.format.Model.Builder model =
        new dev.backlot.format.Model.Builder(storage)
            .add("flag", flat, dev.backlot.format.Material.plain("", Vec4.ONE));
    model.meshes.set(
        0,
        new dev.backlot.format.Mesh(
            "flag",
            List.of(
                new Primitive(
                    flat.topology(),
                    0,
                    flat.attributes(),
                    indices,
                    List.of(wider),
                    flat.bounds(),
                    Map.of(),
                    flat.innerEdges(),
                    flat.tree())),
            List.of(new dev.backlot.format.Mesh.Morph("wide", 0)),
            Map.of()));
    ModelFile.write(model.build(), pack.path("flag.blmodel"));
    GdxAssets assets =
        GdxAssets.compiled(pack.root().toString()).materials(PbrShaderProvider.MATERIALS);
    LiveInstance morphed = assets.instance("flag");
    LiveInstance other = assets.instance("flag");
    InWindow.frames(assets::update);
    ModelBatch batch = new ModelBatch(new PbrShaderProvider());
    Camera camera = new OrthographicCamera(2, 2);
    camera.translate(0, 0, 1);
    camera.update();

    morphed.morph("wide", 1);
    assertThat(
            Stream.of(morphed, other)
                .map(
                    instance ->
                        Math.round(
                            8.0
                                * IntStream.of(draw(batch, camera, instance))
                                    .filter(pixel -> pixel != 0)
                                    .count()
                                / SIDE
                                / SIDE)))
        .containsExactly(4L, 2L);
    List.of(morphed, other, batch, assets).forEach(Disposable::dispose);
  }
}
