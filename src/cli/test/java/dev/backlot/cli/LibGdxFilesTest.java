package dev.backlot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import dev.backlot.Pack;
import dev.backlot.format.Model;
import dev.backlot.format.Node;
import dev.backlot.format.Vec3;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** G3D models, atlases and fonts, through the commands. */
class LibGdxFilesTest extends EngineFixture {
  /** A unit triangle that follows one bone, which rests one above the origin. */
  static final String ARM =
      """
      {version: [0, 1],
       meshes: [{attributes: [POSITION, BLENDWEIGHT0], vertices: [0,0,0, 0,1,  1,0,0, 0,1,  0,1,0, 0,1,],
                 parts: [{id: p, type: TRIANGLES, indices: [0, 1, 2]}]}],
       materials: [{id: skin, diffuse: [1, 0.5, 0],}],
       nodes: [{id: arm, parts: [{meshpartid: p, materialid: skin, bones: [{node: bone, translation: [0, 1, 0]}]}]},
               {id: bone, translation: [0, 1, 0]}],
       animations: [{id: wave, bones: [{boneId: bone, keyframes: [{keytime: 0, translation: [0, 1, 0]}, {keytime: 2000, translation: [0, 1, 8]}]}]}]}
      """;

  LibGdxFilesTest(@TempDir Path folder) {
    super(folder);
  }

  @Test
  void aSkinAndItsClipAreReadFromTextAndFromBinary() throws IOException {
    pack.text("arm.g3dj", ARM);
    try (DataOutputStream out =
        new DataOutputStream(Files.newOutputStream(pack.path("arm.g3db")))) {
      writeBinary(JsonParser.parseString(ARM.replace(",}", "}").replace(",]", "]")), out);
    }

    for (String name : List.of("arm.g3dj", "arm.g3db")) {
      assertBox(name, 0, 0, 0, 1, 1, 0);
      assertThat(backlot.run("inspect", "--json", "--poses", "1", "~/" + name).out())
          .contains("\"seconds\":2.0", "\"min\":[0.0,0.0,4.0]");
    }
  }

  private static void writeBinary(JsonElement value, DataOutputStream out) throws IOException {
    if (value instanceof JsonObject object) {
      out.write('{');
      for (String key : object.keySet()) {
        writeBinary(new JsonPrimitive(key), out);
        writeBinary(object.get(key), out);
      }
      out.write('}');
    } else if (value instanceof JsonArray list
        && list.get(0) instanceof JsonPrimitive first
        && first.isNumber()) {
      out.write(new byte[] {'a', 'd', (byte) list.size()});
      for (JsonElement number : list) {
        out.writeFloat(number.getAsFloat());
      }
    } else if (value instanceof JsonArray list) {
      out.write('[');
      for (JsonElement item : list) {
        writeBinary(item, out);
      }
      out.write(']');
    } else if (value.getAsJsonPrimitive().isNumber()) {
      out.write('i');
      out.writeShort(value.getAsInt());
    } else {
      out.write(new byte[] {'s', (byte) value.getAsString().length()});
      out.writeBytes(value.getAsString());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"  rotate: true\r\n  xy: 8, 4\r\n  size: 6, 2", "bounds:8,4,6,2\nrotate:90"})
  void anAtlasShowsEachRegionOnItsPageAndAFontMayLieInOne(String region) throws IOException {
    pack.png("ui/skin.png", 16, Pack.RED);
    pack.png("ui/spare.png", 16, Pack.BLUE);
    pack.text(
        "ui/skin.atlas",
        "\nskin.png\nsize: 16,16\nfilter: Linear,Linear\nletters\n" + region + "\n");
    pack.text(
        "ui/text.fnt",
        "common scaleW=2 scaleH=6\npage id=0 file=\"letters.png\"\nchar id=65 x=1 y=1 width=1 height=2 page=0\n");

    Model atlas = model("ui/skin.atlas");
    assertThat(atlas.nodes()).extracting(Node::name).containsExactly("skin.png", "letters");
    assertThat(atlas.meshes().get(1).primitives().get(0).bounds().size())
        .isEqualTo(new Vec3(2, 6, 0));
    assertThat(model("ui/text.fnt").meshes().get(1).primitives().get(0).bounds().min().x())
        .isEqualTo(9);
    assertThat(inspect("ui/text.fnt").get("textures").toString()).contains("skin.png");
    assertThat(backlot.run("find", "is:unused", "~/ui").lines()).containsExactly("~/ui/spare.png");
  }
}
