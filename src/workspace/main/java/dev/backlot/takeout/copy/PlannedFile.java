package dev.backlot.takeout.copy;

import dev.backlot.base.Destination;
import dev.backlot.base.FileContents;
import dev.backlot.base.FileStamp;
import dev.backlot.base.Location;
import dev.backlot.importer.references.Rewritable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One file of a copy: its source's bytes, but for the references that must change. */
public final class PlannedFile implements FileContents {
  final Path source;
  final Path below;
  final List<PlannedFile> needs = new ArrayList<>();
  final List<String> warnings = new ArrayList<>();
  List<Rewritable.Edit> edits = List.of();
  Destination.State state = Destination.State.NEW;

  /** Why it cannot be written. */
  @Nullable IOException failure;

  /** As it was when its references were read. */
  private final FileStamp stamp;

  PlannedFile(Path source, Path below) {
    this.source = source;
    this.below = below;
    stamp = FileStamp.of(source);
  }

  public Path below() {
    return below;
  }

  public Destination.State state() {
    return state;
  }

  public boolean isRewritten() {
    return !edits.isEmpty();
  }

  /** Adds all that it needs to a set, and then itself. */
  void collect(Set<PlannedFile> files) {
    collect(files, new HashSet<>());
  }

  private void collect(Set<PlannedFile> files, Set<PlannedFile> seen) {
    if (seen.add(this)) {
      needs.forEach(need -> need.collect(files, seen));
      files.add(this);
    }
  }

  @Override
  public void writeTo(OutputStream out) throws IOException {
    try (InputStream in = Location.open(source)) {
      long at = 0;
      for (Rewritable.Edit edit : edits) {
        pass(in, out, edit.start() - at);
        pass(in, OutputStream.nullOutputStream(), edit.end() - edit.start());
        out.write(edit.bytes().array());
        at = edit.end();
      }
      pass(in, out, Long.MAX_VALUE);
    }
    if (!FileStamp.of(source).isUntouched(stamp)) {
      throw new IOException(source + " has changed since the copy was planned.");
    }
  }

  private static void pass(InputStream in, OutputStream out, long most) throws IOException {
    byte[] piece = new byte[(int) Math.min(most, 1 << 16)];
    for (long left = most; left > 0; ) {
      int count = in.read(piece, 0, (int) Math.min(left, piece.length));
      if (count < 0) {
        return;
      }
      out.write(piece, 0, count);
      left -= count;
    }
  }
}
