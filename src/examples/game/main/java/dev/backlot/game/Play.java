package dev.backlot.game;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.PerspectiveCamera;
import com.badlogic.gdx.graphics.VertexAttributes;
import com.badlogic.gdx.graphics.g3d.Environment;
import com.badlogic.gdx.graphics.g3d.Material;
import com.badlogic.gdx.graphics.g3d.Model;
import com.badlogic.gdx.graphics.g3d.ModelBatch;
import com.badlogic.gdx.graphics.g3d.ModelInstance;
import com.badlogic.gdx.graphics.g3d.attributes.ColorAttribute;
import com.badlogic.gdx.graphics.g3d.environment.DirectionalLight;
import com.badlogic.gdx.graphics.g3d.utils.ModelBuilder;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.ScreenUtils;
import dev.backlot.gdx.GdxAssets;
import dev.backlot.gdx.LiveInstance;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The game from its first frame to its last. */
final class Play implements Disposable {
  private static final Color PICKED = new Color(0.45f, 0.3f, 0, 1);
  private static final Duration LOADING_BUDGET = Duration.ofMillis(12);

  final PerspectiveCamera camera = new PerspectiveCamera(50, 1, 1);

  private final GdxAssets assets;
  private final ModelBatch batch = new ModelBatch();
  private final Environment light = new Environment();
  private final Hud hud = new Hud();
  private final Skybox sky;
  private final Model disc =
      new ModelBuilder()
          .createCylinder(
              34,
              0.02f,
              34,
              64,
              new Material(),
              VertexAttributes.Usage.Position | VertexAttributes.Usage.Normal);
  private final ModelInstance ground = new ModelInstance(disc, 0, -0.02f, 0);
  private Level level;
  private @Nullable LiveInstance picked;

  Play(GdxAssets assets) {
    this.assets = assets.pickable().hotReload();
    sky = new Skybox(assets.load(assets.cubemap("sky/skybox.dds")));
    level = new Level(Levels.ALL.get(0), assets);
    light.set(ColorAttribute.createAmbientLight(0.6f, 0.6f, 0.66f, 1));
    light.add(new DirectionalLight().set(0.6f, 0.56f, 0.48f, -0.5f, -0.8f, -0.6f));
    camera.position.set(0, 5, 16);
    camera.lookAt(0, 2.5f, 0);
  }

  boolean isLoading() {
    return !level.group.isDone() || !sky.isLoaded();
  }

  /** The next level is asked for before this one is let go, so what they share stays loaded. */
  void nextLevel() {
    Level before = level;
    level =
        new Level(
            Levels.ALL.get((Levels.ALL.indexOf(before.plan) + 1) % Levels.ALL.size()), assets);
    before.dispose();
    picked = null;
  }

  Optional<String> pick(int x, int y) {
    if (picked != null) {
      picked.materials.forEach(material -> material.remove(ColorAttribute.Emissive));
    }
    picked = level.pick(camera.getPickRay(x, y)).orElse(null);
    if (picked != null) {
      hud.click();
      picked.materials.forEach(material -> material.set(ColorAttribute.createEmissive(PICKED)));
    }
    return pickedName();
  }

  private Optional<String> pickedName() {
    return Optional.ofNullable(picked).map(instance -> instance.handle().id().name());
  }

  void frame(float seconds) {
    if (isLoading()) {
      assets.update(LOADING_BUDGET);
      hud.drawLoading(level.plan.name(), level.group.progress());
      return;
    }
    assets.update();
    level.instances.forEach(instance -> instance.seenBy(camera).update(seconds));
    camera.viewportWidth = Gdx.graphics.getWidth();
    camera.viewportHeight = Gdx.graphics.getHeight();
    camera.update();
    ScreenUtils.clear(Color.BLACK, true);
    sky.draw(camera);
    ground.materials.first().set(ColorAttribute.createDiffuse(level.plan.ground()));
    batch.begin(camera);
    batch.render(ground, light);
    batch.render(level.instances, light);
    batch.end();
    hud.caption(
        level.plan.name()
            + pickedName().map(name -> ": " + name).orElse("")
            + "\nSpace: next level.  Click: pick.  Save an asset to reload it.",
        12,
        Gdx.graphics.getHeight() - 12);
  }

  @Override
  public void dispose() {
    List.of(level, sky, hud, batch, disc, assets).forEach(Disposable::dispose);
  }
}
