package dev.backlot.workspace.thumbnails;

import dev.backlot.asset.Priority;
import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.render.Renderer;
import dev.backlot.workspace.loading.AssetPipeline;
import dev.backlot.workspace.loading.Inbox;
import dev.backlot.workspace.loading.ReadFilter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.ObjIntConsumer;

/** Draws many files the way that thumbnails are drawn, with the calling thread as the main one. */
public final class PictureBatch {
  /** Beyond one for each worker, so that drawing and compiling overlap. */
  private static final int EXTRA_JOBS = 4;

  private static final Duration PUMP = Duration.ofMillis(20);

  private final Semaphore due = new Semaphore(0);
  private final int width;
  private final int height;
  private int started;
  private int ended;

  public PictureBatch(int width, int height) {
    this.width = width;
    this.height = height;
  }

  /** Reports each file's outcome, with its index, as it comes; returns after the last. */
  public void run(
      List<Path> files,
      ResourceCompiler compiler,
      Renderer renderer,
      int workers,
      ObjIntConsumer<PictureJob.Outcome> report)
      throws InterruptedException {
    // A model may show a part of a texture across the whole picture.
    int textureSide = Integer.highestOneBit(Math.max(width, height) - 1 | 64) * 8;
    try (AssetPipeline pipeline =
        new AssetPipeline(compiler, renderer, new Inbox(due::release), workers, ReadFilter.NONE)) {
      while (ended < files.size()) {
        while (started < files.size() && started - ended < workers + EXTRA_JOBS) {
          int index = started++;
          var unused =
              new PictureJob(
                  pipeline,
                  pipeline.smallIdOf(files.get(index), textureSide),
                  Priority.NORMAL,
                  width,
                  height,
                  outcome -> {
                    ended++;
                    report.accept(outcome, index);
                  });
        }
        due.acquire();
        due.drainPermits();
        if (pipeline.pump(PUMP)) {
          due.release();
        }
      }
    }
  }
}
