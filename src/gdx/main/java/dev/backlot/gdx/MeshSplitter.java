package dev.backlot.gdx;

import com.badlogic.gdx.utils.ShortArray;
import dev.backlot.format.Attribute;
import dev.backlot.format.Primitive;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Cuts a primitive into runs that 16-bit indices, and a shader's bones, can reach. */
final class MeshSplitter {
  static final int LEAST_BONES = 12;
  private static final int MOST_VERTICES = 0xFFFF;

  private final ByteBuffer indices;
  private final int indexBytes;
  private final int corners;
  private final int elements;
  private final int maxBones;
  private final boolean shares;
  private final @Nullable ByteBuffer joints;
  private final @Nullable ByteBuffer weights;
  private final BitSet taken = new BitSet();

  /** For each of the primitive's vertices, one more than its index in the current run. */
  private final char[] placed;

  /**
   * One run.
   *
   * @param vertices the primitive's index of each
   * @param bones the skin's index of each joint that it follows
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Run(int[] vertices, short[] indices, List<Integer> bones) {}

  MeshSplitter(Primitive primitive, boolean skinned, int maxBones) {
    this.maxBones = maxBones;
    indices = primitive.indices();
    indexBytes = primitive.indexBytes();
    corners = primitive.topology().corners();
    elements = primitive.count(primitive.topology());
    shares = !isFlat(primitive);
    joints = skinned ? primitive.attributes().get(Attribute.JOINTS) : null;
    weights = skinned ? primitive.attributes().get(Attribute.WEIGHTS) : null;
    placed = new char[primitive.vertexCount()];
  }

  /** Such triangles need a normal each, and so vertices of their own. */
  static boolean isFlat(Primitive primitive) {
    return primitive.topology() == Primitive.Topology.TRIANGLES
        && !primitive.attributes().containsKey(Attribute.NORMAL);
  }

  boolean hasNext() {
    return taken.nextClearBit(0) < elements;
  }

  Run next() {
    int[] vertices = new int[Math.min(MOST_VERTICES, shares ? placed.length : corners * elements)];
    ShortArray run = new ShortArray();
    Set<Integer> bones = new LinkedHashSet<>();
    int count = 0;
    for (int element = taken.nextClearBit(0);
        element < elements && count + corners <= MOST_VERTICES;
        element = taken.nextClearBit(element + 1)) {
      if (takeBones(element, bones)) {
        taken.set(element);
        for (int corner = 0; corner < corners; corner++) {
          int vertex = vertex(element, corner);
          if (placed[vertex] == 0 || !shares) {
            vertices[count++] = vertex;
            placed[vertex] = (char) count;
          }
          run.add(placed[vertex] - 1);
        }
      }
    }
    for (int i = 0; i < count; i++) {
      placed[vertices[i]] = 0;
    }
    return new Run(Arrays.copyOf(vertices, count), run.toArray(), List.copyOf(bones));
  }

  private int vertex(int element, int corner) {
    int at = element * corners + corner;
    return corners == 1
        ? element
        : indexBytes == 2 ? indices.getChar(2 * at) : indices.getInt(4 * at);
  }

  /** Adds an element's bones, if they fit. */
  private boolean takeBones(int element, Set<Integer> bones) {
    if (joints == null || weights == null) {
      return true;
    }
    Set<Integer> more = new LinkedHashSet<>();
    for (int i = 0; i < 4 * corners; i++) {
      int influence = 4 * vertex(element, i / 4) + i % 4;
      int joint = joints.getChar(2 * influence);
      if (weights.getFloat(4 * influence) != 0 && !bones.contains(joint)) {
        more.add(joint);
      }
    }
    boolean fits = bones.size() + more.size() <= maxBones;
    if (fits) {
      bones.addAll(more);
    }
    return fits;
  }
}
