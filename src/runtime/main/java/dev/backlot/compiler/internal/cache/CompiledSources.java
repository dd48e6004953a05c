package dev.backlot.compiler.internal.cache;

import dev.backlot.base.Disk;
import dev.backlot.base.Location;
import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Compiled;
import dev.backlot.compiler.Input;
import dev.backlot.compiler.Limits;
import dev.backlot.compiler.Reference;
import dev.backlot.compiler.internal.job.JobRun;
import dev.backlot.compiler.resolve.InputStamps;
import dev.backlot.compiler.resolve.Reach;
import dev.backlot.format.ModelFile;
import dev.backlot.format.TextureFile;
import dev.backlot.format.TextureLink;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes a compiled file for its own output, and finds the files that it names. */
public record CompiledSources(CacheFolder store, InputStamps inputs, Limits limits) {
  /** Tells by its name whether a file needs no compiling. */
  public static boolean isOne(Path source) {
    return List.of(ModelFile.EXTENSION, TextureFile.EXTENSION).contains(Disk.extension(source));
  }

  /** Takes whether a texture that is stored beyond the file's reach is refused. */
  public Compiled open(Path file, boolean confined) throws CompileException {
    List<Input> read = new ArrayList<>(List.of(InputStamps.contents(file)));
    try {
      JobRun.checkSource(file, "The file", limits);
      Path output = onDisk(file);
      if (Disk.extension(file).equals(ModelFile.EXTENSION)) {
        List<Reference> links =
            linksIn(output).stream().map(link -> follow(file, link, read)).toList();
        return new Compiled(output, List.of(), links, read);
      }
      String way = aliasIn(output);
      if (way.isEmpty()) {
        return new Compiled(output, List.of(), List.of(), read);
      }
      Path stored = file.resolveSibling(way).normalize();
      read.add(InputStamps.contents(stored));
      JobRun.checkSource(stored, "The shared texture " + way, limits);
      Path outside = judge(file, stored, read);
      if (confined && outside != null) {
        throw new CompileException(CompileException.Reason.NOT_FOUND, Reach.refusal(outside));
      }
      return new Compiled(
          onDisk(stored),
          List.of(),
          List.of(new Reference(way, Reference.Kind.SIDE_FILE, stored, false, outside, List.of())),
          read);
    } catch (CompileException e) {
      throw JobRun.withInputs(e, read, List.of());
    }
  }

  private Reference follow(Path model, TextureLink link, List<Input> read) {
    Path place = link.file(model).orElse(null);
    if (place == null) {
      return new Reference(link.name(), Reference.Kind.LINK, null, false, null, List.of());
    }
    read.add(InputStamps.lookedUp(place, false, inputs.lookUp(place)));
    return Location.isFile(place)
        ? new Reference(
            link.name(), Reference.Kind.LINK, place, false, judge(model, place, read), List.of())
        : new Reference(link.name(), Reference.Kind.LINK, null, false, null, List.of(place));
  }

  /** Returns the file if it is beyond the source's reach. */
  private @Nullable Path judge(Path source, Path file, List<Input> read) {
    Input judged = inputs.reached(source, file);
    read.add(judged);
    return InputStamps.isOutside(judged) ? Location.real(file) : null;
  }

  private Path onDisk(Path file) throws CompileException {
    return Location.isPacked(file) ? store.unpacked(file) : file;
  }

  private static List<TextureLink> linksIn(Path model) {
    try {
      return ModelFile.readSummary(model).textures();
    } catch (IOException e) {
      // Its reader will say why.
      return List.of();
    }
  }

  /**
   * Returns the way to where a build has stored a texture once for many; empty for any other file.
   */
  private static String aliasIn(Path file) {
    try {
      Path stored = TextureFile.storedAt(file);
      return stored.equals(file) ? "" : Disk.relative(Disk.parent(file), stored);
    } catch (IOException e) {
      // Its reader will say why.
      return "";
    }
  }
}
