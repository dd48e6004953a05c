package dev.backlot.review.maps;

import dev.backlot.base.Disk;
import dev.backlot.format.Material;
import dev.backlot.format.Model;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.TextureLink;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import dev.backlot.marks.Marks;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Loose textures, to be put on a model.
 *
 * @param maps by the name of a material; the empty name, for all, comes first
 * @param tiles how often they repeat
 */
public record TriedTextures(Map<String, Map<MapRole, Path>> maps, double tiles) {
  /**
   * A model with the textures on. It shares the buffers of the one that it was made from.
   *
   * @param files of the textures that follow the model's own
   */
  public record Applied(Model model, List<Path> files) {}

  /** Returns what the user has tried on a model. */
  public static TriedTextures triedOn(Path model, Marks marks) {
    Map<String, Map<MapRole, Path>> maps = new LinkedHashMap<>();
    marks.tried(model).forEach((material, files) -> maps.put(material, byRole(files, marks)));
    return new TriedTextures(maps, 1);
  }

  /**
   * Of two for one role, the one that the user has given it wins. OpenGL normals win over DirectX.
   */
  public static Map<MapRole, Path> byRole(List<Path> files, Marks marks) {
    Map<MapRole, Path> maps = new EnumMap<>(MapRole.class);
    files.forEach(
        file ->
            maps.merge(
                MapRole.of(file, marks),
                file,
                (one, other) -> marks.role(other).isPresent() ? other : one));
    maps.remove(MapRole.NOT_DRAWN);
    Path directX = maps.get(MapRole.NORMAL_DIRECTX);
    if (directX != null && maps.containsKey(MapRole.NORMAL)) {
      maps.remove(marks.role(directX).isPresent() ? MapRole.NORMAL : MapRole.NORMAL_DIRECTX);
    }
    return maps;
  }

  public Applied on(Model model) {
    List<TextureLink> links = new ArrayList<>();
    List<Path> files = new ArrayList<>();
    List<Material> materials = new ArrayList<>();
    for (Material material : model.materials()) {
      Map<MapRole, Path> own = new EnumMap<>(MapRole.class);
      own.putAll(maps.getOrDefault("", Map.of()));
      own.putAll(maps.getOrDefault(material.name(), Map.of()));
      Map<Material.Slot, TextureBinding> added = new HashMap<>();
      own.forEach(
          (role, file) -> {
            if (!files.contains(file)) {
              files.add(file);
              links.add(
                  new TextureLink(Disk.name(file), TextureLink.Origin.FILE, Disk.slashed(file)));
            }
            int texture = model.textures().size() + files.indexOf(file);
            var repeated = new TextureBinding.UvTransform(tiles, 0, 0, 0, tiles, 0);
            TextureBinding map =
                TextureBinding.of(texture)
                    .with(repeated)
                    .with(
                        role == MapRole.NORMAL_DIRECTX
                            ? TextureBinding.Channel.GREEN_DOWN
                            : TextureBinding.Channel.USUAL);
            role.slots().forEach(slot -> added.put(slot, map));
          });
      materials.add(added.isEmpty() ? material : material.edit(copy -> put(added, copy)));
    }
    return new Applied(
        model.edit(
            copy -> {
              Collections.copy(copy.materials, materials);
              copy.textures.addAll(links);
            }),
        files);
  }

  /** A map takes the place of its factor, and of any other map of the same thing. */
  private static void put(Map<Material.Slot, TextureBinding> added, Material.Builder material) {
    boolean metal = added.containsKey(Material.Slot.METALLIC);
    boolean rough = added.containsKey(Material.Slot.ROUGHNESS);
    boolean both = added.containsKey(Material.Slot.METALLIC_ROUGHNESS);
    boolean hadBoth =
        (metal || rough) && material.textures.remove(Material.Slot.METALLIC_ROUGHNESS) != null;
    material.textures.remove(Material.Slot.SPECULAR_GLOSSINESS);
    material.textures.putAll(added);
    if (both) {
      material.textures.keySet().removeAll(Set.of(Material.Slot.METALLIC, Material.Slot.ROUGHNESS));
    }
    material.shading = Material.Shading.METALLIC_ROUGHNESS;
    material.baseColour =
        added.containsKey(Material.Slot.BASE_COLOUR) ? Vec4.ONE : material.baseColour;
    material.metallic = metal || both ? 1 : hadBoth ? 0 : material.metallic;
    material.roughness = rough || both ? 1 : material.roughness;
    material.emissive = added.containsKey(Material.Slot.EMISSIVE) ? Vec3.ONE : material.emissive;
    material.alpha =
        added.containsKey(Material.Slot.OPACITY) ? Material.Alpha.BLEND : material.alpha;
  }
}
