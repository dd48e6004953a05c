package dev.backlot.compiler.internal.worker;

import dev.backlot.base.Disk;
import dev.backlot.base.Threads;
import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.CompileException.Reason;
import dev.backlot.compiler.Job;
import dev.backlot.compiler.Plugin;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** A worker process: it runs one job after another, and ends when its parent's pipe closes. */
final class WorkerMain {
  private static final long HEAVY_HEAP = 128L << 20;

  private final OutputStream out = new FileOutputStream(FileDescriptor.out);
  private final BlockingQueue<Message> incoming = new LinkedBlockingQueue<>();
  private final Map<String, Plugin> plugins = new HashMap<>();

  private final InputHashing hashing = new InputHashing();

  private WorkerMain() {}

  public static void main(String[] args) {
    WorkerMain worker = new WorkerMain();
    System.setIn(InputStream.nullInputStream());
    Threads.named("backlot-parent").newThread(worker::listen).start();
    dieFirstWhenMemoryRunsOut();
    while (true) {
      Message.Ending ending = worker.run((Message.Compile) worker.receive());
      worker.hashing.finish().forEach(worker::send);
      worker.send(ending);
      if (Runtime.getRuntime().totalMemory() > HEAVY_HEAP) {
        System.gc();
      }
    }
  }

  private static void dieFirstWhenMemoryRunsOut() {
    try {
      Files.writeString(Path.of("/proc/self/oom_score_adj"), "1000");
    } catch (IOException e) {
      // The parent's watch on resident memory is the only guard, then.
    }
  }

  /** Has a thread of its own, so as to see the parent go while a decoder holds the main one. */
  private void listen() {
    InputStream in = new BufferedInputStream(new FileInputStream(FileDescriptor.in));
    try {
      for (Message message; (message = Wire.read(in, System.err)) != null; ) {
        incoming.add(message);
      }
    } catch (IOException e) {
      System.err.println(e.getMessage());
    } finally {
      end();
    }
  }

  private static AssertionError end() {
    try {
      ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    } finally {
      Runtime.getRuntime().halt(0);
    }
    return new AssertionError("The worker has halted.");
  }

  synchronized void send(Message message) {
    try {
      Wire.write(out, message);
    } catch (IOException e) {
      // The parent process is gone.
      throw end();
    }
  }

  Message receive() {
    while (true) {
      try {
        return incoming.take();
      } catch (InterruptedException e) {
        // Only the parent ends a worker.
      }
    }
  }

  private Message.Ending run(Message.Compile order) {
    try {
      hashing.start(order.source());
      compile(order, new WorkerJob(this, order, hashing));
      return new Message.Done();
    } catch (CompileException e) {
      return new Message.Failed(e.reason(), "" + e.getMessage(), e.detail(), e.detail().isEmpty());
    } catch (EOFException e) {
      return failure(Reason.DAMAGED, "The file is cut short. It may still be being copied.", e);
    } catch (NoSuchFileException | AccessDeniedException e) {
      return failure(Reason.NOT_FOUND, "A file could not be opened: " + Disk.explain(e) + ".", e);
    } catch (IOException e) {
      return failure(Reason.FAILED, "Reading or writing failed: " + Disk.explain(e) + ".", e);
    } catch (OutOfMemoryError e) {
      return failure(Reason.TOO_LARGE, "There is not enough memory to compile this file.", e);
    } catch (StackOverflowError e) {
      return failure(Reason.TOO_LARGE, "The file is nested too deeply.", e);
    } catch (ReflectiveOperationException | RuntimeException | Error e) {
      return failure(Reason.FAILED, "The plug-in failed on this file: " + e, e);
    }
  }

  void compile(Message.Compile order, Job job) throws IOException, ReflectiveOperationException {
    Plugin plugin = plugin(order.code(), order.className());
    Thread.currentThread().setContextClassLoader(plugin.getClass().getClassLoader());
    plugin.compile(job);
  }

  private Plugin plugin(@Nullable Path code, String className) throws ReflectiveOperationException {
    Plugin plugin = plugins.get(code + className);
    if (plugin == null) {
      ClassLoader loader =
          WorkerClassPath.loader(
              code == null ? List.of() : List.of(code), Plugin.class.getClassLoader());
      plugin = loader.loadClass(className).asSubclass(Plugin.class).getConstructor().newInstance();
      plugins.put(code + className, plugin);
    }
    return plugin;
  }

  private static Message.Failed failure(Reason reason, String message, Throwable cause) {
    StringWriter trace = new StringWriter();
    cause.printStackTrace(new PrintWriter(trace));
    return new Message.Failed(reason, message, trace.toString(), cause instanceof IOException);
  }
}
