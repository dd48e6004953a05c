package dev.backlot.importer.scene;

import dev.backlot.base.TileName;
import dev.backlot.compiler.CompileException;
import dev.backlot.format.Attribute;
import dev.backlot.format.Material;
import dev.backlot.format.Primitive;
import dev.backlot.format.TextureBinding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Gives the triangles on each UDIM tile a material of their own, so that whatever draws a model
 * draws its tiles.
 */
final class UdimTiles {
  private static final int ROWS = 100;

  private final SceneBuilder scene;
  private final Map<List<Integer>, Integer> materials = new HashMap<>();

  UdimTiles(SceneBuilder scene) {
    this.scene = scene;
  }

  void split() throws CompileException {
    for (int i = 0; i < scene.shapes.size(); i++) {
      Shape shape = scene.shapes.get(i);
      List<Geometry> parts = new ArrayList<>();
      for (Geometry part : shape.parts()) {
        parts.addAll(split(part));
      }
      scene.shapes.set(i, shape.with(parts));
    }
  }

  private List<Geometry> split(Geometry part) throws CompileException {
    List<TextureBinding> tiled =
        scene.material(part.material).textures().values().stream()
            .filter(map -> scene.textures().mayHaveTiles(map.texture()))
            .toList();
    Attribute set =
        tiled.stream().anyMatch(map -> map.uvSet() == 0) ? Attribute.UV0 : Attribute.UV1;
    if (tiled.isEmpty() || part.topology != Primitive.Topology.TRIANGLES || !part.has(set)) {
      return List.of(part);
    }
    Geometry.checkIndices(part.indices, part.vertexCount());
    float[] uvs = part.get(set);
    Map<Integer, IntList> byMaterial = new TreeMap<>();
    for (int triangle = 0; triangle < part.indices.length / 3; triangle++) {
      double u = 0;
      double v = 0;
      for (int corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
        u += uvs[2 * part.indices[corner]] / 3;
        v += (1 - uvs[2 * part.indices[corner] + 1]) / 3;
      }
      int tile =
          TileName.FIRST + (u >= 0 && u < 10 && v >= 0 && v < ROWS ? (int) u + 10 * (int) v : 0);
      byMaterial
          .computeIfAbsent(
              materials.computeIfAbsent(
                  List.of(part.material, tile), key -> onTile(part.material, tile)),
              key -> new IntList())
          .add(triangle);
    }
    return byMaterial.entrySet().stream()
        .map(own -> part.only(own.getValue().toArray(), own.getKey()))
        .toList();
  }

  private int onTile(int index, int tile) {
    Material material = scene.material(index);
    Material own =
        material.edit(
            copy ->
                copy.textures.replaceAll(
                    (slot, map) -> map.withTexture(scene.textures().tile(map.texture(), tile))));
    return own.equals(material) ? index : scene.add(own.edit(copy -> copy.name += " " + tile));
  }
}
