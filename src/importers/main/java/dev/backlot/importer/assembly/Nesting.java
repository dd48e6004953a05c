package dev.backlot.importer.assembly;

import dev.backlot.base.Disk;
import dev.backlot.compiler.CompileException;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.source.Faults;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Reads each nested file once, and refuses a file that nests itself. One that cannot be read costs
 * only its part of the scene.
 */
public final class Nesting<T> {
  private static final int DEEPEST = 64;

  private final SceneBuilder scene;
  private final Map<Path, Optional<T>> known = new HashMap<>();
  private final Set<Path> open = new HashSet<>();

  /** Reads one file. */
  public interface Reading<T> {
    T read(Path file) throws IOException;
  }

  public Nesting(SceneBuilder scene) {
    this.scene = scene;
  }

  public Optional<T> get(Path file, Reading<T> reading) throws IOException {
    Path plain = file.normalize();
    Optional<T> found = known.get(plain);
    if (found != null) {
      return found;
    } else if (!open.add(plain)) {
      throw new Cycle(Disk.name(file) + " nests itself.");
    } else if (open.size() > DEEPEST) {
      throw Faults.tooLarge("Files are nested more than " + DEEPEST + " deep.");
    }
    try {
      found = Optional.of(reading.read(file));
    } catch (Cycle e) {
      throw plain.equals(scene.job().source()) || open.size() == 1
          ? Faults.damaged("" + e.getMessage())
          : e;
    } catch (CompileException e) {
      if (plain.equals(scene.job().source())
          || (e.reason() != CompileException.Reason.DAMAGED
              && e.reason() != CompileException.Reason.UNSUPPORTED)) {
        throw e;
      }
      scene.warn(Disk.name(file) + " is left out. " + e.getMessage());
      found = Optional.empty();
    } finally {
      open.remove(plain);
    }
    known.put(plain, found);
    return found;
  }

  /** Passes every level, since no part of such a scene is sound. */
  private static final class Cycle extends IOException {
    private static final long serialVersionUID = 1;

    Cycle(String message) {
      super(message);
    }
  }
}
