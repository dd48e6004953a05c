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
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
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
public record Outfit(Map<String, Map<MapRole, Path>> maps, double tiles) {
  /**
   * A model with an outfit on. It shares the buffers of the one that it was made from.
   *
   * @param files of the textures that follow the model's own
   * @param greenDown the textures that are DirectX normal maps
   */
  public record Worn(Model model, List<Path> files, Set<Integer> greenDown) {}

  /** Returns what the user has tried on a model. */
  public static Outfit triedOn(Path model, Marks marks) {
    Map<String, Map<MapRole, Path>> maps = new LinkedHashMap<>();
    marks.tried(model).forEach((material, files) -> maps.put(material, byRole(files, marks)));
    return new Outfit(maps, 1);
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

  public Worn on(Model model) {
    List<TextureLink> links = new ArrayList<>(model.textures());
    List<Path> files = new ArrayList<>();
    Set<Integer> greenDown = new HashSet<>();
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
            role.slots()
                .forEach(
                    slot ->
                        added.put(
                            slot,
                            new TextureBinding(
                                texture, 0, 1, TextureBinding.Sampler.DEFAULT, repeated)));
            if (role == MapRole.NORMAL_DIRECTX) {
              greenDown.add(texture);
            }
          });
      materials.add(added.isEmpty() ? material : with(material, added));
    }
    return new Worn(model.with(materials, links), files, greenDown);
  }

  /** A map takes the place of its factor, and of any other map of the same thing. */
  private static Material with(Material material, Map<Material.Slot, TextureBinding> added) {
    Map<Material.Slot, TextureBinding> all = new HashMap<>(material.textures());
    boolean metal = added.containsKey(Material.Slot.METALLIC);
    boolean rough = added.containsKey(Material.Slot.ROUGHNESS);
    boolean both = added.containsKey(Material.Slot.METALLIC_ROUGHNESS);
    boolean hadBoth = (metal || rough) && all.remove(Material.Slot.METALLIC_ROUGHNESS) != null;
    all.remove(Material.Slot.SPECULAR_GLOSSINESS);
    all.putAll(added);
    if (both) {
      all.keySet().removeAll(Set.of(Material.Slot.METALLIC, Material.Slot.ROUGHNESS));
    }
    return new Material(
        material.name(),
        Material.Shading.METALLIC_ROUGHNESS,
        added.containsKey(Material.Slot.BASE_COLOUR) ? Vec4.ONE : material.baseColour(),
        metal || both ? 1 : hadBoth ? 0 : material.metallic(),
        rough || both ? 1 : material.roughness(),
        Vec3.ZERO,
        added.containsKey(Material.Slot.EMISSIVE) ? Vec3.ONE : material.emissive(),
        added.containsKey(Material.Slot.OPACITY) ? Material.Alpha.BLEND : material.alpha(),
        material.alphaCutoff(),
        material.doubleSided(),
        all,
        material.layers());
  }
}
