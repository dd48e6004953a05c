package dev.backlot.workspace.stored;

import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.reflect.TypeToken;
import dev.backlot.compiler.host.Cache;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One entry of settings.json: its key, type, default and range. */
public final class Setting<T> {
  public static final int SMALLEST_TILE = 72;
  public static final int LARGEST_TILE = 256;
  public static final int MOST_WORKERS = 32;

  private static final List<Setting<?>> ALL = new ArrayList<>();

  public static final Setting<Boolean> LIGHT_THEME = flag("lightTheme");
  public static final Setting<Boolean> TABLE_VIEW = flag("tableView");
  public static final Setting<Boolean> MAXIMIZED = flag("maximized");
  public static final Setting<Integer> TILE_SIZE =
      number("tileSize", 108, SMALLEST_TILE, LARGEST_TILE);
  public static final Setting<Integer> WINDOW_WIDTH = number("windowWidth", 1400, 1, 100_000);
  public static final Setting<Integer> WINDOW_HEIGHT = number("windowHeight", 900, 1, 100_000);
  public static final Setting<Integer> WORKERS =
      number("workers", Math.min(4, Runtime.getRuntime().availableProcessors()), 1, MOST_WORKERS);

  /** Where the first release kept the cache's limit. See {@link Settings#moveLimitTo}. */
  public static final Setting<Integer> OLD_CACHE_MEGABYTES =
      number(
          "cacheMegabytes", (int) (Cache.DEFAULT_LIMIT / Settings.MEGABYTE), 1, Integer.MAX_VALUE);

  /** Zero stands for half of the machine's memory. */
  public static final Setting<Integer> MEMORY_MEGABYTES =
      number("memoryMegabytes", 0, 0, Integer.MAX_VALUE);

  public static final Setting<List<String>> RECENT_FOLDERS = paths("recentFolders");
  public static final Setting<List<String>> SEARCH_FOLDERS = paths("searchFolders");

  /** For each split pane in which the user has dragged a divider, the positions of its dividers. */
  public static final Setting<Map<String, List<Double>>> PANES =
      new Setting<>(
          "panes",
          new TypeToken<Map<String, List<Double>>>() {},
          Map.of(),
          all ->
              all.values().stream()
                  .allMatch(own -> own != null && own.stream().allMatch(Objects::nonNull)));

  /** The causes of notes that the user does not want listed under Problems. */
  public static final Setting<List<String>> DISMISSED_NOTES = words("dismissedNotes");

  /** See {@link OldSavedGroups}. */
  static final Setting<Boolean> GROUPS_MIGRATED = flag("groupsMigrated");

  public static final Setting<List<String>> RECENT_DESTINATIONS = paths("recentDestinations");

  /** The search terms of the measures that the table shows. */
  public static final Setting<List<String>> COLUMNS = words("columns", "size", "tris", "memory");

  /** The program that opens each extension. */
  public static final Setting<Map<String, String>> PROGRAMS =
      new Setting<>(
          "programs",
          new TypeToken<Map<String, String>>() {},
          Map.of(),
          all -> all.values().stream().allMatch(Setting::isPath));

  /** For each model, the file that the user has chosen for each reference that is not found. */
  public static final Setting<Map<String, Map<String, String>>> LOCATED =
      new Setting<>(
          "located",
          new TypeToken<Map<String, Map<String, String>>>() {},
          Map.of(),
          all ->
              all.entrySet().stream()
                  .allMatch(
                      model ->
                          isPath(model.getKey())
                              && model.getValue() != null
                              && model.getValue().values().stream().allMatch(Setting::isPath)));

  /** The heat map's target, in pixels a metre. */
  public static final Setting<Integer> TEXEL_DENSITY = number("texelDensity", 512, 1, 1_000_000);

  /** The user's Blender; empty to look for it. */
  public static final Setting<String> BLENDER =
      new Setting<>(
          "blender", TypeToken.get(String.class), "", text -> text.isEmpty() || isPath(text));

  /** The studio's shared cache; empty for none. It never holds a name or a password. */
  public static final Setting<String> SHARED_CACHE = text("sharedCache", "");

  public static final Setting<Boolean> SHARED_CACHE_READ_ONLY = flag("sharedCacheReadOnly");

  public static final Setting<Boolean> SEPARATE_FORMATS = flag("separateFormats");
  public static final Setting<String> PREFERRED_FORMAT = text("preferredFormat", "glb");

  /** A column's name, after a minus if it runs downwards; empty for the folders' order. */
  public static final Setting<String> SORT = text("sort", "");

  /** The name of a built-in sky, or the path of a panorama. */
  public static final Setting<String> ENVIRONMENT =
      new Setting<>("environment", TypeToken.get(String.class), "STUDIO", Setting::isPath);

  public static final Setting<String> TONE_MAPPING = text("toneMapping", "NEUTRAL");

  public static final Setting<LastVisit> LAST_VISIT =
      new Setting<>(
          "lastVisit",
          TypeToken.get(LastVisit.class),
          new LastVisit("NOWHERE", "", "", "", List.of()),
          visit ->
              Stream.of(
                          visit.kind(),
                          visit.name(),
                          visit.below(),
                          visit.search(),
                          visit.selection())
                      .allMatch(Objects::nonNull)
                  && (!visit.kind().equals("FOLDER") || isPath(visit.name()))
                  && visit.selection().stream().allMatch(Setting::isPath));

  /** Where the window was when it was closed. */
  public record LastVisit(
      String kind, String name, String below, String search, List<String> selection) {}

  private final String key;
  private final TypeToken<T> type;
  private final T fallback;
  private final Predicate<T> valid;

  private Setting(String key, TypeToken<T> type, T fallback, Predicate<T> valid) {
    this.key = key;
    this.type = type;
    this.fallback = fallback;
    this.valid = valid;
    ALL.add(this);
  }

  /** Throws if any setting's stored value makes no sense. */
  static void checkAll(JsonObject stored) {
    ALL.forEach(setting -> setting.readFrom(stored));
  }

  private static Setting<List<String>> words(String key, String... fallback) {
    return new Setting<>(
        key,
        new TypeToken<List<String>>() {},
        List.of(fallback),
        all -> all.stream().allMatch(Objects::nonNull));
  }

  /** Returns the value that holds until the user chooses another. */
  public T fallback() {
    return fallback;
  }

  T readFrom(JsonObject stored) {
    T value = stored.has(key) ? StoredFile.JSON.fromJson(stored.get(key), type) : fallback;
    if (value == null || !valid.test(value)) {
      throw new JsonParseException(key + " is out of range");
    }
    return value;
  }

  void writeTo(JsonObject stored, T value) {
    if (!valid.test(value)) {
      throw new IllegalArgumentException(key + " cannot be " + value);
    }
    stored.add(key, StoredFile.JSON.toJsonTree(value));
  }

  private static Setting<String> text(String key, String fallback) {
    return new Setting<>(key, TypeToken.get(String.class), fallback, any -> true);
  }

  private static Setting<Boolean> flag(String key) {
    return new Setting<>(key, TypeToken.get(Boolean.class), false, any -> true);
  }

  private static Setting<Integer> number(String key, int fallback, int least, int most) {
    return new Setting<>(key, TypeToken.get(Integer.class), fallback, n -> n >= least && n <= most);
  }

  private static Setting<List<String>> paths(String key) {
    return new Setting<>(
        key,
        new TypeToken<List<String>>() {},
        List.of(),
        all -> all.stream().allMatch(Setting::isPath));
  }

  public static boolean isPath(@Nullable String text) {
    try {
      return text != null && !Path.of(text).toString().isEmpty();
    } catch (InvalidPathException e) {
      return false;
    }
  }
}
