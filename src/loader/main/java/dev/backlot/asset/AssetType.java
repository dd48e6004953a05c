package dev.backlot.asset;

import java.nio.file.Path;
import java.util.Map;

/**
 * A kind of asset, made by {@link Assets#register}, and the maker of its ids. Safe for any thread.
 *
 * @param <T> the class of its values
 */
public final class AssetType<T> {
  private final String name;
  final Loader<T> loader;

  /** Whether any asset has depended on one of this type. The main thread's. */
  boolean dependedOn;

  /** Whether it is the core's own, and so in no status or count. */
  boolean hidden;

  AssetType(String name, Loader<T> loader) {
    this.name = name;
    this.loader = loader;
  }

  /** Returns the name under which it was registered. */
  public String name() {
    return name;
  }

  /**
   * Returns the id of a file. Relative, absolute and dotted spellings give equal ids. The disk is
   * not touched, so a link and its target are two assets.
   */
  public AssetId<T> file(Path path) {
    return file(path, Map.of());
  }

  /** Returns the id of a file read with options. Other options make another asset. */
  public AssetId<T> file(Path path, Map<String, String> options) {
    return new AssetId<>(this, path.toAbsolutePath().normalize(), "", options);
  }

  /** Returns the id of an asset that is not a file: one to adopt, or one that its loader makes. */
  public AssetId<T> named(String assetName) {
    return new AssetId<>(this, null, assetName, Map.of());
  }

  @Override
  public String toString() {
    return name;
  }
}
