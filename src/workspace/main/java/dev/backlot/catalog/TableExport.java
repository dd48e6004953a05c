package dev.backlot.catalog;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import dev.backlot.base.ControlCharacters;
import dev.backlot.base.Destination;
import dev.backlot.base.ReadFiles;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.Facts;
import dev.backlot.catalog.facts.Field;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/** Writes the table of assets for a spreadsheet or a script. */
public enum TableExport {
  CSV,
  JSON;

  /** Scripts may count on the order of these. The other measures follow them. */
  private static final List<String> FIRST =
      List.of(
          "path",
          "kind",
          "fileBytes",
          "triangles",
          "vertices",
          "width",
          "height",
          "state",
          "references",
          "memoryBytes",
          "error");

  private static final List<String> COLUMNS =
      Stream.concat(FIRST.stream(), Field.measures().stream().map(TableExport::key))
          .distinct()
          .toList();

  /** What a spreadsheet would take for the start of a formula. */
  private static final Pattern FORMULA = Pattern.compile("^\\s*[=+@-]");

  private static final Gson GSON =
      new GsonBuilder().setPrettyPrinting().serializeNulls().disableHtmlEscaping().create();

  /** An asset, and what the loader says of it. */
  public record Row(CatalogEntry entry, String state, int references) {}

  /** Writes the rows in this format. */
  public void write(List<Row> rows, Path file) throws IOException {
    List<Map<String, @Nullable Object>> table = rows.stream().map(TableExport::cells).toList();
    String text = this == CSV ? csv(table) : GSON.toJson(table) + "\n";
    Destination.saveChosen(
        file,
        new ReadFiles()
            .addLater(
                () ->
                    rows.stream()
                        .map(Row::entry)
                        .flatMap(
                            entry ->
                                Stream.concat(
                                    Stream.of(entry.path()),
                                    entry.facts().stream()
                                        .flatMap(facts -> facts.files().stream())))
                        .toList()),
        out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
  }

  private static String csv(List<Map<String, @Nullable Object>> table) throws IOException {
    // Without a byte order mark, Excel reads the names in the system's old code page.
    StringBuilder text = new StringBuilder("\uFEFF");
    try (CSVPrinter printer = new CSVPrinter(text, CSVFormat.RFC4180)) {
      printer.printRecord(COLUMNS);
      for (Map<String, @Nullable Object> row : table) {
        for (Object cell : row.values()) {
          printer.print(cell instanceof String words ? asText(words) : cell);
        }
        printer.println();
      }
    }
    return text.toString();
  }

  private static String asText(String words) {
    String visible = ControlCharacters.escape(words);
    return FORMULA.matcher(visible).find() ? "'" + visible : visible;
  }

  private static String key(Field field) {
    return field == Field.MEMORY ? "memoryBytes" : field.key();
  }

  private static Map<String, @Nullable Object> cells(Row row) {
    CatalogEntry entry = row.entry();
    Map<String, @Nullable Object> cells = new LinkedHashMap<>();
    COLUMNS.forEach(column -> cells.put(column, null));
    cells.putAll(
        Map.of(
            "path",
            entry.relativePath(),
            "kind",
            entry.kind().label(),
            "state",
            row.state(),
            "references",
            row.references()));
    cells.put(
        "error",
        entry.facts().orElse(null) instanceof Facts.Failed failed ? failed.reason() : null);
    Field.measures().forEach(field -> cells.put(key(field), field.of(entry.description())));
    return cells;
  }
}
