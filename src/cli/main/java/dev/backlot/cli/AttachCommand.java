package dev.backlot.cli;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.backlot.base.Disk;
import dev.backlot.base.Threads;
import dev.backlot.ipc.GameConnection;
import dev.backlot.ipc.RemoteLoader;
import dev.backlot.ipc.RemoteLoader.AssetRow;
import dev.backlot.ipc.RunningGame;
import java.io.EOFException;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code backlot attach}. */
@Command(description = "Lists your running programs that publish a loader, or shows one's assets.")
final class AttachCommand implements Callable<Integer> {
  private static final long PATIENCE_SECONDS = 15;
  private static final long POLL_MILLIS = 50;

  private final Terminal terminal;
  private final Window window;

  @Parameters(
      arity = "0..1",
      paramLabel = "PID",
      description = "Opens the window's monitor on this process.")
  @Nullable Long pid;

  @Option(names = "--json", description = "Prints one JSON object a line, and opens no window.")
  boolean json;

  AttachCommand(Terminal terminal, Window window) {
    this.terminal = terminal;
    this.window = window;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (pid == null) {
      RunningGame.all()
          .forEach(
              game -> terminal.result(json ? describe(game) : game.pid() + " " + game.title()));
      return Cli.ALL_WELL;
    }
    long wanted = pid;
    RunningGame game =
        RunningGame.withId(wanted)
            .orElseThrow(
                () ->
                    new IOException(
                        "Process "
                            + wanted
                            + " is no program of yours that publishes a loader. 'backlot attach' lists those."));
    if (!json) {
      return window.open(null, null, game);
    }
    FutureTask<List<AssetRow>> reading = new FutureTask<>(() -> read(game));
    Threads.named("backlot-attach").newThread(reading).start();
    try {
      reading
          .get(PATIENCE_SECONDS, TimeUnit.SECONDS)
          .forEach(row -> terminal.result(describe(row)));
      return Cli.ALL_WELL;
    } catch (TimeoutException e) {
      throw new IOException("The game does not answer, or does not pump its loader.", e);
    } catch (ExecutionException e) {
      throw new IOException(
          "Cannot attach. "
              + (e.getCause() instanceof IOException known && !(known instanceof EOFException)
                  ? Disk.explain(known)
                  : "The game has ended."),
          e);
    } finally {
      reading.cancel(true);
    }
  }

  /** A game passes its assets on over several frames. */
  private static List<AssetRow> read(RunningGame game) throws IOException, InterruptedException {
    try (GameConnection connection = new GameConnection(game)) {
      // An earlier monitor's state may still be there, so one that is newer than this call counts.
      long revision = connection.poll(0).revision();
      RemoteLoader.Update update;
      do {
        Thread.sleep(POLL_MILLIS);
        update = connection.poll(revision);
        revision = update.revision();
      } while (!update.complete() || update.silentMillis() >= POLL_MILLIS);
      return connection.poll(0).changed();
    }
  }

  private static String describe(RunningGame game) {
    JsonObject line = new JsonObject();
    line.addProperty("pid", game.pid());
    line.addProperty("title", game.title());
    return line.toString();
  }

  private static String describe(AssetRow row) {
    JsonObject line = new JsonObject();
    line.addProperty("path", row.path().isEmpty() ? row.name() : row.path());
    line.addProperty("type", row.type());
    line.addProperty("state", row.state().toLowerCase(Locale.ROOT));
    line.addProperty("references", row.holders().size());
    JsonArray holders = new JsonArray();
    row.holders().forEach(holder -> holders.add(holder.name()));
    line.add("holders", holders);
    line.addProperty("bytes", row.bytes());
    JsonObject options = new JsonObject();
    new TreeMap<>(row.options()).forEach(options::addProperty);
    line.add("options", options);
    line.addProperty("error", row.error().isEmpty() ? null : row.error());
    return line.toString();
  }
}
