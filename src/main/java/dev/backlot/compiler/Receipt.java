package dev.backlot.compiler;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/**
 * What is kept of a finished job, to tell later whether its outputs still stand.
 *
 * @param outputs the main one first
 * @param notes whatever else the keeper wants to remember
 */
record Receipt(
    List<Output> outputs,
    List<String> warnings,
    List<Reference> references,
    List<Input> inputs,
    List<List<String>> notes) {

  private static final String VERSION = "receipt 1";

  /** A written file, named from the folder of the outputs. */
  record Output(String name, String stamp, long checksum) {
    static Output of(Path folder, Path file) throws IOException {
      return new Output(Disk.relative(folder, file), Disk.stamp(file), Disk.checksum(file));
    }
  }

  static Receipt of(Compiled job, List<Output> outputs, List<List<String>> notes) {
    return new Receipt(outputs, job.warnings(), job.references(), job.inputs(), notes);
  }

  Compiled in(Path folder) {
    return new Compiled(folder.resolve(outputs.get(0).name()), warnings, references, inputs);
  }

  /** Tells whether every output has the size and the time that it was given. */
  boolean looksIntact(Path folder) {
    return outputs.stream()
        .allMatch(out -> Disk.stamp(folder.resolve(out.name())).equals(out.stamp()));
  }

  /** Reads every output through. */
  boolean isIntact(Path folder) {
    try {
      for (Output output : outputs) {
        if (Disk.checksum(folder.resolve(output.name())) != output.checksum()) {
          return false;
        }
      }
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  byte[] encode() {
    List<String> fields = new ArrayList<>(List.of(VERSION));
    put(fields, outputs, out -> List.of(out.name(), out.stamp(), "" + out.checksum()));
    put(fields, warnings, List::of);
    put(fields, references, Receipt::row);
    put(fields, inputs, Input::fields);
    put(fields, notes, note -> note);
    return Wire.encode(fields);
  }

  /** Returns nothing for a file that is missing, damaged or of another version. */
  static Optional<Receipt> read(Path file) {
    try {
      List<String> message =
          Wire.read(
              new ByteArrayInputStream(Files.readAllBytes(file)), OutputStream.nullOutputStream());
      if (message == null || message.isEmpty() || !message.get(0).equals(VERSION)) {
        return Optional.empty();
      }
      Iterator<String> fields = message.listIterator(1);
      return Optional.of(
          new Receipt(
              take(fields, row -> new Output(row.get(0), row.get(1), Long.parseLong(row.get(2)))),
              take(fields, row -> row.get(0)),
              take(fields, Receipt::reference),
              take(
                  fields,
                  row ->
                      new Input(Input.Kind.valueOf(row.get(0)), Path.of(row.get(1)), row.get(2))),
              take(fields, row -> row)));
    } catch (IOException | InvalidPathException e) {
      return Optional.empty();
    }
  }

  private static List<String> row(Reference reference) {
    List<String> row = new ArrayList<>();
    row.add(reference.written());
    row.add(reference.kind().name());
    row.add(Objects.toString(reference.found(), ""));
    row.add("" + reference.guessed());
    reference.tried().forEach(place -> row.add(place.toString()));
    return row;
  }

  private static Reference reference(List<String> row) {
    return new Reference(
        row.get(0),
        Reference.Kind.valueOf(row.get(1)),
        row.get(2).isEmpty() ? null : Path.of(row.get(2)),
        Boolean.parseBoolean(row.get(3)),
        row.subList(4, row.size()).stream().map(Path::of).toList());
  }

  private static <T> void put(List<String> fields, List<T> items, Function<T, List<String>> toRow) {
    fields.add("" + items.size());
    for (T item : items) {
      List<String> row = toRow.apply(item);
      fields.add("" + row.size());
      fields.addAll(row);
    }
  }

  private static <T> List<T> take(Iterator<String> fields, Function<List<String>, T> fromRow) {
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
}
