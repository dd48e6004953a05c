package dev.backlot.compiler.internal.worker;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.backlot.base.Disk;
import dev.backlot.compiler.Job;
import dev.backlot.compiler.Limits;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** A job as its plug-in sees it. Questions about files go to the parent, which keeps the record. */
public final class WorkerJob implements Job {
  /** The folder, beside the main output, that holds the assets embedded in the source. */
  public static final String EMBEDDED = "embedded";

  private static final double PROGRESS_STEP = 0.005;
  private static final int LONGEST_NAME = 60;

  private final WorkerMain worker;
  private final Message.Compile order;
  private final InputHashing hashing;
  private final Set<String> embeddedNames = new HashSet<>();
  private String stage = "";
  private double fraction;

  WorkerJob(WorkerMain worker, Message.Compile order, InputHashing hashing) {
    this.worker = worker;
    this.order = order;
    this.hashing = hashing;
  }

  @Override
  public Path source() {
    return order.source();
  }

  @Override
  public String argument(String name) {
    String value = order.arguments().get(name);
    if (value == null) {
      throw new IllegalArgumentException("The plug-in declares no argument named " + name + ".");
    }
    return value;
  }

  @Override
  public Limits limits() {
    return order.limits();
  }

  @Override
  public Path output() {
    return order.output();
  }

  @Override
  public Path output(String suffix) {
    if (!suffix.matches("[\\w.-]+")) {
      throw new IllegalArgumentException("\"" + suffix + "\" cannot end a file's name.");
    }
    return output().resolveSibling(Disk.name(output()) + "." + suffix);
  }

  @Override
  public Optional<Path> find(String reference, Path from) {
    Optional<Path> found =
        Optional.ofNullable(ask(new Message.Find(reference, from.toAbsolutePath())).file());
    found.ifPresent(hashing::start);
    return found;
  }

  @Override
  public boolean exists(String reference, Path from) {
    return ask(new Message.Exists(reference, from.toAbsolutePath())).file() != null;
  }

  @Override
  public Optional<String> link(String reference, Path from, Map<String, String> arguments) {
    return Optional.ofNullable(
        ask(new Message.Link(reference, from.toAbsolutePath(), arguments)).name());
  }

  @Override
  public String embed(String fileName, ByteBuffer contents, Map<String, String> arguments)
      throws IOException {
    String name = portable(fileName);
    Path file = Files.createDirectories(output().resolveSibling(EMBEDDED)).resolve(name);
    try (FileChannel channel = FileChannel.open(file, CREATE_NEW, WRITE)) {
      for (ByteBuffer rest = contents.duplicate(); rest.hasRemaining(); ) {
        channel.write(rest);
      }
    }
    return Objects.requireNonNull(ask(new Message.Embed(EMBEDDED + "/" + name, arguments)).name());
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
      worker.send(new Message.Working(stage, this.fraction));
    }
  }

  @Override
  public void warn(String message) {
    worker.send(new Message.Warning(message));
  }

  private synchronized Message.Answer ask(Message.Question question) {
    worker.send(question);
    return (Message.Answer) worker.receive();
  }
}
