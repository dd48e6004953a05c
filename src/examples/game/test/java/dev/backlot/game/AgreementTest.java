package dev.backlot.game;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.graphics.g3d.attributes.TextureAttribute;
import dev.backlot.Pack;
import dev.backlot.content.Content;
import dev.backlot.format.Attribute;
import dev.backlot.format.Material;
import dev.backlot.format.Mesh;
import dev.backlot.format.Model;
import dev.backlot.format.ModelFacts;
import dev.backlot.format.ModelFile;
import dev.backlot.format.Node;
import dev.backlot.format.Primitive;
import dev.backlot.format.Storage;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.TextureLink;
import dev.backlot.format.Transform;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import dev.backlot.gdx.GdxAssets;
import dev.backlot.gdx.LiveInstance;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The renderer, export, inspect and the libGDX adapter, on one awkward model. */
@ExtendWith(InWindow.class)
class AgreementTest {
  private Pack pack;

  /**
   * With -Y up, a one-sided square above the origin in a mirrored node, and a hidden one before it.
   */
  @BeforeEach
  void writeTheModel(@TempDir Path folder) throws IOException {
    pack = new Pack(folder);
    pack.png("art/bump.png", 4, 0x505050);
    Storage storage = new Storage();
    ByteBuffer positions = storage.allocate(48);
    positions.asFloatBuffer().put(new float[] {0, 0, 0, 1, 0, 0, 1, -1, 0, 0, -1, 0});
    ByteBuffer indices = storage.allocate(12);
    indices.asShortBuffer().put(new short[] {0, 1, 2, 0, 2, 3});
    Primitive square =
        new Primitive(
            Primitive.Topology.TRIANGLES,
            0,
            Map.of(Attribute.POSITION, positions, Attribute.UV0, storage.allocate(32)),
            indices);
    Model.Builder model = new Model.Builder(storage);
    model.up = ModelFacts.Up.MINUS_Y;
    model.variants.add("Spring");
    model.textures.add(new TextureLink("bump.png", TextureLink.Origin.FILE, "bump.png"));
    for (Vec3 colour : List.of(new Vec3(1, 0, 0), new Vec3(0, 1, 0), new Vec3(0, 0, 1))) {
      model.materials.add(
          Material.plain("Paint", new Vec4(colour, 1))
              .edit(
                  paint -> {
                    paint.doubleSided = false;
                    paint.textures.put(Material.Slot.NORMAL, TextureBinding.of(0));
                  }));
    }
    model.meshes.add(new Mesh("Shown", List.of(square.withMaterials(0, Map.of("Spring", 1)))));
    model.meshes.add(new Mesh("Hidden", List.of(square.withMaterials(2, Map.of()))));
    model.nodes.add(
        new Node(
            "Mirrored",
            -1,
            new Transform.Trs(Vec3.ZERO, Transform.IDENTITY.rotation(), new Vec3(-1, 1, 1)),
            0,
            -1));
    model.nodes.add(
        new Node(
                "Hidden",
                0,
                new Transform.Trs(new Vec3(0, 0, -0.1), Transform.IDENTITY.rotation(), Vec3.ONE),
                1,
                -1)
            .withHidden(true));
    ModelFile.write(model.build(), pack.path("art/odd.blmodel"));
    storage.close();
  }

  private String backlot(String line) throws IOException {
    Process process =
        new ProcessBuilder(
                Stream.concat(
                        Stream.of(
                            InWindow.INSTALLATION
                                .resolve("bin/backlot")
                                .toAbsolutePath()
                                .toString()),
                        Stream.of(line.split(" ")))
                    .toList())
            .directory(pack.root().toFile())
            .redirectErrorStream(true)
            .start();
    String said = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.onExit().join().exitValue()).as(said).isZero();
    return said;
  }

  private int[] picture(String name) throws IOException {
    return ImageIO.read(pack.path(name).toFile()).getRGB(0, 0, 32, 32, null, 0, 32);
  }

  @Test
  void inspectSaysWhatIsDrawn() throws IOException {
    assertThat(backlot("inspect --json art/odd.blmodel"))
        .contains(
            "\"up\":\"-Y\"",
            "\"triangles\":2,",
            "\"variants\":[\"Spring\"]",
            "\"normalIsHeight\":true",
            "\"min\":[-1.0,-1.0,0.0]");
  }

  @Test
  void theExportLooksAsThePreviewDoes() throws IOException {
    assertThat(backlot("export art/odd.blmodel --out art")).contains("height map");
    assertThat(Files.readString(pack.path("art/odd.blmodel.glb"), ISO_8859_1))
        .doesNotContain("normalTexture");
    for (String variant : List.of("", " --variant Spring")) {
      backlot("render art/odd.blmodel art/odd.blmodel.glb --out out --size 32" + variant);
      int[] preview = picture("out/odd.blmodel.png");
      assertThat(Pack.hue(preview[16 * 32 + 16])).isEqualTo(variant.isEmpty() ? "red" : "green");
      assertThat(picture("out/odd.blmodel.glb.png")).isEqualTo(preview);
    }
  }

  @Test
  void theAdapterDrawsTheSame() {
    GdxAssets assets = GdxAssets.sources(pack.path("art").toString(), InWindow.INSTALLATION);
    LiveInstance usual = assets.instance("odd.blmodel");
    LiveInstance spring =
        new LiveInstance(assets.load(Content.variant(assets.model("odd.blmodel"), "Spring")));
    InWindow.frames(assets::update);
    for (LiveInstance instance : List.of(usual, spring)) {
      AdapterTest.draw(instance);
      assertThat(InWindow.pixel(150, 100))
          .isEqualTo(instance.equals(usual) ? Pack.RED : Pack.GREEN);
      assertThat(InWindow.pixel(150, 200)).isZero();
      assertThat(instance.materials).noneMatch(material -> material.has(TextureAttribute.Normal));
      instance.dispose();
    }
    assets.dispose();
  }
}
