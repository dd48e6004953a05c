package dev.backlot.compiler.internal.worker;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.backlot.base.Disk;
import dev.backlot.base.Spelling;
import dev.backlot.compiler.Job;
import dev.backlot.compiler.Limits;
import java.io.IOException;
import java.io.UncheckedIOException;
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
  private final Path original;
  private final InputHashing hashing;
  private final Set<String> embeddedNames = new HashSet<>();

  /** The job's own, or that of the plug-in that it has handed a file on to. */
  private volatile Message.Compile order;

  private String stage = "";
  private double fraction;

  WorkerJob(WorkerMain worker, Message.Compile order, InputHashing hashing) {
    this.worker = worker;
    this.order = order;
    this.original = order.source();
    this.hashing = hashing;
  }

  /**
   * Returns the scratch folder of a job: beside its draft folder, where what a kill leaves is
   * cleared.
   */
  public static Path scratchFor(Path output) {
    return Path.of(Disk.parent(output) + "-scratch");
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
    return made(reference, from)
        .or(
            () -> {
              Optional<Path> found =
                  Optional.ofNullable(ask(new Message.Find(reference, home(from))).file());
              found.ifPresent(hashing::start);
              return found;
            });
  }

  @Override
  public boolean exists(String reference, Path from) {
    return made(reference, from).isPresent()
        || ask(new Message.Exists(reference, home(from))).file() != null;
  }

  @Override
  public Optional<String> link(String reference, Path from, Map<String, String> arguments) {
    Path made = made(reference, from).orElse(null);
    if (made == null) {
      return Optional.ofNullable(ask(new Message.Link(reference, home(from), arguments)).name());
    }
    try {
      return Optional.of(
          embed(Disk.name(made), ByteBuffer.wrap(Files.readAllBytes(made)), arguments));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Finds a file that a converter wrote beside the one that it handed on. */
  private Optional<Path> made(String reference, Path from) {
    Path scratch = scratchFor(output());
    return !from.startsWith(scratch)
        ? Optional.empty()
        : Spelling.of(reference).stream()
            .flatMap(spelling -> spelling.in(Disk.parent(from)).stream())
            .map(Path::normalize)
            .filter(file -> file.startsWith(scratch) && Files.isRegularFile(file))
            .findFirst();
  }

  private Path home(Path from) {
    return from.startsWith(scratchFor(output())) ? original : from.toAbsolutePath();
  }

  @Override
  public Path scratch() throws IOException {
    return Files.createDirectories(scratchFor(output()));
  }

  @Override
  public void convert(Path converted) throws IOException {
    if (!converted.normalize().startsWith(scratchFor(output()))) {
      throw new IllegalArgumentException(converted + " is not in the job's scratch folder.");
    }
    Message.Compile own = order;
    try {
      order = (Message.Compile) exchange(new Message.Convert(converted.normalize()));
      worker.compile(order, this);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.toString(), e);
    } finally {
      order = own;
    }
  }

  @Override
  public Optional<Path> program(String name) {
    if (!name.matches("[a-z0-9][a-z0-9_-]*")) {
      throw new IllegalArgumentException("\"" + name + "\" is not a program's name.");
    }
    return Optional.ofNullable(((Message.Answer) exchange(new Message.Program(name))).file());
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

  private Message.Answer ask(Message.Question question) {
    return (Message.Answer) exchange(question);
  }

  private synchronized Message exchange(Message message) {
    worker.send(message);
    return worker.receive();
  }
}
