package dev.backlot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import dev.backlot.asset.AssetType;
import dev.backlot.asset.Assets;
import dev.backlot.ipc.RunningGame;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Semaphore;

/** A program that publishes a loader. Each line of its input names a file to load, or is "hang". */
public final class ToyGame implements AutoCloseable {
  private final Process process;

  public ToyGame() throws IOException {
    process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                ToyGame.class.getName())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    await().atMost(Duration.ofMinutes(1)).until(() -> RunningGame.withId(pid()).isPresent());
  }

  public long pid() {
    return process.pid();
  }

  public void tell(Object line) throws IOException {
    process.outputWriter(UTF_8).append(line + "\n").flush();
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }

  public static void main(String[] arguments) throws InterruptedException {
    Semaphore due = new Semaphore(0);
    Assets assets = Assets.builder().workers(1).onPumpDue(due::release).build();
    AssetType<String> texts =
        assets.register(
            "text",
            context -> {
              String text = Files.readString(context.file());
              return () -> text;
            });
    assets.publish("Toy game");
    new Thread(
            () -> {
              new BufferedReader(new InputStreamReader(System.in, UTF_8))
                  .lines()
                  .forEach(
                      line ->
                          assets.post(
                              () -> {
                                if (line.equals("hang")) {
                                  new Semaphore(0).acquireUninterruptibly();
                                }
                                assets.load(texts.file(Path.of(line)), "player");
                              }));
              System.exit(0);
            })
        .start();
    while (true) {
      due.acquire();
      assets.pump(Duration.ofMillis(4));
    }
  }
}
