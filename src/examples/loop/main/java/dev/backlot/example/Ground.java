package dev.backlot.example;

import dev.backlot.format.Attribute;
import dev.backlot.format.Material;
import dev.backlot.format.Model;
import dev.backlot.format.Primitive;
import dev.backlot.format.Storage;
import dev.backlot.format.Vec4;
import java.nio.ByteBuffer;
import java.util.Map;

/** A mesh built in code. */
final class Ground {
  private Ground() {}

  static Model square(float side) {
    Storage storage = new Storage();
    ByteBuffer positions = storage.allocate(4 * Attribute.POSITION.bytes());
    positions.asFloatBuffer().put(new float[] {0, 0, 0, 0, 0, side, side, 0, side, side, 0, 0});
    ByteBuffer indices = storage.allocate(6 * Short.BYTES);
    indices.asShortBuffer().put(new short[] {0, 1, 2, 0, 2, 3});
    Map<Attribute, ByteBuffer> attributes = Map.of(Attribute.POSITION, positions);
    Primitive square = new Primitive(Primitive.Topology.TRIANGLES, 0, attributes, indices);
    return new Model.Builder(storage)
        .add("ground", square, Material.plain("grass", new Vec4(0.2, 0.5, 0.1, 1)))
        .build();
  }
}
