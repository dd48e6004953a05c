package dev.backlot.compiler.internal.job;

import dev.backlot.base.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * An output as it was written.
 *
 * @param name from the folder of the main output
 */
public record Written(String name, long bytes, long checksum) {
  public static Written of(Path folder, Path file) throws IOException {
    return new Written(Disk.relative(folder, file), Files.size(file), Disk.checksum(file));
  }

  public static Written fromRow(List<String> row) {
    return new Written(row.get(0), Long.parseLong(row.get(1)), Long.parseLong(row.get(2)));
  }

  public List<String> row() {
    return List.of(name, "" + bytes, "" + checksum);
  }

  /**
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
