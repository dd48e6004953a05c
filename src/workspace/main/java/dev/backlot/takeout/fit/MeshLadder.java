package dev.backlot.takeout.fit;

import dev.backlot.format.Model;
import dev.backlot.format.Storage;
import dev.backlot.importer.reduce.Reduction;
import dev.backlot.takeout.glb.Exportable;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** A model with ever fewer triangles. */
final class MeshLadder extends Ladder {
  private static final double[] SHARES = {
    1, 0.8, 0.62, 0.46, 0.32, 0.2, 0.12, 0.06, 0.03, 0.012, 0.004
  };

  private final Exportable source;
  private final Likeness likeness;
  private final Storage storage;
  private final double bytesOfAVertex;
  private final Map<Integer, Model> versions = new HashMap<>();

  MeshLadder(Exportable source, int side, boolean compressed, Likeness likeness, Storage storage) {
    this.source = source;
    this.likeness = likeness;
    this.storage = storage;
    bytesOfAVertex = compressed ? 11 : 44;
    // No picture shows more triangles than it has pixels.
    while (step + 1 < SHARES.length
        && SHARES[step + 1] * source.model().facts().triangles() > 0.5 * side * side) {
      step++;
    }
  }

  Model version(int at) {
    return versions.computeIfAbsent(
        at,
        first ->
            Reduction.to(
                (long) (SHARES[at] * source.model().facts().triangles()), source.model(), storage));
  }

  @Override
  int steps() {
    return SHARES.length;
  }

  @Override
  long bytes(int at) {
    return (long) (bytesOfAVertex * version(at).facts().vertices());
  }

  @Override
  double measure(int at) throws IOException {
    return likeness.roughError(source.with(version(at)).content());
  }
}
