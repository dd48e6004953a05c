package dev.backlot.importer;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Limits;
import dev.backlot.compiler.Plugin;
import dev.backlot.format.Attribute;
import dev.backlot.format.Material;
import dev.backlot.format.Model;
import dev.backlot.format.ModelFile;
import dev.backlot.format.Primitive;
import dev.backlot.format.Texture;
import dev.backlot.format.TextureFile;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.io.TempDir;

/** Compiles files that a test writes, and looks into what comes out. */
abstract class Importing {
  @TempDir Path folder;
  Limits limits = Limits.DEFAULT;
  final Map<String, String> arguments = new HashMap<>();

  /** The latest job. */
  DirectJob job;

  /** Writes text, as UTF-8, or bytes. */
  Path write(String name, Object contents) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.write(file, bytes(contents));
  }

  static byte[] bytes(Object contents) {
    return contents instanceof byte[] raw ? raw : contents.toString().getBytes(UTF_8);
  }

  Path compile(String name, Object contents) throws IOException {
    String extension = name.substring(name.lastIndexOf('.') + 1);
    Plugin plugin =
        List.of(new ModelPlugin(), new TexturePlugin(), new BlenderPlugin(), new UnreadablePlugin())
            .stream()
            .filter(candidate -> candidate.extensions().contains(extension))
            .findFirst()
            .orElseThrow();
    job = new DirectJob(plugin, write(name, contents), limits, arguments);
    return job.run();
  }

  Model model(String name, Object contents) throws IOException {
    return ModelFile.read(compile(name, contents));
  }

  Texture texture(String name, Object contents) throws IOException {
    return TextureFile.read(compile(name, contents));
  }

  void assertRefused(String name, Object contents, CompileException.Reason reason, String words) {
    assertThatThrownBy(() -> compile(name, contents))
        .hasMessageContaining(words)
        .isInstanceOfSatisfying(
            CompileException.class, e -> assertThat(e.reason()).isEqualTo(reason));
  }

  void assertWarned(String words) {
    assertThat(job.warnings).anyMatch(warning -> warning.contains(words));
  }

  static Primitive part(Model model) {
    return model.meshes().get(0).primitives().get(0);
  }

  static Material material(Model model) {
    return model.materials().get(part(model).material());
  }

  static double[] floats(ByteBuffer buffer) {
    ByteBuffer values = buffer.duplicate().order(LITTLE_ENDIAN);
    return IntStream.range(0, values.limit() / 4)
        .mapToDouble(i -> values.getFloat(4 * i))
        .toArray();
  }

  /** Returns a vertex's value, with colours from 0 to 1. */
  static double[] value(Primitive part, Attribute attribute, int vertex) {
    ByteBuffer bytes =
        part.attributes()
            .get(attribute)
            .slice(vertex * attribute.bytes(), attribute.bytes())
            .order(LITTLE_ENDIAN);
    if (!attribute.equals(Attribute.COLOUR) && !attribute.equals(Attribute.JOINTS)) {
      return floats(bytes);
    }
    double white = attribute.equals(Attribute.COLOUR) ? 65535 : 1;
    return IntStream.range(0, 4).mapToDouble(i -> bytes.getChar(2 * i) / white).toArray();
  }

  /** Returns the value of the first vertex at a position. */
  static double[] valueAt(Primitive part, Attribute attribute, double x, double y, double z) {
    int vertex =
        IntStream.range(0, part.vertexCount())
            .filter(i -> new Vector3d(value(part, Attribute.POSITION, i)).distance(x, y, z) < 1e-4)
            .findFirst()
            .orElseThrow();
    return value(part, attribute, vertex);
  }

  static int index(Primitive part, int corner) {
    ByteBuffer indices = part.indices().duplicate().order(LITTLE_ENDIAN);
    return part.indexBytes() == 2 ? indices.getChar(2 * corner) : indices.getInt(4 * corner);
  }

  /** Checks that every triangle runs anticlockwise seen from +Z, and is lit as if it did. */
  static void assertFacesForward(Primitive part) {
    assertThat(part.indexCount()).isPositive();
    for (int corner = 0; corner < part.indexCount(); corner += 3) {
      Vector3d a = new Vector3d(value(part, Attribute.POSITION, index(part, corner)));
      Vector3d b = new Vector3d(value(part, Attribute.POSITION, index(part, corner + 1)));
      Vector3d c = new Vector3d(value(part, Attribute.POSITION, index(part, corner + 2)));
      assertThat(b.sub(a).cross(c.sub(a)).z).isPositive();
      assertNear(value(part, Attribute.NORMAL, index(part, corner)), 0, 0, 1);
    }
  }

  static void assertNear(double[] actual, double... expected) {
    assertThat(actual).containsExactly(expected, within(2e-3));
  }

  static void assertNear(Vec3 actual, double... expected) {
    assertNear(new double[] {actual.x(), actual.y(), actual.z()}, expected);
  }

  static void assertNear(Vec4 actual, double... expected) {
    assertNear(new double[] {actual.x(), actual.y(), actual.z(), actual.w()}, expected);
  }

  /** Returns the bytes of a level's first face, unsigned. */
  static int[] texels(Texture texture, int level) {
    ByteBuffer face = texture.levels().get(level).faces().get(0);
    return IntStream.range(0, face.limit()).map(i -> face.get(i) & 0xFF).toArray();
  }
}
