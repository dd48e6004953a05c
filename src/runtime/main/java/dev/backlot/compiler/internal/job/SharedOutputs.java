package dev.backlot.compiler.internal.job;

import dev.backlot.base.Disk;
import dev.backlot.compiler.internal.worker.WorkerJob;
import dev.backlot.format.ModelFile;
import dev.backlot.format.TextureFile;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How a job's files are named in the shared cache: by what follows the main one's name, or by an
 * embedded asset's path.
 */
final class SharedOutputs {
  private static final Pattern NAME =
      Pattern.compile("|\\.[\\w.-]*[\\w-]|" + WorkerJob.EMBEDDED + "/[\\w.-]*[\\w-]");

  private SharedOutputs() {}

  static Map<String, Path> files(Path main) {
    Map<String, Path> files = new TreeMap<>();
    for (Path file : Disk.filesBelow(Disk.parent(main), main)) {
      String name = Disk.relative(Disk.parent(main), file);
      files.put(
          name.startsWith(Disk.name(main)) ? name.substring(Disk.name(main).length()) : name, file);
    }
    return files;
  }

  /** Returns where one of the outputs belongs. */
  static Path place(String name, Path main) {
    return main.resolveSibling(isEmbedded(name) ? name : Disk.name(main) + name);
  }

  static boolean isEmbedded(String name) {
    return name.startsWith(WorkerJob.EMBEDDED + "/");
  }

  /**
   * Tells whether a result has the files that it speaks of, and names none outside the output's
   * folder.
   */
  static boolean areSound(StoredResult result) {
    Set<String> names = result.outputs().stream().map(OutputFile::name).collect(Collectors.toSet());
    return names.contains("")
        && names.stream().allMatch(NAME.asMatchPredicate())
        && result.embedded().stream().allMatch(name -> isEmbedded(name) && names.contains(name));
  }

  /** Tells whether the output may say what its own files are called. */
  static boolean mayKnowTheirName(StoredResult result) {
    return !Stream.of(ModelFile.EXTENSION, TextureFile.EXTENSION)
            .anyMatch(extension -> result.name().endsWith("." + extension))
        || result.outputs().stream().anyMatch(file -> file.name().startsWith("."));
  }
}
