package dev.backlot.importer.libgdx;

import dev.backlot.importer.source.Tree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Parses the pages and regions of a texture atlas or a bitmap font. */
final class Pages {
  private static final Pattern ATTRIBUTE = Pattern.compile("(\\w+)=(?:\"([^\"]*)\"|([^\\s/>]*))");

  /** An image, with its size if the file states one. */
  record Page(String file, int width, int height, List<Region> regions) {}

  /** In pixels from the page's top left, as it lies there. */
  record Region(String name, int x, int y, int width, int height) {}

  private Pages() {}

  /**
   * A blank line ends a page. The first line with no colon names the next, and each later one a
   * region.
   */
  static List<Page> ofAtlas(String text) {
    List<Page> pages = new ArrayList<>();
    Map<String, String> fields = new HashMap<>();
    String name = "";
    boolean isPage = true;
    for (String line : (text + "\n\n").lines().map(String::strip).toList()) {
      int colon = line.indexOf(':');
      if (colon >= 0) {
        fields.put(line.substring(0, colon).strip(), line.substring(colon + 1).strip());
        continue;
      }
      int[] size = numbers(fields.getOrDefault("size", ""));
      if (!name.isEmpty() && isPage) {
        pages.add(new Page(name, size[0], size[1], new ArrayList<>()));
      } else if (!name.isEmpty()) {
        int[] box =
            numbers(
                fields.getOrDefault(
                    "bounds", fields.getOrDefault("xy", "0,0") + "," + size[0] + "," + size[1]));
        boolean turned = fields.getOrDefault("rotate", "").matches("true|90|270");
        String index = fields.getOrDefault("index", "-1");
        pages
            .get(pages.size() - 1)
            .regions
            .add(
                new Region(
                    index.equals("-1") ? name : name + " " + index,
                    box[0],
                    box[1],
                    box[turned ? 3 : 2],
                    box[turned ? 2 : 3]));
      }
      isPage = name.isEmpty() || line.isEmpty();
      name = line;
      fields.clear();
    }
    return pages;
  }

  /** Takes BMFont's text or XML, which have the same attributes. */
  static List<Page> ofFont(String text) {
    Map<Integer, Page> pages = new TreeMap<>();
    Map<String, String> common = new HashMap<>();
    for (String line : text.split("\\R|<(?=[a-z]+ )", -1)) {
      Map<String, String> given = new HashMap<>(common);
      ATTRIBUTE
          .matcher(line)
          .results()
          .forEach(
              pair ->
                  given.put(
                      pair.group(1), Objects.requireNonNullElse(pair.group(2), pair.group(3))));
      ToIntFunction<String> number = key -> numbers(given.getOrDefault(key, ""))[0];
      Page page = pages.get(number.applyAsInt("page"));
      switch (line.strip().split("\\s", 2)[0]) {
        case "common" -> common.putAll(given);
        case "page" ->
            pages.put(
                number.applyAsInt("id"),
                new Page(
                    given.getOrDefault("file", ""),
                    number.applyAsInt("scaleW"),
                    number.applyAsInt("scaleH"),
                    new ArrayList<>()));
        case "char" ->
            Optional.ofNullable(page)
                .ifPresent(
                    own ->
                        own.regions.add(
                            new Region(
                                "U+%04X".formatted(number.applyAsInt("id")),
                                number.applyAsInt("x"),
                                number.applyAsInt("y"),
                                number.applyAsInt("width"),
                                number.applyAsInt("height"))));
        default -> {}
      }
    }
    return List.copyOf(pages.values());
  }

  /** Returns at least four, with 0 for what is no number. */
  private static int[] numbers(String list) {
    return Stream.of((list + ",,,").split(",", -1))
        .mapToInt(word -> (int) Tree.parse(word.strip()))
        .toArray();
  }
}
