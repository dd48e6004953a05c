package dev.backlot.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * What a whole process took, by GNU time.
 *
 * @param megabytes the peak resident memory of the process, or of a child that took more
 */
record Cost(double millis, double megabytes, String lastLine) {
  Cost(double millis, double megabytes) {
    this(millis, megabytes, "");
  }

  /** Runs a command, whose parts are made into text, and fails if it does. */
  static Cost of(Inputs inputs, Map<String, String> environment, Object... command)
      throws Exception {
    Path folder = inputs.newFolder();
    Path memory = folder.resolve("memory");
    Path log = folder.resolve("log");
    List<String> timed = new ArrayList<>(List.of("time", "-f", "%M", "-o", memory.toString()));
    Stream.of(command).map(Object::toString).forEach(timed::add);
    ProcessBuilder process =
        new ProcessBuilder(timed).redirectErrorStream(true).redirectOutput(log.toFile());
    process.environment().putAll(environment);
    double millis =
        Timing.millis(
            () -> {
              if (process.start().waitFor() != 0) {
                throw new IOException(timed + " failed: " + Files.readString(log));
              }
            });
    return new Cost(
        millis,
        Long.parseLong(Files.readString(memory).strip()) * 1024 / 1e6,
        Files.readString(log).lines().reduce("", (earlier, line) -> line));
  }

  static Cost median(List<Cost> runs) {
    return new Cost(median(runs, Cost::millis), median(runs, Cost::megabytes));
  }

  static Cost geometricMean(List<Cost> costs) {
    return new Cost(geometricMean(costs, Cost::millis), geometricMean(costs, Cost::megabytes));
  }

  private static double median(List<Cost> runs, ToDoubleFunction<Cost> part) {
    return runs.stream().mapToDouble(part).sorted().toArray()[runs.size() / 2];
  }

  private static double geometricMean(List<Cost> costs, ToDoubleFunction<Cost> part) {
    return Math.exp(costs.stream().mapToDouble(part).map(Math::log).average().orElseThrow());
  }
}
