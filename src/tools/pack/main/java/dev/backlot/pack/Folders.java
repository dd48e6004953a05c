package dev.backlot.pack;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.zip.UnixStat;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;

/** Copies, deletes and zips trees. */
final class Folders {
  private Folders() {}

  /** Returns the files below a folder, in order of name, and follows links. */
  static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      return all.filter(Files::isRegularFile).sorted().toList();
    }
  }

  static void copy(Path from, Path to) throws IOException {
    for (Path file : files(from)) {
      Path place = to.resolve(from.relativize(file).toString());
      Files.createDirectories(place.getParent());
      Files.write(place, Files.readAllBytes(file));
    }
  }

  static void delete(Path root) throws IOException {
    if (Files.exists(root)) {
      try (Stream<Path> all = Files.walk(root)) {
        for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
          // Windows deletes no file that is read-only, as a runtime's licences are.
          var unused = Files.isSymbolicLink(path) || path.toFile().setWritable(true);
          Files.delete(path);
        }
      }
    }
  }

  /** Programs are known by their place, since the disk that this runs on may have no such flag. */
  static void zip(Path folder, Path zip) throws IOException {
    try (ZipArchiveOutputStream out = new ZipArchiveOutputStream(zip)) {
      for (Path file : files(folder)) {
        String name = folder.relativize(file).toString().replace('\\', '/');
        ZipArchiveEntry entry = new ZipArchiveEntry(name);
        entry.setUnixMode(
            UnixStat.FILE_FLAG
                | (name.matches(".*/((bin|MacOS)/[^/.]+|jspawnhelper)") ? 0755 : 0644));
        out.putArchiveEntry(entry);
        Files.copy(file, out);
        out.closeArchiveEntry();
      }
    }
  }
}
