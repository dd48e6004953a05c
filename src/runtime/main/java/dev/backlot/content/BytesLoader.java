package dev.backlot.content;

import dev.backlot.asset.LoadContext;
import dev.backlot.asset.LoadException;
import dev.backlot.asset.Loader;
import dev.backlot.asset.Staged;
import dev.backlot.base.Location;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;

/** Loads a file as it is. */
record BytesLoader(Watching watching) implements Loader<ByteBuffer> {
  @Override
  public Staged<ByteBuffer> read(LoadContext<ByteBuffer> context)
      throws IOException, LoadException {
    watching.note(context.id(), List.of(Watching.input(context.file())));
    try (InputStream in = Location.open(context.file())) {
      ByteBuffer bytes = ByteBuffer.wrap(in.readAllBytes()).asReadOnlyBuffer();
      return () -> bytes;
    }
  }

  @Override
  public long bytes(ByteBuffer value) {
    return value.capacity();
  }
}
