package dev.backlot.compiler.internal.job;

import dev.backlot.base.Disk;
import dev.backlot.format.Model;
import dev.backlot.format.ModelFile;
import dev.backlot.format.Storage;
import dev.backlot.format.TextureFile;
import dev.backlot.format.TextureLink;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Holds a compiled file from the server to the container's rules. */
final class Fetched {
  private Fetched() {}

  /**
   * Reads a model or a texture through, and gives a model this machine's names for its textures.
   *
   * @param names for each that the job was given, the one that it gets here
   * @throws IOException if the file is damaged, or names another that the source does not
   */
  static void check(Path file, Map<String, String> names) throws IOException {
    if (Disk.extension(file).equals(TextureFile.EXTENSION)) {
      if (!TextureFile.storedAt(file).equals(file)) {
        throw new IOException("It is an alias.");
      }
      TextureFile.read(file).storage().close();
    } else if (Disk.extension(file).equals(ModelFile.EXTENSION)) {
      Model model = ModelFile.read(file);
      try (Storage unused = model.storage()) {
        List<TextureLink> links = new ArrayList<>();
        for (TextureLink link : model.textures()) {
          String path = link.path().isEmpty() ? "" : names.get(link.path());
          if (path == null) {
            throw new IOException("It names " + link.path() + ".");
          }
          links.add(new TextureLink(link.name(), link.origin(), path));
        }
        if (!links.equals(model.textures())) {
          ModelFile.write(model.edit(copy -> Collections.copy(copy.textures, links)), file);
        }
      }
    }
  }
}
