package dev.backlot.review.clips;

import dev.backlot.base.CaseFold;
import dev.backlot.format.Model;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The names by which the bones of two files are matched. */
public final class Bones {
  private static final Pattern NAMESPACE = Pattern.compile("^(.*[:|])?(?i:mixamorig\\d*_?)?");

  private Bones() {}

  /** Returns a name without its namespace, in no letter case. */
  static String key(String name) {
    return CaseFold.of(plain(name));
  }

  static String plain(String name) {
    return NAMESPACE.matcher(name).replaceFirst("");
  }

  /** Returns the joints of a model's skins; in a file of clips alone, every node. */
  static NavigableSet<Integer> of(Model model) {
    NavigableSet<Integer> bones = new TreeSet<>();
    model.skins().forEach(skin -> bones.addAll(skin.joints()));
    if (model.facts().triangles() == 0) {
      IntStream.range(0, model.nodes().size()).forEach(bones::add);
    }
    return bones;
  }

  /** Returns a model's bones, one a line, to be kept with its facts. */
  public static String written(Model model) {
    return of(model).stream()
        .map(node -> key(model.nodes().get(node).name()))
        .distinct()
        .collect(Collectors.joining("\n"));
  }

  /** Tells whether a file has most of a character's bones. Takes them as {@link #written}. */
  public static boolean fit(String character, String other) {
    Set<String> offered = other.lines().collect(Collectors.toSet());
    return 2 * character.lines().filter(offered::contains).count() > character.lines().count();
  }
}
