package dev.backlot.importer.fbx;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.Attribute;
import dev.backlot.format.Material;
import dev.backlot.format.Mesh;
import dev.backlot.format.Primitive.Topology;
import dev.backlot.importer.fbx.objects.FbxObject;
import dev.backlot.importer.fbx.objects.Polygons;
import dev.backlot.importer.fbx.tree.Element;
import dev.backlot.importer.scene.Geometry;
import dev.backlot.importer.scene.Influences;
import dev.backlot.importer.scene.IntList;
import dev.backlot.importer.scene.Offsets;
import dev.backlot.importer.scene.Origin;
import dev.backlot.importer.scene.Polygon;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.scene.Shape;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Converts meshes: each once, but for instances that have materials of their own. */
final class FbxMeshes {
  private final SceneBuilder scene;
  private final FbxMaterials materials;
  private final Map<List<Object>, Optional<Converted>> converted = new HashMap<>();

  /**
   * A mesh in the scene.
   *
   * @param origin what its positions are measured from
   * @param loose whether it has points that its skin does not move
   */
  record Converted(int mesh, Origin origin, Optional<FbxSkin> skin, boolean loose) {}

  FbxMeshes(SceneBuilder scene, FbxMaterials materials) {
    this.scene = scene;
    this.materials = materials;
  }

  /** In version 6 a model holds its mesh itself. */
  static Optional<FbxObject> geometryOf(FbxObject model) {
    return Stream.concat(model.inputs("Geometry", "Mesh").stream(), Stream.of(model))
        .filter(each -> each.element.child("PolygonVertexIndex").exists())
        .findFirst();
  }

  Optional<Converted> of(FbxObject geometry, FbxObject model) throws IOException {
    List<Object> key = List.of(geometry, model.inputs("Material"), model.inputs("Texture"));
    Optional<Converted> known = converted.get(key);
    if (known == null) {
      geometry.element.child("LayerElementNormal").child("Normals").inflateAhead();
      Polygons mesh = new Polygons(geometry.element);
      known =
          mesh.faces() == 0
              ? Optional.empty()
              : Optional.of(new Conversion(geometry, model, mesh).run());
      converted.put(key, known);
    }
    return known;
  }

  private final class Conversion {
    private final FbxObject geometry;
    private final FbxObject model;
    private final Polygons mesh;
    private final List<FbxObject> slots;
    private final Polygon polygon = new Polygon();

    Conversion(FbxObject geometry, FbxObject model, Polygons mesh) {
      this.geometry = geometry;
      this.model = model;
      this.mesh = mesh;
      slots = model.inputs("Material");
    }

    Converted run() throws IOException {
      List<Element> uvs = geometry.element.children("LayerElementUV");
      Element second = secondUvs(uvs);
      Corners corners =
          new Corners(
              mesh,
              Stream.of(
                      uvs.stream().limit(1),
                      Stream.of(second).filter(Element::exists),
                      uvs.stream().skip(1).filter(set -> set != second))
                  .flatMap(sets -> sets)
                  .toList());
      Origin origin = Origin.of(List.of(mesh.points));
      float[] positions = origin.measure(mesh.points);
      List<Geometry> parts = new ArrayList<>();
      List<int[]> sources = new ArrayList<>();
      OldTextures old = new OldTextures(mesh, model);
      for (Map.Entry<Integer, IntList> group : groupFaces().entrySet()) {
        IntList faces = group.getValue();
        int slot = group.getKey() / 3;
        boolean coloured = corners.isPainted();
        int material =
            slots.isEmpty()
                ? scene.defaultMaterial(coloured)
                : materials.index(
                    slots.get(slot), old.of(faces.get(0)), second.child("Name").text(0), coloured);
        Topology topology =
            List.of(Topology.TRIANGLES, Topology.LINES, Topology.POINTS).get(group.getKey() % 3);
        IntList indices = new IntList();
        for (int i = 0; i < faces.size(); i++) {
          cut(faces.get(i), corners, indices);
        }
        int[] points = corners.points();
        Geometry part =
            new Geometry(
                topology, material, Geometry.gather(positions, 3, points), indices.toArray());
        part.firstFace = faces.get(0);
        part.cutFrom(polygon.innerEdges(indices)).smooth(Geometry.CREASED);
        // An FBX material does not multiply its texture by a colour set, which is then a mask for a
        // game's shader.
        corners.finish(
            part,
            coloured
                && !scene.material(material).textures().containsKey(Material.Slot.BASE_COLOUR));
        parts.add(part);
        sources.add(points);
      }
      Optional<FbxSkin> skin = FbxSkin.of(geometry, scene);
      boolean loose = skin.isPresent() && bind(skin.get(), parts, sources);
      return new Converted(
          scene.add(
              new Shape(
                  geometry.name.isEmpty() ? model.name : geometry.name,
                  parts,
                  morph(parts, sources))),
          origin,
          skin,
          loose);
    }

    /** Two sets are drawn: the first, and another that a texture asks for, or else the next. */
    private Element secondUvs(List<Element> sets) {
      Set<String> wanted =
          slots.stream()
              .flatMap(material -> material.inputs("Texture").stream())
              .map(texture -> texture.text("UVSet"))
              .collect(Collectors.toSet());
      return sets.stream()
          .skip(1)
          .min(Comparator.comparing(set -> !wanted.contains(set.child("Name").text(0))))
          .orElse(Element.NONE);
    }

    /** The key is three times the material's slot, and one more for lines, or two for points. */
    private Map<Integer, IntList> groupFaces() throws CompileException {
      int[] slotOf = mesh.perFace(geometry.element.child("LayerElementMaterial"), "Materials");
      Map<Integer, IntList> groups = new TreeMap<>();
      for (int face = 0; face < slotOf.length; face++) {
        int slot = slotOf[face] > 0 && slotOf[face] < slots.size() ? slotOf[face] : 0;
        int missing = Math.max(0, 3 - (mesh.starts[face + 1] - mesh.starts[face]));
        groups.computeIfAbsent(3 * slot + missing, key -> new IntList()).add(face);
      }
      return groups;
    }

    private void cut(int face, Corners corners, IntList indices) {
      boolean plain = mesh.starts[face + 1] - mesh.starts[face] <= 3;
      for (int corner = mesh.starts[face]; corner < mesh.starts[face + 1]; corner++) {
        int at = 3 * mesh.corners[corner];
        if (plain) {
          indices.add(corners.vertex(face, corner));
        } else {
          polygon.add(
              corners.vertex(face, corner),
              mesh.points[at],
              mesh.points[at + 1],
              mesh.points[at + 2]);
        }
      }
      polygon.cutInto(indices);
    }

    private boolean bind(FbxSkin skin, List<Geometry> parts, List<int[]> sources)
        throws CompileException {
      Influences influences = skin.influences(mesh.points.length / 3);
      boolean loose = influences.hasLooseVertices();
      influences.bindLooseVerticesTo(skin.looseJoint());
      float[] dual = skin.dualShares(mesh.points.length / 3);
      for (int i = 0; i < parts.size(); i++) {
        influences.applyTo(parts.get(i), sources.get(i), scene);
        if (dual.length > 0) {
          parts.get(i).put(Attribute.DUAL_QUATERNION, Geometry.gather(dual, 1, sources.get(i)));
        }
      }
      return loose;
    }

    private List<Mesh.Morph> morph(List<Geometry> parts, List<int[]> sources)
        throws CompileException {
      List<Mesh.Morph> morphs = new ArrayList<>();
      List<Offsets> targets = new ArrayList<>();
      for (BlendChannel channel : BlendChannel.of(geometry, model)) {
        morphs.addAll(channel.morphs());
        for (Element shape : channel.shapes()) {
          targets.add(channel.offsets(shape, mesh.points.length / 3));
        }
      }
      for (int i = 0; i < parts.size(); i++) {
        parts.get(i).morph(targets, sources.get(i));
      }
      return morphs;
    }
  }
}
