package dev.backlot.compiler;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * What a cache entry keeps of its job, to tell later whether the outputs still stand.
 *
 * @param outputs the main one first
 */
record Receipt(
    List<Output> outputs, List<String> warnings, List<Reference> references, List<Input> inputs) {

  private static final String VERSION = "receipt 2";

  /** A written file, named from the entry's folder. */
  record Output(String name, String stamp, long checksum) {}

  Compiled in(Path entry) {
    return new Compiled(entry.resolve(outputs.get(0).name()), warnings, references, inputs);
  }

  /** Tells whether every output has the size and the time that it was given. */
  boolean looksIntact(Path entry) {
    return outputs.stream()
        .allMatch(out -> Disk.stamp(entry.resolve(out.name())).equals(out.stamp()));
  }

  /** Reads every output through. */
  boolean isIntact(Path entry) {
    try {
      for (Output output : outputs) {
        if (Disk.checksum(entry.resolve(output.name())) != output.checksum()) {
          return false;
        }
      }
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  byte[] encode() {
    return new Tables.Writer(VERSION)
        .put(outputs, out -> List.of(out.name(), out.stamp(), "" + out.checksum()))
        .put(warnings, List::of)
        .put(references, Receipt::row)
        .put(inputs, Input::fields)
        .encode();
  }

  static Optional<Receipt> read(Path file) {
    return Tables.read(
        file,
        VERSION,
        in ->
            new Receipt(
                in.take(row -> new Output(row.get(0), row.get(1), Long.parseLong(row.get(2)))),
                in.take(row -> row.get(0)),
                in.take(Receipt::reference),
                in.take(
                    row ->
                        new Input(
                            Input.Kind.valueOf(row.get(0)), Path.of(row.get(1)), row.get(2)))));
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
}
