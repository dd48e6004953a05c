package dev.backlot.workspace.stored;

import com.google.gson.JsonObject;
import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.compiler.UserFolders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The user's choices, read once and saved in the background as they change. */
public final class Settings {
  public static final long MEGABYTE = 1_000_000;

  private static final String FILE = "settings.json";
  private static final int VERSION = 1;
  private static final int RECENT_FOLDERS = 10;

  private final StoredFile file;
  private final JsonObject values;
  private final Executor writer;

  public Settings(Path configFolder, Executor writer, Consumer<String> notices) {
    this.file =
        new StoredFile(
            configFolder.resolve(FILE),
            VERSION,
            stored -> Setting.ALL.forEach(setting -> setting.readFrom(stored)),
            notices);
    this.values = file.read();
    this.writer = writer;
  }

  public <T> T get(Setting<T> setting) {
    return setting.readFrom(values);
  }

  public <T> void set(Setting<T> setting, T value) {
    if (!get(setting).equals(value)) {
      setting.writeTo(values, value);
      writer.execute(() -> file.update(stored -> setting.writeTo(stored, value)));
    }
  }

  /** Gives a command's compiler the search folders and the cache size that the window saved. */
  public static void applyTo(ResourceCompiler compiler, Consumer<String> notices) {
    Path folder = UserFolders.config();
    if (Files.exists(folder.resolve(FILE))) {
      new Settings(folder, Runnable::run, notices).applyTo(compiler);
    }
  }

  public void applyTo(ResourceCompiler compiler) {
    compiler.setSearchFolders(paths(Setting.SEARCH_FOLDERS));
    compiler.cache().setLimit(get(Setting.CACHE_MEGABYTES) * MEGABYTE);
  }

  public List<Path> paths(Setting<List<String>> setting) {
    return get(setting).stream().map(Path::of).toList();
  }

  public void rememberFolder(Path folder) {
    List<String> recent = get(Setting.RECENT_FOLDERS);
    set(
        Setting.RECENT_FOLDERS,
        Stream.concat(Stream.of(folder.toString()), recent.stream())
            .distinct()
            .limit(RECENT_FOLDERS)
            .toList());
  }
}
