package dev.backlot.catalog.facts;

import dev.backlot.base.Disk;
import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.CompileException.Reason;
import dev.backlot.compiler.Compiled;
import dev.backlot.compiler.Input;
import dev.backlot.compiler.Progress;
import dev.backlot.compiler.Reference;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.compiler.resolve.Provenance;
import dev.backlot.format.Clip;
import dev.backlot.format.Model;
import dev.backlot.format.ModelFile;
import dev.backlot.format.Storage;
import dev.backlot.format.Texture;
import dev.backlot.format.TextureFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Learns the facts of assets from the compiler, and keeps each on a small card in the cache, which
 * outlasts the compiled file. Safe for any thread; every method reads the disk.
 */
public final class FactCache {
  /** The largest side of the textures that facts and thumbnails are taken from. */
  public static final int SMALL_TEXTURE = 256;

  final HostCompiler compiler;
  private final SourceCache<Facts> cards;

  public FactCache(HostCompiler compiler) {
    this.compiler = compiler;
    this.cards = new SourceCache<>(compiler, "facts-2", Facts.class);
  }

  public HostCompiler compiler() {
    return compiler;
  }

  /** Returns the facts of a file, compiling it unless they are known. An interrupt fails it. */
  public Facts read(Path file, AssetKind kind) {
    try {
      compiler.checkReach(file);
    } catch (CompileException e) {
      return record(file, e);
    }
    return cards.find(file).orElseGet(() -> compile(file, kind));
  }

  /** Returns the facts that were kept for a file, if nothing that they depend on has changed. */
  public Optional<Facts> remembered(Path file) {
    return cards.kept(file);
  }

  /** Takes and keeps the facts of what someone else has compiled. */
  public Facts record(Path file, AssetKind kind, Compiled compiled) {

    try {
      if (kind == AssetKind.TEXTURE) {
        return keep(file, compiled.inputs(), ofTexture(file, compiled));
      }
      Model model = ModelFile.read(compiled.output());
      try (Storage storage = model.storage()) {
        List<Reference> references = compiled.references();
        var facts =
            new Facts.OfModel(
                compiled.fingerprint(),
                model.facts(),
                ModelContents.of(model, ModelContents.sideBytes(references)),
                model.clips().stream().map(Clip::name).toList(),
                references,
                compiled.warnings());
        return keep(file, compiled.inputs(), facts);
      }
    } catch (IOException | InvalidPathException e) {
      // With no fingerprint, the next load that succeeds replaces this.
      return new Facts.Failed("", "" + e.getMessage(), List.of());
    }
  }

  /** Takes the facts of a failure, and keeps them if the file is at fault and not the moment. */
  public Facts record(Path file, CompileException failure) {
    String fingerprint = Provenance.of(file, Map.of(), failure.inputs()).key();
    var facts = new Facts.Failed(fingerprint, "" + failure.getMessage(), failure.references());
    boolean lasting = failure.reason() == Reason.DAMAGED || failure.reason() == Reason.UNSUPPORTED;
    return lasting ? keep(file, failure.inputs(), facts) : facts;
  }

  private static Facts ofTexture(Path file, Compiled compiled) throws IOException {
    Optional<Texture> smallMips = TextureFile.readStandIn(compiled.output());
    Texture small = smallMips.isPresent() ? smallMips.get() : TextureFile.read(compiled.output());
    try (Storage storage = small.storage()) {
      long bytes =
          Disk.extension(file).equals(TextureFile.EXTENSION)
              ? Files.size(compiled.output())
              : small.bytesAtFullSize();
      return new Facts.OfTexture(compiled.fingerprint(), small.facts(), bytes, compiled.warnings());
    }
  }

  private Facts compile(Path file, AssetKind kind) {
    Map<String, String> small =
        kind == AssetKind.TEXTURE ? Map.of("max-size", "" + SMALL_TEXTURE) : Map.of();
    try {
      return record(file, kind, compiler.compile(file, small, Progress.NONE));
    } catch (CompileException e) {
      return record(file, e);
    }
  }

  private Facts keep(Path file, List<Input> inputs, Facts facts) {
    cards.put(file, inputs, facts);
    return facts;
  }
}
