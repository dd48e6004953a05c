package dev.backlot.marks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import dev.backlot.base.Destination;
import dev.backlot.base.Disk;
import dev.backlot.base.FolderIndex;
import dev.backlot.base.ReadFiles;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The marks below one folder as a JSON file, with paths from that folder, for a team to share. */
public final class SharedMarks {
  private static final int VERSION = 2;
  private static final long LARGEST_FILE = 256 << 20;
  private static final Gson JSON =
      new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create();

  private record Document(
      int version,
      @Nullable List<@Nullable Asset> assets,
      @Nullable Map<String, @Nullable String> searches,
      @Nullable List<@Nullable String> budgets) {}

  private record Asset(
      @Nullable String path,
      @Nullable Boolean favourite,
      @Nullable List<@Nullable String> tags,
      @Nullable List<@Nullable String> collections,
      @Nullable String note,
      @Nullable String role,
      @Nullable Map<String, @Nullable List<@Nullable String>> tried) {}

  private SharedMarks() {}

  /** Writes the marks of the files below a root, and the saved searches; returns how many files. */
  public static int write(Marks marks, Path root, Path file) throws IOException {
    List<@Nullable Asset> assets = new ArrayList<>();
    for (Path path : new TreeSet<>(marks.files())) {
      FileMarks own = marks.of(path);
      if (path.startsWith(root)) {
        Map<String, @Nullable List<@Nullable String>> tried = new LinkedHashMap<>();
        marks
            .tried(path)
            .forEach(
                (material, files) ->
                    tried.put(
                        material,
                        orNull(files.stream().map(map -> Disk.portable(root, map)).toList())));
        assets.add(
            new Asset(
                Disk.relative(root, path),
                own.favourite() ? true : null,
                orNull(own.tags()),
                orNull(own.collections()),
                own.note().isEmpty() ? null : own.note(),
                marks.role(path).orElse(null),
                tried.isEmpty() ? null : tried));
      }
    }
    Map<String, @Nullable String> searches = new LinkedHashMap<>();
    marks
        .names(Mark.Kind.SEARCH)
        .forEach(name -> searches.put(name, marks.query(name).orElseThrow()));
    String text =
        JSON.toJson(new Document(VERSION, assets, searches, orNull(marks.names(Mark.Kind.BUDGET))))
            + "\n";
    Destination.saveChosen(
        file, new ReadFiles().add(marks.files()), out -> out.write(text.getBytes(UTF_8)));
    return assets.size();
  }

  private static @Nullable List<@Nullable String> orNull(List<String> names) {
    return names.isEmpty() ? null : new ArrayList<@Nullable String>(names);
  }

  /**
   * Reads such a file as marks of the files below a root, in whatever letter case they are there.
   */
  public static Marks read(Path file, Path root) throws IOException {
    if (Files.size(file) > LARGEST_FILE) {
      throw new IOException(Disk.name(file) + " is too large to be a file of marks.");
    }
    try {
      Document document = JSON.fromJson(Files.readString(file), Document.class);
      if (document == null || document.version < 1 || document.assets == null) {
        throw new JsonParseException("no version");
      } else if (document.version > VERSION) {
        throw new IOException(Disk.name(file) + " is from a later version of Backlot.");
      }
      Map<Mark, String> rows = new HashMap<>();
      FolderIndex index = new FolderIndex();
      for (Asset asset : document.assets) {
        add(given(asset), root, index, rows);
      }
      if (document.searches != null) {
        for (Map.Entry<String, @Nullable String> search : document.searches.entrySet()) {
          rows.put(
              new Mark(Mark.Kind.SEARCH, name(search.getKey()), null),
              document.version == 1
                  ? SearchText.fromVersion1(given(search.getValue()))
                  : given(search.getValue()));
        }
      }
      for (int i = 0; document.budgets != null && i < document.budgets.size(); i++) {
        rows.put(new Mark(Mark.Kind.BUDGET, name(document.budgets.get(i)), null), "");
      }
      return new Marks(rows);
    } catch (CharacterCodingException e) {
      throw new IOException(Disk.name(file) + " must be saved as UTF-8.", e);
    } catch (JsonParseException | InvalidPathException e) {
      throw new IOException(Disk.name(file) + " is damaged, or is not a file of marks.", e);
    }
  }

  private static void add(Asset asset, Path root, FolderIndex index, Map<Mark, String> rows)
      throws IOException {
    Path written = root.resolve(given(asset.path).replace('\\', '/')).normalize();
    if (!written.startsWith(root)) {
      throw new IOException("\"" + asset.path + "\" does not lie below " + root + ".");
    }
    Path path = index.file(written).orElse(written);
    if (Boolean.TRUE.equals(asset.favourite)) {
      rows.put(new Mark(Mark.Kind.FAVOURITE, "", path), "");
    }
    if (asset.note != null && !asset.note.isBlank()) {
      rows.put(new Mark(Mark.Kind.NOTE, "", path), asset.note.strip());
    }
    if (asset.role != null) {
      rows.put(new Mark(Mark.Kind.ROLE, "", path), asset.role);
    }
    if (asset.tried != null) {
      for (Map.Entry<String, @Nullable List<@Nullable String>> material : asset.tried.entrySet()) {
        List<Path> maps = new ArrayList<>();
        for (String map : given(material.getValue())) {
          // One outside the folder is on its author's machine alone.
          Path place = root.resolve(given(map).replace('\\', '/')).normalize();
          if (place.startsWith(root)) {
            maps.add(index.file(place).orElse(place));
          }
        }
        if (!maps.isEmpty()) {
          rows.put(
              new Mark(Mark.Kind.TRIED, material.getKey(), path), MarkEditor.lines(path, maps));
        }
      }
    }
    for (int i = 0; asset.tags != null && i < asset.tags.size(); i++) {
      rows.put(new Mark(Mark.Kind.TAG, name(asset.tags.get(i)), path), "");
    }
    for (int i = 0; asset.collections != null && i < asset.collections.size(); i++) {
      rows.put(new Mark(Mark.Kind.COLLECTION, name(asset.collections.get(i)), path), "");
      rows.put(new Mark(Mark.Kind.COLLECTION, name(asset.collections.get(i)), null), "");
    }
  }

  private static String name(@Nullable String written) throws IOException {
    Optional<String> mistake = MarkEditor.mistakeIn(given(written));
    if (mistake.isPresent()) {
      throw new IOException(mistake.get());
    }
    return given(written).strip();
  }

  private static <T> T given(@Nullable T value) {
    if (value == null) {
      throw new JsonParseException("null");
    }
    return value;
  }
}
