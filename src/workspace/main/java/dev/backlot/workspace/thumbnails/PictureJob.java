package dev.backlot.workspace.thumbnails;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.Handle;
import dev.backlot.asset.Priority;
import dev.backlot.compiler.Input;
import dev.backlot.content.LoadedModel;
import dev.backlot.content.LoadedTexture;
import dev.backlot.content.ModelTexture;
import dev.backlot.render.scene.Picture;
import dev.backlot.workspace.loading.AssetPipeline;
import dev.backlot.workspace.loading.ReadResult;
import dev.backlot.workspace.monitor.LoadStatuses;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One picture of one asset: it loads it, waits for its textures, draws it and lets it go. */
public final class PictureJob implements AutoCloseable {
  private static final String HOLDER = "thumbnail";

  private final AssetPipeline pipeline;
  private final PictureStyle style;
  private final Consumer<Outcome> onDone;
  private final Handle<?> handle;
  private @Nullable CompletableFuture<Picture> drawing;

  /**
   * How it ended.
   *
   * @param failure why there is no picture
   * @param failedTextures a sentence for each texture that is drawn as broken
   * @param inputs everything that the picture depends on
   */
  public record Outcome(
      Optional<Picture> picture,
      Optional<String> failure,
      ReadResult readResult,
      List<String> failedTextures,
      List<Input> inputs) {}

  /** Calls back from a pump, unless it is closed first. */
  PictureJob(
      AssetPipeline pipeline,
      AssetId<?> id,
      Priority priority,
      PictureStyle style,
      Consumer<Outcome> onDone) {
    this.pipeline = pipeline;
    this.style = style;
    this.onDone = onDone;
    handle = pipeline.assets().load(id, HOLDER, priority);
    handle.onChange(changed -> pipeline.inbox().execute(this::tryToDraw));
  }

  private void tryToDraw() {
    try {
      drawIfWhole();
    } catch (RuntimeException e) {
      finish(
          new Outcome(
              Optional.empty(),
              Optional.of("Backlot failed on this file."),
              new ReadResult(Optional.empty(), Optional.empty()),
              List.of(),
              List.of()));
      throw e;
    }
  }

  /** Returns the load's progress, stopping short of the end until the picture is there. */
  OptionalDouble progress() {
    return OptionalDouble.of(0.95 * (handle.isOpen() ? handle.progress() : 1));
  }

  private void drawIfWhole() {
    Object value = handle.isOpen() ? handle.ready().orElse(null) : null;
    // This is asked as each texture arrives, so the question that is quick to answer comes first.
    if (!handle.isOpen()
        || (value instanceof LoadedModel loaded && !loaded.texturesSettled())
        || isUnderWay(handle.id())) {
      return;
    }
    ReadResult readResult = pipeline.readResult(handle.id());
    List<Input> inputs = new ArrayList<>(readResult.inputs());
    List<String> failedTextures = new ArrayList<>();
    if (readResult.error().isPresent()) {
      finish(
          new Outcome(
              Optional.empty(),
              readResult.error().map(Exception::getMessage),
              readResult,
              failedTextures,
              inputs));
    } else if (value instanceof LoadedTexture texture) {
      await(
          pipeline.renderer().picture(texture.data(), style.width(), style.height()),
          readResult,
          failedTextures,
          inputs);
    } else if (value instanceof LoadedModel model
        && model.textures().stream()
            .noneMatch(texture -> texture.id().filter(this::isUnderWay).isPresent())) {
      for (ModelTexture texture : model.textures()) {
        texture.id().ifPresent(id -> inputs.addAll(pipeline.readResult(id).inputs()));
        texture
            .error()
            .ifPresent(e -> failedTextures.add(texture.link().name() + ": " + e.getMessage()));
      }
      await(style.draw(pipeline.renderer(), model.textured()), readResult, failedTextures, inputs);
    }
  }

  /** One that is being reloaded is ready, but shows what its file no longer holds. */
  private boolean isUnderWay(AssetId<?> id) {
    return pipeline.assets().status(id).filter(LoadStatuses::isUnderWay).isPresent();
  }

  /** A reload while the picture is being drawn starts another, and this one is then dropped. */
  private void await(
      CompletableFuture<Picture> picture,
      ReadResult readResult,
      List<String> failedTextures,
      List<Input> inputs) {
    stopDrawing();
    drawing = picture;
    var unused =
        picture.whenCompleteAsync(
            (drawn, thrown) -> {
              if (picture == drawing) {
                Optional<String> failure = Optional.ofNullable(thrown).map(PictureJob::explain);
                finish(
                    new Outcome(
                        Optional.ofNullable(drawn), failure, readResult, failedTextures, inputs));
              }
            },
            pipeline.inbox());
  }

  private static String explain(Throwable thrown) {
    Throwable cause =
        thrown instanceof CompletionException
            ? Objects.requireNonNullElse(thrown.getCause(), thrown)
            : thrown;
    return Objects.requireNonNullElse(cause.getMessage(), cause.toString());
  }

  private void finish(Outcome outcome) {
    close();
    onDone.accept(outcome);
  }

  private void stopDrawing() {
    CompletableFuture<Picture> current = drawing;
    drawing = null;
    if (current != null) {
      current.cancel(false);
    }
  }

  @Override
  public void close() {
    stopDrawing();
    handle.close();
  }
}
