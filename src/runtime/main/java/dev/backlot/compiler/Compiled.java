package dev.backlot.compiler;

import dev.backlot.compiler.resolve.Provenance;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What came of compiling a source.
 *
 * @param output the main output. Read it soon: the cache drops it in time.
 * @param warnings plain sentences for the user, one for each missing reference among them
 * @param references the files that the source names, in the order in which it names them
 * @param inputs everything that the output depends on, the source first
 */
public record Compiled(
    Path output, List<String> warnings, List<Reference> references, List<Input> inputs) {

  public Compiled {
    warnings = List.copyOf(warnings);
    references = List.copyOf(references);
    inputs = List.copyOf(inputs);
  }

  /**
   * Returns 32 hexadecimal digits that change when any input does, and are the same in any
   * checkout. The arguments, and the contents of linked assets, are not inputs.
   */
  public String fingerprint() {
    return Provenance.of(inputs.isEmpty() ? output : inputs.get(0).path(), Map.of(), inputs).key();
  }
}
