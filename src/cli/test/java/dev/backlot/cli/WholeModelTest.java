package dev.backlot.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.Pack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a file holds is exported or named, and diff sees it change. */
class WholeModelTest {
  /** One triangle. Accessors 1 to 6 hold other data for its three vertices. */
  private static final String TRIANGLE =
      """
    {"asset": {"version": "2.0", "copyright": "CC-BY Example Studio"}, "scenes": [{"nodes": [0, 1, 2]}],
     "extensionsUsed": ["OMI_physics_body"],
     "nodes": [{"mesh": 0, "skin": 0, "extras": {"collider": "box"}, "extensions": {"OMI_physics_body": {"motion": "static"}}},
               {"name": "arm"}, {"name": "leg"}],
     "skins": [{"joints": [1, 2]}],
     "materials": [{"name": "Oak", "pbrMetallicRoughness": {"roughnessFactor": 0.5}}],
     "meshes": [{"extras": {"targetNames": ["smile", "frown"]}, "primitives": [{"material": 0,
       "attributes": {"POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 1, "TEXCOORD_2": 1, "_WIND": 3, "JOINTS_0": 5, "WEIGHTS_0": 6},
       "targets": [{"POSITION": 0}, {"POSITION": 7}]}]}],
     "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3},
       {"bufferView": 0, "componentType": 5126, "type": "VEC2", "count": 3},
       {"bufferView": 0, "byteOffset": 4, "componentType": 5126, "type": "VEC2", "count": 3},
       {"bufferView": 0, "componentType": 5126, "type": "SCALAR", "count": 3},
       {"bufferView": 0, "byteOffset": 4, "componentType": 5126, "type": "SCALAR", "count": 3},
       {"componentType": 5123, "type": "VEC4", "count": 3}, {"componentType": 5126, "type": "VEC4", "count": 3},
       {"componentType": 5126, "type": "VEC3", "count": 3}],
     "bufferViews": [{"buffer": 0, "byteLength": 36}],
     "buffers": [{"byteLength": 36, "uri": "data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]}
    """;

  private Pack pack;
  private Commands backlot;

  @BeforeEach
  void start(@TempDir Path folder) {
    pack = new Pack(folder);
    backlot = new Commands(folder);
  }

  @Test
  void anExportKeepsTheCreditAndAllVertexDataAndNamesWhatItDrops() throws IOException {
    pack.text("tile.gltf", TRIANGLE);
    Commands.Run run = backlot.run("export", "~/tile.gltf", "--out", "~/out");
    assertThat(Files.readString(pack.path("out/tile.gltf.glb"), ISO_8859_1))
        .contains(
            "\"copyright\":\"CC-BY Example Studio\"",
            "\"collider\":\"box\"",
            "TEXCOORD_2",
            "_WIND",
            "\"sparse\"")
        .doesNotContain("OMI_physics_body");
    assertThat(run.err().lines())
        .singleElement()
        .asString()
        .contains("OMI_physics_body is left out");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "CC-BY | Only for | copyright | Only for Example Studio",
        "box | mesh | parts | \"collider\":\"mesh\"",
        "static | dynamic | parts | dynamic",
        "\"TEXCOORD_2\": 1 | \"TEXCOORD_2\": 2 | uvs | changed",
        "\"_WIND\": 3 | \"_WIND\": 4 | attributes | changed",
        "\"smile\", \"frown\" | \"frown\", \"smile\" | morphs | changed",
        "\"joints\": [1, 2] | \"joints\": [2, 1] | weights | changed",
        "0.5} | 0.75} | materials | Oak, roughness 0.5 -> Oak, roughness 0.75"
      })
  void diffSeesEachChange(String before, String after, String what, String words) {
    pack.text("old/tile.gltf", TRIANGLE);
    pack.text("new/tile.gltf", TRIANGLE.replace(before, after));
    Commands.Run run = backlot.run("diff", "~/old/tile.gltf", "~/new/tile.gltf");
    assertThat(run.status()).isOne();
    assertThat(run.lines().get(0)).startsWith(what).contains(words);
  }

  @Test
  void diffGivesAMapsSizesAndLengthsInMetres() {
    for (String version : List.of("old", "new")) {
      pack.cube(version + "/a.obj", "map_Kd wood.png");
      pack.png(version + "/wood.png", version.equals("old") ? 16 : 64, Pack.RED);
      pack.text(
          version + "/b.gltf",
          version.equals("old")
              ? TRIANGLE
              : TRIANGLE.replace(
                  "\"name\": \"arm\"", "\"name\": \"arm\", \"scale\": [0.5, 0.5, 0.5]"));
    }
    assertThat(backlot.run("diff", "~/old/a.obj", "~/new/a.obj").out())
        .contains("base colour, 16 × 16 -> ", "base colour, 64 × 64")
        .doesNotContain("#");
    assertThat(backlot.run("diff", "~/old/b.gltf", "~/new/b.gltf").out())
        .contains("1 × 1 × 0 m -> 50 × 50 × 0 cm");
  }
}
