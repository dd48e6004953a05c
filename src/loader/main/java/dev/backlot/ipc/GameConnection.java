package dev.backlot.ipc;

import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.util.List;

/** The way to a game's loader. Every call may wait for as long as the game hangs. */
public final class GameConnection implements RemoteLoader, Closeable {
  private final SocketChannel channel;
  private final DataInputStream in;
  private final DataOutputStream out;

  public GameConnection(RunningGame game) throws IOException {
    channel = PrivateSocket.connect(MonitorServer.PREFIX + game.pid());
    in = PrivateSocket.input(channel);
    out = PrivateSocket.output(channel);
    try {
      if (in.readInt() != MonitorMessages.VERSION) {
        throw new IOException(
            "It has another version of Backlot's loader. Attach with that version of Backlot.");
      }
    } catch (IOException e) {
      channel.close();
      throw e;
    }
  }

  @Override
  public Update poll(long since) throws IOException {
    out.writeUTF(MonitorServer.POLL);
    out.writeLong(since);
    out.flush();
    return MonitorMessages.readUpdate(in);
  }

  @Override
  public void send(Command command, List<Long> assets) throws IOException {
    out.writeUTF(command.name());
    MonitorMessages.writeList(out, assets, out::writeLong);
    out.flush();
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
