package dev.backlot.importer.usd.stage;

import dev.backlot.base.Disk;
import dev.backlot.compiler.Limits;
import dev.backlot.importer.source.Faults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file that a stage uses: on disk, or in a package.
 *
 * @param file the file itself, or the outermost package that holds it
 * @param inside the package that holds it
 * @param entry its path in that package; empty if it is in none
 */
public record Asset(Path file, @Nullable Usdz inside, String entry) {
  static Asset onDisk(Path file) {
    return new Asset(file, null, "");
  }

  public boolean isPacked() {
    return inside != null;
  }

  public String name() {
    return inside == null ? Disk.name(file) : entry.substring(entry.lastIndexOf('/') + 1);
  }

  public byte[] read(Limits limits) throws IOException {
    if (inside != null) {
      return inside.read(entry, limits);
    }
    Faults.checkBuffer(limits, Files.size(file), "The layer");
    return Files.readAllBytes(file);
  }
}
