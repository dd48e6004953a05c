package dev.backlot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.backlot.Pack;
import dev.backlot.format.Attribute;
import dev.backlot.format.Clip;
import dev.backlot.format.Material;
import dev.backlot.format.Model;
import dev.backlot.format.Primitive;
import dev.backlot.format.Vec3;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.Base64;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Scenes, materials and import settings, through the commands. */
class GodotTest extends EngineFixture {
  private static final String BOX =
      """
      [gd_scene format=3 uid="uid://box"]

      [sub_resource type="BoxMesh" id="BoxMesh_a"]
      size = Vector3(2, 4, 6)

      [node name="Box" type="Node3D"]

      [node name="Shape" type="MeshInstance3D" parent="."]
      mesh = SubResource("BoxMesh_a")
      """;

  GodotTest(@TempDir Path folder) {
    super(folder);
    pack.text("game/project.godot", "[application]\nconfig/icon=\"res://icon.png\"\n");
    pack.text("game/things/box.tscn", BOX);
    pack.png("game/art/wood.png", 4, Pack.RED);
    pack.text(
        "game/art/wood.png.import",
        "[remap]\nuid=\"uid://wood\"\n[deps]\nsource_file=\"res://art/wood.png\"\n");
    pack.text(
        "game/art/wood.tres",
        """
        [gd_resource type="StandardMaterial3D" format=3 uid="uid://paint"]
        [ext_resource type="Texture2D" uid="uid://wood" path="res://moved/away.png" id="1"]
        [resource]
        albedo_color = Color(1, 0.5, 0, 1)
        albedo_texture = ExtResource("1")
        transparency = 2
        """);
  }

  private void scene(String nodes) {
    pack.text(
        "game/main.tscn",
        """
        [gd_scene format=3]
        [ext_resource type="PackedScene" path="res://things/box.tscn" id="1"]
        [ext_resource type="Material" uid="uid://paint" id="2"]
        [ext_resource type="PackedScene" path="res://arm.g3dj" id="3"]
        """
            + nodes);
  }

  @Test
  void anInstanceIsPlacedRowByRowAndWhatIsInItCanBeChanged() throws IOException {
    scene(
        """
        [node name="Main" type="Node3D"]
        [node name="Turned" parent="." instance=ExtResource("1")]
        transform = Transform3D(0, 0, 1, 0, 1, 0, -1, 0, 0, 10, 0, 0)
        [node name="Shape" parent="Turned" index="0"]
        transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 5)
        surface_material_override/0 = ExtResource("2")
        [node name="Unseen" parent="." instance=ExtResource("1")]
        visible = false
        """);

    assertBox("game/main.tscn", 12, -2, -1, 18, 2, 1);
    JsonObject facts = inspect("game/main.tscn");
    assertThat(facts.get("triangles").getAsInt()).isEqualTo(12);
    assertThat(facts.get("textures").toString()).contains("art/wood.png");
    assertThat(facts.get("warnings").getAsJsonArray()).isEmpty();
  }

  @Test
  void anImportReplacesAMaterialAndScalesTheModel() throws IOException {
    pack.text("game/arm.g3dj", LibGdxFilesTest.ARM);
    pack.text(
        "game/arm.g3dj.import",
        """
        [params]
        nodes/root_scale=3.0
        _subresources={
        "materials": {"skin": {"use_external/enabled": true, "use_external/path": "uid://paint"}}
        }
        """);
    scene(
        "[node name=\"Main\" instance=ExtResource(\"3\")]\n[node name=\"Skeleton3D\" parent=\".\"]\nbones/0/position = Vector3(0, 13, 0)\n");

    Model arm = model("game/arm.g3dj");
    assertThat(arm.materials())
        .singleElement()
        .matches(own -> own.name().equals("wood") && own.alpha() == Material.Alpha.MASK);
    assertThat(arm.facts().metresPerUnit()).isEqualTo(3);
    assertBox("game/main.tscn", 0, 10, 0, 3, 13, 0);
    assertThat(model("game/main.tscn").clips()).extracting(Clip::name).containsExactly("wave");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anEmbeddedMeshIsUnpackedAndFacesTheWayItsNormalsDo(boolean compressed) throws IOException {
    ByteBuffer vertices = ByteBuffer.allocate(48).order(ByteOrder.LITTLE_ENDIAN);
    for (int[] corner : new int[][] {{0, 0}, {0, 1}, {1, 0}}) {
      if (compressed) {
        vertices
            .putChar((char) (65535 * corner[0]))
            .putChar((char) (65535 * corner[1]))
            .putChar((char) 0)
            .putChar((char) 32768);
      } else {
        vertices.putFloat(2f * corner[0]).putFloat(3f * corner[1]).putFloat(0);
      }
    }
    IntStream.range(0, 6).forEach(half -> vertices.putChar((char) 32768));
    pack.text(
        "game/a.tres",
        """
        [gd_resource type="ArrayMesh" format=4]
        [resource]
        _surfaces = [{"aabb": AABB(0, 0, 0, 2, 3, 0), "format": %d, "primitive": 3, "vertex_count": 3, "vertex_data": PackedByteArray("%s")}]
        """
            .formatted(
                (1L << 35) + 3 + (compressed ? 1 << 29 : 0),
                Base64.getEncoder().encodeToString(vertices.array())));

    assertBox("game/a.tres", 0, 0, 0, 2, 3, 0);
    Primitive part = model("game/a.tres").meshes().get(0).primitives().get(0);
    float[] at = part.floats(Attribute.POSITION);
    Vec3[] corners =
        IntStream.of(part.corners())
            .mapToObj(i -> new Vec3(at[3 * i], at[3 * i + 1], at[3 * i + 2]))
            .toArray(Vec3[]::new);
    assertThat(corners[1].plus(corners[0], -1).cross(corners[2].plus(corners[0], -1)).z())
        .isPositive();
    assertThat(part.floats(Attribute.NORMAL)[2]).isGreaterThan(0.99f);
  }

  @ParameterizedTest
  @CsvSource({
    "SphereMesh, 1, 1, 1",
    "CylinderMesh, 1, 2, 1",
    "CapsuleMesh, 1, 2, 1",
    "PrismMesh, 1, 1, 1",
    "TorusMesh, 2, 0.5, 2",
    "PlaneMesh, 2, 0, 2",
    "QuadMesh, 1, 1, 0"
  })
  void aPrimitiveHasItsDefaultSizeAndFacesOutwards(String type, double x, double y, double z)
      throws IOException {
    pack.text("game/a.tres", "[gd_resource type=\"" + type + "\" format=3]\n[resource]\n");

    assertBox("game/a.tres", -x / 2, -y / 2, -z / 2, x / 2, y / 2, z / 2);
    Primitive part = model("game/a.tres").meshes().get(0).primitives().get(0);
    BiFunction<Attribute, Integer, Vec3> at =
        (attribute, corner) -> {
          FloatBuffer values = part.stream(attribute).asFloatBuffer();
          return new Vec3(
              values.get(3 * corner), values.get(3 * corner + 1), values.get(3 * corner + 2));
        };
    int[] corners = part.corners();
    for (int i = 0; i < corners.length; i += 3) {
      Vec3 first = at.apply(Attribute.POSITION, corners[i]);
      assertThat(
              at.apply(Attribute.POSITION, corners[i + 1])
                  .plus(first, -1)
                  .cross(at.apply(Attribute.POSITION, corners[i + 2]).plus(first, -1))
                  .dot(at.apply(Attribute.NORMAL, corners[i])))
          .isPositive();
    }
  }

  @Test
  void whatIsNotReadIsNamedAndACycleIsRefused() {
    pack.text("game/rock.res", "RSRC");
    scene(
        """
        [ext_resource type="ArrayMesh" path="res://rock.res" id="4"]
        [ext_resource type="PackedScene" uid="uid://gone" id="5"]
        [node name="Main" instance=ExtResource("1")]
        [node name="Rock" type="MeshInstance3D" parent="."]
        mesh = ExtResource("4")
        [node name="Smoke" type="GPUParticles3D" parent="."]
        [node name="Gone" parent="." instance=ExtResource("5")]
        """);
    JsonObject facts = inspect("game/main.tscn");
    assertThat(facts.get("warnings").toString())
        .contains("rock.res is left out", "binary form", "particles");
    assertThat(facts.get("missing").toString()).contains("uid://gone");

    pack.text(
        "game/things/box.tscn",
        "[gd_scene format=3]\n[ext_resource path=\"res://main.tscn\" id=\"1\"]\n[node name=\"A\" instance=ExtResource(\"1\")]\n");
    assertThat(inspect("game/main.tscn").get("error").getAsString()).contains("nests itself");
  }

  @Test
  void aTextureIsUnusedOnlyIfNoSceneScriptOrSettingCanReachIt() {
    Stream.of(
            "icon",
            "art/icon",
            "tiles/grass_1",
            "ui/heart",
            "ui/spare",
            "arm_skin",
            ".godot/imported/cached")
        .forEach(name -> pack.png("game/" + name + ".png", 2, 1));
    pack.text("game/arm.glb.import", "");
    pack.text(
        "game/hud.gd",
        "var heart = preload('res://ui/heart.png')\nvar tile = load(\"res://tiles/grass_%d.png\" % kind)\n");

    assertThat(backlot.run("find", "is:unused", "~/game").lines())
        .containsExactly("~/game/art/icon.png", "~/game/ui/spare.png");
    assertThat(backlot.run("find", "is:unused", "~/game/ui").lines())
        .containsExactly("~/game/ui/spare.png");
  }

  @Test
  void aCopyKeepsThePathsFromTheProjectsRoot() {
    scene(
        "[node name=\"Main\" instance=ExtResource(\"1\")]\n[node name=\"Shape\" parent=\".\"]\nmaterial_override = ExtResource(\"2\")\n");
    pack.text("other/project.godot", "");

    assertThat(backlot.run("copy", "~/game/main.tscn", "--out", "~/other").status()).isZero();

    assertThat(pack.path("other/things/box.tscn")).exists();
    assertThat(inspect("other/main.tscn").get("textures").toString())
        .contains("other/art/wood.png");
  }
}
