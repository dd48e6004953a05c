package dev.backlot.game;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.PerspectiveCamera;
import com.badlogic.gdx.graphics.g3d.ModelBatch;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.ScreenUtils;
import dev.backlot.gdx.GdxAssets;
import dev.backlot.gdx.LiveInstance;
import dev.backlot.gdx.pbr.PbrShaderProvider;
import java.nio.file.Path;
import java.util.List;

/** The least that puts a model on screen. */
@SuppressWarnings("NullAway.Init") // libGDX calls create before all else.
final class FirstModel extends ApplicationAdapter {
  private GdxAssets assets;
  private LiveInstance well;
  private PerspectiveCamera camera;
  private ModelBatch batch;

  @Override
  public void create() {
    assets = GdxAssets.sources("assets", Path.of("target/backlot"));
    assets.materials(PbrShaderProvider.MATERIALS);
    batch = new ModelBatch(new PbrShaderProvider());
    well = assets.instance("props/well.obj");
    camera = new PerspectiveCamera(50, 4, 3);
    camera.position.set(0, 1.5f, 6);
    camera.update();
  }

  @Override
  public void render() {
    assets.update();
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
