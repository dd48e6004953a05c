package dev.backlot.workspace.stored;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import dev.backlot.base.AtomicFile;
import dev.backlot.base.Disk;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A versioned JSON file of the user's. A change shows at once, and is then made again, under a
 * lock, to what is on disk, so that two windows do not undo each other. A damaged file is set
 * aside, and one from a later version is left alone; neither is ever overwritten.
 */
final class StoredFile {
  static final Gson JSON = new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create();

  /** A lock on a file keeps out other processes, but not other threads. */
  private static final Object THIS_PROCESS = new Object();

  private final Path file;
  private final int version;
  private final Consumer<JsonObject> validate;
  private final @Nullable Executor writer;
  private final Consumer<String> notices;
  private volatile JsonObject contents;
  private volatile Runnable onChange = () -> {};
  private volatile boolean detached;
  private int unwritten;

  /**
   * Reads the file.
   *
   * @param validate throws {@link JsonParseException} for contents that make no sense
   * @param writer takes one task at a time; null for a reader that must change nothing
   */
  StoredFile(
      Path file,
      int version,
      Consumer<JsonObject> validate,
      @Nullable Executor writer,
      Consumer<String> notices) {
    this.file = file;
    this.version = version;
    this.validate = validate;
    this.writer = writer;
    this.notices = notices;
    contents = read().orElseGet(JsonObject::new);
  }

  /** Returns the contents, which the caller must not change. */
  JsonObject contents() {
    return contents;
  }

  /** Calls back, on the writer's thread, when another window's changes have arrived. */
  void onChange(Runnable listener) {
    onChange = listener;
  }

  /** The change is called twice, and must work from the object that it is given. */
  void update(Consumer<JsonObject> change) {
    synchronized (this) {
      JsonObject next = contents.deepCopy();
      change.accept(next);
      contents = next;
    }
    later(() -> write(change));
  }

  /** Takes in what other windows have saved. */
  void refresh() {
    later(this::read);
  }

  private void later(Supplier<Optional<JsonObject>> onDisk) {
    synchronized (this) {
      unwritten++;
    }
    Objects.requireNonNull(writer)
        .execute(
            () -> {
              JsonObject stored = onDisk.get().orElse(null);
              synchronized (this) {
                if (--unwritten > 0 || detached || stored == null || stored.equals(contents)) {
                  return;
                }
                contents = stored;
              }
              onChange.run();
            });
  }

  /** Returns nothing if the file must be left alone. */
  private Optional<JsonObject> read() {
    try {
      JsonObject stored = JSON.fromJson(Files.readString(file), JsonObject.class);
      if (stored == null || !(stored.get("version") instanceof JsonPrimitive v && v.isNumber())) {
        throw new JsonParseException("no version");
      }
      if (v.getAsInt() > version) {
        return giveUp("is from a later version of Backlot");
      }
      validate.accept(stored);
      return Optional.of(stored);
    } catch (JsonParseException | CharacterCodingException e) {
      return writer != null && setAside() ? Optional.of(new JsonObject()) : giveUp("is damaged");
    } catch (IOException e) {
      return Files.exists(file) ? giveUp("cannot be read") : Optional.of(new JsonObject());
    }
  }

  private Optional<JsonObject> write(Consumer<JsonObject> change) {
    synchronized (THIS_PROCESS) {
      try (FileChannel lock =
              FileChannel.open(
                  Files.createDirectories(Disk.parent(file)).resolve(".lock"),
                  StandardOpenOption.CREATE,
                  StandardOpenOption.WRITE);
          FileLock held = lock.lock()) {
        Optional<JsonObject> stored = read();
        if (stored.isPresent()) {
          stored.get().addProperty("version", version);
          change.accept(stored.get());
          AtomicFile.writeDurably(
              file, (JSON.toJson(stored.get()) + "\n").getBytes(StandardCharsets.UTF_8));
        }
        return stored;
      } catch (IOException e) {
        detached = true;
        notices.accept(
            Disk.parent(file) + " cannot be written. Changes last until Backlot closes.");
        return Optional.empty();
      }
    }
  }

  private boolean setAside() {
    Path aside = Disk.unusedName(file, ".damaged");
    try {
      Files.move(file, aside);
      notices.accept(file + " is damaged. It is kept as " + aside.getFileName() + ".");
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  private Optional<JsonObject> giveUp(String why) {
    if (!detached) {
      notices.accept(file + " " + why + ". It is left alone, and changes will not be saved.");
    }
    detached = true;
    return Optional.empty();
  }
}
