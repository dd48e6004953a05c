package dev.backlot.game;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.assets.AssetManager;
import com.badlogic.gdx.audio.Sound;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.graphics.glutils.ShapeRenderer;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.scenes.scene2d.ui.Label;
import com.badlogic.gdx.scenes.scene2d.ui.Skin;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.ScreenUtils;
import dev.backlot.gdx.manager.ParallelAssetManager;

/**
 * The loading screen, and the lines of text over the game. Its skin, font and sound come through
 * libGDX's own loaders.
 */
final class Hud implements Disposable {
  static final Color BACKDROP = Color.valueOf("1c2026");
  private static final Color BAR = Color.valueOf("f0a030");

  private static final String SKIN = "ui/skin.json";
  private static final String FONT = "com/badlogic/gdx/utils/lsans-15.fnt";
  private static final String CLICK = "ui/click.wav";

  private final SpriteBatch sprites = new SpriteBatch();
  private final ShapeRenderer shapes = new ShapeRenderer();
  private final AssetManager manager = new ParallelAssetManager().hotReload(name -> {});

  Hud() {
    manager.load(SKIN, Skin.class);
    manager.load(FONT, BitmapFont.class);
    manager.load(CLICK, Sound.class);
    manager.finishLoading();
  }

  void click() {
    manager.get(CLICK, Sound.class).play(0.4f);
  }

  /** Writes on a plate of the skin's. */
  void caption(String text, float x, float top) {
    manager.update();
    Label label = new Label(text, manager.get(SKIN, Skin.class));
    label.setPosition(x, top - label.getHeight());
    sprites.setProjectionMatrix(screen());
    sprites.begin();
    label.draw(sprites, 1);
    sprites.end();
  }

  void drawLoading(String name, double progress) {
    int width = Gdx.graphics.getWidth();
    float middle = Gdx.graphics.getHeight() / 2f;
    ScreenUtils.clear(BACKDROP);
    shapes.setProjectionMatrix(screen());
    shapes.begin(ShapeRenderer.ShapeType.Filled);
    shapes.setColor(Color.DARK_GRAY);
    shapes.rect(width * 0.2f, middle - 5, width * 0.6f, 10);
    shapes.setColor(BAR);
    shapes.rect(width * 0.2f, middle - 5, width * 0.6f * (float) progress, 10);
    shapes.end();
    write("Loading " + name, width * 0.2f, middle + 30);
  }

  private void write(String text, float x, float y) {
    sprites.setProjectionMatrix(screen());
    sprites.begin();
    manager.get(FONT, BitmapFont.class).draw(sprites, text, x, y);
    sprites.end();
  }

  private static Matrix4 screen() {
    return new Matrix4().setToOrtho2D(0, 0, Gdx.graphics.getWidth(), Gdx.graphics.getHeight());
  }

  @Override
  public void dispose() {
    sprites.dispose();
    shapes.dispose();
    manager.dispose();
  }
}
