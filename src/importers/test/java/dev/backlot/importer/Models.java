package dev.backlot.importer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A unit square that faces +Z, in each format. */
final class Models {
  static final double[] SQUARE = {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0};

  static final String OBJ =
      """
      v 0 0 0
      v 1 0 0
      v 1 1 0
      v 0 1 0
      vt 0 0
      vt 1 0
      vt 1 1
      vt 0 1
      f 1/1 2/2 3/3
      f 1/1 3/3 4/4
      """;

  static final String STL =
      """
      solid tile
      facet normal 0 0 1
      outer loop
      vertex 0 0 0
      vertex 1 0 0
      vertex 1 1 0
      endloop
      endfacet
      facet normal 0 0 1
      outer loop
      vertex 0 0 0
      vertex 1 1 0
      vertex 0 1 0
      endloop
      endfacet
      endsolid tile
      """;

  static final String PLY_POINTS =
      """
      ply
      format ascii 1.0
      element vertex 4
      property float x
      property float y
      property float z
      property uchar red
      property uchar green
      property uchar blue
      end_header
      0 0 0 255 0 0
      1 0 0 0 255 0
      1 1 0 0 0 255
      0 1 0 255 255 0
      """;

  static final String PLY_FACES = "element face 2\nproperty list uchar int vertex_indices\n";
  static final String PLY =
      PLY_POINTS.replace("end_header", PLY_FACES + "end_header") + "3 0 1 2\n3 0 2 3\n";

  static final String OFF = "OFF\n4 1 0\n0 0 0\n1 0 0\n1 1 0\n0 1 0\n4 0 1 2 3\n";

  static final String THREE_MF_OBJECT =
      """
      <object id="1" name="Tile"><mesh>
        <vertices><vertex x="0" y="0" z="0"/><vertex x="1" y="0" z="0"/>
          <vertex x="1" y="1" z="0"/><vertex x="0" y="1" z="0"/></vertices>
        <triangles><triangle v1="0" v2="1" v3="2"/><triangle v1="0" v2="2" v3="3"/></triangles>
      </mesh></object>
      """;

  /** Z up, in centimetres, with a texture, and a clip that slides it along X. */
  static final String COLLADA =
      """
      <?xml version="1.0"?>
      <COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
      <asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
      <library_images><image id="image"><init_from>old%20wood.png</init_from></image></library_images>
      <library_effects><effect id="effect"><profile_COMMON>
        <newparam sid="surface"><surface type="2D"><init_from>image</init_from></surface></newparam>
        <newparam sid="sampler"><sampler2D><source>surface</source></sampler2D></newparam>
        <technique sid="common"><lambert><diffuse><texture texture="sampler" texcoord="uv"/></diffuse>
        </lambert></technique></profile_COMMON></effect></library_effects>
      <library_materials><material id="paint" name="paint"><instance_effect url="#effect"/></material>
      </library_materials>
      <library_geometries><geometry id="tile"><mesh>
        <source id="xyz"><float_array id="a" count="12">0 0 0 1 0 0 1 1 0 0 1 0</float_array>
          <technique_common><accessor source="#a" count="4" stride="3"><param name="X" type="float"/>
          <param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
        <vertices id="v"><input semantic="POSITION" source="#xyz"/></vertices>
        <polylist count="1" material="m"><input semantic="VERTEX" source="#v" offset="0"/>
          <vcount>4</vcount><p>0 1 2 3</p></polylist></mesh></geometry></library_geometries>
      <library_animations><animation id="slide" name="Slide">
        <source id="t"><float_array id="ta" count="2">0 2</float_array><technique_common>
          <accessor source="#ta" count="2"><param name="TIME" type="float"/></accessor></technique_common></source>
        <source id="x"><float_array id="xa" count="2">0 5</float_array><technique_common>
          <accessor source="#xa" count="2"><param name="X" type="float"/></accessor></technique_common></source>
        <sampler id="s"><input semantic="INPUT" source="#t"/><input semantic="OUTPUT" source="#x"/></sampler>
        <channel source="#s" target="Tile/place.X"/></animation></library_animations>
      <library_visual_scenes><visual_scene id="scene"><node id="Tile" name="Tile">
        <translate sid="place">0 0 0</translate>
        <instance_geometry url="#tile"><bind_material><technique_common>
        <instance_material symbol="m" target="#paint"/></technique_common></bind_material>
        </instance_geometry></node></visual_scene></library_visual_scenes>
      <scene><instance_visual_scene url="#scene"/></scene>
      </COLLADA>
      """;

  /** Z up, in inches. A bone has lifted the top edge by 1, and a morph target pushes one corner. */
  static final String FBX =
      """
      ; FBX 7.4.0 project file
      FBXHeaderExtension:  {
        FBXVersion: 7400
      }
      GlobalSettings:  {
        Properties70:  {
          P: "UpAxis", "int", "Integer", "",2
          P: "UnitScaleFactor", "double", "Number", "",2.54
        }
      }
      Objects:  {
        Geometry: 1, "Geometry::Tile", "Mesh" {
          Vertices: *12 {
            a: 0,0,0,1,0,0,1,1,0,0,1,0
          }
          PolygonVertexIndex: *4 {
            a: 0,1,2,-4
          }
        }
        Model: 2, "Model::Tile", "Mesh" {
          Version: 232
        }
        Model: 3, "Model::Bone", "LimbNode" {
          Properties70:  {
            P: "Lcl Translation", "Lcl Translation", "", "A",0,1,0
          }
        }
        Deformer: 4, "Deformer::Skin", "Skin" {
          Version: 101
        }
        Deformer: 5, "SubDeformer::Top", "Cluster" {
          Indexes: *2 {
            a: 2,3
          }
          Weights: *2 {
            a: 1,1
          }
          Transform: *16 {
            a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1
          }
          TransformLink: *16 {
            a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1
          }
        }
        Deformer: 6, "Deformer::Shapes", "BlendShape" {
          Version: 100
        }
        Deformer: 7, "SubDeformer::Dent", "BlendShapeChannel" {
          DeformPercent: 0
        }
        Geometry: 8, "Geometry::Dent", "Shape" {
          Indexes: *1 {
            a: 1
          }
          Vertices: *3 {
            a: 0,0,3
          }
          Normals: *3 {
            a: 0,0,0
          }
        }
      }
      Connections:  {
        C: "OO",2,0
        C: "OO",3,0
        C: "OO",1,2
        C: "OO",4,1
        C: "OO",5,4
        C: "OO",3,5
        C: "OO",6,1
        C: "OO",7,6
        C: "OO",8,7
      }
      """;

  static final String SMD =
      """
      version 1
      nodes
      0 "root" -1
      end
      skeleton
      time 0
      0 0 0 0 0 0 0
      end
      triangles
      wood.png
      0 0 0 0 0 0 1 0 0
      0 1 0 0 0 0 1 1 0
      0 1 1 0 0 0 1 1 1
      end
      """;

  private Models() {}

  static byte[] binaryStl(String header, int mark) {
    Bytes file = Bytes.little().text(header + " ".repeat(80 - header.length())).i32(2);
    file.f32(0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 1, 0).u16(mark);
    return file.f32(0, 0, 1, 0, 0, 0, 1, 1, 0, 0, 1, 0).u16(mark).done();
  }

  static byte[] binaryPly(Bytes file, String order, String lineEnd, double... positions) {
    String header =
        "ply\nformat binary_"
            + order
            + "_endian 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
            + PLY_FACES
            + "end_header\n";
    file.text(header.replace("\n", lineEnd)).f32(positions);
    return file.u8(3).i32(0, 1, 2).u8(3).i32(0, 2, 3).done();
  }

  /** Returns a bumpy sheet of twice the side's square in triangles. */
  static String sheetObj(int side, String statements) {
    StringBuilder text = new StringBuilder(statements);
    for (int y = 0; y <= side; y++) {
      for (int x = 0; x <= side; x++) {
        text.append("v " + x + " " + y + " " + (float) Math.sin(x / 9.0) + "\n");
      }
    }
    for (int y = 0; y < side; y++) {
      for (int a = y * (side + 1) + 1; a < (y + 1) * (side + 1); a++) {
        text.append("f " + a + " " + (a + 1) + " " + (a + side + 2) + " " + (a + side + 1) + "\n");
      }
    }
    return text.toString();
  }

  static String threeMfPart(String attributes, String resources, String build) {
    return "<model xmlns='http://schemas.microsoft.com/3dmanufacturing/core/2015/02'"
        + " xmlns:p='http://schemas.microsoft.com/3dmanufacturing/production/2015/06' "
        + attributes
        + "><resources>"
        + resources
        + "</resources><build>"
        + build
        + "</build></model>";
  }

  static byte[] threeMf(Object root, Map<String, Object> more) {
    Map<String, Object> parts = new TreeMap<>(more);
    parts.put("3D/3dmodel.model", root);
    parts.put(
        "_rels/.rels",
        ("<Relationships><Relationship Target='/3D/3dmodel.model' Type="
                + "'http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel'/></Relationships>")
            .getBytes(UTF_8));
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(file)) {
      for (Map.Entry<String, Object> part : parts.entrySet()) {
        ZipEntry entry = new ZipEntry(part.getKey());
        entry.setTime(0);
        zip.putNextEntry(entry);
        zip.write(Importing.bytes(part.getValue()));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return file.toByteArray();
  }
}
