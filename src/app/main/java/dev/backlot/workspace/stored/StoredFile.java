package dev.backlot.workspace.stored;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import dev.backlot.base.AtomicFile;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * A versioned JSON file of the user's. Each update reads it afresh, so that two windows do not undo
 * each other, and replaces it atomically. A damaged file is set aside, and one from a later version
 * is left alone; neither is ever overwritten.
 */
final class StoredFile {
  static final Gson JSON = new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create();

  private final Path file;
  private final int version;
  private final Consumer<JsonObject> validate;
  private final Consumer<String> notices;
  private boolean readOnly;

  /** The validator throws {@link JsonParseException} for contents that make no sense. */
  StoredFile(Path file, int version, Consumer<JsonObject> validate, Consumer<String> notices) {
    this.file = file;
    this.version = version;
    this.validate = validate;
    this.notices = notices;
  }

  /** Returns the contents, or an empty object if there are none that can be used. */
  JsonObject read() {
    try {
      JsonObject stored = JSON.fromJson(Files.readString(file), JsonObject.class);
      if (stored == null || !(stored.get("version") instanceof JsonPrimitive v && v.isNumber())) {
        throw new JsonParseException("no version");
      }
      if (v.getAsInt() <= version) {
        validate.accept(stored);
        return stored;
      }
      giveUp("is from a later version of Backlot");
    } catch (NoSuchFileException e) {
      // Nothing has been saved yet.
    } catch (JsonParseException | CharacterCodingException e) {
      setAside();
    } catch (IOException e) {
      giveUp("cannot be read");
    }
    return new JsonObject();
  }

  void update(Consumer<JsonObject> change) {
    JsonObject stored = read();
    if (readOnly) {
      return;
    }
    stored.addProperty("version", version);
    change.accept(stored);
    try {
      AtomicFile.writeDurably(file, (JSON.toJson(stored) + "\n").getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      notices.accept(file + " cannot be written. The change lasts until Backlot closes.");
    }
  }

  private void setAside() {
    Path aside = file.resolveSibling(file.getFileName() + ".damaged");
    for (int number = 2; Files.exists(aside); number++) {
      aside = file.resolveSibling(file.getFileName() + ".damaged-" + number);
    }
    try {
      Files.move(file, aside);
      notices.accept(file + " is damaged. It is kept as " + aside.getFileName() + ".");
    } catch (IOException e) {
      giveUp("is damaged");
    }
  }

  private void giveUp(String why) {
    if (!readOnly) {
      notices.accept(file + " " + why + ". It is left alone, and changes will not be saved.");
    }
    readOnly = true;
  }
}
