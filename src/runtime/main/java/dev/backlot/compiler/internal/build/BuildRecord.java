package dev.backlot.compiler.internal.build;

import dev.backlot.base.Disk;
import dev.backlot.compiler.internal.job.OutputFile;
import dev.backlot.compiler.resolve.Provenance;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What a build keeps of one source, to tell next time whether its outputs still stand. It holds no
 * place of the checkout, and its times only spare the hashing, so a fresh checkout or a moved
 * folder is still up to date.
 *
 * @param output the main one, below the output folder
 * @param embedded the file names of the assets that were inside the source
 * @param doubts a sentence for each reference that was guessed or is missing
 * @param images for each output that is a texture, the digest of what it was made from
 */
record BuildRecord(
    String output,
    Provenance provenance,
    List<Link> links,
    List<String> embedded,
    List<String> warnings,
    List<String> doubts,
    Map<String, String> images,
    List<OutputFile> outputs) {
  /**
   * An asset that the output names.
   *
   * @param file from the source's folder
   * @param name as the output has it
   */
  record Link(String file, Map<String, String> arguments, String name) {}

  /** Returns the record of a file that has no source. */
  static BuildRecord ofIndex(Path output) {
    return new BuildRecord(
        Disk.slashed(output),
        new Provenance(Map.of(), List.of()),
        List.of(),
        List.of(),
        List.of(),
        List.of(),
        Map.of(),
        List.of());
  }

  BuildRecord with(Provenance other) {
    return new BuildRecord(output, other, links, embedded, warnings, doubts, images, outputs);
  }

  BuildRecord with(List<OutputFile> files) {
    return new BuildRecord(output, provenance, links, embedded, warnings, doubts, images, files);
  }
}
