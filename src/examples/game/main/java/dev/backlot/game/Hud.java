package dev.backlot.game;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.graphics.glutils.ShapeRenderer;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.ScreenUtils;

/** The loading screen, and the lines of text over the game. */
final class Hud implements Disposable {
  static final Color BACKDROP = Color.valueOf("1c2026");
  private static final Color BAR = Color.valueOf("f0a030");

  private final SpriteBatch sprites = new SpriteBatch();
  private final ShapeRenderer shapes = new ShapeRenderer();
  private final BitmapFont font = new BitmapFont();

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

  void write(String text, float x, float y) {
    sprites.setProjectionMatrix(screen());
    sprites.begin();
    font.draw(sprites, text, x, y);
    sprites.end();
  }

  private static Matrix4 screen() {
    return new Matrix4().setToOrtho2D(0, 0, Gdx.graphics.getWidth(), Gdx.graphics.getHeight());
  }

  @Override
  public void dispose() {
    sprites.dispose();
    shapes.dispose();
    font.dispose();
  }
}
