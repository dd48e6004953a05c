package dev.backlot.takeout.files;

import dev.backlot.base.Destination;
import dev.backlot.base.Disk;
import dev.backlot.base.ReadFiles;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.FactCache;
import dev.backlot.compiler.host.HostCompiler;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Optional;

/** Makes the destination of a job that reads some assets. */
public final class Outputs {
  private Outputs() {}

  /**
   * Returns these assets and all that they name. Models are compiled for it, if a file is in the
   * way.
   */
  public static ReadFiles readWith(Collection<Path> assets, HostCompiler compiler) {
    FactCache facts = new FactCache(compiler);
    return new ReadFiles()
        .add(assets)
        .addLater(
            () ->
                assets.stream()
                    .filter(
                        file -> AssetKind.of(file, compiler).equals(Optional.of(AssetKind.MODEL)))
                    .flatMap(model -> facts.read(model, AssetKind.MODEL).files().stream())
                    .toList());
  }

  public static Destination folder(
      Path folder, Collection<Path> assets, HostCompiler compiler, boolean overwrite) {
    return new Destination(
        folder,
        readWith(assets, compiler),
        overwrite,
        compiler.cache().folder().resolve("outgoing"));
  }

  /** Says why a file was not written, and for a command what would let it be. */
  public static String explain(IOException failure) {
    return Disk.explain(failure)
        + (failure instanceof Destination.InTheWay ? " Give --overwrite to replace it." : "");
  }
}
