package dev.backlot.game;

import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.math.collision.Ray;
import com.badlogic.gdx.utils.Disposable;
import dev.backlot.asset.LoadGroup;
import dev.backlot.gdx.GdxAssets;
import dev.backlot.gdx.LiveInstance;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A level's group, which a loading screen follows, and its instances. */
final class Level implements Disposable {
  final Levels.Plan plan;
  final LoadGroup group;
  final List<LiveInstance> instances = new ArrayList<>();

  Level(Levels.Plan plan, GdxAssets assets) {
    this.plan = plan;
    group =
        assets
            .loader()
            .group(plan.name())
            .add(plan.places().stream().map(place -> assets.model(place.model())).toList())
            .submit();
    for (Levels.Placement place : plan.places()) {
      LiveInstance instance = assets.instance(place.model());
      instance
          .transform
          .setToTranslation(place.x(), 0, place.z())
          .rotate(Vector3.Y, place.degrees());
      instance.onModel(
          () -> {
            if (instance.animations.notEmpty()) {
              instance.play(instance.animations.first().id);
            }
          });
      instances.add(instance);
    }
  }

  Optional<LiveInstance> pick(Ray ray) {
    return instances.stream()
        .flatMap(
            instance -> instance.pick(ray).map(hit -> Map.entry(instance, hit.distance())).stream())
        .min(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey);
  }

  @Override
  public void dispose() {
    instances.forEach(LiveInstance::dispose);
    group.close();
  }
}
