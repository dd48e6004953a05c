package dev.backlot.compiler.internal.worker;

import dev.backlot.base.RecordCodec;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Carries messages on a stream that a native decoder may also print to, so each starts with a mark.
 */
final class Wire {
  private static final long MARK = 0xF5_42_4C_57_49_52_45_01L;
  private static final int LONGEST_MESSAGE = 256 << 20;

  private Wire() {}

  /** Sends a message in one write, which keeps other output from landing inside it. */
  static void write(OutputStream out, Message message) throws IOException {
    byte[] body = RecordCodec.encode(Message.class, message);
    out.write(
        ByteBuffer.allocate(body.length + 12).putLong(MARK).putInt(body.length).put(body).array());
    out.flush();
  }

  /**
   * Returns the next message, or null at the end of the stream.
   *
   * @param noise gets whatever comes before the message
   */
  static @Nullable Message read(InputStream in, OutputStream noise) throws IOException {
    long window = 0;
    int held = 0;
    while (window != MARK) {
      int next = in.read();
      if (next < 0) {
        noise.write(ByteBuffer.allocate(8).putLong(window).array(), 8 - held, held);
        return null;
      }
      if (held == 8) {
        noise.write((int) (window >>> 56));
      }
      held = Math.min(8, held + 1);
      window = window << 8 | next;
    }
    int length = new DataInputStream(in).readInt();
    byte[] body = in.readNBytes(length < 0 || length > LONGEST_MESSAGE ? 0 : length);
    return RecordCodec.decode(Message.class, body)
        .orElseThrow(
            () -> new IOException("A message is damaged, or from another version of Backlot."));
  }
}
