package dev.backlot.content;

import static org.awaitility.Awaitility.await;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.Assets;
import dev.backlot.asset.Handle;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import javax.imageio.ImageIO;

/** What the tests of this package share: small source files, and pumping until loads have ended. */
final class Studio {
  private Studio() {}

  static void settle(Assets assets) {
    await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(2))
        .atMost(Duration.ofMinutes(1))
        .until(() -> !assets.pump(Duration.ofSeconds(1)) && assets.pending() == 0);
  }

  static <T> Handle<T> load(Assets assets, AssetId<T> id) {
    Handle<T> handle = assets.load(id);
    settle(assets);
    return handle;
  }

  /** Writes a triangle and its material library, both named after {@code obj}. */
  static Path triangle(Path obj, String material) throws IOException {
    String library = obj.getFileName() + ".mtl";
    Files.writeString(obj.resolveSibling(library), "newmtl m\n" + material + "\n");
    return Files.writeString(
        obj,
        "mtllib %s\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n"
            .formatted(library));
  }

  static Path png(Path file, int side, int rgb) throws IOException {
    BufferedImage image = new BufferedImage(side, side, BufferedImage.TYPE_INT_RGB);
    int[] texels = new int[side * side];
    Arrays.fill(texels, rgb);
    image.setRGB(0, 0, side, side, texels, 0, side);
    ImageIO.write(image, "png", file.toFile());
    return file;
  }

  /**
   * Writes a glTF triangle whose positions are in {@code positions.bin} and whose image is inside.
   */
  static Path gltf(Path file, int rgb) throws IOException {
    Path image = png(file.resolveSibling("inside.tmp"), 8, rgb);
    String encoded = Base64.getEncoder().encodeToString(Files.readAllBytes(image));
    Files.delete(image);
    positions(file, 1);
    return Files.writeString(
        file,
        """
        {"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
         "meshes":[{"primitives":[{"attributes":{"POSITION":0,"TEXCOORD_0":1},"material":0}]}],
         "materials":[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}],
         "textures":[{"source":0}],"images":[{"uri":"data:image/png;base64,%s"}],
         "buffers":[{"uri":"positions.bin","byteLength":36}],
         "bufferViews":[{"buffer":0,"byteLength":36}],
         "accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"},
                      {"bufferView":0,"componentType":5126,"count":3,"type":"VEC2"}]}
        """
            .formatted(encoded));
  }

  static void positions(Path gltf, float width) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(36).order(ByteOrder.LITTLE_ENDIAN);
    bytes.putFloat(12, width).putFloat(28, 1);
    Files.write(gltf.resolveSibling("positions.bin"), bytes.array());
  }

  /** Returns the red of a texture's first texel. */
  static int red(ModelTexture texture) {
    return Byte.toUnsignedInt(
        texture.texture().orElseThrow().levels().get(0).faces().get(0).get(0));
  }
}
