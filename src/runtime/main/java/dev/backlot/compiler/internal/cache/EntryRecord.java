package dev.backlot.compiler.internal.cache;

import dev.backlot.compiler.Compiled;
import dev.backlot.compiler.Input;
import dev.backlot.compiler.Reference;
import dev.backlot.compiler.internal.job.OutputFile;
import dev.backlot.compiler.internal.job.TableFile;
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
record EntryRecord(
    List<OutputFile> outputs,
    List<String> warnings,
    List<Reference> references,
    List<Input> inputs) {

  private static final String VERSION = "receipt 3";

  Compiled in(Path entry) {
    return new Compiled(entry.resolve(outputs.get(0).name()), warnings, references, inputs);
  }

  boolean isIntact(Path entry, boolean readThrough) {
    return outputs.stream().allMatch(output -> output.isIn(entry, readThrough));
  }

  byte[] encode() {
    return new TableFile.Writer(VERSION)
        .put(outputs, OutputFile::row)
        .put(warnings, List::of)
        .put(references, EntryRecord::row)
        .put(inputs, Input::fields)
        .encode();
  }

  static Optional<EntryRecord> read(Path file) {
    return TableFile.read(
        file,
        VERSION,
        in ->
            new EntryRecord(
                in.take(OutputFile::fromRow),
                in.take(row -> row.get(0)),
                in.take(EntryRecord::reference),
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
