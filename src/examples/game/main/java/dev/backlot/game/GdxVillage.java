package dev.backlot.game;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import dev.backlot.gdx.GdxAssets;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Two levels behind a loading screen. Space switches between them, and a click picks a model. */
public final class GdxVillage extends ApplicationAdapter {
  private final String folder;
  private final Path installation;
  private @Nullable Play play;

  private GdxVillage(String folder, Path installation) {
    this.folder = folder;
    this.installation = installation;
  }

  /** Takes the folder of assets and that of a Backlot installation. */
  public static void main(String[] arguments) {
    Lwjgl3ApplicationConfiguration window = new Lwjgl3ApplicationConfiguration();
    window.setTitle("Backlot village");
    window.setWindowedMode(1100, 660);
    window.setForegroundFPS(60);
    new Lwjgl3Application(new GdxVillage(arguments[0], Path.of(arguments[1])), window);
  }

  @Override
  public void create() {
    play = new Play(GdxAssets.sources(folder, installation).publish("Backlot village"));
  }

  @Override
  public void render() {
    Play running = Objects.requireNonNull(play);
    if (Gdx.input.isKeyJustPressed(Input.Keys.SPACE)) {
      running.nextLevel();
    }
    if (Gdx.input.justTouched()) {
      running.pick(Gdx.input.getX(), Gdx.input.getY());
    }
    running.frame(Gdx.graphics.getDeltaTime());
  }

  @Override
  public void dispose() {
    Objects.requireNonNull(play).dispose();
  }
}
