package dev.backlot.gdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.GL30;
import com.badlogic.gdx.graphics.g3d.Attribute;
import com.badlogic.gdx.utils.Disposable;
import dev.backlot.format.Clip;
import dev.backlot.format.MorphOffsets;
import dev.backlot.format.Primitive;
import dev.backlot.format.Storage;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The morph targets of one part, among its material's attributes. Each instance has weights of its
 * own.
 */
public final class Morphs extends Attribute {
  public static final long TYPE = register("backlotMorphs");

  /** The width of the texture of offsets. */
  public static final int WIDTH = 2048;

  /** One for each target. */
  public final float[] weights;

  final Shared shared;

  /** What the instances have in common. */
  static final class Shared implements Disposable {
    final List<String> names;
    final int vertices;

    /** The keys of the weights, by clip. */
    final Map<String, Clip.Channel> keys = new HashMap<>();

    int texture;

    Shared(List<String> names, int vertices) {
      this.names = names;
      this.vertices = vertices;
    }

    @Override
    public void dispose() {
      if (texture != 0) {
        Gdx.gl.glDeleteTexture(texture);
        texture = 0;
      }
    }
  }

  Morphs(Shared shared, float[] weights) {
    super(TYPE);
    this.shared = shared;
    this.weights = weights;
  }

  /**
   * Returns the OpenGL texture of RGB floats. Texel {@code 2 * (target * vertices + vertex)}, row
   * by row, moves a position, and the next its normal.
   */
  public int texture() {
    return shared.texture;
  }

  public int vertices() {
    return shared.vertices;
  }

  /** Lays out the offsets of a run of a primitive, and plans their upload. */
  static Shared plan(
      List<String> names, Primitive primitive, int[] run, Storage storage, Steps steps) {
    Shared shared = new Shared(names, run.length);
    int rows = Math.toIntExact((2L * names.size() * run.length + WIDTH - 1) / WIDTH);
    ByteBuffer texels = storage.allocate(Math.multiplyExact(12 * WIDTH, rows));
    int[] placePlusOne = new int[primitive.vertexCount()];
    for (int target = 0; target < names.size(); target++) {
      MorphOffsets morph = primitive.morphs().get(target);
      ByteBuffer positions = morph.positions();
      ByteBuffer normals = morph.normals();
      Arrays.fill(placePlusOne, 0);
      for (int i = 0; i < morph.count(); i++) {
        placePlusOne[morph.vertex(i)] = i + 1;
      }
      for (int i = 0; i < run.length; i++) {
        int from = 12 * (placePlusOne[run[i]] - 1);
        if (from >= 0) {
          texels.put(24 * (target * run.length + i), positions, from, 12);
          texels.put(
              24 * (target * run.length + i) + 12,
              normals,
              normals.hasRemaining() ? from : 0,
              Math.min(12, normals.limit()));
        }
      }
    }
    steps.add(
        () -> {
          shared.texture = Gdx.gl.glGenTexture();
          Gdx.gl.glBindTexture(GL20.GL_TEXTURE_2D, shared.texture);
          Gdx.gl.glTexParameteri(GL20.GL_TEXTURE_2D, GL20.GL_TEXTURE_MIN_FILTER, GL20.GL_NEAREST);
          Gdx.gl.glTexImage2D(
              GL20.GL_TEXTURE_2D,
              0,
              GL30.GL_RGB32F,
              WIDTH,
              rows,
              0,
              GL20.GL_RGB,
              GL20.GL_FLOAT,
              texels);
        });
    return shared;
  }

  /** Sets the weights as a clip has them, if it has any. */
  void play(String clip, float seconds) {
    Clip.Channel channel = shared.keys.get(clip);
    double[] values = channel == null ? new double[0] : channel.valueAt(seconds);
    for (int i = 0; i < Math.min(values.length, weights.length); i++) {
      weights[i] = (float) values[i];
    }
  }

  @Override
  public Attribute copy() {
    return new Morphs(shared, weights.clone());
  }

  @Override
  public int compareTo(Attribute other) {
    return other instanceof Morphs that
        ? Integer.compare(texture(), that.texture())
        : Long.compare(type, other.type);
  }
}
