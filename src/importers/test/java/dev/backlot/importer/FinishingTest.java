package dev.backlot.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backlot.format.Attribute;
import dev.backlot.format.Model;
import dev.backlot.format.Primitive;
import java.io.IOException;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lwjgl.BufferUtils;
import org.lwjgl.util.meshoptimizer.MeshOptimizer;
import org.lwjgl.util.meshoptimizer.MeshoptVertexCacheStatistics;

/** What every model gets, whatever its format. */
class FinishingTest extends Importing {
  private static final String CUBE =
      """
      v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 0 1\nv 1 0 1\nv 1 1 1\nv 0 1 1
      f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8
      """;

  @ParameterizedTest
  @ValueSource(strings = {"", "s off\n"})
  void aHardEdgedCubeHas24VerticesAnd36ShortIndices(String smoothing) throws IOException {
    Primitive cube = part(model("cube.obj", smoothing + CUBE));
    assertThat(cube.vertexCount()).isEqualTo(24);
    assertThat(cube.indices().limit()).isEqualTo(36 * 2);
    assertThat(floats(cube.attributes().get(Attribute.NORMAL))).containsOnly(-1, 0, 1);
  }

  @Test
  void aGentleSurfaceIsSmoothedUnlessFlatIsAskedFor() throws IOException {
    assertThat(model("a.obj", Models.sheetObj(10, "")).facts().vertices()).isEqualTo(121);
    arguments.put("normals", "flat");
    assertThat(model("a.obj", Models.sheetObj(10, "")).facts().vertices()).isEqualTo(220);
  }

  @Test
  void tangentsFollowGltfAndSplitAtAMirrorSeam() throws IOException {
    assertNear(value(part(model("a.obj", Models.OBJ)), Attribute.TANGENT, 0), 1, 0, 0, 1);
    write("a.mtl", "newmtl bumpy\nnorm bumps.png\n");
    String mirrored =
        "mtllib a.mtl\nusemtl bumpy\n" + Models.OBJ + "v 2 0 0\nv 2 1 0\nf 2/2 5/1 6/4 3/3\n";
    Primitive part = part(model("a.obj", mirrored));
    assertThat(part.vertexCount()).isEqualTo(8);
    assertNear(valueAt(part, Attribute.TANGENT, 0, 0, 0), 1, 0, 0, 1);
    assertNear(valueAt(part, Attribute.TANGENT, 2, 0, 0), -1, 0, 0, -1);
  }

  @Test
  void verticesThatOnlyALateMorphPartsAreNotMerged() throws IOException {
    Gltf gltf =
        new Gltf()
            .floats("VEC3", 6, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0)
            .floats("VEC3", 6, new double[18])
            .floats("VEC3", 6, Arrays.copyOf(new double[] {7}, 18))
            .set("meshes/0/primitives", "[{attributes: {POSITION: 3}}]")
            .primitive("targets", "[" + "{POSITION: 4}, ".repeat(20) + "{POSITION: 5}]");
    assertThat(model("a.glb", gltf.glb()).facts().vertices()).isEqualTo(5);
  }

  @Test
  void shuffledTrianglesAreOrderedForTheCacheTheSameWayEachTime() throws IOException {
    List<String> lines = new ArrayList<>(Models.sheetObj(40, "").lines().toList());
    Collections.shuffle(lines.subList(41 * 41, lines.size()), new Random(1));
    String shuffled = String.join("\n", lines) + "\n";
    byte[] first = Files.readAllBytes(compile("a.obj", shuffled));
    assertThat(compile("a.obj", shuffled)).hasBinaryContent(first);
    assertThat(missesPerTriangle(part(model("a.obj", shuffled)))).isLessThan(0.8);
  }

  @Test
  void aHeavyModelHasWideIndicesAndAStandInOfItsShape() throws IOException {
    assertThat(model("light.obj", Models.OBJ).standIns()).isEmpty();
    Model model = model("a.obj", Models.sheetObj(320, "s off\n"));
    assertThat(part(model).indexBytes()).isEqualTo(4);
    assertThat(part(model).attributes()).containsOnlyKeys(Attribute.POSITION);
    assertThat(missesPerTriangle(part(model))).isLessThan(0.8);
    Primitive standIn = model.standIns().get(0).primitives().get(0);
    assertThat(standIn.indexCount() / 3).isBetween(10_000, 20_000);
    assertThat(standIn.bounds().size().x()).isCloseTo(320, within(8.0));
  }

  @Test
  void aStretchedAndTurnedInstanceIsMeasuredExactly() throws IOException {
    Gltf gltf = new Gltf().set("nodes/0/matrix", "[2,2,0,0, -1,1,0,0, 0,0,1,0, 0,0,7,1]");
    Model model = model("a.glb", gltf.glb());
    assertThat(model.facts().area()).isCloseTo(4, within(1e-6));
    assertNear(model.facts().bounds().min(), -1, 0, 7);
    assertNear(model.facts().bounds().max(), 2, 3, 7);
  }

  @Test
  void anyStarShapedFaceIsCoveredExactly() throws IOException {
    Random random = new Random(2);
    for (int round = 0; round < 40; round++) {
      int corners = 4 + random.nextInt(round * 10 + 1);
      double step = 2 * Math.PI / corners;
      double[] radii = random.doubles(corners, 0.1, 1).toArray();
      StringBuilder vertices = new StringBuilder();
      StringBuilder face = new StringBuilder("f");
      double area = 0;
      for (int i = 0; i < corners; i++) {
        vertices.append(
            "v " + radii[i] * Math.cos(i * step) + " " + radii[i] * Math.sin(i * step) + " 0\n");
        face.append(' ').append(i + 1);
        area += radii[i] * radii[(i + 1) % corners] * Math.sin(step) / 2;
      }
      Model model = model("star.obj", vertices.append(face).append('\n'));
      assertThat(model.facts().triangles()).isEqualTo(corners - 2);
      assertThat(model.facts().area()).isCloseTo(area, within(1e-5));
    }
  }

  private static double missesPerTriangle(Primitive part) {
    IntBuffer indices = BufferUtils.createIntBuffer(part.indexCount());
    indices.put(0, IntStream.range(0, part.indexCount()).map(i -> index(part, i)).toArray());
    return MeshOptimizer.meshopt_analyzeVertexCache(
            indices, part.vertexCount(), 16, 0, 0, MeshoptVertexCacheStatistics.create())
        .acmr();
  }
}
