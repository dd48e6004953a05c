package dev.backlot.ipc;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One of this user's programs that has published its loader. */
public record RunningGame(long pid, String title) {
  private static final Pattern TITLE_FILE =
      Pattern.compile(MonitorServer.PREFIX + "(\\d{1,18})" + Pattern.quote(MonitorServer.TITLE));

  /** Lists them by process id; none if the folder of sockets cannot be used. */
  public static List<RunningGame> all() {
    try (Stream<Path> files = Files.list(PrivateSocket.folder())) {
      return files
          .map(file -> TITLE_FILE.matcher(String.valueOf(file.getFileName())))
          .filter(Matcher::matches)
          .flatMap(name -> withId(Long.parseLong(name.group(1))).stream())
          .sorted(Comparator.comparingLong(RunningGame::pid))
          .toList();
    } catch (IOException e) {
      return List.of();
    }
  }

  /** A game that was killed leaves its files, but nothing listens there any more. */
  public static Optional<RunningGame> withId(long pid) {
    try (SocketChannel probe = SocketChannel.open(StandardProtocolFamily.UNIX)) {
      Path socket = PrivateSocket.folder().resolve(MonitorServer.PREFIX + pid);
      String title = Files.readString(Path.of(socket + MonitorServer.TITLE));
      probe.configureBlocking(false);
      probe.connect(UnixDomainSocketAddress.of(socket));
      return Optional.of(new RunningGame(pid, title));
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
