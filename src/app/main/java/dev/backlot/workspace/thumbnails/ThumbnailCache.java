package dev.backlot.workspace.thumbnails;

import dev.backlot.catalog.facts.CacheSection;
import dev.backlot.compiler.Input;
import dev.backlot.compiler.ResourceCompiler;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Thumbnails in the cache, each with the inputs that it was drawn from. Reads the disk. */
final class ThumbnailCache {
  private final ResourceCompiler compiler;
  private final CacheSection section;

  ThumbnailCache(ResourceCompiler compiler) {
    this.compiler = compiler;
    // Raise the number when the renderer would draw thumbnails differently.
    this.section = new CacheSection(compiler.cache(), "thumbnails-1");
  }

  /** Returns a file's thumbnail, if nothing that it shows has changed. */
  Optional<Thumbnail> read(Path file, int side) {
    Optional<byte[]> stored = section.read(side + " " + file);
    if (stored.isEmpty()) {
      return Optional.empty();
    }
    try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(stored.get()))) {
      List<Input> inputs = new ArrayList<>();
      for (int left = in.readInt(); left > 0; left--) {
        inputs.add(
            new Input(Input.Kind.valueOf(in.readUTF()), Path.of(in.readUTF()), in.readUTF()));
      }
      int[] argb = new int[side * side];
      ByteBuffer.wrap(in.readAllBytes()).asIntBuffer().get(argb);
      return compiler.isFresh(inputs) ? Optional.of(new Thumbnail(side, argb)) : Optional.empty();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void write(Path file, Thumbnail thumbnail, List<Input> inputs) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      out.writeInt(inputs.size());
      for (Input input : inputs) {
        out.writeUTF(input.kind().name());
        out.writeUTF(input.path().toString());
        out.writeUTF(input.stamp());
      }
      ByteBuffer pixels = ByteBuffer.allocate(4 * thumbnail.argb().limit());
      pixels.asIntBuffer().put(thumbnail.argb());
      out.write(pixels.array());
      section.write(thumbnail.side() + " " + file, bytes.toByteArray());
    } catch (IOException pathTooLong) {
      // Such a thumbnail is drawn anew each time.
    }
  }
}
