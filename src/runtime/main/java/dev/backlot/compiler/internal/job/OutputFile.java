package dev.backlot.compiler.internal.job;

import dev.backlot.base.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * An output as it was written.
 *
 * @param name from the folder of the main output
 */
public record OutputFile(String name, long bytes, long checksum) {
  public static OutputFile of(Path folder, Path file) throws IOException {
    return new OutputFile(Disk.relative(folder, file), Files.size(file), Disk.checksum(file));
  }

  /**
   * Tells whether the file is still as it was written.
   *
   * @param readThrough whether to go by the checksum, and not by the size alone
   */
  public boolean isIn(Path folder, boolean readThrough) {
    Path file = folder.resolve(name);
    try {
      return Files.size(file) == bytes && (!readThrough || Disk.checksum(file) == checksum);
    } catch (IOException e) {
      return false;
    }
  }
}
