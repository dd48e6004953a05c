package dev.backlot.compiler.internal.build;

import dev.backlot.compiler.internal.job.OutputFile;
import dev.backlot.compiler.internal.job.TableFile;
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
    String digest, List<OutputFile> outputs, List<List<String>> questions, List<String> warnings) {

  private static final String VERSION = "build record 1";

  byte[] encode() {
    return new TableFile.Writer(VERSION)
        .put(List.of(digest), List::of)
        .put(outputs, OutputFile::row)
        .put(questions, question -> question)
        .put(warnings, List::of)
        .encode();
  }

  static Optional<BuildRecord> read(Path file) {
    return TableFile.read(
        file,
        VERSION,
        in ->
            new BuildRecord(
                in.take(row -> row.get(0)).get(0),
                in.take(OutputFile::fromRow),
                in.take(row -> row),
                in.take(row -> row.get(0))));
  }
}
