package dev.backlot.workspace.loading;

import dev.backlot.asset.LoadException;
import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Compiled;
import dev.backlot.compiler.Input;
import java.util.List;
import java.util.Optional;

/**
 * How an asset's latest read ended.
 *
 * @param compiled the result that its value came from, if it has one
 * @param error why the read failed; after a reload, there may be an older value too
 */
public record ReadResult(Optional<Compiled> compiled, Optional<LoadException> error) {
  /** Returns the compiler's own account of the failure, if that is where it lies. */
  public Optional<CompileException> refusal() {
    return error.flatMap(
        e -> e.getCause() instanceof CompileException c ? Optional.of(c) : Optional.empty());
  }

  /** Returns what the read looked at. */
  public List<Input> inputs() {
    return error.isPresent()
        ? refusal().map(CompileException::inputs).orElse(List.of())
        : compiled.map(Compiled::inputs).orElse(List.of());
  }
}
