package dev.backlot.catalog;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import dev.backlot.base.ControlCharacters;
import dev.backlot.base.Destination;
import dev.backlot.base.ReadFiles;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.entry.Measure;
import dev.backlot.catalog.facts.Facts;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/** Writes the table of assets for a spreadsheet or a script. */
public enum TableExport {
  CSV,
  JSON;

  private static final List<String> COLUMNS =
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

  private static Map<String, @Nullable Object> cells(Row row) {
    CatalogEntry entry = row.entry();
    @Nullable Object[] values = {
      entry.relativePath(),
      entry.kind().label(),
      orNull(Measure.SIZE.of(entry)),
      orNull(Measure.TRIANGLES.of(entry)),
      orNull(Measure.VERTICES.of(entry)),
      orNull(Measure.WIDTH.of(entry)),
      orNull(Measure.HEIGHT.of(entry)),
      row.state(),
      row.references(),
      orNull(Measure.MEMORY.of(entry)),
      entry.facts().orElse(null) instanceof Facts.Failed failed ? failed.reason() : null
    };
    Map<String, @Nullable Object> cells = new LinkedHashMap<>();
    for (int i = 0; i < values.length; i++) {
      cells.put(COLUMNS.get(i), values[i]);
    }
    return cells;
  }

  private static @Nullable Long orNull(OptionalLong number) {
    return number.isPresent() ? number.getAsLong() : null;
  }
}
