package dev.backlot.workspace.stored;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.reflect.TypeToken;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The groups that the user has saved, by name. */
public final class SavedGroups {
  private static final int VERSION = 1;
  private static final String GROUPS = "groups";

  private final StoredFile file;
  private final Consumer<String> notices;
  private @Nullable JsonObject parsedFrom;
  private Map<String, List<Path>> parsed = Map.of();

  public SavedGroups(Path configFolder, Executor writer, Consumer<String> notices) {
    this.file =
        new StoredFile(
            configFolder.resolve("groups.json"), VERSION, SavedGroups::parse, writer, notices);
    this.notices = notices;
  }

  /** Takes in what other windows have saved. */
  public void refresh() {
    file.refresh();
  }

  /** Calls back, on any thread, when another window's changes have arrived. */
  public void onChange(Runnable listener) {
    file.onChange(listener);
  }

  @SuppressWarnings("ReferenceEquality") // The contents are replaced, never changed.
  private Map<String, List<Path>> groups() {
    JsonObject contents = file.contents();
    if (contents != parsedFrom) {
      parsed = parse(contents);
      parsedFrom = contents;
    }
    return parsed;
  }

  /** Returns the names in alphabetical order. */
  public List<String> names() {
    return groups().keySet().stream().sorted(String.CASE_INSENSITIVE_ORDER).toList();
  }

  /** Returns a group's files in the order in which they load. */
  public List<Path> members(String name) {
    return groups().getOrDefault(name, List.of());
  }

  /** Saves a group, in place of any with the same name that this window has shown. */
  public void save(String name, List<Path> members) {
    JsonElement shown = all(file.contents()).get(name);
    JsonElement group = StoredFile.JSON.toJsonTree(members.stream().map(Path::toString).toList());
    file.update(
        stored -> {
          JsonObject all = all(stored);
          String free = name;
          if (!Objects.equals(all.get(name), shown)) {
            for (int number = 2; all.has(free) && !all.get(free).equals(group); number++) {
              free = name + " " + number;
            }
          }
          if (!free.equals(name)) {
            notices.accept(
                "Another window has saved a group named “"
                    + name
                    + "”, so this one is saved as “"
                    + free
                    + "”.");
          }
          all.add(free, group);
          stored.add(GROUPS, all);
        });
  }

  /** Forgets a saved group, unless another window has just replaced it. No file is touched. */
  public void forget(String name) {
    JsonElement shown = all(file.contents()).get(name);
    file.update(stored -> all(stored).asMap().remove(name, shown));
  }

  private static JsonObject all(JsonObject stored) {
    return stored.has(GROUPS) ? stored.getAsJsonObject(GROUPS) : new JsonObject();
  }

  private static Map<String, List<Path>> parse(JsonObject stored) {
    Map<String, List<Path>> groups = new TreeMap<>();
    JsonElement all = stored.has(GROUPS) ? stored.get(GROUPS) : new JsonObject();
    if (!all.isJsonObject()) {
      throw new JsonParseException("groups is not an object");
    }
    for (Map.Entry<String, JsonElement> group : all.getAsJsonObject().entrySet()) {
      List<String> members =
          StoredFile.JSON.fromJson(group.getValue(), new TypeToken<List<String>>() {});
      if (members == null || members.contains(null)) {
        throw new JsonParseException("a group or a member is null");
      }
      try {
        groups.put(group.getKey(), members.stream().map(Path::of).toList());
      } catch (InvalidPathException e) {
        throw new JsonParseException(e);
      }
    }
    return groups;
  }
}
