package dev.backlot.game;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.PerspectiveCamera;
import com.badlogic.gdx.graphics.g3d.ModelBatch;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.ScreenUtils;
import dev.backlot.gdx.GdxAssets;
import dev.backlot.gdx.LiveInstance;
import java.nio.file.Path;
import java.util.List;

/** The least that puts a model on screen. */
final class FirstModel extends ApplicationAdapter {
  private final GdxAssets assets = GdxAssets.sources("assets", Path.of("target/backlot"));
  private final LiveInstance well = assets.instance("props/well.obj");
  private final PerspectiveCamera camera = new PerspectiveCamera(50, 4, 3);
  private final ModelBatch batch = new ModelBatch();

  @Override
  public void render() {
    assets.update();
    camera.position.set(0, 1.5f, 6);
    camera.update();
    ScreenUtils.clear(Color.SKY, true);
    batch.begin(camera);
    batch.render(well); // A grey cube, until the well is there.
    batch.end();
  }

  @Override
  public void dispose() {
    List.of(well, batch, assets).forEach(Disposable::dispose);
  }
}
