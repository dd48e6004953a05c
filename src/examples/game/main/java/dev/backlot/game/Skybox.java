package dev.backlot.game;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Camera;
import com.badlogic.gdx.graphics.Cubemap;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.Mesh;
import com.badlogic.gdx.graphics.VertexAttribute;
import com.badlogic.gdx.graphics.glutils.ShaderProgram;
import com.badlogic.gdx.utils.Disposable;
import dev.backlot.asset.Handle;

/** Fills the screen with a cube map. */
final class Skybox implements Disposable {
  private final Handle<Cubemap> sky;
  private final ShaderProgram shader =
      new ShaderProgram(
          Gdx.files.classpath("dev/backlot/game/sky.vert"),
          Gdx.files.classpath("dev/backlot/game/sky.frag"));
  private final Mesh triangle =
      new Mesh(true, 3, 0, VertexAttribute.Position())
          .setVertices(new float[] {-1, -1, 1, 3, -1, 1, -1, 3, 1});

  Skybox(Handle<Cubemap> sky) {
    this.sky = sky;
  }

  boolean isLoaded() {
    return sky.state().settled();
  }

  void draw(Camera camera) {
    shader.bind();
    shader.setUniformMatrix("u_unproject", camera.invProjectionView);
    shader.setUniformf("u_eye", camera.position);
    sky.get().bind(0);
    triangle.render(shader, GL20.GL_TRIANGLES);
  }

  @Override
  public void dispose() {
    sky.close();
    shader.dispose();
    triangle.dispose();
  }
}
