package dev.backlot.takeout.fit;

import dev.backlot.base.Disk;
import dev.backlot.base.FileContents;
import dev.backlot.catalog.facts.OpenAssets;
import dev.backlot.content.LoadedModel;
import dev.backlot.takeout.glb.Glb;
import dev.backlot.takeout.image.Bitmaps;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes what an export would into the cache, and reads it back as any other file is read. */
record ExportDrafts(Bitmaps bitmaps, Glb glb) {
  /** A file that has been written, and the way to load it. */
  record Draft(Path file, OpenAssets open) {
    LoadedModel model() throws IOException {
      return open.model(file);
    }
  }

  interface Reader<T> {
    T read(Draft draft) throws IOException;
  }

  /** The caller deletes the file's folder. */
  Path write(FileContents contents, String name) throws IOException {
    Path file =
        Files.createDirectories(
                bitmaps.compiler().cache().folder().resolve("outgoing").resolve(Disk.uniqueName()))
            .resolve(name);
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
      contents.writeTo(out);
    } catch (IOException e) {
      Disk.deleteTree(Disk.parent(file));
      throw e;
    }
    return file;
  }

  <T> T read(FileContents contents, String extension, Reader<T> reader) throws IOException {
    Path file = write(contents, "draft." + extension);
    try (OpenAssets open = new OpenAssets(bitmaps.compiler(), 0)) {
      try {
        return reader.read(new Draft(file, open));
      } finally {
        forget(open);
      }
    } finally {
      Disk.deleteTree(Disk.parent(file));
    }
  }

  /** Drops the renderer's copies of what has been loaded. */
  void forget(OpenAssets open) {
    for (LoadedModel model : open.models()) {
      var unused = bitmaps.renderer().forget(model.data());
      model
          .textured()
          .readyTextures()
          .forEach(
              texture -> {
                var unusedToo = bitmaps.renderer().forget(texture);
              });
    }
  }
}
