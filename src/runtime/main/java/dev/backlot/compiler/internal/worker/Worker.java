package dev.backlot.compiler.internal.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.backlot.base.Threads;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The compiler's end of one worker process. */
public final class Worker {
  private static final int NOISE_KEPT = 16 << 10;

  private final Process process;
  private final Grade grade;
  private final BlockingQueue<Message> incoming = new LinkedBlockingQueue<>();
  private final ByteArrayOutputStream noise =
      new ByteArrayOutputStream() {
        @Override
        public synchronized void write(int next) {
          if (size() < NOISE_KEPT) {
            super.write(next);
          }
        }
      };
  private volatile boolean ended;

  /** Java's optimizing compiler speeds up a large job, and takes longer than many small ones. */
  public enum Grade {
    LIGHT,
    HEAVY;

    public static Grade forSource(long bytes) {
      return bytes < 4 << 20 ? LIGHT : HEAVY;
    }
  }

  private Worker(Process process, Grade grade) {
    this.grade = grade;
    this.process = process;
  }

  /** Returns at once; messages sent meanwhile wait in the pipe. */
  static Worker start(WorkerClassPath classPath, Grade grade) throws IOException {
    Worker worker = new Worker(WorkerCommand.create(classPath, grade).start(), grade);
    Threads.named("backlot-worker-" + worker.process.pid()).newThread(worker::listen).start();
    return worker;
  }

  private void listen() {
    try (InputStream in = process.getInputStream()) {
      for (Message message; (message = Wire.read(in, noise)) != null; ) {
        incoming.add(message);
      }
    } catch (IOException e) {
      kill();
    } finally {
      ended = true;
      incoming.add(new Message.Exited());
    }
  }

  public void send(Message message) {
    try {
      Wire.write(process.getOutputStream(), message);
    } catch (IOException e) {
      // The end of its output is on the way, and tells the job.
      kill();
    }
  }

  public @Nullable Message receive(long millis) throws InterruptedException {
    return incoming.poll(millis, TimeUnit.MILLISECONDS);
  }

  /** Returns, and forgets, what the worker has printed beside its messages. */
  public String takeNoise() {
    String text = noise.toString(UTF_8);
    noise.reset();
    return text;
  }

  public long residentBytes() {
    return ResidentMemory.of(process.pid());
  }

  /** Returns the memory of the processes that it has started, which is slower to ask for. */
  public long descendantBytes() {
    return process.descendants().mapToLong(child -> ResidentMemory.of(child.pid())).sum();
  }

  boolean suits(Grade job) {
    return grade == Grade.HEAVY || job == Grade.LIGHT;
  }

  boolean isAlive() {
    return !ended && process.isAlive();
  }

  public void kill() {
    ended = true;
    if (process.isAlive()) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
    }
    // Process.destroyForcibly would also close the output, with the last words still in it.
    process.toHandle().destroyForcibly();
  }

  /** Waits a moment for the process to be gone, and returns its exit status, or -1. */
  public int awaitExit() {
    try {
      if (process.waitFor(2, TimeUnit.SECONDS)) {
        return process.exitValue();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return -1;
  }
}
