package dev.backlot.workspace.attach;

import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import dev.backlot.asset.internal.LoaderMXBean;
import java.io.Closeable;
import java.io.IOException;
import java.lang.reflect.UndeclaredThrowableException;
import javax.management.JMX;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

/** The way to a game's loader. Every call may wait for as long as the game hangs. */
public final class GameConnection implements Closeable {
  private final JMXConnector connector;
  private final LoaderMXBean loader;

  @SuppressWarnings(
      "BanJNDI") // The address comes from a process of this user's own, on this machine.
  public GameConnection(RunningGame game) throws IOException {
    connector = JMXConnectorFactory.connect(new JMXServiceURL(address(game)));
    try {
      loader =
          JMX.newMXBeanProxy(
              connector.getMBeanServerConnection(),
              new ObjectName(LoaderMXBean.NAME),
              LoaderMXBean.class);
      if (loader.getProtocol() != LoaderMXBean.PROTOCOL) {
        throw new IOException(
            "It has another version of Backlot's loader. Attach with that version of Backlot.");
      }
    } catch (IOException | MalformedObjectNameException | UndeclaredThrowableException e) {
      connector.close();
      throw e instanceof IOException known
          ? known
          : new IOException("It no longer publishes a loader.", e);
    }
  }

  private static String address(RunningGame game) throws IOException {
    try {
      VirtualMachine machine = VirtualMachine.attach(Long.toString(game.pid()));
      try {
        return machine.startLocalManagementAgent();
      } finally {
        machine.detach();
      }
    } catch (AttachNotSupportedException e) {
      throw new IOException("Its Java does not answer, or does not allow attaching.", e);
    }
  }

  /**
   * Returns the loader, whose methods throw {@link UndeclaredThrowableException} once it has gone.
   */
  public LoaderMXBean loader() {
    return loader;
  }

  @Override
  public void close() throws IOException {
    connector.close();
  }
}
