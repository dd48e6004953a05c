package dev.backlot.content;

import dev.backlot.format.Attribute;
import dev.backlot.format.Material;
import dev.backlot.format.Model;
import dev.backlot.format.PixelFormat;
import dev.backlot.format.Primitive;
import dev.backlot.format.Storage;
import dev.backlot.format.Texture;
import dev.backlot.format.TextureFacts;
import dev.backlot.format.Vec4;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;

/** What stands for an asset before any of it has been read. */
final class Placeholders {
  private static final int GREY = 160;
  private static final int[][] CORNERS = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};

  private Placeholders() {}

  /** Returns one grey texel. */
  static Texture texture() {
    Storage storage = new Storage();
    ByteBuffer texel = storage.allocate(4).putInt(0, 0xFF000000 | GREY * 0x010101);
    return new Texture(
        new TextureFacts("Placeholder", 1, 1, 1, false, new Vec4(GREY, GREY, GREY, 255)),
        PixelFormat.RGBA8,
        true,
        List.of(new Texture.Level(1, 1, List.of(texel))),
        storage);
  }

  /** Returns a grey unit cube about the origin. */
  static Model model() {
    Storage storage = new Storage();
    ByteBuffer positions = storage.allocate(24 * Attribute.POSITION.bytes());
    ByteBuffer normals = storage.allocate(24 * Attribute.NORMAL.bytes());
    ByteBuffer indices = storage.allocate(36 * Short.BYTES);
    for (int face = 0; face < 6; face++) {
      int axis = face / 2;
      int sign = face % 2 == 0 ? 1 : -1;
      for (int[] corner : CORNERS) {
        int[] point = new int[3];
        point[axis] = sign;
        point[(axis + 1) % 3] = corner[0] * sign;
        point[(axis + 2) % 3] = corner[1];
        for (int i = 0; i < 3; i++) {
          positions.putFloat(point[i] * 0.5f);
          normals.putFloat(i == axis ? sign : 0);
        }
      }
      for (int corner : new int[] {0, 1, 2, 0, 2, 3}) {
        indices.putShort((short) (face * 4 + corner));
      }
    }
    Primitive cube =
        new Primitive(
            Primitive.Topology.TRIANGLES,
            0,
            Map.of(Attribute.POSITION, positions.flip(), Attribute.NORMAL, normals.flip()),
            indices.flip());
    return new Model.Builder(storage)
        .add("Placeholder", cube, Material.plain("Placeholder", new Vec4(0.35, 0.35, 0.35, 1)))
        .build();
  }
}
