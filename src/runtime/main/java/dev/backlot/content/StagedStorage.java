package dev.backlot.content;

import dev.backlot.asset.Staged;
import dev.backlot.format.Storage;

/** Memory that has been read. The value takes it over; if none is made, it is freed. */
final class StagedStorage<T> implements Staged<T> {
  private final Storage storage;
  private final Staged<T> maker;
  private boolean handedOver;

  StagedStorage(Storage storage, Staged<T> maker) {
    this.storage = storage;
    this.maker = maker;
  }

  @Override
  public T finish() throws Exception {
    T value = maker.finish();
    handedOver = true;
    return value;
  }

  @Override
  public void close() {
    if (!handedOver) {
      storage.close();
    }
  }
}
