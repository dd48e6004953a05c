package dev.backlot.compiler.internal.job;

import dev.backlot.base.Disk;
import dev.backlot.base.Location;
import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Progress;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipException;

/** The entries of zips that one job has asked for, as files that its worker can open. */
public final class UnpackedFiles implements AutoCloseable {
  private final Path scratch;
  private final Progress progress;
  private final List<Path> zips = new ArrayList<>();

  /** The scratch folder is made if it is needed, and deleted at the close. */
  public UnpackedFiles(Path scratch, Progress progress) {
    this.scratch = scratch;
    this.progress = progress;
  }

  /** Returns the file itself, or its unpacked copy. Its size has been checked against the limit. */
  public Path onDisk(Path file) throws CompileException {
    Path zip = Location.archiveOf(file).orElse(file);
    if (zip.equals(file)) {
      return file;
    }
    if (!zips.contains(zip)) {
      zips.add(zip);
    }
    // No name in a zip's directory leads upwards, so this is below the scratch folder.
    Path copy = scratch.resolve("" + zips.indexOf(zip)).resolve(zip.relativize(file));
    if (Files.exists(copy)) {
      return copy;
    }
    try (InputStream in = Location.open(file)) {
      Files.createDirectories(Disk.parent(copy));
      try (OutputStream out = Files.newOutputStream(copy)) {
        byte[] piece = new byte[1 << 16];
        for (int count = in.read(piece); count >= 0; count = in.read(piece)) {
          if (progress.cancelled() || Thread.currentThread().isInterrupted()) {
            throw JobRun.cancelled();
          }
          out.write(piece, 0, count);
        }
      }
      return copy;
    } catch (CompileException e) {
      throw e;
    } catch (ZipException e) {
      throw new CompileException(CompileException.Reason.DAMAGED, "" + e.getMessage());
    } catch (IOException e) {
      throw Thread.currentThread().isInterrupted() ? JobRun.cancelled() : JobRun.unwritable(e);
    }
  }

  /** Returns where a path that the worker knows really is. */
  Path origin(Path path) {
    for (int i = 0; i < zips.size(); i++) {
      if (path.startsWith(scratch.resolve("" + i))) {
        return zips.get(i).resolve(scratch.resolve("" + i).relativize(path));
      }
    }
    return path;
  }

  @Override
  public void close() {
    if (!zips.isEmpty()) {
      Disk.deleteTree(scratch);
    }
  }
}
