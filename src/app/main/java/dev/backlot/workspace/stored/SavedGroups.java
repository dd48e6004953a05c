package dev.backlot.workspace.stored;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.reflect.TypeToken;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** The groups that the user has saved, by name. */
public final class SavedGroups {
  private static final int VERSION = 1;
  private static final String GROUPS = "groups";

  private final StoredFile file;
  private final Executor writer;
  private final Map<String, List<Path>> groups;

  public SavedGroups(Path configFolder, Executor writer, Consumer<String> notices) {
    this.file =
        new StoredFile(configFolder.resolve("groups.json"), VERSION, SavedGroups::parse, notices);
    this.writer = writer;
    this.groups = parse(file.read());
  }

  /** Returns the names in alphabetical order. */
  public List<String> names() {
    return groups.keySet().stream().sorted(String.CASE_INSENSITIVE_ORDER).toList();
  }

  /** Returns a group's files in the order in which they load. */
  public List<Path> members(String name) {
    return groups.getOrDefault(name, List.of());
  }

  /** Saves a group, in place of any with the same name. */
  public void save(String name, List<Path> members) {
    List<Path> copy = List.copyOf(members);
    groups.put(name, copy);
    update(
        all ->
            all.add(name, StoredFile.JSON.toJsonTree(copy.stream().map(Path::toString).toList())));
  }

  /** Forgets a saved group; its files are not touched. */
  public void forget(String name) {
    groups.remove(name);
    update(all -> all.remove(name));
  }

  private void update(Consumer<JsonObject> change) {
    writer.execute(
        () ->
            file.update(
                stored -> {
                  if (!stored.has(GROUPS)) {
                    stored.add(GROUPS, new JsonObject());
                  }
                  change.accept(stored.getAsJsonObject(GROUPS));
                }));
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
