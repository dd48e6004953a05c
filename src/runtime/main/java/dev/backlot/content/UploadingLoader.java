package dev.backlot.content;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.LoadContext;
import dev.backlot.asset.LoadException;
import dev.backlot.asset.Loader;
import dev.backlot.asset.Staged;
import dev.backlot.format.Storage;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Reads compiled data for an {@link Uploader}, and frees it once that is done. */
record UploadingLoader<D, T>(
    Reader<D> reader, Function<D, Storage> storage, Estimator estimator, Uploader<D, T> uploader)
    implements Loader<T> {
  interface Reader<D> {
    D read(LoadContext<?> context) throws IOException, LoadException;
  }

  interface Estimator {
    Map<AssetId<?>, Long> estimate(AssetId<?> id) throws IOException;
  }

  @Override
  public Staged<T> read(LoadContext<T> context) throws Exception {
    D data = reader.read(context);
    Staged<T> upload;
    try {
      upload = uploader.stage(context.id(), data);
    } catch (Exception e) {
      storage.apply(data).close();
      throw e;
    }
    return new Staged<>() {
      @Override
      public double advance() throws Exception {
        return upload.advance();
      }

      @Override
      public T finish() throws Exception {
        return upload.finish();
      }

      @Override
      public void close() {
        try {
          upload.close();
        } finally {
          storage.apply(data).close();
        }
      }
    };
  }

  @Override
  public Optional<T> prepare(AssetId<T> id) {
    return uploader.prepare(id);
  }

  @Override
  public void dispose(T value) {
    uploader.dispose(value);
  }

  @Override
  public long bytes(T value) {
    return uploader.bytes(value);
  }

  @Override
  public Map<AssetId<?>, Long> estimate(AssetId<T> id) throws IOException {
    return estimator.estimate(id);
  }
}
