package dev.backlot.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.backlot.ipc.GameConnection;
import dev.backlot.ipc.RunningGame;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A level's load in a libGDX window, beside {@code AssetManager} on G3DB and PNG files of the same.
 */
final class GameBenchmark implements Benchmark {
  private static final int RUNS = 5;
  private static final Path MODULE = Path.of("target/modules/backlot-game");

  @Override
  public void measure(Report report, Inputs inputs) throws Exception {
    Path workloads = inputs.workloads().orElse(null);
    if (workloads == null) {
      report.skipped("The level", "there are no workloads");
      return;
    }
    Path compiled = inputs.newFolder();
    Path own = inputs.newFolder();
    Cost.of(
        inputs,
        Map.of(),
        inputs.launcher(),
        "compile",
        "assets/buildings",
        "assets/props",
        workloads.resolve("prop.glb"),
        "--out",
        compiled);
    race(inputs, "convert", compiled, own);
    List<Cost> ours = new ArrayList<>();
    List<Cost> theirs = new ArrayList<>();
    List<Cost> subclass = new ArrayList<>();
    for (int run = 0; run < RUNS; run++) {
      ours.add(race(inputs, "backlot", compiled, own));
      theirs.add(race(inputs, "libgdx", compiled, own));
      subclass.add(race(inputs, "subclass", compiled, own));
    }
    report.faster(
        "The same files and code, with the subclass",
        printed(subclass, 0),
        "libGDX",
        printed(theirs, 0),
        "ms",
        1.5);
    report.faster(
        "To the first complete frame", printed(ours, 0), "libGDX", printed(theirs, 0), "ms", 5);
    report.within(
        "Longest frame while loading", printed(ours, 1), "libGDX", printed(theirs, 1), "ms", 0.25);
    report.within(
        "Peak resident memory",
        Cost.median(ours).megabytes(),
        "libGDX",
        Cost.median(theirs).megabytes(),
        "MB",
        1);
    measureAgent(report);
  }

  private static void measureAgent(Report report) throws Exception {
    Process plain = stockGame("-Dagent=none");
    Process watched = stockGame("-javaagent:target/backlot/agent/backlot-agent.jar");
    try {
      report.within(
          "An idle update with the agent, unattached",
          ask(watched, 'b'),
          "without it",
          ask(plain, 'b'),
          "ns",
          1.01);
      try (GameConnection monitor =
          new GameConnection(RunningGame.withId(watched.pid()).orElseThrow())) {
        long revision = 0;
        for (int poll = 0; poll < 150; poll++) {
          revision = monitor.poll(revision).revision();
          Thread.sleep(100);
          if (poll == 70) {
            ask(watched, 't');
            ask(plain, 't');
          }
        }
        report.atMost(
            "A frame's cost of being attached, 10,000 assets",
            ask(watched, 't') - ask(plain, 't'),
            "ms",
            0.2);
      }
    } finally {
      plain.destroy();
      watched.destroy();
    }
  }

  private static Process stockGame(String option) throws IOException {
    Process game =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                option,
                "-cp",
                classPath(),
                "dev.backlot.game.StockGame",
                "many")
            .start();
    game.inputReader(UTF_8).readLine();
    return game;
  }

  private static double ask(Process game, char command) throws IOException {
    game.getOutputStream().write(command);
    game.getOutputStream().flush();
    return Double.parseDouble(game.inputReader(UTF_8).readLine());
  }

  private static String classPath() throws IOException {
    return String.join(
        File.pathSeparator,
        MODULE.resolve("test-classes").toString(),
        MODULE.resolve("classes").toString(),
        Files.readString(MODULE.resolve("classpath")));
  }

  private static Cost race(Inputs inputs, String side, Path compiled, Path own) throws Exception {
    String classPath = classPath();
    return Cost.of(
        inputs,
        Map.of(),
        Path.of(System.getProperty("java.home"), "bin", "java"),
        "-cp",
        classPath,
        "dev.backlot.game.LevelRace",
        side,
        compiled,
        own);
  }

  private static double printed(List<Cost> runs, int word) {
    return Timing.median(
        runs.stream()
            .mapToDouble(run -> Double.parseDouble(run.lastLine().split(" ", -1)[word]))
            .toArray());
  }
}
