package dev.backlot.compiler.internal.cache;

import dev.backlot.base.FileDigests;
import dev.backlot.base.FileStamp;
import dev.backlot.compiler.Input;
import dev.backlot.compiler.Progress;
import dev.backlot.compiler.host.Cache;
import dev.backlot.compiler.internal.remote.Blob;
import dev.backlot.compiler.internal.remote.SharedCache;
import dev.backlot.compiler.resolve.InputStamps;
import dev.backlot.compiler.resolve.Provenance;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Small things that are made from a source, such as its facts or its thumbnail, on the server. */
public record SharedCards(SharedCache shared, InputStamps stamps, FileDigests digests) {
  private record Card(Provenance provenance, Blob contents) {}

  public Optional<Cache.Card> fetch(String kind, Path source) {
    if (!shared.isNamed()) {
      return Optional.empty();
    }
    Optional<Cache.Card> found =
        Optional.of(source)
            .filter(file -> shared.isUp() && (stamps.isModel(file) || stamps.reach.mayHandOn(file)))
            .flatMap(file -> digests.of(file, FileStamp.of(file)))
            .stream()
            .flatMap(
                digest ->
                    shared.results(key(kind, source, digest), Card.class, Progress.NONE).stream())
            .flatMap(card -> open(card, source).stream())
            .findFirst();
    shared.count(found.isPresent());
    return found;
  }

  private Optional<Cache.Card> open(Card card, Path source) {
    try {
      return Optional.of(card.provenance().inputs(source))
          .filter(inputs -> inputs.stream().allMatch(input -> isSafeToLookAt(input.path(), source)))
          .flatMap(inputs -> stamps.confirmed(inputs, digests))
          .flatMap(
              inputs -> shared.fetch(card.contents()).map(bytes -> new Cache.Card(inputs, bytes)));
    } catch (IllegalArgumentException spoiled) {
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
            List<Input> inputs = InputStamps.withDigests(card.inputs(), digests::of);
            Card result =
                new Card(
                    Provenance.of(source, Map.of(), inputs).withoutTimes(),
                    Blob.of(card.contents()));
            String digest = FileStamp.parse(inputs.get(0).stamp()).digest();
            return !digest.isEmpty()
                && shared.store(result.contents(), card.contents())
                && shared.store(key(kind, source, digest), Card.class, result);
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
