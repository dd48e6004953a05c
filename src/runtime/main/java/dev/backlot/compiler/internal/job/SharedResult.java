package dev.backlot.compiler.internal.job;

import dev.backlot.base.Disk;
import dev.backlot.base.FileStamp;
import dev.backlot.compiler.Input;
import dev.backlot.compiler.internal.remote.Blob;
import dev.backlot.compiler.internal.worker.WorkerJob;
import dev.backlot.format.ModelFile;
import dev.backlot.format.TextureFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * What came of a job, as the shared cache has it.
 *
 * @param read the digests of the source and its side files
 * @param tools the stamps of the plug-ins and programs that ran
 * @param mainName what the main output was called
 * @param outputs by what follows the main one's name, or by an embedded asset's path
 */
record SharedResult(
    List<Exchange> exchanges,
    List<String> read,
    List<String> tools,
    List<String> warnings,
    String mainName,
    Map<String, Blob> outputs) {
  private static final Pattern OUTPUT =
      Pattern.compile("|\\.[\\w.-]*[\\w-]|" + WorkerJob.EMBEDDED + "/[\\w.-]*[\\w-]");

  /**
   * Returns the digests of the files that were read; an empty one for any that has changed since.
   */
  static List<String> digests(List<Input> inputs) {
    return inputs.stream()
        .filter(input -> input.kind() == Input.Kind.CONTENTS)
        .map(input -> FileStamp.parse(input.stamp()).digest())
        .toList();
  }

  /** Returns a job's files under the names that {@link #outputs} has. */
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
   * Tells whether it has the files that it speaks of, and names none outside the output's folder.
   */
  boolean isSound() {
    return outputs.containsKey("")
        && outputs.keySet().stream().allMatch(name -> OUTPUT.matcher(name).matches())
        && exchanges.stream()
            .filter(exchange -> exchange.kind() == Exchange.Kind.EMBED)
            .allMatch(
                embed -> isEmbedded(embed.reference()) && outputs.containsKey(embed.reference()));
  }

  /** Tells whether the output may say what its own files are called. */
  boolean mayKnowItsName() {
    return !List.of(ModelFile.EXTENSION, TextureFile.EXTENSION)
            .contains(mainName.substring(mainName.lastIndexOf('.') + 1))
        || outputs.keySet().stream().anyMatch(name -> name.startsWith("."));
  }
}
