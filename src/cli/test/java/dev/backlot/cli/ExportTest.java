package dev.backlot.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.backlot.Pack;
import dev.backlot.cli.Commands.Run;
import dev.backlot.compiler.UserFolders;
import dev.backlot.marks.MarkStore;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportTest {
  private Pack pack;
  private Commands backlot;

  @BeforeEach
  void start(@TempDir Path folder) {
    pack = new Pack(folder);
    backlot = new Commands(folder);
  }

  private record Glb(JsonObject json, ByteBuffer binary) {
    static Glb read(Path file) throws IOException {
      ByteBuffer all = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN);
      int length = all.getInt(12);
      assertThat(all.getInt(8)).isEqualTo(all.limit());
      return new Glb(
          JsonParser.parseString(new String(all.array(), 20, length, UTF_8)).getAsJsonObject(),
          all.slice(28 + length, all.limit() - 28 - length));
    }

    JsonObject at(String list, int index) {
      return json.getAsJsonArray(list).get(index).getAsJsonObject();
    }

    byte[] image(int index) {
      JsonObject view = at("bufferViews", at("images", index).get("bufferView").getAsInt());
      byte[] bytes = new byte[view.get("byteLength").getAsInt()];
      binary.get(view.get("byteOffset").getAsInt(), bytes);
      return bytes;
    }

    BufferedImage picture(int index) throws IOException {
      return ImageIO.read(new ByteArrayInputStream(image(index)));
    }
  }

  @Test
  void everyDemoModelReadsBackWithItsTrianglesAndClipsAndLooksTheSame() throws IOException {
    assertThat(backlot.run("export", "assets", "--out", "~/glb").status()).isZero();
    backlot.run("render", "assets", "--out", "~/before", "--size", "64");
    backlot.run("render", "~/glb", "--out", "~/after", "--size", "64");
    Map<String, JsonObject> exported =
        backlot.run("inspect", "--json", "~/glb").json().stream()
            .collect(Collectors.toMap(line -> line.get("path").getAsString(), line -> line));
    List<JsonObject> models =
        backlot.run("inspect", "--json", "assets").json().stream()
            .filter(line -> line.has("triangles"))
            .toList();

    assertThat(models).hasSizeGreaterThan(20).hasSize(exported.size());
    for (JsonObject model : models) {
      String name = model.get("path").getAsString().substring("assets/".length());
      for (String field : List.of("triangles", "lines", "points", "animations")) {
        assertThat(exported.get("~/glb/" + name + ".glb").get(field))
            .as(name + " " + field)
            .isEqualTo(model.get(field));
      }
      int[] before =
          ImageIO.read(pack.path("before/" + name + ".png").toFile())
              .getRaster()
              .getPixels(0, 0, 64, 64, (int[]) null);
      int[] after =
          ImageIO.read(pack.path("after/" + name + ".glb.png").toFile())
              .getRaster()
              .getPixels(0, 0, 64, 64, (int[]) null);
      assertThat(
              IntStream.range(0, before.length)
                  .map(i -> Math.abs(before[i] - after[i]))
                  .average()
                  .orElseThrow())
          .as(name)
          .isLessThan(1.5);
    }
  }

  @Test
  void aPngIsEmbeddedUntouchedUnlessItMustShrink() throws IOException {
    pack.cube("crate.obj", "map_Kd wood.png");
    Path wood = pack.png("wood.png", 64, Pack.RED);

    backlot.run("export", "~/crate.obj", "--out", "~/out");
    assertThat(Glb.read(pack.path("out/crate.obj.glb")).image(0))
        .isEqualTo(Files.readAllBytes(wood));

    assertThat(backlot.run("export", "~/crate.obj", "--out", "~/out", "--max-size", "16").err())
        .contains("--overwrite");
    backlot.run("export", "~/crate.obj", "--out", "~/out", "--max-size", "16", "--overwrite");
    BufferedImage small = Glb.read(pack.path("out/crate.obj.glb")).picture(0);
    assertThat(List.of(small.getWidth(), small.getRGB(3, 3))).containsExactly(16, 0xFFFF0000);
  }

  @Test
  void separateMapsAreJoinedAsGltfHasThemAndTheRestAreNamed() throws IOException {
    pack.cube(
        "crate.obj",
        "map_Kd colour.png\nmap_d mask.png\nmap_Pr rough.png\nmap_Pm metal.png\nmap_Ks shine.png\nmap_Ke gone.png");
    Map.of("colour", 0x102030, "mask", 0x808080, "rough", 0x404040, "metal", 0xC0C0C0, "shine", 0)
        .forEach((name, rgb) -> pack.png(name + ".png", name.length(), rgb));

    Run run = backlot.run("export", "~/crate.obj", "--out", "~/out");

    Glb glb = Glb.read(pack.path("out/crate.obj.glb"));
    assertThat(List.of(glb.picture(0).getRGB(1, 1), glb.picture(1).getRGB(1, 1)))
        .containsExactly(0x80102030, 0xFFFF40C0);
    assertThat(glb.at("materials", 0).get("emissiveFactor").toString()).isEqualTo("[0.0,0.0,0.0]");
    assertThat(run.err())
        .contains("shine.png: The exported materials have no place", "\"gone.png\" was not found");
  }

  @Test
  void aBlockCompressedImageBecomesAPng() throws IOException {
    pack.cube("in/crate.obj", "map_Kd wood.png");
    pack.png("in/wood.png", 8, Pack.BLUE);
    backlot.run("compile", "~/in", "--out", "~/built", "--arg", "compress=true");

    assertThat(backlot.run("export", "~/built", "--out", "~/out").status()).isZero();
    assertThat(Glb.read(pack.path("out/crate.obj.blmodel.glb")).picture(0).getRGB(7, 0))
        .isEqualTo(0xFF0000FF);
  }

  @Test
  void aShearedInstanceInInchesWithZUpKeepsItsShapeInMetresWithYUp() throws IOException {
    pack.text(
        "a.dae",
        """
        <COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1"><asset><unit meter="0.0254"/><up_axis>Z_UP</up_axis></asset>
        <library_geometries><geometry id="g"><mesh><source id="p"><float_array id="a" count="9">0 0 0 100 0 0 0 0 200</float_array>
        <technique_common><accessor source="#a" count="3" stride="3"><param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
        <vertices id="v"><input semantic="POSITION" source="#p"/></vertices><triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles></mesh></geometry></library_geometries>
        <library_visual_scenes><visual_scene id="w"><node id="upright"><instance_geometry url="#g"/></node>
        <node id="leaning"><matrix>1 0 2 0 0 1 0.5 0 0 0 1 0 0 0 0 1</matrix><instance_geometry url="#g"/></node></visual_scene></library_visual_scenes>
        <scene><instance_visual_scene url="#w"/></scene></COLLADA>
        """);

    backlot.run("export", "~/a.dae", "--out", "~/out");

    Glb glb = Glb.read(pack.path("out/a.dae.glb"));
    assertThat(glb.json().getAsJsonArray("meshes")).hasSize(1);
    assertThat(glb.json().get("nodes").toString())
        .contains("\"upright\"", "\"leaning\"")
        .doesNotContain("matrix");
    assertThat(
            backlot
                .run("inspect", "--json", "~/out")
                .json()
                .get(0)
                .getAsJsonArray("size")
                .asList()
                .stream()
                .mapToDouble(JsonElement::getAsDouble)
                .toArray())
        .containsExactly(new double[] {10.16, 5.08, 2.54}, within(1e-4));
  }

  @Test
  void aTriedTextureGoesWithTheModel() throws IOException {
    Path crate = pack.cube("crate.obj", "Kd 0.5 0.5 0.5");
    Path moss = pack.png("moss_BaseColor.png", 8, Pack.GREEN);
    MarkStore marks = new MarkStore(UserFolders.config(), notice -> {});
    marks.edit(editor -> editor.tryOn(crate, "paint", List.of(moss)));
    try {
      backlot.run("export", "~/crate.obj", "--out", "~/out");
      assertThat(Glb.read(pack.path("out/crate.obj.glb")).image(0))
          .isEqualTo(Files.readAllBytes(moss));
    } finally {
      marks.edit(editor -> editor.tryOn(crate, "", List.of()));
    }
  }
}
