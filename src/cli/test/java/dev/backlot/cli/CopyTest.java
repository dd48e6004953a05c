package dev.backlot.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backlot.Pack;
import dev.backlot.base.Disk;
import dev.backlot.cli.Commands.Run;
import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.takeout.files.Outputs;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CopyTest {
  private static final String GLTF =
      """
      {"asset": {"version": "2.0", "extras": {"uri": "keep me"}}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0, "name": "a \\"uri\\": b"}],
       "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
       "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}], "textures": [{"source": 0}],
       "images": [{"uri" : "%s"}], "buffers": [{"uri": "%s", "byteLength": 36}], "bufferViews": [{"buffer": 0, "byteLength": 36}],
       "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}, {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC2"}]}
      """;
  private static final String COLLADA =
      """
      <?xml version="1.0"?>
      <COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
      <!-- <image><init_from>old.png</init_from></image> -->
      <library_images><image id="i"><init_from>%s</init_from></image></library_images>
      <library_effects><effect id="e"><profile_COMMON><newparam sid="s"><surface type="2D"><init_from>i</init_from></surface></newparam>
      <newparam sid="t"><sampler2D><source>s</source></sampler2D></newparam>
      <technique sid="c"><phong><diffuse><texture texture="t" texcoord="uv"/></diffuse></phong></technique></profile_COMMON></effect></library_effects>
      <library_materials><material id="m"><instance_effect url="#e"/></material></library_materials>
      <library_geometries><geometry id="g"><mesh><source id="p"><float_array id="a" count="9">0 0 0 1 0 0 0 1 0</float_array>
      <technique_common><accessor source="#a" count="3" stride="3"><param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
      <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
      <triangles count="1" material="m"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles></mesh></geometry></library_geometries>
      <library_visual_scenes><visual_scene id="w"><node><instance_geometry url="#g"><bind_material><technique_common><instance_material symbol="m" target="#m"/></technique_common></bind_material></instance_geometry></node></visual_scene></library_visual_scenes>
      <scene><instance_visual_scene url="#w"/></scene></COLLADA>
      """;

  private Pack pack;
  private Commands backlot;

  @BeforeEach
  void start(@TempDir Path folder) {
    pack = new Pack(folder);
    backlot = new Commands(folder);
  }

  @Test
  void aMissingTextureThatAnotherModelsWouldReplaceIsSpokenOf() {
    pack.cube("one/a.obj", "map_Kd wood.png");
    pack.png("one/wood.png", 4, Pack.RED);
    pack.cube("two/b.obj", "map_Kd wood.png");

    assertThat(backlot.run("copy", "~/one/a.obj", "~/two/b.obj", "--out", "~/out").err())
        .contains("may lead to wood.png, which is another asset's");
  }

  private List<String> filesIn(String folder) {
    List<String> names = new ArrayList<>();
    Disk.walk(
        pack.path(folder),
        (file, attributes) ->
            names.addAll(
                attributes.isRegularFile()
                    ? List.of(Disk.relative(pack.path(folder), file))
                    : List.of()));
    return names;
  }

  /** Takes the sources away first, as another machine would lack them. */
  private void assertStandsAlone(String... options) {
    Disk.deleteTree(pack.path("in"));
    Run check =
        backlot.run(
            Stream.concat(Stream.of("check", "~/out"), Stream.of(options)).toArray(String[]::new));
    assertThat(check.status()).as(check.out()).isZero();
  }

  @Test
  void aLibrarysReferencesBecomeExactAndNoOtherByteChanges() throws IOException {
    String library =
        "\uFEFF# café\r\nnewmtl paint\r\n  map_Kd -s 2 2 %s\r\nbump %s -bm 0.5\r\nnewmtl spare\r\nmap_Ks %s";
    Path model = pack.cube("in/models/crate.obj", "");
    Files.writeString(model, Files.readString(model).replace("crate.mtl", "CRATE.mtl"));
    pack.text(
        "in/models/crate.mtl",
        library.formatted("C:\\art\\Old Wood.PNG", "../../../../../found.png", "./shine.png"));
    pack.png("in/textures/old wood.png", 4, Pack.RED);
    pack.png("in/search/found.png", 4, Pack.GREEN);
    pack.png("in/models/shine.png", 4, Pack.BLUE);
    String obj = Files.readString(model);

    assertThat(
            backlot
                .run("copy", "~/in/models/crate.obj", "--search", "~/in/search", "--out", "~/out")
                .lines())
        .containsExactly("~/out/crate.obj");

    assertThat(Files.readString(pack.path("out/crate.mtl")))
        .isEqualTo(library.formatted("textures/old wood.png", "textures/found.png", "./shine.png"));
    assertThat(Files.readString(pack.path("out/crate.obj")))
        .isEqualTo(obj.replace("CRATE.mtl", "crate.mtl"));
    assertThat(Files.readString(model)).isEqualTo(obj);
    assertStandsAlone("--strict");
  }

  @Test
  void gltfGlbAndColladaGetExactAddresses() throws IOException {
    pack.png("in/textures/r&d wood.png", 4, Pack.RED);
    Files.write(
        pack.text("in/m/data.bin", ""),
        ByteBuffer.allocate(36)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putFloat(12, 1)
            .putFloat(28, 1)
            .array());
    String gltf = GLTF.formatted("D:\\\\r&d wood.png", "DATA.bin");
    pack.text("in/m/a.gltf", gltf);
    byte[] json = (gltf + " ".repeat(-gltf.length() & 3)).getBytes(UTF_8);
    Files.write(
        pack.path("in/m/b.glb"),
        ByteBuffer.allocate(20 + json.length)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putInt(0x46546C67)
            .putInt(2)
            .putInt(20 + json.length)
            .putInt(json.length)
            .putInt(0x4E4F534A)
            .put(json)
            .array());
    pack.text("in/m/c.dae", COLLADA.formatted(" file:///D:/r&amp;d%20wood.png "));

    assertThat(backlot.run("copy", "~/in/m", "--out", "~/out").status()).isZero();

    assertThat(Files.readString(pack.path("out/a.gltf")))
        .isEqualTo(GLTF.formatted("textures/r%26d%20wood.png", "data.bin"));
    assertThat(Files.readString(pack.path("out/c.dae")))
        .isEqualTo(COLLADA.formatted("textures/r%26d%20wood.png"));
    assertThat(filesIn("out"))
        .containsExactlyInAnyOrder("a.gltf", "b.glb", "c.dae", "data.bin", "textures/r&d wood.png");
    assertStandsAlone("--strict");
  }

  @Test
  void aSharedTextureIsCopiedOnceAndNamesakesBothSurvive() throws IOException {
    for (String name : List.of("a", "b")) {
      pack.cube("in/" + name + "/crate.obj", "map_Kd wood.png\nmap_Ke ../glow.png");
      pack.png("in/" + name + "/wood.png", 4, name.equals("a") ? Pack.RED : Pack.BLUE);
    }
    pack.png("in/glow.png", 4, Pack.GREEN);
    pack.text("in/.git/HEAD", "");

    backlot.run("copy", "~/in/a/crate.obj", "~/in/b/crate.obj", "--out", "~/out");

    assertThat(filesIn("out"))
        .containsExactlyInAnyOrder(
            "crate.obj",
            "crate.mtl",
            "wood.png",
            "crate-2.obj",
            "crate-2.mtl",
            "wood-2.png",
            "textures/glow.png");
    assertThat(pack.path("out/crate-2.mtl")).content().contains("map_Kd wood-2.png");
    assertThat(pack.path("out/wood-2.png")).hasSameBinaryContentAs(pack.path("in/b/wood.png"));
    assertStandsAlone("--strict");
  }

  @Test
  void aFormatThatCannotBeRewrittenGetsItsFilesWhereItLooksAndElseAFolderOfItsOwn() {
    for (String name : List.of("a", "b")) {
      pack.text(
          "in/" + name + "/" + name + ".ac",
          "AC3Db\nMATERIAL \"m\" rgb 1 1 1 amb 0 0 0 emis 0 0 0 spec 0 0 0 shi 0 trans 0\nOBJECT poly\ntexture \"maps/Wood.png\"\nnumvert 3\n0 0 0\n1 0 0\n0 1 0\nnumsurf 1\nSURF 0x10\nmat 0\nrefs 3\n0 0 0\n1 1 0\n2 0 1\nkids 0\n");
      pack.png("in/" + name + "/wood.png", 4, name.equals("a") ? Pack.RED : Pack.BLUE);
    }

    backlot.run("copy", "~/in/a/a.ac", "~/in/b/b.ac", "--out", "~/out");

    assertThat(filesIn("out"))
        .containsExactlyInAnyOrder("a.ac", "maps/Wood.png", "b/b.ac", "b/maps/Wood.png");
    assertStandsAlone("--strict");
  }

  @Test
  void nothingIsReplacedWithoutAYesAndNoSourceEvenThen() throws IOException {
    pack.cube("in/crate.obj", "map_Kd WOOD.png");
    pack.png("in/wood.png", 4, Pack.RED);
    pack.text("out/wood.png", "theirs");

    Run refused = backlot.run("copy", "~/in/crate.obj", "--out", "~/out");
    assertThat(refused.status()).isEqualTo(1);
    assertThat(refused.err()).contains("~/out/wood.png is already there", "--overwrite");
    assertThat(filesIn("out")).containsExactly("wood.png");

    assertThat(backlot.run("copy", "~/in/crate.obj", "--out", "~/out", "--overwrite").status())
        .isZero();
    assertThat(backlot.run("copy", "~/in/crate.obj", "--out", "~/out").status()).isZero();
    assertThat(backlot.run("copy", "~/in/crate.obj", "--out", "~/in", "--overwrite").err())
        .contains("never changed");
    assertThat(pack.path("in/crate.mtl")).content().contains("WOOD.png");
  }

  @Test
  void aLinkInTheDestinationIsNotFollowedOutOfIt() throws IOException {
    pack.cube("in/crate.obj", "map_Kd maps/wood.png");
    pack.png("in/maps/wood.png", 4, Pack.RED);
    Files.createSymbolicLink(
        Files.createDirectories(pack.path("out")).resolve("maps"),
        Files.createDirectories(pack.path("elsewhere")));

    assertThat(backlot.run("copy", "~/in/crate.obj", "--out", "~/out").err())
        .contains("would lie outside");
    assertThat(filesIn("elsewhere")).isEmpty();
  }

  @Test
  void aWriteThatFailsHalfWayLeavesTheOldFileAndNothingElse() {
    Path file = pack.text("out/a.txt", "old");
    try (HostCompiler compiler =
        HostCompiler.of(ResourceCompiler.builder().cacheFolder(pack.path("cache")))) {
      assertThatThrownBy(
              () ->
                  Outputs.folder(pack.path("out"), List.of(), compiler, true)
                      .write(
                          Path.of("a.txt"),
                          out -> {
                            out.write(new byte[1 << 20]);
                            assertThat(filesIn("out"))
                                .as("what a kill would leave")
                                .containsExactly("a.txt");
                            throw new IOException("No space left on device");
                          }))
          .hasMessageContaining("No space");
    }
    assertThat(file).hasContent("old");
    assertThat(filesIn("cache")).noneMatch(name -> name.endsWith(".part"));
  }
}
