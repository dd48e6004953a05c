package dev.backlot.compiler.internal.worker;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.backlot.base.Disk;
import dev.backlot.compiler.Job;
import dev.backlot.compiler.Limits;
import dev.backlot.compiler.internal.plugin.CompileTask;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A job as its plug-in sees it. Questions about files go to the parent, which keeps the record. */
public final class WorkerJob implements Job {
  /** The folder, beside the main output, that holds the assets embedded in the source. */
  public static final String EMBEDDED = "embedded";

  private static final double PROGRESS_STEP = 0.005;
  private static final int LONGEST_NAME = 60;

  private final WorkerMain worker;
  private final Path source;
  private final Path output;
  private final Limits limits;
  private final Map<String, String> arguments;
  private final Set<String> embeddedNames = new HashSet<>();
  private String stage = "";
  private double fraction;

  WorkerJob(WorkerMain worker, List<String> order) {
    this.worker = worker;
    source = Wire.path(order.get(3));
    output = Wire.path(order.get(4));
    limits =
        new Limits(
            Long.parseLong(order.get(5)),
            Integer.parseInt(order.get(6)),
            Integer.parseInt(order.get(7)),
            Long.parseLong(order.get(8)),
            Integer.parseInt(order.get(9)),
            Duration.ofMillis(Long.parseLong(order.get(10))),
            Long.parseLong(order.get(11)));
    arguments = Wire.arguments(order, 12);
  }

  /** Returns the message from which a worker makes this job. */
  public static List<String> order(CompileTask task, Path output, Limits limits) {
    return Wire.withArguments(
        List.of(
            MessageKind.COMPILE.name(),
            task.plugin().jar().map(Wire::field).orElse(""),
            task.plugin().className(),
            Wire.field(task.source()),
            Wire.field(output),
            "" + limits.sourceBytes(),
            "" + limits.textureSide(),
            "" + limits.bufferBytes(),
            "" + limits.triangles(),
            "" + limits.nodeDepth(),
            "" + limits.jobTime().toMillis(),
            "" + limits.workerBytes()),
        task.arguments());
  }

  @Override
  public Path source() {
    return source;
  }

  @Override
  public String argument(String name) {
    String value = arguments.get(name);
    if (value == null) {
      throw new IllegalArgumentException("The plug-in declares no argument named " + name + ".");
    }
    return value;
  }

  @Override
  public Limits limits() {
    return limits;
  }

  @Override
  public Path output() {
    return output;
  }

  @Override
  public Path output(String suffix) {
    if (!suffix.matches("[\\w.-]+")) {
      throw new IllegalArgumentException("\"" + suffix + "\" cannot end a file's name.");
    }
    return output.resolveSibling(Disk.name(output) + "." + suffix);
  }

  @Override
  public Optional<Path> find(String reference, Path from) {
    return ask(List.of(MessageKind.FIND.name(), reference, Wire.field(from))).map(Wire::path);
  }

  @Override
  public boolean exists(String reference, Path from) {
    return ask(List.of(MessageKind.EXISTS.name(), reference, Wire.field(from))).isPresent();
  }

  @Override
  public Optional<String> link(String reference, Path from, Map<String, String> arguments) {
    return ask(
        Wire.withArguments(
            List.of(MessageKind.LINK.name(), reference, Wire.field(from)), arguments));
  }

  @Override
  public String embed(String fileName, ByteBuffer contents, Map<String, String> arguments)
      throws IOException {
    String name = portable(fileName);
    Path file = Files.createDirectories(output.resolveSibling(EMBEDDED)).resolve(name);
    try (FileChannel channel = FileChannel.open(file, CREATE_NEW, WRITE)) {
      for (ByteBuffer rest = contents.duplicate(); rest.hasRemaining(); ) {
        channel.write(rest);
      }
    }
    return ask(Wire.withArguments(
            List.of(MessageKind.EMBED.name(), EMBEDDED + "/" + name), arguments))
        .orElseThrow();
  }

  /** Returns a name that every disk takes, and that none confuses with an earlier one. */
  private synchronized String portable(String fileName) {
    String name = fileName.replaceAll("[^A-Za-z0-9_.-]|^\\.|\\.$", "_");
    name = name.substring(Math.max(0, name.length() - LONGEST_NAME));
    while (name.isEmpty() || !embeddedNames.add(name.toLowerCase(Locale.ROOT))) {
      name = embeddedNames.size() + "_" + name;
    }
    return name;
  }

  @Override
  public synchronized void progress(String stage, double fraction) {
    if (!stage.equals(this.stage) || fraction >= this.fraction + PROGRESS_STEP) {
      this.stage = stage;
      this.fraction = fraction > this.fraction ? Math.min(1, fraction) : this.fraction;
      worker.send(List.of(MessageKind.PROGRESS.name(), stage, "" + this.fraction));
    }
  }

  @Override
  public void warn(String message) {
    worker.send(List.of(MessageKind.WARN.name(), message));
  }

  private synchronized Optional<String> ask(List<String> question) {
    worker.send(question);
    return Optional.of(worker.receive().get(1)).filter(answer -> !answer.isEmpty());
  }
}
