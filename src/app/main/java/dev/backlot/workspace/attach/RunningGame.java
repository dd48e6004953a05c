package dev.backlot.workspace.attach;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.backlot.asset.internal.LoaderBean;
import dev.backlot.base.Disk;
import dev.backlot.base.OperatingSystem;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One of this user's programs that has published its loader. */
public record RunningGame(long pid, String title) {
  private static final Pattern MARKER =
      Pattern.compile(Pattern.quote(LoaderBean.MARKER) + "(\\d{1,18})-.*");
  private static final int LONGEST_TITLE = 200;

  /** A process's start is worked out from the system's, which is known only to the second. */
  private static final Duration SLACK = Duration.ofSeconds(3);

  /** Looks through the folder of temporary files. */
  public static List<RunningGame> all() {
    return Disk.list(Path.of(System.getProperty("java.io.tmpdir"))).stream()
        .flatMap(file -> of(file).stream())
        .sorted(Comparator.comparingLong(RunningGame::pid))
        .distinct()
        .toList();
  }

  public static Optional<RunningGame> withId(long pid) {
    return all().stream().filter(game -> game.pid == pid).findAny();
  }

  /**
   * A game that was killed leaves its file, and another program may have its number now. Attaching
   * sends a signal that would end such a program, so it must be older than the file.
   */
  private static Optional<RunningGame> of(Path file) {
    Matcher name = MARKER.matcher(Disk.name(file));
    if (!name.matches() || !Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
      return Optional.empty();
    }
    long pid = Long.parseLong(name.group(1));
    try (InputStream in = Files.newInputStream(file)) {
      Instant written = Files.getLastModifiedTime(file).toInstant().plus(SLACK);
      Optional<String> me = ProcessHandle.current().info().user();
      boolean mine =
          OperatingSystem.CURRENT == OperatingSystem.WINDOWS
              || me.map(Files.getOwner(file).getName()::equals).orElse(true);
      String title = new String(in.readNBytes(LONGEST_TITLE), UTF_8);
      return ProcessHandle.of(pid)
          .map(ProcessHandle::info)
          .filter(
              info ->
                  mine
                      && info.user().equals(me)
                      && info.startInstant().filter(written::isAfter).isPresent())
          .map(info -> new RunningGame(pid, title));
    } catch (IOException anothersOrGone) {
      return Optional.empty();
    }
  }
}
