package dev.backlot.workspace.thumbnails;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.AssetState;
import dev.backlot.asset.Handle;
import dev.backlot.asset.Priority;
import dev.backlot.base.Location;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.content.Content;
import dev.backlot.content.LoadedTexture;
import dev.backlot.format.Texture;
import dev.backlot.render.Renderer;
import dev.backlot.render.scene.RenderException;
import dev.backlot.workspace.loading.AssetPipeline;
import dev.backlot.workspace.loading.Inbox;
import dev.backlot.workspace.loading.ReadFilter;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.ObjIntConsumer;

/** Draws many files the way that thumbnails are drawn, with the calling thread as the main one. */
public final class PictureBatch {
  /** Beyond one for each worker, so that drawing and compiling overlap. */
  private static final int EXTRA_JOBS = 4;

  /** A smaller source is finished, which takes hardly longer, and serves the window too. */
  private static final long DRAFT_BYTES = 4 << 20;

  private static final Duration PUMP = Duration.ofMillis(20);

  private final Semaphore due = new Semaphore(0);
  private final Optional<Path> environment;
  private final Optional<String> variant;
  private PictureStyle style;
  private int started;
  private int ended;

  public PictureBatch(int width, int height) {
    this(PictureStyle.plain(width, height), Optional.empty(), Optional.empty());
  }

  public PictureBatch(PictureStyle style, Optional<Path> environment, Optional<String> variant) {
    this.style = style;
    this.environment = environment;
    this.variant = variant;
  }

  /**
   * Reports each file's outcome, with its index, as it comes; returns after the last.
   *
   * @throws RenderException if the environment cannot be read
   */
  public void run(
      List<Path> files,
      HostCompiler compiler,
      Renderer renderer,
      int workers,
      ObjIntConsumer<PictureJob.Outcome> report)
      throws InterruptedException {
    // A model may show a part of a texture across the whole picture.
    int textureSide = Integer.highestOneBit(Math.max(style.width(), style.height()) - 1 | 64) * 8;
    try (AssetPipeline pipeline =
            new AssetPipeline(
                compiler, renderer, new Inbox(due::release), workers, ReadFilter.NONE);
        Handle<?> light =
            environment
                .map(
                    image ->
                        pipeline
                            .assets()
                            .load(pipeline.idOf(image, AssetKind.TEXTURE), "environment"))
                .orElse(null)) {
      if (light != null) {
        style = style.litBy(await(pipeline, light));
      }
      while (ended < files.size()) {
        while (started < files.size() && started - ended < workers + EXTRA_JOBS) {
          int index = started++;
          var unused =
              new PictureJob(
                  pipeline,
                  idOf(pipeline, files.get(index), textureSide),
                  Priority.NORMAL,
                  style,
                  outcome -> {
                    ended++;
                    report.accept(outcome, index);
                  });
        }
        pump(pipeline);
      }
    }
  }

  private AssetId<?> idOf(AssetPipeline pipeline, Path file, int textureSide) {
    AssetId<?> id = pipeline.smallIdOf(file, textureSide);
    if (pipeline.kindOf(file) == AssetKind.MODEL && isWorthADraft(pipeline.compiler(), file)) {
      id =
          id.type()
              .file(file, Map.of(Content.MAX_SIZE, Integer.toString(textureSide), "draft", "true"));
    }
    return variant.isPresent() && pipeline.kindOf(file) == AssetKind.MODEL
        ? Content.variant(id, variant.get())
        : id;
  }

  private Texture await(AssetPipeline pipeline, Handle<?> handle) throws InterruptedException {
    while (handle.state() != AssetState.READY && handle.state() != AssetState.FAILED) {
      pump(pipeline);
    }
    if (handle.ready().orElse(null) instanceof LoadedTexture loaded) {
      return loaded.data();
    }
    throw new RenderException(handle.error().orElseThrow().getMessage());
  }

  private void pump(AssetPipeline pipeline) throws InterruptedException {
    due.acquire();
    due.drainPermits();
    if (pipeline.pump(PUMP)) {
      due.release();
    }
  }

  private static boolean isWorthADraft(HostCompiler compiler, Path file) {
    try {
      return Location.attributes(file).size() >= DRAFT_BYTES
          && compiler.cached(file, Map.of()).isEmpty();
    } catch (IOException e) {
      // Its load will say why.
      return false;
    }
  }
}
