package dev.backlot.importer;

import static dev.backlot.UnityProject.CUBE;
import static dev.backlot.UnityProject.HEADER;
import static dev.backlot.UnityProject.STANDARD;
import static dev.backlot.UnityProject.material;
import static dev.backlot.UnityProject.mesh;
import static dev.backlot.UnityProject.object;

import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.TreeMap;

/** Small files of engines, each whole in itself. */
final class EngineSamples {
  static final String G3DJ =
      """
      {"meshes": [{"attributes": ["POSITION", "COLORPACKED", "BLENDWEIGHT0"], "vertices": [0,0,0,1,0,1, 1,0,0,1,0,1, 0,1,0,1,0,1],
         "parts": [{"id": "p", "type": "TRIANGLE_STRIP", "indices": [0, 1, 2]}]}], "materials": [{"id": "m", "opacity": 1}],
       "nodes": [{"id": "a", "parts": [{"meshpartid": "p", "materialid": "m", "bones": [{"node": "a", "scale": [1, 1, 1]}]}]}],
       "animations": [{"id": "c", "bones": [{"boneId": "a", "rotation": [{"keytime": 40, "value": [0, 0, 0, 1]}]}]}]}""";

  private static final String MESH =
      "--- !u!43 &43\nMesh:\n  m_SubMeshes: [{firstByte: 0, indexCount: 3, baseVertex: 0}]\n  m_IndexBuffer: 000001000200\n  m_VertexData:\n    m_VertexCount: 3\n    m_Channels: [{stream: 0, offset: 0, format: 0, dimension: 3}"
          + ", {}".repeat(7)
          + "]\n    _typelessdata: "
          + "00000000".repeat(3)
          + "0000803f"
          + "00000000".repeat(3)
          + "00000040"
          + "00000000\n";

  private static final String SCENE =
      """
      [gd_scene format=3]
      [sub_resource type="ORMMaterial3D" id="m"]
      albedo_color = Color(1, 0.5, 0, 1)
      emission_enabled = true
      emission_energy_multiplier = 2
      [sub_resource type="SphereMesh" id="s"]
      radius = 2
      radial_segments = 4
      rings = 2
      material = SubResource("m")
      [sub_resource type="ArrayMesh" id="a"]
      _surfaces = [{"format": 5121, "primitive": 3, "vertex_count": 3, "index_count": 3, "index_data": PackedByteArray(0, 0, 1, 0, 2, 0),
      "skin_data": PackedByteArray("AAAAAAAAAAD//wAAAAAAAAAAAAAAAAAA//8AAAAAAAAAAAAAAAAAAP//AAAAAAAA"),
      "vertex_data": PackedByteArray("AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA")}]
      [sub_resource type="Skin" id="k"]
      bind/0/bone = 0
      bind/0/pose = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0)
      [node name="A" type="Skeleton3D"]
      bones/0/name = "hip"
      bones/0/parent = -1
      bones/0/position = Vector3(0, 1, 0)
      [node name="B" type="MeshInstance3D" parent="."]
      mesh = SubResource("a")
      skin = SubResource("k")
      [node name="C" type="MeshInstance3D" parent="B"]
      transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 5, 0, 0)
      mesh = SubResource("s")
      """;

  static final Map<String, String> TEXTS =
      new TreeMap<>(
          Map.of(
              "a.prefab",
              HEADER
                  + object(10, "A", 0, "m_LocalPosition: {x: 1, y: 2, z: 3}")
                  + mesh(10, CUBE, "{fileID: 2100000}")
                  + object(20, "B", 11, "m_LocalScale: {x: 2}")
                  + mesh(20, "{fileID: 43}")
                  + MESH
                  + material(STANDARD, "", "{_Metallic: 1}", ""),
              "a.mat",
              HEADER
                  + material(
                      STANDARD,
                      "",
                      "{_Glossiness: 1}, {_BumpScale: 2}, {_Mode: 3}",
                      "{_Color: {r: 1, g: 0, b: 0, a: 1}}, {_EmissionColor: {r: 4}}"),
              "a.tscn",
              SCENE,
              "a.atlas",
              "a.png\nsize:16,16\nb\nbounds:1,2,3,4\n",
              "a.fnt",
              "common scaleW=16 scaleH=16\npage id=0 file=\"a.png\"\nchar id=65 x=1 y=1 width=2 height=2 page=0\n"));

  private EngineSamples() {}

  static byte[] g3db() {
    String ints = "ai\3\0\0\0\1\0\2";
    String vertices = "aU\11\0\0\0\1\0\0\0\1\0";
    return ("{s\6meshes[{s\12attributes[s\10POSITION]s\10vertices"
            + vertices
            + "s\5parts[{s\2ids\1ps\4types\11TRIANGLESs\7indices"
            + ints
            + "}]}]s\11materials[{s\2ids\1m}]s\5nodes[{s\2ids\1as\5parts[{s\12meshpartids\1ps\12materialids\1m}]}]}")
        .getBytes(StandardCharsets.ISO_8859_1);
  }
}
