package dev.backlot.importer.unity;

import dev.backlot.importer.source.Tree;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The properties that a shader reads.
 *
 * @param smoothness the number that counts where there is no map of it
 */
record Shader(
    Family family,
    boolean unlit,
    String colour,
    String baseMap,
    String normalMap,
    String smoothness) {
  enum Family {
    STANDARD,
    STANDARD_SPECULAR,
    URP,
    HDRP,
    /** Unity's shaders from before physically based ones. */
    LEGACY,
    /** One of a pack's own. */
    GUESSED
  }

  private static final Set<String> URP_LIT =
      Set.of(
          "933532a4fcc9baf4fa0491de14d08ed7",
          "8d2bb70cbf9db8d4da26e15b26e74248",
          "ee7e4c9a5f6364b688a332c67fc32cca");
  private static final Set<String> URP_UNLIT =
      Set.of("650dd9526735d5b46b79224bc6e94025", "0ca6dca7396eb48e5849247ffd444914");
  private static final String HDRP_LIT = "6e4ae4064600d784cac1e41a9e6f2e59";
  private static final String HDRP_UNLIT = "c4edd00ff2db5b24391a4fcb1762e459";

  static Shader of(Tree reference, MaterialProperties saved) {
    String guid = reference.text("guid");
    long id = UnityObject.id(reference);
    if (UnityFiles.isBuiltIn(reference)) {
      // Unlit/Transparent, Unlit/Transparent Cutout and Unlit/Texture have no colour, and
      // Unlit/Color no map.
      boolean bare = id >= 10750 && id <= 10752;
      return new Shader(
          id == 46 ? Family.STANDARD : id == 45 ? Family.STANDARD_SPECULAR : Family.LEGACY,
          id >= 10750 && id <= 10755,
          bare || (id >= 10701 && id <= 10708) ? "" : "_Color",
          id == 10755 ? "" : "_MainTex",
          id == 7 || id == 3 ? "" : "_BumpMap",
          id == 45 || id == 46 ? "_Glossiness" : "");
    } else if (URP_LIT.contains(guid) || URP_UNLIT.contains(guid)) {
      return new Shader(
          Family.URP,
          URP_UNLIT.contains(guid),
          "_BaseColor",
          "_BaseMap",
          "_BumpMap",
          "_Smoothness");
    } else if (guid.equals(HDRP_LIT)) {
      return new Shader(
          Family.HDRP, false, "_BaseColor", "_BaseColorMap", "_NormalMap", "_Smoothness");
    } else if (guid.equals(HDRP_UNLIT)) {
      return new Shader(Family.HDRP, true, "_UnlitColor", "_UnlitColorMap", "", "");
    }
    List<String> maps = saved.maps.keySet().stream().filter(saved::hasTexture).toList();
    return new Shader(
        Family.GUESSED,
        false,
        first(
            saved.colours.keySet(),
            "_?base_?colou?r",
            "_?colou?r",
            "_?(main|albedo|diffuse|colou?r)?_?(colou?r|tint)"),
        first(
            maps,
            "_?base_?(colou?r)?_?(map|tex(ture)?)?",
            "_?main_?tex(ture)?",
            ".*(albedo|diffuse|base_?colou?r).*",
            "_?(colou?r_?map|texture)"),
        first(maps, "_?(bump|normal)s?_?(map|tex(ture)?)?"),
        saved.hasNumber("_Smoothness") ? "_Smoothness" : "_Glossiness");
  }

  /** Returns the name that fits the earliest pattern, or nothing. */
  private static String first(Collection<String> names, String... patterns) {
    return Stream.of(patterns)
        .flatMap(
            pattern ->
                names.stream().filter(name -> name.toLowerCase(Locale.ROOT).matches(pattern)))
        .findFirst()
        .orElse("");
  }
}
