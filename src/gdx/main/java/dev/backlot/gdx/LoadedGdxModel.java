package dev.backlot.gdx;

import com.badlogic.gdx.graphics.g3d.Model;
import dev.backlot.format.Collider;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A model, and what an instance and the loader need to know of it. */
final class LoadedGdxModel extends Model {
  final Optional<Collider> collider;

  /** The id of each of the compiled model's nodes. */
  final List<String> nodeIds = new ArrayList<>();

  /** For each part that has levels of detail, the id and the error of each, the finest first. */
  final Map<Integer, Map<String, Double>> levels = new HashMap<>();

  long bytes;

  LoadedGdxModel(Optional<Collider> collider) {
    this.collider = collider;
    bytes = collider.map(Collider::bytes).orElse(0L);
  }
}
