package dev.backlot.format.internal;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.backlot.format.Clip;
import dev.backlot.format.Material;
import dev.backlot.format.Mesh;
import dev.backlot.format.Model;
import dev.backlot.format.MorphOffsets;
import dev.backlot.format.Node;
import dev.backlot.format.Primitive;
import dev.backlot.format.Skin;
import dev.backlot.format.TextureBinding;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.List;

/** What a model must satisfy, so that no consumer reads past the end of a list or a buffer. */
public final class ModelRules {
  private ModelRules() {}

  /** Checks every reference, length and index, since anyone can forge a checksum. */
  public static void check(Model model) {
    int nodes = model.nodes().size();
    for (int i = 0; i < nodes; i++) {
      Node node = model.nodes().get(i);
      within(node.parent(), -1, i, "A node's parent");
      within(node.mesh(), -1, model.meshes().size(), "A node's mesh");
      within(node.skin(), -1, model.skins().size(), "A node's skin");
    }
    require(
        model.standIns().isEmpty() || model.standIns().size() == model.meshes().size(),
        "The number of stand-ins");
    for (List<Mesh> meshes : List.of(model.meshes(), model.standIns())) {
      for (Mesh mesh : meshes) {
        mesh.primitives().forEach(primitive -> check(primitive, mesh, model));
      }
    }
    for (Material material : model.materials()) {
      for (TextureBinding binding : material.textures().values()) {
        within(binding.texture(), 0, model.textures().size(), "A material's texture");
        require(binding.uvSet() >= 0, "A material's UV set");
        within(binding.channel().index(), -1, 4, "A material's channel");
      }
    }
    for (Skin skin : model.skins()) {
      skin.joints().forEach(joint -> within(joint, 0, nodes, "A skin's joint"));
      require(skin.inverseBinds().limit() == 64L * skin.joints().size(), "A skin's length");
    }
    for (Clip clip : model.clips()) {
      clip.channels().forEach(channel -> check(channel, model));
    }
    model.lights().forEach(light -> within(light.node(), 0, nodes, "A light's node"));
    model.viewpoints().forEach(view -> within(view.node(), -1, nodes, "A camera's node"));
  }

  private static void check(Primitive primitive, Mesh mesh, Model model) {
    within(primitive.material(), 0, model.materials().size(), "A primitive's material");
    primitive
        .variants()
        .values()
        .forEach(material -> within(material, 0, model.materials().size(), "A variant's material"));
    int vertices = primitive.vertexCount();
    primitive
        .attributes()
        .forEach(
            (kind, stream) ->
                require(stream.limit() == (long) vertices * kind.bytes(), kind + " length"));
    require(primitive.morphs().size() == mesh.morphs().size(), "The number of morph targets");
    for (MorphOffsets morph : primitive.morphs()) {
      int listed = morph.vertices().limit() / 4;
      long bytes = morph.positions().limit();
      require(
          bytes == 12L * listed || (listed == 0 && bytes == 12L * vertices),
          "A morph target's length");
      require(
          morph.normals().limit() == 0 || morph.normals().limit() == bytes,
          "The length of a morph target's normals");
      checkIndices(morph.vertices(), 4, vertices);
    }
    require(
        primitive.indices().limit() % (primitive.indexBytes() * primitive.topology().corners())
            == 0,
        "The number of indices");
    checkIndices(primitive.indices(), primitive.indexBytes(), vertices);
  }

  private static void checkIndices(ByteBuffer indices, int size, int vertices) {
    indices.order(LITTLE_ENDIAN);
    int last =
        vertices - 1; // Negative if any index is, or lies past the last. With no branch, this costs
    // little.
    int wrong = 0;
    if (size == 2) {
      for (int at = 0; at < indices.limit(); at += 2) {
        wrong |= last - indices.getChar(at);
      }
    } else {
      int[] piece = new int[Math.min(4096, indices.limit() / 4)];
      for (IntBuffer all = indices.asIntBuffer(); all.hasRemaining(); ) {
        int count = Math.min(piece.length, all.remaining());
        all.get(piece, 0, count);
        for (int i = 0; i < count; i++) {
          wrong |= piece[i] | (last - piece[i]);
        }
      }
    }
    require(wrong >= 0, "An index");
  }

  private static void check(Clip.Channel channel, Model model) {
    boolean ofMaterial = channel.property() == Clip.Property.MATERIAL;
    within(
        channel.target(),
        0,
        (ofMaterial ? model.materials() : model.nodes()).size(),
        "A channel's target");
    int times = channel.times().limit();
    require(times > 0 && times % 4 == 0, "A channel's length");
    int mesh = ofMaterial ? -1 : model.nodes().get(channel.target()).mesh();
    long floats =
        switch (channel.property()) {
          case TRANSLATION, SCALE -> 3;
          case ROTATION -> 4;
          case WEIGHTS -> mesh < 0 ? 0 : model.meshes().get(mesh).morphs().size();
          case VISIBLE -> 1;
          case MATERIAL -> Math.max(1, channel.width());
        };
    int values = channel.interpolation() == Clip.Interpolation.CUBIC ? 3 : 1;
    require(channel.values().limit() == floats * values * times, "A channel's length");
  }

  private static void within(int index, int first, int end, String what) {
    require(index >= first && index < end, what);
  }

  private static void require(boolean holds, String what) {
    if (!holds) {
      throw new IllegalArgumentException(what + " is out of range.");
    }
  }
}
