package dev.backlot.render.pass;

import static org.lwjgl.opengl.GL33C.GL_CULL_FACE;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_TEST;
import static org.lwjgl.opengl.GL33C.glDisable;
import static org.lwjgl.opengl.GL33C.glEnable;

import dev.backlot.format.Texture;
import dev.backlot.render.gl.Environment;
import dev.backlot.render.gl.Gpu;
import dev.backlot.render.gl.KeyLight;
import dev.backlot.render.gl.Program;
import dev.backlot.render.pose.Arrangement;
import dev.backlot.render.pose.Eye;
import dev.backlot.render.scene.Camera;
import dev.backlot.render.scene.Leases;
import dev.backlot.render.scene.Sky;
import dev.backlot.render.scene.ViewSettings;
import java.util.List;
import org.joml.Matrix3d;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** The light that comes from all round in one frame, and its picture behind the models. */
final class Surroundings implements Shading.Input {
  private final Gpu gpu;
  private final ViewSettings settings;
  private final Eye eye;
  private final @Nullable Environment environment;

  /** From the stage to the light's own directions. */
  private final Matrix3d turn;

  Surroundings(Gpu gpu, ViewSettings settings, Eye eye, Leases leases) {
    this.gpu = gpu;
    this.settings = settings;
    this.eye = eye;
    ViewSettings.Lighting lighting = settings.lighting();
    Texture source = lighting.environment();
    if (source != null && leases.tryHold(source.storage())) {
      environment = gpu.cache.texture(source).environment(gpu);
    } else {
      environment = lighting.sky() == Sky.STUDIO ? null : gpu.environment(lighting.sky());
    }
    turn = new Matrix3d().rotateY(-lighting.turn());
    if (environment == null) {
      // The studio stays level, but tips with a camera that goes under the floor.
      turn.rotateX(Math.min(0, eye.orbit().pitch())).rotateY(-eye.orbit().yaw());
    }
  }

  /** Returns the key light, as it lies on the stage. */
  KeyLight key() {
    KeyLight own = environment == null ? KeyLight.STUDIO : environment.key();
    return new KeyLight(turn.transformTranspose(new Vector3d(own.towards())), own.light());
  }

  @Override
  public List<String> defines(Arrangement.Placed placed) {
    return environment == null ? List.of(tone()) : List.of(tone(), "ENVIRONMENT");
  }

  private String tone() {
    return "TONE_" + settings.lighting().tone();
  }

  @Override
  public void bind(Program program, Arrangement.Placed placed) {
    program.set("uLightTurn", turn);
    expose(program);
    if (environment != null) {
      environment.bind(program);
    }
  }

  private void expose(Program program) {
    program.set("uExposure", Math.pow(2, settings.lighting().exposure()));
  }

  /** Draws the sky if it is to be seen: as it is shown, or as linear light. */
  void paintSky(Painter.Pass pass, boolean linear) {
    if (environment == null || !settings.shows(ViewSettings.Overlay.SKYBOX)) {
      return;
    }
    // A wider view than the orbiting camera's own, which would show a few blurred texels.
    double spread = Math.max(2 * Camera.SPREAD, eye.orthographic() ? 0 : eye.half());
    boolean blurred = settings.shows(ViewSettings.Overlay.BLUR);
    List<String> defines =
        List.of(linear ? "LINEAR" : tone(), "ENVIRONMENT", blurred ? "BLURRED" : "SHARP");
    Program program = environment.useSource("skybox", defines, Math.PI * pass.height() / spread);
    if (blurred) {
      environment.bind(program);
    }
    program.set(
        "uRays", new Matrix3d(turn).mul(eye.axes()).scale(spread * pass.aspect(), -spread, -1));
    expose(program);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    gpu.drawSquare();
    glEnable(GL_DEPTH_TEST);
  }
}
