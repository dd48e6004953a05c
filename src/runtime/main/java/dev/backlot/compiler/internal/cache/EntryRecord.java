package dev.backlot.compiler.internal.cache;

import dev.backlot.compiler.Compiled;
import dev.backlot.compiler.Reference;
import dev.backlot.compiler.internal.job.OutputFile;
import dev.backlot.compiler.resolve.Provenance;
import java.nio.file.Path;
import java.util.List;

/**
 * What a cache entry keeps of its job, to tell later whether the outputs still stand.
 *
 * @param outputs the main one first
 */
record EntryRecord(
    Provenance provenance,
    List<OutputFile> outputs,
    List<String> warnings,
    List<Reference> references) {
  Compiled in(Path entry, Path source) {
    return new Compiled(
        entry.resolve(outputs.get(0).name()), warnings, references, provenance.inputs(source));
  }

  boolean isIntact(Path entry, boolean readThrough) {
    return outputs.stream().allMatch(output -> output.isIn(entry, readThrough));
  }
}
