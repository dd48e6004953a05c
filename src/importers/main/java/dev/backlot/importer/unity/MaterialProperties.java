package dev.backlot.importer.unity;

import dev.backlot.format.TextureBinding;
import dev.backlot.importer.assembly.Look;
import dev.backlot.importer.source.Tree;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What a material file has saved. It keeps the values of every shader that it has had. */
final class MaterialProperties {
  final Map<String, Tree> maps;
  final Map<String, Tree> colours;
  private final Map<String, Tree> numbers;
  private final Set<String> keywords = new HashSet<>();

  MaterialProperties(Tree material) {
    Tree saved = material.get("m_SavedProperties");
    maps = byName(saved.get("m_TexEnvs"));
    colours = byName(saved.get("m_Colors"));
    numbers = byName(saved.get("m_Floats"));
    keywords.addAll(List.of(material.text("m_ShaderKeywords").split("\\s+", -1)));
    Stream.of("m_ShaderKeywords", "m_ValidKeywords")
        .flatMap(list -> material.get(list).items().stream())
        .forEach(word -> keywords.add(word.text()));
  }

  /** Before Unity 5.5, each is a pair whose first holds the name. */
  private static Map<String, Tree> byName(Tree list) {
    Map<String, Tree> values = new LinkedHashMap<>();
    Stream.concat(list.items().stream(), list.members().stream().map(Map.Entry::getValue))
        .forEach(
            each -> {
              if (each.get("first").exists()) {
                values.put(each.get("first").text("name"), each.get("second"));
              } else {
                each.members().forEach(member -> values.put(member.getKey(), member.getValue()));
              }
            });
    return values;
  }

  boolean has(String keyword) {
    return keywords.contains(keyword);
  }

  boolean hasNumber(String name) {
    return numbers.containsKey(name);
  }

  double number(String name, double absent) {
    return numbers.getOrDefault(name, Tree.NONE).number(absent);
  }

  double share(String name, double absent) {
    return Look.share(number(name, absent));
  }

  /** Returns RGBA as it is stored. */
  double[] colour(String name, double absent) {
    Tree colour = colours.getOrDefault(name, Tree.NONE);
    return new double[] {
      colour.number("r", absent),
      colour.number("g", absent),
      colour.number("b", absent),
      colour.number("a", 1)
    };
  }

  /** Returns the reference to a map's texture. */
  Tree texture(String name) {
    return maps.getOrDefault(name, Tree.NONE).get("m_Texture");
  }

  boolean hasTexture(String name) {
    return UnityObject.id(texture(name)) != 0 && !UnityFiles.isBuiltIn(texture(name));
  }

  /** Unity's V runs up, and ours down. */
  TextureBinding.UvTransform tiling(String name) {
    Tree map = maps.getOrDefault(name, Tree.NONE);
    double down = map.get("m_Scale").number("y", 1);
    return new TextureBinding.UvTransform(
        map.get("m_Scale").number("x", 1),
        0,
        map.get("m_Offset").number("x", 0),
        0,
        down,
        1 - down - map.get("m_Offset").number("y", 0));
  }
}
