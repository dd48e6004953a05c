package dev.backlot.marks;

import dev.backlot.base.Disk;
import dev.backlot.base.FileStamp;
import dev.backlot.base.LockedFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The user's marks on disk, with their backup. Each edit is one transaction that starts from what
 * is stored, so any number of windows and commands can edit at once. No connection stays open, and
 * SQLite is not loaded until there is a database. Safe for any thread.
 */
public final class MarkStore {
  private final Path file;
  private final Path backup;
  private final Path offer;
  private final Consumer<String> notices;
  private volatile Marks marks = Marks.NONE;
  private @Nullable FileStamp seen;
  private @Nullable String revision;
  private boolean checked;
  private boolean backupDue;

  public MarkStore(Path configFolder, Consumer<String> notices) {
    file = configFolder.resolve("library.db");
    backup = configFolder.resolve("library.backup.db");
    offer = configFolder.resolve("library.restorable.db");
    this.notices = notices;
  }

  /** Returns the marks as they were last read or written. Does not touch the disk. */
  public Marks marks() {
    return marks;
  }

  /**
   * Takes in what others have stored. While that is nothing, it costs a look at the file's times.
   */
  public synchronized Marks refresh() throws IOException {
    FileStamp now = FileStamp.of(file);
    if (seen == null || !now.isUntouched(seen)) {
      seen = now;
      transact(null);
    }
    return marks;
  }

  /** Makes an edit whole or not at all, and returns what it changed. It is on the disk by then. */
  public synchronized List<Mark.Change> edit(Consumer<MarkEditor> edit) throws IOException {
    Files.createDirectories(Disk.parent(file));
    return transact(edit);
  }

  private List<Mark.Change> transact(@Nullable Consumer<MarkEditor> edit) throws IOException {
    if (!Files.exists(file) && Files.exists(backup)) {
      offerBackup();
      notices.accept(
          file
              + ", which holds your library and marks, is gone. The window offers its last backup.");
    } else if (!Files.exists(file) && edit == null) {
      return List.of();
    }
    for (int attempt = 0; ; attempt++) {
      try {
        return attempt(edit);
      } catch (SQLException e) {
        if (attempt > 0 || !MarkDatabase.meansDamage(e)) {
          throw new IOException(
              "Your marks in "
                  + file
                  + " cannot be "
                  + (e.getCause() instanceof InvalidPathException
                      ? "read in this locale. Use one with UTF-8."
                      : edit == null ? "read." : "saved. Is its disk full, or read-only?"),
              e);
        }
        setAside();
      }
    }
  }

  private List<Mark.Change> attempt(@Nullable Consumer<MarkEditor> edit)
      throws SQLException, IOException {
    boolean existed = Files.exists(file);
    if (!existed && edit == null) {
      return List.of();
    }
    try (MarkDatabase database = new MarkDatabase(file)) {
      database.begin(edit != null);
      int version = database.version();
      if (version > MarkDatabase.VERSION) {
        throw new IOException(file + " is from a later version of Backlot. It is left alone.");
      } else if (version == 0 && existed && Files.exists(backup)) {
        // SQLite takes a file that has been cut to nothing for a new database.
        throw MarkDatabase.damage();
      } else if (version == 0 && edit == null) {
        return List.of();
      }
      if (edit != null) {
        database.migrate();
      }
      if (!checked) {
        database.check();
        checked = true;
      }
      if (!database.revision().equals(revision)) {
        marks = database.read();
        revision = database.revision();
      }
      if (edit == null) {
        return List.of();
      }
      MarkEditor editor = new MarkEditor(marks);
      edit.accept(editor);
      List<Mark.Change> changes = editor.changes();
      if (!changes.isEmpty() || version < MarkDatabase.VERSION) {
        revision = database.commit(changes);
        marks = editor.result();
        backupDue = true;
      }
      return changes;
    }
  }

  /** Puts the backup out of reach of the next one, which would be of an empty library. */
  private void offerBackup() throws IOException {
    if (Files.exists(backup)) {
      declineOffer();
      Files.move(backup, offer);
    }
  }

  private void setAside() throws IOException {
    Path aside = Disk.unusedName(file, ".damaged");
    Files.move(file, aside);
    Disk.delete(Path.of(file + "-journal"));
    offerBackup();
    marks = Marks.NONE;
    revision = null;
    notices.accept(
        file
            + ", which holds your library and marks, is damaged. It is kept as "
            + aside.getFileName()
            + ". "
            + (offeredBackup().isPresent()
                ? "The window offers its last backup."
                : "It has no backup."));
  }

  /** Replaces the backup, if anything has been edited here since the last and all is sound. */
  public synchronized void backUp() throws IOException {
    if (!backupDue) {
      return;
    }
    backupDue = false;
    Path draft = backup.resolveSibling(Disk.uniqueName() + ".part");
    try (MarkDatabase database = new MarkDatabase(file)) {
      database.check();
      database.revision();
      database.copyTo(draft);
      LockedFiles.move(draft, backup);
    } catch (SQLException e) {
      throw new IOException(backup + " could not be written.", e);
    } finally {
      Disk.delete(draft);
    }
  }

  /** Returns the time of the backup that a damaged database left, until it is taken or declined. */
  public Optional<Instant> offeredBackup() {
    return Files.exists(offer)
        ? Optional.of(Instant.ofEpochMilli(offer.toFile().lastModified()))
        : Optional.empty();
  }

  /** Merges that backup with whatever has been marked since. */
  public synchronized void restore() throws IOException {
    try (MarkDatabase database = new MarkDatabase(offer)) {
      Marks kept = database.read();
      edit(editor -> editor.merge(kept));
    } catch (SQLException e) {
      throw new IOException("The backup in " + offer + " cannot be read either.", e);
    }
    backUp();
    Files.delete(offer);
  }

  /** Stops offering the backup, and keeps its file. */
  public synchronized void declineOffer() throws IOException {
    if (Files.exists(offer)) {
      Files.move(offer, Disk.unusedName(backup, ".declined"));
    }
  }
}
