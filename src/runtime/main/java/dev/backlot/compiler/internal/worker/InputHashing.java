package dev.backlot.compiler.internal.worker;

import dev.backlot.base.Digest;
import dev.backlot.base.Threads;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;

/**
 * Hashes the files that a job is given, on a second thread while the plug-in reads them. It is done
 * in the worker because a large job's Java has the optimizing compiler, and so hashes ten times as
 * fast.
 */
final class InputHashing {
  /** The end of a job waits for a file no larger than this, which takes a few milliseconds. */
  private static final long QUICK_BYTES = 1 << 20;

  private final ExecutorService thread = Threads.pool("backlot-hash", 1);
  private final Map<Path, Future<String>> digests = new LinkedHashMap<>();

  synchronized void start(Path file) {
    digests.computeIfAbsent(file, key -> thread.submit(() -> Digest.of(file)));
  }

  /** Returns the digests that are known, and gives up those that would hold up the result. */
  synchronized List<Message.Hashed> finish() {
    digests.forEach(
        (file, digest) -> {
          if (file.toFile().length() > QUICK_BYTES) {
            digest.cancel(true);
          }
        });
    List<Message.Hashed> known = new ArrayList<>();
    digests.forEach(
        (file, digest) -> {
          try {
            known.add(new Message.Hashed(file, digest.get()));
          } catch (ExecutionException | CancellationException | InterruptedException e) {
            // The output then stands for as long as the file is not touched.
          }
        });
    digests.clear();
    return known;
  }
}
