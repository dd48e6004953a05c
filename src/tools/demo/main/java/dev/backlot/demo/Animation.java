package dev.backlot.demo;

import static dev.backlot.demo.Gltf.object;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** A glTF clip, sampled from functions of the share of its time that has passed. */
final class Animation {
  private final Gltf gltf;
  private final int keys;
  private final int times;
  private final List<Map<String, Object>> channels = new ArrayList<>();
  private final List<Map<String, Object>> samplers = new ArrayList<>();

  Animation(Gltf gltf, String name, double seconds, int keys) {
    this.gltf = gltf;
    this.keys = keys;
    times = gltf.floats("SCALAR", sample(t -> new float[] {(float) (t * seconds)}));
    gltf.add("animations", object("name", name, "channels", channels, "samplers", samplers));
  }

  void translation(int node, DoubleFunction<Vector3f> at) {
    channel(
        node,
        "translation",
        "VEC3",
        t -> {
          Vector3f v = at.apply(t);
          return new float[] {v.x, v.y, v.z};
        });
  }

  void rotation(int node, DoubleFunction<Quaternionf> at) {
    channel(
        node,
        "rotation",
        "VEC4",
        t -> {
          Quaternionf q = at.apply(t);
          return new float[] {q.x, q.y, q.z, q.w};
        });
  }

  void weight(int node, DoubleUnaryOperator at) {
    channel(node, "weights", "SCALAR", t -> new float[] {(float) at.applyAsDouble(t)});
  }

  /** Changes a number anywhere in the file. */
  void pointer(String pointer, DoubleUnaryOperator at) {
    Object target =
        object(
            "path",
            "pointer",
            "extensions",
            gltf.extensions("animation_pointer", object("pointer", pointer)));
    channel(target, "SCALAR", t -> new float[] {(float) at.applyAsDouble(t)});
  }

  private void channel(int node, String path, String type, DoubleFunction<float[]> at) {
    channel(object("node", node, "path", path), type, at);
  }

  private void channel(Object target, String type, DoubleFunction<float[]> at) {
    channels.add(object("sampler", samplers.size(), "target", target));
    samplers.add(object("input", times, "output", gltf.floats(type, sample(at))));
  }

  private float[] sample(DoubleFunction<float[]> at) {
    int width = at.apply(0).length;
    float[] values = new float[keys * width];
    for (int key = 0; key < keys; key++) {
      System.arraycopy(at.apply(key / (keys - 1.0)), 0, values, key * width, width);
    }
    return values;
  }
}
