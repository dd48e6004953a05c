package dev.backlot.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.backlot.base.Threads;
import dev.backlot.ipc.PrivateSocket;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.net.ConnectException;
import java.net.StandardProtocolFamily;
import java.net.URI;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Objects;
import java.util.zip.CRC32C;

/**
 * The windows that are open with one configuration folder. Each listens on a private socket,
 * through which a later start hands it a path.
 *
 * <p>A window speaks first, once it has shown that it does not hang. So a start that has given up
 * waiting leaves nothing behind to act on.
 */
public final class OpenWindows {
  private static final long PATIENCE_MILLIS = 2000;
  private static final int READY = 1;

  private final String prefix;

  /** A window, as its socket's thread sees it. */
  public interface Receiver {
    /** Returns once the window is able to act. */
    void awaitReady();

    void open(Path path);
  }

  /** A window's socket. */
  public static final class Listening implements Closeable {
    private final PrivateSocket socket;
    private final Path file;

    private Listening(PrivateSocket socket, Path file) {
      this.socket = socket;
      this.file = file;
    }

    /** Makes this the window that is asked first. */
    public void prefer() {
      // Should it fail, another window is asked first.
      var unused = file.toFile().setLastModified(System.currentTimeMillis());
    }

    @Override
    public void close() throws IOException {
      socket.close();
    }
  }

  public OpenWindows(Path configFolder) {
    CRC32C folder = new CRC32C();
    folder.update(configFolder.toAbsolutePath().normalize().toString().getBytes(UTF_8));
    prefix = "window-" + Long.toHexString(folder.getValue()) + "-";
  }

  public Listening listen(Receiver window) throws IOException {
    String name = prefix + Long.toHexString(System.nanoTime());
    return new Listening(
        PrivateSocket.listen(
            name,
            (in, out) -> {
              window.awaitReady();
              out.write(READY);
              out.flush();
              window.open(Path.of(URI.create(in.readUTF())));
            }),
        PrivateSocket.folder().resolve(name));
  }

  /** Gives a path to the window that was used last. Returns false if none takes it. */
  public boolean handOver(Path path) {
    try {
      File[] sockets =
          Objects.requireNonNullElse(PrivateSocket.folder().toFile().listFiles(), new File[0]);
      Arrays.sort(sockets, Comparator.comparingLong(File::lastModified).reversed());
      for (File socket : sockets) {
        if (socket.getName().startsWith(prefix) && handOver(path, socket)) {
          return true;
        }
      }
    } catch (IOException e) {
      // Without the folder of sockets, no window listens.
    }
    return false;
  }

  private static boolean handOver(Path path, File socket) {
    try (SocketChannel channel = SocketChannel.open(StandardProtocolFamily.UNIX)) {
      Threads.named("backlot-socket").newThread(() -> closeLater(channel)).start();
      channel.connect(UnixDomainSocketAddress.of(socket.toPath()));
      if (channel.read(ByteBuffer.allocate(1)) < 1) {
        return false;
      }
      DataOutputStream out = PrivateSocket.output(channel);
      out.writeUTF(path.toAbsolutePath().toUri().toString());
      out.flush();
      return true;
    } catch (ConnectException e) {
      // A window that was killed has left its socket.
      var unused = socket.delete();
      return false;
    } catch (IOException e) {
      return false;
    }
  }

  private static void closeLater(SocketChannel channel) {
    try (channel) {
      Thread.sleep(PATIENCE_MILLIS);
    } catch (InterruptedException | IOException e) {
      // It is closed either way.
    }
  }
}
