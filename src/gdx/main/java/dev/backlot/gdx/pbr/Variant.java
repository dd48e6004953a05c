package dev.backlot.gdx.pbr;

import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.TextureData;
import com.badlogic.gdx.graphics.VertexAttributes;
import com.badlogic.gdx.graphics.g3d.Renderable;
import com.badlogic.gdx.graphics.g3d.utils.TextureDescriptor;
import dev.backlot.format.Material.Alpha;
import dev.backlot.format.Material.Shading;
import dev.backlot.format.Material.Slot;
import dev.backlot.gdx.GdxAssets;
import dev.backlot.gdx.Morphs;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * What decides the source of a part's shader.
 *
 * @param attributes libGDX's mask of them
 * @param maps those that have loaded
 */
record Variant(
    long attributes,
    boolean secondUvs,
    boolean surface,
    Shading shading,
    Alpha alpha,
    Set<Slot> maps,
    int bones,
    boolean morphs,
    boolean environment) {
  /** How many morph targets can have a weight at once. */
  static final int MOST_MORPHS = 32;

  /** Bones are counted in steps, so that parts share shaders. */
  private static final int BONES_A_STEP = 12;

  static Variant of(Renderable part, boolean environment) {
    PbrMaterial own = (PbrMaterial) part.material.get(PbrMaterial.TYPE);
    VertexAttributes attributes = part.meshPart.mesh.getVertexAttributes();
    int uvSets = 0;
    for (int i = 0; i < attributes.size(); i++) {
      uvSets += attributes.get(i).usage == VertexAttributes.Usage.TextureCoordinates ? 1 : 0;
    }
    Set<Slot> maps = EnumSet.noneOf(Slot.class);
    for (Map.Entry<Slot, TextureDescriptor<Texture>> map : own.maps.entrySet()) {
      // A placeholder is one texel, whatever size it gives. Its grey would bend a normal, or glow.
      TextureData data = map.getValue().texture.getTextureData();
      if (uvSets > 0 && !GdxAssets.isPlaceholder(data)) {
        maps.add(map.getKey());
      }
    }
    return new Variant(
        attributes.getMask(),
        uvSets > 1,
        part.meshPart.primitiveType == GL20.GL_TRIANGLES,
        own.material.shading(),
        own.material.alpha(),
        maps,
        part.bones == null
            ? 0
            : (part.bones.length + BONES_A_STEP - 1) / BONES_A_STEP * BONES_A_STEP,
        part.material.has(Morphs.TYPE),
        environment);
  }

  List<String> defines() {
    boolean normals = (attributes & VertexAttributes.Usage.Normal) != 0;
    List<String> defines =
        new ArrayList<>(
            List.of(
                "MODE_SHADED",
                "ALPHA_" + alpha,
                "SHADING_" + (surface || normals ? shading : Shading.UNLIT)));
    maps.forEach(slot -> defines.add("MAP_" + slot));
    new TreeMap<>(
            Map.of(
                "SURFACE",
                surface,
                "NORMALS",
                normals,
                "TANGENT_SPACE",
                maps.contains(Slot.NORMAL),
                "TANGENTS",
                maps.contains(Slot.NORMAL)
                    && normals
                    && (attributes & VertexAttributes.Usage.Tangent) != 0,
                "COLOURS",
                (attributes & VertexAttributes.Usage.ColorUnpacked) != 0,
                "UVS",
                !maps.isEmpty(),
                "SECOND_UVS",
                secondUvs,
                "BONES " + bones,
                bones > 0,
                "MORPHS " + MOST_MORPHS,
                morphs,
                "ENVIRONMENT",
                environment))
        .forEach((name, on) -> defines.addAll(on ? List.of(name) : List.of()));
    return defines;
  }
}
