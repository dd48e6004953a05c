package dev.backlot.compiler.internal.cache;

import dev.backlot.base.Digest;
import dev.backlot.base.FileStamp;
import dev.backlot.base.RecordCodec;
import dev.backlot.compiler.Input;
import dev.backlot.compiler.Progress;
import dev.backlot.compiler.host.Cache;
import dev.backlot.compiler.internal.job.OutputFile;
import dev.backlot.compiler.internal.job.StoredResult;
import dev.backlot.compiler.internal.remote.SharedCache;
import dev.backlot.compiler.resolve.InputStamps;
import dev.backlot.compiler.resolve.Provenance;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Small things that are made from a source, such as its facts or its thumbnail, in this machine's
 * cache and in the shared one.
 */
public record Cards(CacheFolder store, SharedCache shared, InputStamps stamps) {
  /** Returns a card of this machine's, whether or not it is still valid. */
  public Optional<Cache.Card> kept(String kind, Path source) {
    return store
        .read(place(kind, source))
        .flatMap(bytes -> RecordCodec.decode(StoredResult.class, bytes))
        .map(
            result ->
                new Cache.Card(
                    result.provenance().inputs(source), result.outputs().get(0).contents()));
  }

  public void keep(String kind, Path source, Cache.Card card) {
    store.write(
        place(kind, source),
        RecordCodec.encode(
            StoredResult.class, result(Provenance.of(source, Map.of(), card.inputs()), card)));
  }

  private static StoredResult result(Provenance provenance, Cache.Card card) {
    return StoredResult.of("", provenance, List.of(OutputFile.holding("", card.contents())));
  }

  private static String place(String kind, Path source) {
    String hash = Digest.of(List.of(source.toString()));
    return kind + "/" + hash.substring(0, 2) + "/" + hash;
  }

  public Optional<Cache.Card> fetch(String kind, Path source) {
    if (!shared.isNamed()) {
      return Optional.empty();
    }
    Optional<Cache.Card> found =
        Optional.of(source)
            .filter(file -> shared.isUp() && (stamps.isModel(file) || stamps.reach.mayHandOn(file)))
            .flatMap(file -> store.digests().of(file, FileStamp.of(file)))
            .stream()
            .flatMap(
                digest ->
                    shared
                        .results(key(kind, source, digest), StoredResult.class, Progress.NONE)
                        .stream())
            .flatMap(result -> open(result, source).stream())
            .findFirst();
    shared.count(found.isPresent());
    return found;
  }

  private Optional<Cache.Card> open(StoredResult result, Path source) {
    try {
      return Optional.of(result.provenance().inputs(source))
          .filter(
              inputs ->
                  result.outputs().size() == 1
                      && inputs.stream().allMatch(input -> isSafeToLookAt(input.path(), source)))
          .flatMap(inputs -> stamps.confirmed(inputs, store.digests()))
          .map(inputs -> new Cache.Card(inputs, result.outputs().get(0).contents()));
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  /** Windows goes to the network to look at a path on another share. */
  private static boolean isSafeToLookAt(Path path, Path source) {
    return Objects.equals(path.getRoot(), source.getRoot()) || !path.toString().startsWith("\\\\");
  }

  public void share(String kind, Path source, Cache.Card card) {
    if (shared.takesUploads()
        && !card.inputs().isEmpty()
        && stamps.mayShare(card.inputs(), stamps.isModel(source))) {
      shared.later(
          () -> {
            List<Input> inputs = InputStamps.withDigests(card.inputs(), store.digests()::of);
            String digest = FileStamp.parse(inputs.get(0).stamp()).digest();
            return !digest.isEmpty()
                && shared.store(
                    key(kind, source, digest),
                    StoredResult.class,
                    result(Provenance.of(source, Map.of(), inputs).withoutTimes(), card));
          });
    }
  }

  /**
   * Windows looks for a file in other places than the other systems do, and writes them otherwise.
   */
  private static String key(String kind, Path source, String digest) {
    return SharedCache.key(kind + File.separator, source, digest);
  }
}
