package dev.backlot.ipc;

import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Answers the monitors that attach to this process. */
public final class MonitorServer implements Closeable {
  static final String PREFIX = "game-";

  /** Ends the name of the file that has a game's title, so that listing never waits for a game. */
  static final String TITLE = ".title";

  static final String POLL = "POLL";

  private final PrivateSocket socket;
  private final Path titleFile;

  /**
   * Starts to listen.
   *
   * @param yields whether a loader that is published later may take its place
   * @throws IllegalStateException if this process has published one that does not
   */
  public MonitorServer(String title, RemoteLoader loader, boolean yields) throws IOException {
    String name = PREFIX + ProcessHandle.current().pid();
    Path yielding = PrivateSocket.folder().resolve(name + ".yields");
    if (!Files.deleteIfExists(yielding)
        && RunningGame.withId(ProcessHandle.current().pid()).isPresent()) {
      throw new IllegalStateException("This program has published a loader already.");
    }
    if (yields) {
      Files.createFile(yielding).toFile().deleteOnExit();
    }
    socket = PrivateSocket.listen(name, (in, out) -> answer(loader, in, out));
    titleFile = Files.writeString(PrivateSocket.folder().resolve(name + TITLE), title);
    titleFile.toFile().deleteOnExit();
    titleFile.resolveSibling(name).toFile().deleteOnExit();
  }

  private static void answer(RemoteLoader loader, DataInputStream in, DataOutputStream out)
      throws IOException {
    out.writeInt(MonitorMessages.VERSION);
    while (true) {
      out.flush();
      String request = in.readUTF();
      if (request.equals(POLL)) {
        MonitorMessages.write(out, loader.poll(in.readLong()));
      } else {
        loader.send(
            Stream.of(RemoteLoader.Command.values())
                .filter(command -> command.name().equals(request))
                .findAny()
                .orElseThrow(() -> new IOException("Unknown request.")),
            MonitorMessages.readList(in, in::readLong));
      }
    }
  }

  @Override
  public void close() throws IOException {
    Files.deleteIfExists(titleFile);
    socket.close();
  }
}
