package dev.backlot.compiler;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * What a build keeps of one source, to tell next time whether its outputs still stand.
 *
 * @param digest of everything that went into them
 * @param questions what the plug-in asked about other files
 */
record BuildRecord(
    String digest, List<Output> outputs, List<List<String>> questions, List<String> warnings) {

  private static final String VERSION = "build record 1";

  /** A written file, named from the folder of the main output. */
  record Output(String name, long bytes, long checksum) {}

  byte[] encode() {
    return new Tables.Writer(VERSION)
        .put(List.of(digest), List::of)
        .put(outputs, output -> List.of(output.name(), "" + output.bytes(), "" + output.checksum()))
        .put(questions, question -> question)
        .put(warnings, List::of)
        .encode();
  }

  static Optional<BuildRecord> read(Path file) {
    return Tables.read(
        file,
        VERSION,
        in ->
            new BuildRecord(
                in.take(row -> row.get(0)).get(0),
                in.take(
                    row ->
                        new Output(
                            row.get(0), Long.parseLong(row.get(1)), Long.parseLong(row.get(2)))),
                in.take(row -> row),
                in.take(row -> row.get(0))));
  }
}
