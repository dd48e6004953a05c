package dev.backlot.asset;

import java.util.Optional;

/**
 * How one request ended: with a value or with an error, never both.
 *
 * @param <T> the class of the value
 * @param id the asset
 * @param value the real value, never a placeholder
 * @param error why there is no value
 */
public record Result<T>(AssetId<T> id, Optional<T> value, Optional<LoadException> error) {
  /** Returns whether the asset loaded. */
  public boolean succeeded() {
    return value.isPresent();
  }

  static <T> Result<T> cancelled(AssetId<T> id) {
    return new Result<>(id, Optional.empty(), Optional.of(LoadException.cancelled()));
  }
}
