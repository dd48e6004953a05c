package dev.backlot.ui.shell;

import dev.backlot.asset.LoadContext;
import dev.backlot.asset.Loader;
import dev.backlot.asset.Staged;
import dev.backlot.workspace.loading.AssetPipeline;
import dev.backlot.workspace.loading.ReadFilter;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import javafx.application.Platform;

/**
 * Holds the reads of chosen files until the test lets them go, and notes every step and its thread.
 */
final class Gate implements ReadFilter {
  /** Such as "read crate.obj off FX" and "finish crate.obj (thumbnail) on FX". */
  final List<String> steps = new CopyOnWriteArrayList<>();

  private final Map<String, CountDownLatch> closed = new ConcurrentHashMap<>();

  /** Takes names as the monitor writes them. */
  void hold(String... names) {
    for (String name : names) {
      closed.put(name, new CountDownLatch(1));
    }
  }

  void release(String name) {
    closed.remove(name).countDown();
  }

  @Override
  public <T> Staged<T> read(Loader<T> loader, LoadContext<T> context) throws Exception {
    String name = AssetPipeline.nameOf(context.id());
    CountDownLatch latch = closed.get(name);
    note("read " + name);
    if (latch != null) {
      context.progress("gated", 0.25);
      context.onCancel(Thread.currentThread()::interrupt);
      latch.await();
    }
    Staged<T> staged = loader.read(context);
    return new Staged<>() {
      @Override
      public T finish() throws Exception {
        note("finish " + name);
        return staged.finish();
      }

      @Override
      public void close() {
        staged.close();
      }
    };
  }

  private void note(String step) {
    steps.add(step + (Platform.isFxApplicationThread() ? " on FX" : " off FX"));
  }
}
