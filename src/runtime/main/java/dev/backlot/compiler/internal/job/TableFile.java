package dev.backlot.compiler.internal.job;

import dev.backlot.compiler.internal.worker.Wire;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A disposable, checksummed file of tables of strings, which is quicker to start on than JSON. */
public final class TableFile {
  private final Iterator<String> fields;

  private TableFile(Iterator<String> fields) {
    this.fields = fields;
  }

  /** Returns nothing for a file that is missing, damaged or of another version. */
  public static <T> Optional<T> read(Path file, String version, Function<TableFile, T> reader) {
    try {
      List<String> message =
          Wire.read(
              new ByteArrayInputStream(Files.readAllBytes(file)), OutputStream.nullOutputStream());
      return message == null || message.indexOf(version) != 0
          ? Optional.empty()
          : Optional.of(reader.apply(new TableFile(message.listIterator(1))));
    } catch (IOException | InvalidPathException e) {
      return Optional.empty();
    }
  }

  /** Returns the next table. */
  public <T> List<T> take(Function<List<String>, T> fromRow) {
    List<T> items = new ArrayList<>();
    for (int rows = Integer.parseInt(fields.next()); rows > 0; rows--) {
      List<String> row = new ArrayList<>();
      for (int length = Integer.parseInt(fields.next()); length > 0; length--) {
        row.add(fields.next());
      }
      items.add(fromRow.apply(row));
    }
    return items;
  }

  public static final class Writer {
    private final List<String> fields = new ArrayList<>();

    public Writer(String version) {
      fields.add(version);
    }

    public <T> Writer put(List<T> items, Function<T, List<String>> toRow) {
      fields.add("" + items.size());
      for (T item : items) {
        List<String> row = toRow.apply(item);
        fields.add("" + row.size());
        fields.addAll(row);
      }
      return this;
    }

    public byte[] encode() {
      return Wire.encode(fields);
    }
  }
}
