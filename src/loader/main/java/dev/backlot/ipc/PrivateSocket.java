package dev.backlot.ipc;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A Unix-domain socket in a folder that only this user can enter. Java has those on Linux, macOS
 * and Windows, and no other machine or user can reach one.
 */
public final class PrivateSocket implements Closeable {
  private static final Set<PosixFilePermission> OWNER_ONLY =
      PosixFilePermissions.fromString("rwx------");

  private final Path file;
  private final ServerSocketChannel server;
  private final Set<SocketChannel> connections = ConcurrentHashMap.newKeySet();

  /** Speaks with one client, on a thread of its own. */
  public interface Conversation {
    void run(DataInputStream in, DataOutputStream out) throws IOException;
  }

  private PrivateSocket(Path file, ServerSocketChannel server) {
    this.file = file;
    this.server = server;
  }

  /** Returns this user's folder of sockets, which is made if need be. */
  public static Path folder() throws IOException {
    return folderIn(Path.of(System.getProperty("java.io.tmpdir")));
  }

  static Path folderIn(Path temporary) throws IOException {
    if (!temporary.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      // Windows gives each user a temporary folder of their own.
      return Files.createDirectories(temporary.resolve("backlot-sockets"));
    }
    // A user in a container may have no name, but owns what they create.
    Path probe =
        Files.createFile(temporary.resolve("backlot" + ThreadLocalRandom.current().nextLong()));
    UserPrincipal user = Files.getOwner(probe);
    Files.delete(probe);
    Path folder = temporary.resolve("backlot-" + user.getName());
    Files.createDirectories(folder, PosixFilePermissions.asFileAttribute(OWNER_ONLY));
    PosixFileAttributes found =
        Files.readAttributes(folder, PosixFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
    if (!found.isDirectory()
        || !found.owner().equals(user)
        || !found.permissions().equals(OWNER_ONLY)) {
      throw new IOException(folder + " is not a folder that only you can enter.");
    }
    return folder;
  }

  /** Listens under a name, in place of any socket that had it. The threads are daemons. */
  public static PrivateSocket listen(String name, Conversation conversation) throws IOException {
    Path file = folder().resolve(name);
    Files.deleteIfExists(file);
    ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    PrivateSocket socket = new PrivateSocket(file, server);
    try {
      server.bind(UnixDomainSocketAddress.of(file));
    } catch (IOException e) {
      server.close();
      throw e;
    }
    start(() -> socket.accept(conversation));
    return socket;
  }

  /** Connects to the socket of this name. An interrupt ends any wait on the connection. */
  public static SocketChannel connect(String name) throws IOException {
    return SocketChannel.open(UnixDomainSocketAddress.of(folder().resolve(name)));
  }

  public static DataInputStream input(SocketChannel channel) {
    return new DataInputStream(new BufferedInputStream(Channels.newInputStream(channel)));
  }

  public static DataOutputStream output(SocketChannel channel) {
    return new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(channel)));
  }

  private void accept(Conversation conversation) {
    try {
      while (true) {
        SocketChannel client = server.accept();
        connections.add(client);
        start(() -> converse(client, conversation));
      }
    } catch (IOException e) {
      // The socket is closed.
    }
  }

  private void converse(SocketChannel client, Conversation conversation) {
    try (client) {
      conversation.run(input(client), output(client));
    } catch (IOException e) {
      // The client has gone.
    } finally {
      connections.remove(client);
    }
  }

  private static void start(Runnable work) {
    Thread thread = new Thread(work, "backlot-socket");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() throws IOException {
    server.close();
    for (SocketChannel client : connections) {
      client.close();
    }
    Files.deleteIfExists(file);
  }
}
