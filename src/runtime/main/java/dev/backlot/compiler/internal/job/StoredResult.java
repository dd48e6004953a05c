package dev.backlot.compiler.internal.job;

import dev.backlot.compiler.Reference;
import dev.backlot.compiler.resolve.Provenance;
import java.util.List;

/**
 * What is kept of a job, to tell later whether its outputs are still valid: in the cache, beside a
 * build's outputs, and in the shared cache.
 *
 * @param name of the main output; in a build, its path below the output folder
 * @param exchanges the job's questions about other files, and their answers
 * @param millis how long the plug-in took, and so what fetching it saves; 0 where that is not
 *     shared
 */
public record StoredResult(
    String name,
    Provenance provenance,
    List<Exchange> exchanges,
    List<Reference> references,
    List<String> warnings,
    List<OutputFile> outputs,
    long millis) {
  /** Returns the record of something that no plug-in made. */
  public static StoredResult of(String name, Provenance provenance, List<OutputFile> outputs) {
    return new StoredResult(name, provenance, List.of(), List.of(), List.of(), outputs, 0);
  }

  public StoredResult with(Provenance other) {
    return new StoredResult(name, other, exchanges, references, warnings, outputs, millis);
  }

  public StoredResult with(List<OutputFile> files) {
    return new StoredResult(name, provenance, exchanges, references, warnings, files, millis);
  }

  /** Returns the other files that the output names. */
  public List<Exchange> links() {
    return exchanges.stream()
        .filter(exchange -> exchange.kind() == Exchange.Kind.LINK && !exchange.found().isEmpty())
        .toList();
  }

  /** Returns the paths of the assets that were inside the source. */
  public List<String> embedded() {
    return exchanges.stream()
        .filter(exchange -> exchange.kind() == Exchange.Kind.EMBED)
        .map(Exchange::reference)
        .toList();
  }
}
