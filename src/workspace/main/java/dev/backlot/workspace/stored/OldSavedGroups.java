package dev.backlot.workspace.stored;

import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.reflect.TypeToken;
import dev.backlot.base.CaseFold;
import dev.backlot.marks.Mark;
import dev.backlot.marks.MarkStore;
import dev.backlot.marks.Marks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Turns the groups that earlier releases saved in {@code groups.json} into collections. The file is
 * left as it is.
 */
public final class OldSavedGroups {
  private static final int VERSION = 1;

  private OldSavedGroups() {}

  /**
   * Does so once. A collection of the same name keeps its own members, and the group gets another
   * name.
   */
  public static void migrate(
      Path configFolder, Settings settings, MarkStore marks, Consumer<String> notices)
      throws IOException {
    Path file = configFolder.resolve("groups.json");
    if (settings.get(Setting.GROUPS_MIGRATED) || !Files.exists(file)) {
      return;
    }
    Map<String, List<Path>> groups =
        parse(new StoredFile(file, VERSION, OldSavedGroups::parse, null, notices).contents());
    if (!groups.isEmpty()) {
      marks.edit(
          editor -> {
            Set<String> given = new HashSet<>();
            groups.forEach(
                (name, members) ->
                    editor.set(
                        Mark.Kind.COLLECTION,
                        freeName(name, Set.copyOf(members), editor.before(), given),
                        members,
                        true));
          });
      settings.set(Setting.GROUPS_MIGRATED, true);
    }
  }

  /** A collection with the very same members is an earlier migration's, which was not recorded. */
  private static String freeName(String group, Set<Path> members, Marks marks, Set<String> given) {
    String wanted =
        group.isBlank() ? "Group" : group.replace('"', '\'').replaceAll("\\p{Cc}", " ").strip();
    for (int number = 1; ; number++) {
      String name =
          marks.spelling(Mark.Kind.COLLECTION, number == 1 ? wanted : wanted + " " + number);
      Set<Path> there =
          marks.files().stream()
              .filter(path -> marks.of(path).has(Mark.Kind.COLLECTION, name))
              .collect(Collectors.toSet());
      if ((there.isEmpty() || there.equals(members)) && given.add(CaseFold.of(name))) {
        return name;
      }
    }
  }

  private static Map<String, List<Path>> parse(JsonObject stored) {
    Map<String, List<String>> written =
        StoredFile.JSON.fromJson(
            stored.has("groups") ? stored.get("groups") : new JsonObject(),
            new TypeToken<Map<String, List<String>>>() {});
    if (written == null
        || !written.values().stream()
            .allMatch(members -> members != null && members.stream().allMatch(Setting::isPath))) {
      throw new JsonParseException("a group or a member is no path");
    }
    Map<String, List<Path>> groups = new TreeMap<>();
    written.forEach((name, members) -> groups.put(name, members.stream().map(Path::of).toList()));
    return groups;
  }
}
