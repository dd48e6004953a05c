package dev.backlot.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.catalog.entry.AssetFile;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.entry.Listing;
import dev.backlot.catalog.facts.AssetKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableExportTest {
  @Test
  void csvHasNoControlCharacterButItsLineEnds(@TempDir Path folder) throws IOException {
    CatalogEntry entry =
        new CatalogEntry(
            new AssetFile(folder.resolve("a.obj"), AssetKind.MODEL, 1, 0),
            new Listing("\t=1\u001b[2J\n"));

    TableExport.CSV.write(List.of(new TableExport.Row(entry, "", 0)), folder.resolve("a.csv"));

    assertThat(Files.readAllLines(folder.resolve("a.csv")))
        .hasSize(2)
        .last()
        .asString()
        .startsWith("\\u0009=1\\u001b[2J\\u000a/a.obj,");
  }
}
