package dev.backlot.asset;

import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Names one asset: a type, a file or a name, and options. Made by {@link AssetType}. Immutable.
 *
 * @param <T> the class of the asset's value
 */
public final class AssetId<T> {
  private final AssetType<T> type;
  private final @Nullable Path file;
  private final String name;
  private final Map<String, String> options;
  private final int hash;

  AssetId(AssetType<T> type, @Nullable Path file, String name, Map<String, String> options) {
    this.type = type;
    this.file = file;
    this.name = name;
    this.options = Map.copyOf(options);
    this.hash = Objects.hash(type.name(), file, name, this.options);
  }

  /** Returns its type. */
  public AssetType<T> type() {
    return type;
  }

  /** Returns its file, absolute and normalized; empty for a named asset. */
  public Optional<Path> file() {
    return Optional.ofNullable(file);
  }

  /** Returns its file's name without the folder, or the name that it was given. */
  public String name() {
    return file == null ? name : Objects.toString(file.getFileName(), file.toString());
  }

  /** Returns the options for its loader. */
  public Map<String, String> options() {
    return options;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other == this
        || (other instanceof AssetId<?> id
            && hash == id.hash
            && type.equals(id.type)
            && Objects.equals(file, id.file)
            && name.equals(id.name)
            && options.equals(id.options));
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    return type
        + " "
        + (file == null ? name : file)
        + (options.isEmpty() ? "" : " " + new TreeMap<>(options));
  }
}
