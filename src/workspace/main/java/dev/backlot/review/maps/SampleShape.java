package dev.backlot.review.maps;

import dev.backlot.format.Attribute;
import dev.backlot.format.Material;
import dev.backlot.format.Model;
import dev.backlot.format.Primitive;
import dev.backlot.format.Storage;
import dev.backlot.format.Vec4;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.joml.Vector3d;

/** A shape to see a material on, a metre across. */
public enum SampleShape {
  BALL,
  CUBE,
  PLANE;

  /** The caller closes its storage. */
  public Model model() {
    int steps = this == BALL ? 64 : 1;
    int sheets = this == CUBE ? 6 : 1;
    int count = sheets * (steps + 1) * (steps + 1);
    Storage storage = new Storage();
    ByteBuffer positions = storage.allocate(12 * count);
    ByteBuffer normals = storage.allocate(12 * count);
    ByteBuffer uvs = storage.allocate(8 * count);
    ByteBuffer indices = storage.allocate(12 * sheets * steps * steps);
    for (int vertex = 0; vertex < count; vertex++) {
      int column = vertex % (steps + 1);
      int row = vertex / (steps + 1) % (steps + 1);
      double u = (double) column / steps;
      double v = (double) row / steps;
      Vector3d normal = new Vector3d(0, 0, 1);
      Vector3d point = new Vector3d(u - 0.5, 0.5 - v, this == CUBE ? 0.5 : 0);
      if (this == BALL) {
        normal.rotateX(Math.PI * (v - 0.5)).rotateY(Math.PI * (2 * u - 1)).mul(0.5, point);
      } else {
        int side = this == PLANE ? 5 : vertex / 4;
        for (Vector3d each : List.of(normal, point)) {
          each.rotateX(side < 4 ? 0 : Math.PI * (4.5 - side))
              .rotateY(side < 4 ? side * Math.PI / 2 : 0);
        }
      }
      positions
          .putFloat((float) point.x)
          .putFloat((float) point.y + (this == PLANE ? 0.002f : 0.5f))
          .putFloat((float) point.z);
      normals.putFloat((float) normal.x).putFloat((float) normal.y).putFloat((float) normal.z);
      // Twice round a ball keeps its texels square.
      uvs.putFloat((float) (this == BALL ? 2 * u : u)).putFloat((float) v);
      if (column < steps && row < steps) {
        for (int corner : new int[] {0, steps + 1, 1, 1, steps + 1, steps + 2}) {
          indices.putChar((char) (vertex + corner));
        }
      }
    }
    Model.Builder model = new Model.Builder(storage);
    model.metresPerUnit = 1;
    return model
        .add(
            "Swatch",
            new Primitive(
                Primitive.Topology.TRIANGLES,
                0,
                Map.of(
                    Attribute.POSITION,
                    positions.flip(),
                    Attribute.NORMAL,
                    normals.flip(),
                    Attribute.UV0,
                    uvs.flip()),
                indices.flip()),
            Material.plain("Material", new Vec4(0.6, 0.6, 0.6, 1)))
        .build();
  }
}
