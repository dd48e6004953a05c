package dev.backlot.compiler.internal.job;

import dev.backlot.base.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * An output as it was written.
 *
 * @param name from the folder of the main output
 * @param checksum a quick one on this machine, and the SHA-256 in the shared cache
 * @param contents of one that is so small that its record holds it; else empty
 */
@SuppressWarnings("ArrayRecordComponent") // It is only written and read, never compared.
public record OutputFile(String name, long bytes, String checksum, byte[] contents) {
  public OutputFile(String name, long bytes, String checksum) {
    this(name, bytes, checksum, new byte[0]);
  }

  public static OutputFile of(Path folder, Path file) throws IOException {
    return new OutputFile(Disk.relative(folder, file), Files.size(file), "" + Disk.checksum(file));
  }

  public static OutputFile holding(String name, byte[] contents) {
    return new OutputFile(name, contents.length, "", contents);
  }

  /**
   * Tells whether the file is still as it was written.
   *
   * @param readThrough whether to go by the checksum, and not by the size alone
   */
  public boolean isIn(Path folder, boolean readThrough) {
    Path file = folder.resolve(name);
    try {
      return Files.size(file) == bytes
          && (!readThrough || checksum.equals("" + Disk.checksum(file)));
    } catch (IOException e) {
      return false;
    }
  }
}
