package dev.backlot.importer.fbx;

import dev.backlot.compiler.CompileException;
import dev.backlot.importer.fbx.objects.FbxObject;
import dev.backlot.importer.fbx.objects.Polygons;
import dev.backlot.importer.fbx.tree.Element;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Version 6 gives textures to a mesh's faces, in a layer for each use, and not to its materials.
 */
final class OldTextures {
  private static final Map<String, String> PROPERTIES =
      Map.of(
          "LayerElementTexture",
          "DiffuseColor",
          "LayerElementEmissive_Textures",
          "EmissiveColor",
          "LayerElementTransparentTextures",
          "TransparentColor",
          "LayerElementTransparencyFactorTextures",
          "TransparencyFactor",
          "LayerElementNormalMapTextures",
          "NormalMap",
          "LayerElementBumpTextures",
          "Bump");

  private final List<FbxObject> textures;
  private final Map<String, int[]> chosen = new TreeMap<>();

  OldTextures(Polygons mesh, FbxObject model) throws CompileException {
    textures = model.inputs("Texture");
    for (Map.Entry<String, String> use : PROPERTIES.entrySet()) {
      Element layer = mesh.element.child(use.getKey());
      if (layer.exists() && !textures.isEmpty()) {
        chosen.put(use.getValue(), mesh.perFace(layer, "TextureId"));
      }
    }
  }

  /** Returns a face's textures, as version 7 would connect them to its material. */
  List<FbxObject.Connection> of(int face) {
    return chosen.entrySet().stream()
        .filter(use -> use.getValue()[face] >= 0 && use.getValue()[face] < textures.size())
        .map(use -> new FbxObject.Connection(textures.get(use.getValue()[face]), use.getKey()))
        .toList();
  }
}
