package dev.backlot.workspace.loading;

import dev.backlot.asset.LoadContext;
import dev.backlot.asset.Loader;
import dev.backlot.asset.Staged;
import java.util.concurrent.TimeUnit;

/**
 * While on, stretches each read as a slow disk would: half before it, when the placeholder shows,
 * and half after, when the stand-in does. Thumbnails are spared.
 */
public final class SlowDisk implements ReadFilter {
  private static final long SEEK_MILLIS = 1000;
  private static final long BYTES_A_MILLI = 2000;
  private static final long LONGEST_MILLIS = 10_000;
  private static final long STEP_MILLIS = 40;
  private static final String STAGE = "slow disk";

  private final ReadFilter inner;
  private volatile boolean on;

  public SlowDisk(ReadFilter inner) {
    this.inner = inner;
  }

  public boolean isOn() {
    return on;
  }

  public void set(boolean slow) {
    on = slow;
  }

  @Override
  public <T> Staged<T> read(Loader<T> loader, LoadContext<T> context) throws Exception {
    if (!on || AssetPipeline.isSmall(context.id())) {
      return inner.read(loader, context);
    }
    long millis = SEEK_MILLIS + context.file().toFile().length() / BYTES_A_MILLI;
    long half = Math.min(LONGEST_MILLIS, millis) / 2;
    dawdle(context, half, 0, 0.5);
    Staged<T> staged = inner.read(loader, context);
    dawdle(context, half, 0.5, 1);
    return staged;
  }

  private void dawdle(LoadContext<?> context, long millis, double from, double to) {
    try {
      for (long spent = 0; spent < millis && on && !context.isCancelled(); spent += STEP_MILLIS) {
        context.progress(STAGE, from + (to - from) * spent / millis);
        TimeUnit.MILLISECONDS.sleep(STEP_MILLIS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
