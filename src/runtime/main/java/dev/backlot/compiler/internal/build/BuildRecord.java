package dev.backlot.compiler.internal.build;

import dev.backlot.compiler.internal.job.OutputFile;
import dev.backlot.compiler.internal.resolve.Provenance;
import java.util.List;
import java.util.Map;

/**
 * What a build keeps of one source, to tell next time whether its outputs still stand. It holds no
 * time and no place of the checkout, so a fresh checkout or a moved folder is still up to date.
 *
 * @param embedded the file names of the assets that were inside the source
 */
record BuildRecord(
    Provenance provenance,
    List<Link> links,
    List<String> embedded,
    List<String> warnings,
    List<OutputFile> outputs) {
  /**
   * An asset that the output names.
   *
   * @param file from the source's folder
   * @param name as the output has it
   */
  record Link(String file, Map<String, String> arguments, String name) {}
}
