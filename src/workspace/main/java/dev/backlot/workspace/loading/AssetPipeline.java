package dev.backlot.workspace.loading;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.AssetStatus;
import dev.backlot.asset.Assets;
import dev.backlot.asset.Handle;
import dev.backlot.asset.LoadContext;
import dev.backlot.asset.Loader;
import dev.backlot.asset.Staged;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.content.Content;
import dev.backlot.content.LoadedModel;
import dev.backlot.content.LoadedTexture;
import dev.backlot.content.host.LoaderWrapper;
import dev.backlot.render.Renderer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The loader with its model and texture types, joined to the compiler and the renderer. */
public final class AssetPipeline implements AutoCloseable {
  /** Few enough that reads which wait for the pump cannot run far past the memory budget. */
  private static final int BACKLOG = 64;

  private final HostCompiler compiler;
  private final Renderer renderer;
  private final Inbox inbox;
  private final Assets assets;
  private final Content content;
  private final EarlierVersions earlier;

  /** Makes the calling thread the main one. The compiler and the renderer stay the caller's. */
  public AssetPipeline(
      HostCompiler compiler, Renderer renderer, Inbox inbox, int workers, ReadFilter filter) {
    this.compiler = compiler;
    this.renderer = renderer;
    this.inbox = inbox;
    assets = Assets.builder().workers(workers).backlog(BACKLOG).onPumpDue(inbox::wake).build();
    // Every failure is shown where its asset is, and so is not for the log.
    assets.onChange(ids -> {});
    earlier = new EarlierVersions(assets);
    content =
        new LoaderWrapper() {
          @Override
          public <T> Loader<T> wrap(Loader<T> loader) {
            return new Joined<>(loader, filter, renderer, earlier);
          }
        }.register(assets, compiler);
  }

  public Assets assets() {
    return assets;
  }

  public HostCompiler compiler() {
    return compiler;
  }

  public Renderer renderer() {
    return renderer;
  }

  /**
   * Holds models and textures that a reload is replacing, as an earlier version of their file.
   *
   * @param bytes of those that the file no longer has
   */
  public Handle<?> keepEarlier(Path file, List<Object> parts, long bytes) {
    return earlier.keep(file, parts, bytes, "comparison");
  }

  /** Returns the way from any thread to the main one. */
  public Inbox inbox() {
    return inbox;
  }

  public AssetId<?> idOf(Path file, AssetKind kind) {
    return kind == AssetKind.TEXTURE ? content.texture(file) : content.model(file);
  }

  /** Returns the id of any file. One that no plug-in takes fails to load, and says why. */
  public AssetId<?> idOf(Path file) {
    return idOf(file, kindOf(file));
  }

  /**
   * Returns the id of a separate version of a file, whose textures have no side longer than this.
   */
  public AssetId<?> smallIdOf(Path file, int side) {
    return kindOf(file) == AssetKind.MODEL
        ? content.smallModel(file, side)
        : content.smallTexture(file, side);
  }

  public AssetKind kindOf(Path file) {
    return AssetKind.of(file, compiler).orElse(AssetKind.MODEL);
  }

  /** Returns whether an asset is a small version, loaded for a thumbnail. */
  public static boolean isSmall(AssetId<?> id) {
    return id.options().containsKey(Content.MAX_SIZE);
  }

  /** Returns an asset's file: for an embedded image, its model's. */
  public static Path fileOf(AssetId<?> id) {
    return id.file().orElseThrow();
  }

  /** "house.obj", "cart.glb › wood.png", "house.obj (thumbnail)". */
  public static String nameOf(AssetId<?> id) {
    String inside = id.options().get(Content.EMBEDDED);
    return id.name()
        + (inside == null ? "" : " › " + inside.substring(inside.lastIndexOf('/') + 1))
        + (isSmall(id) ? " (thumbnail)" : "")
        + (id.options().containsKey(EarlierVersions.OPTION) ? " (before the save)" : "");
  }

  public ReadResult readResult(AssetId<?> id) {
    Object value = assets.find(id).orElse(null);
    return new ReadResult(
        value instanceof LoadedModel model
            ? model.compiled()
            : value instanceof LoadedTexture texture ? texture.compiled() : Optional.empty(),
        assets.status(id).flatMap(AssetStatus::error));
  }

  /** Gives the loader and the inbox half of the time each; returns whether more is due. */
  public boolean pump(Duration time) {
    long deadline = System.nanoTime() + time.toNanos();
    boolean more = assets.pump(time.dividedBy(2));
    return inbox.drain(deadline) || more;
  }

  @Override
  public void close() {
    assets.close();
  }

  /** Reads through the filter, and drops a value's GPU copies with the value. */
  private record Joined<T>(
      Loader<T> loader, ReadFilter filter, Renderer renderer, EarlierVersions earlier)
      implements Loader<T> {
    @Override
    public Staged<T> read(LoadContext<T> context) throws Exception {
      return filter.read(loader, context);
    }

    @Override
    public Optional<T> prepare(AssetId<T> id) {
      return loader.prepare(id);
    }

    @Override
    public Map<AssetId<?>, Long> estimate(AssetId<T> id) throws Exception {
      return loader.estimate(id);
    }

    @Override
    public long bytes(T value) {
      return loader.bytes(value);
    }

    @Override
    public void dispose(T value) {
      earlier.dispose(
          value instanceof LoadedModel model
              ? model.data()
              : value instanceof LoadedTexture texture ? texture.data() : value,
          () -> disposeNow(value));
    }

    private void disposeNow(T value) {
      boolean placeholder = loader.bytes(value) == 0;
      loader.dispose(value);
      if (!placeholder && value instanceof LoadedModel model) {
        var unused = renderer.forget(model.data());
      } else if (!placeholder && value instanceof LoadedTexture texture) {
        var unused = renderer.forget(texture.data());
      }
    }
  }
}
