package dev.backlot.format;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BoxTreeTest {
  private static final int TRIANGLES = 300;

  @Test
  void aTreeFindsWhatTryingEveryTriangleFinds() {
    Random random = new Random(1);
    ByteBuffer positions = ByteBuffer.allocate(36 * TRIANGLES).order(LITTLE_ENDIAN);
    ByteBuffer indices = ByteBuffer.allocate(6 * TRIANGLES).order(LITTLE_ENDIAN);
    for (int i = 0; i < 9 * TRIANGLES; i++) {
      positions.putFloat(
          4 * i,
          i % 9 < 3
              ? random.nextFloat(-5, 5)
              : positions.getFloat(4 * i - 12) + random.nextFloat(-1, 1));
      indices.putChar(2 * (i / 3), (char) (i / 3));
    }
    BoxTree whole = tree(positions, indices);
    List<BoxTree> singles =
        IntStream.range(0, TRIANGLES)
            .mapToObj(i -> tree(positions, indices.slice(6 * i, 6).order(LITTLE_ENDIAN)))
            .toList();
    int hits = 0;
    for (int ray = 0; ray < 200; ray++) {
      Vec3 origin =
          new Vec3(random.nextDouble(-5, 5), random.nextDouble(-5, 5), random.nextDouble(-5, 5));
      Vec3 direction =
          new Vec3(random.nextInt(-1, 2), random.nextGaussian(), random.nextInt(-1, 2));
      Optional<Double> nearest =
          singles.stream()
              .flatMap(one -> one.cast(origin, direction, BoxTree.Faces.BOTH).stream())
              .map(BoxTree.Hit::distance)
              .min(Double::compare);
      assertThat(whole.cast(origin, direction, BoxTree.Faces.BOTH).map(BoxTree.Hit::distance))
          .isEqualTo(nearest);
      hits += nearest.isPresent() ? 1 : 0;
    }
    assertThat(hits).isBetween(20, 180);
  }

  private static BoxTree tree(ByteBuffer positions, ByteBuffer indices) {
    return BoxTree.of(
        new Primitive(
            Primitive.Topology.TRIANGLES, 0, Map.of(Attribute.POSITION, positions), indices));
  }
}
