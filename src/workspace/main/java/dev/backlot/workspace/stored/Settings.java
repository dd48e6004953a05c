package dev.backlot.workspace.stored;

import dev.backlot.compiler.host.Cache;
import dev.backlot.compiler.host.HostCompiler;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The user's choices, saved in the background as they change. */
public final class Settings {
  public static final long MEGABYTE = 1_000_000;

  private static final int VERSION = 1;
  private static final int RECENT_FOLDERS = 10;

  private final StoredFile file;

  public Settings(Path configFolder, @Nullable Executor writer, Consumer<String> notices) {
    file =
        new StoredFile(
            configFolder.resolve("settings.json"), VERSION, Setting::checkAll, writer, notices);
  }

  /** Returns the settings for a command, which changes nothing in their folder. */
  public static Settings readOnly(Path configFolder, Consumer<String> notices) {
    return new Settings(configFolder, null, notices);
  }

  public <T> T get(Setting<T> setting) {
    return setting.readFrom(file.contents());
  }

  public List<Path> paths(Setting<List<String>> setting) {
    return get(setting).stream().map(Path::of).toList();
  }

  public <T> void set(Setting<T> setting, T value) {
    if (!get(setting).equals(value)) {
      update(setting, old -> value);
    }
  }

  /** Changes a value that another window may be changing too. */
  public <T> void update(Setting<T> setting, UnaryOperator<T> change) {
    file.update(stored -> setting.writeTo(stored, change.apply(setting.readFrom(stored))));
  }

  /** Takes in what other windows have saved. */
  public void refresh() {
    file.refresh();
  }

  /** Calls back, on any thread, when another window's changes have arrived. */
  public void onChange(Runnable listener) {
    file.onChange(listener);
  }

  /** Gives a cache that has no limit of its own the one that the first release kept here. */
  public void moveLimitTo(Cache cache) {
    long old = get(Setting.OLD_CACHE_MEGABYTES) * MEGABYTE;
    if (old != Cache.DEFAULT_LIMIT && cache.limit() == Cache.DEFAULT_LIMIT) {
      cache.setLimit(old);
    }
  }

  /** Returns the URL of the shared cache, for which the environment goes first; empty for none. */
  public String sharedCache() {
    String named = System.getenv().getOrDefault("BACKLOT_REMOTE_CACHE", "");
    return named.isBlank() ? get(Setting.SHARED_CACHE) : named;
  }

  /** Returns a URL as it may be stored or shown. */
  public static String withoutCredentials(String url) {
    return url.strip().replaceFirst("^(\\w+://)?.*@", "$1").replaceFirst("[?#].*", "");
  }

  /** Puts a folder at the head of a list of recent ones. */
  public void remember(Setting<List<String>> folders, Path folder) {
    update(
        folders,
        recent ->
            Stream.concat(Stream.of(folder.toString()), recent.stream())
                .distinct()
                .limit(RECENT_FOLDERS)
                .toList());
  }

  public void changeSearchFolders(List<Path> added, List<Path> removed) {
    update(
        Setting.SEARCH_FOLDERS,
        folders ->
            Stream.concat(folders.stream().map(Path::of), added.stream())
                .filter(folder -> !removed.contains(folder))
                .map(Path::toString)
                .distinct()
                .toList());
  }

  /** Points one of a model's references at a file. */
  public void locate(Path model, String written, Path file) {
    update(
        Setting.LOCATED,
        before -> {
          Map<String, String> own = new TreeMap<>(before.getOrDefault(model.toString(), Map.of()));
          own.put(written, file.toString());
          Map<String, Map<String, String>> all = new TreeMap<>(before);
          all.put(model.toString(), own);
          return all;
        });
  }

  /**
   * Tells a compiler where the user's Blender and located files are, and returns whether that is
   * news.
   */
  public boolean applyTo(HostCompiler compiler) {
    Map<Path, Map<String, Path>> located = new HashMap<>();
    get(Setting.LOCATED)
        .forEach(
            (model, files) ->
                files.forEach(
                    (written, file) ->
                        located
                            .computeIfAbsent(Path.of(model), key -> new HashMap<>())
                            .put(written, Path.of(file))));
    boolean news = compiler.setLocatedFiles(located);
    return compiler.setProgram(
            "blender",
            Optional.of(get(Setting.BLENDER)).filter(text -> !text.isEmpty()).map(Path::of))
        || news;
  }
}
