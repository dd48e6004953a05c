package dev.backlot.base;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What follows the keyword of a map in a material library: options, and then a file's name.
 *
 * @param start where the name starts in the statement
 * @param name empty if there is none
 */
public record MtlMap(Map<String, List<String>> options, int start, String name) {
  private static final Set<String> UNPREFIXED = Set.of("bump", "norm", "disp", "decal", "refl");
  private static final String NUMBER = "[-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:e[-+]?\\d+)?";
  private static final Pattern OPTION =
      Pattern.compile(
          "\\G-(?:(s|o|t|mm|bm|boost|texres)((?:\\s+"
              + NUMBER
              + "){1,3})|(blendu|blendv|cc|clamp|imfchan|type|colorspace)\\s+(\\S+))\\s+",
          Pattern.CASE_INSENSITIVE);

  /** Takes a keyword in lower case. */
  public static boolean isKeyword(String keyword) {
    return keyword.startsWith("map_") || UNPREFIXED.contains(keyword);
  }

  public static MtlMap parse(String statement) {
    Map<String, List<String>> options = new HashMap<>();
    int start = 0;
    for (Matcher option = OPTION.matcher(statement); option.find(); start = option.end()) {
      int group = option.group(1) != null ? 1 : 3;
      options.put(
          option.group(group).toLowerCase(Locale.ROOT),
          List.of(option.group(group + 1).strip().split("\\s+")));
    }
    // Some exporters put an option or a comment after the name.
    String name = statement.substring(start).replaceFirst("(?<=\\.\\w{3,4})\\s+(#|-bm\\s).*", "");
    return new MtlMap(options, start, name.equals(".") ? "" : name);
  }
}
