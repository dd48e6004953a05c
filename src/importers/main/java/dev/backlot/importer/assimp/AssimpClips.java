package dev.backlot.importer.assimp;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.Clip;
import dev.backlot.format.Clip.Property;
import dev.backlot.importer.scene.SceneBuilder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.lwjgl.assimp.AIAnimation;
import org.lwjgl.assimp.AIMeshMorphAnim;
import org.lwjgl.assimp.AIMeshMorphKey;
import org.lwjgl.assimp.AINodeAnim;
import org.lwjgl.assimp.AIQuatKey;
import org.lwjgl.assimp.AIScene;
import org.lwjgl.assimp.AIVectorKey;
import org.lwjgl.system.MemoryUtil;

/** Converts Assimp's animations. */
final class AssimpClips {
  private static final double USUAL_TICKS_A_SECOND = 25;

  private final SceneBuilder scene;
  private final List<AIAnimation> animations;
  private final Set<String> moved = new HashSet<>();

  AssimpClips(SceneBuilder scene, AIScene imported) {
    this.scene = scene;
    animations = Structs.list(imported.mAnimations(), AIAnimation::create);
    for (AIAnimation animation : animations) {
      for (AINodeAnim track : Structs.list(animation.mChannels(), AINodeAnim::create)) {
        moved.add(track.mNodeName().dataString());
      }
    }
  }

  boolean moves(String node) {
    return moved.contains(node);
  }

  /**
   * Adds every clip to the scene.
   *
   * @param morphCounts how many morph targets each node's mesh has
   */
  void convert(Map<String, Integer> nodes, Map<Integer, Integer> morphCounts)
      throws CompileException {
    for (AIAnimation animation : animations) {
      double rate =
          animation.mTicksPerSecond() > 0 ? animation.mTicksPerSecond() : USUAL_TICKS_A_SECOND;
      List<Clip.Channel> channels = new ArrayList<>();
      for (AINodeAnim track : Structs.list(animation.mChannels(), AINodeAnim::create)) {
        Integer node = nodes.get(track.mNodeName().dataString());
        for (Property property : List.of(Property.TRANSLATION, Property.ROTATION, Property.SCALE)) {
          if (node != null) {
            addMotion(track, node, property, rate, channels);
          }
        }
      }
      for (var track : Structs.list(animation.mMorphMeshChannels(), AIMeshMorphAnim::create)) {
        int node = nodes.getOrDefault(track.mName().dataString(), -1);
        int targets = morphCounts.getOrDefault(node, 0);
        if (targets > 0 && track.mNumKeys() > 0) {
          channels.add(morphs(track, node, targets, rate));
        }
      }
      scene.addClip(animation.mName().dataString(), channels);
    }
  }

  private void addMotion(
      AINodeAnim track, int node, Property property, double rate, List<Clip.Channel> channels)
      throws CompileException {
    boolean turns = property == Property.ROTATION;
    boolean shifts = property == Property.TRANSLATION;
    int count =
        turns
            ? track.mNumRotationKeys()
            : shifts ? track.mNumPositionKeys() : track.mNumScalingKeys();
    int field =
        turns
            ? AINodeAnim.MROTATIONKEYS
            : shifts ? AINodeAnim.MPOSITIONKEYS : AINodeAnim.MSCALINGKEYS;
    long key = MemoryUtil.memGetAddress(track.address() + field);
    if (count <= 0 || key == MemoryUtil.NULL) {
      return;
    }
    int width = turns ? 4 : 3;
    float[] times = new float[count];
    float[] values = new float[count * width];
    for (int i = 0; i < count; i++, key += turns ? AIQuatKey.SIZEOF : AIVectorKey.SIZEOF) {
      times[i] = (float) (MemoryUtil.memGetDouble(key) / rate);
      for (int part = 0; part < width; part++) {
        // Assimp keeps a quaternion's w first.
        long at = turns ? AIQuatKey.MVALUE + 4L * ((part + 1) % 4) : AIVectorKey.MVALUE + 4L * part;
        values[i * width + part] = MemoryUtil.memGetFloat(key + at);
      }
    }
    channels.add(scene.channel(node, property, Clip.Interpolation.LINEAR, times, values));
  }

  /** Each key names only the targets that it sets; the others run on between their own keys. */
  private Clip.Channel morphs(AIMeshMorphAnim track, int node, int targets, double rate)
      throws CompileException {
    float[] times = new float[track.mNumKeys()];
    float[] weights = new float[times.length * targets];
    int[] keysSet = new int[targets];
    for (int i = 0; i < times.length; i++) {
      AIMeshMorphKey key = track.mKeys().get(i);
      times[i] = (float) (key.mTime() / rate);
      if (i > 0) {
        System.arraycopy(weights, (i - 1) * targets, weights, i * targets, targets);
      }
      for (int k = 0; k < key.mNumValuesAndWeights(); k++) {
        int target = key.mValues().get(k);
        if (target < 0 || target >= targets) {
          continue;
        }
        float weight = (float) key.mWeights().get(k);
        int last = keysSet[target] - 1;
        float before = last < 0 ? weight : weights[last * targets + target];
        for (int j = last + 1; j <= i; j++) {
          boolean apart = last >= 0 && times[i] > times[last];
          float share = apart ? (times[j] - times[last]) / (times[i] - times[last]) : 1;
          weights[j * targets + target] = before + (weight - before) * share;
        }
        keysSet[target] = i + 1;
      }
    }
    return scene.channel(node, Property.WEIGHTS, Clip.Interpolation.LINEAR, times, weights);
  }
}
