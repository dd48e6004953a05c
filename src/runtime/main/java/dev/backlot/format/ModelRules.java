package dev.backlot.format;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.List;

/** What a model must satisfy, so that no consumer reads past the end of a list or a buffer. */
final class ModelRules {
  private ModelRules() {}

  /** Checks every reference and length. The cost does not grow with the geometry. */
  static void checkStructure(Model model) {
    int nodes = model.nodes().size();
    model.extras().concealed().forEach(each -> within(each.node(), 0, nodes, "A hidden node"));
    List<Node> all = model.allNodes();
    for (int i = 0; i < nodes; i++) {
      Node node = all.get(i);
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
      for (TextureBinding binding : material.bindings()) {
        within(binding.texture(), 0, model.textures().size(), "A material's texture");
        within(binding.uvSet(), 0, 2, "A material's UV set");
      }
    }
    for (Skin skin : model.skins()) {
      skin.joints().forEach(joint -> within(joint, 0, nodes, "A skin's joint"));
      require(skin.inverseBinds().limit() == 64L * skin.joints().size(), "A skin's length");
    }
    for (Clip clip : model.clips()) {
      clip.channels().forEach(channel -> check(channel, model));
    }
    checkExtras(model, model.extras());
  }

  private static void checkExtras(Model model, Extras extras) {
    int nodes = model.nodes().size();
    extras.hidden().forEach(node -> within(node, 0, nodes, "A hidden node"));
    extras.lights().forEach(light -> within(light.node(), 0, nodes, "A light's node"));
    extras.viewpoints().forEach(view -> within(view.node(), -1, nodes, "A camera's node"));
    for (Variant variant : extras.variants()) {
      for (Variant.Swap swap : variant.swaps()) {
        within(swap.mesh(), 0, model.meshes().size(), "A variant's mesh");
        within(
            swap.primitive(),
            0,
            model.meshes().get(swap.mesh()).primitives().size(),
            "A variant's primitive");
        within(swap.material(), 0, model.materials().size(), "A variant's material");
      }
    }
    for (Track track : extras.tracks()) {
      within(track.clip(), 0, model.clips().size(), "A track's clip");
      within(
          track.index(),
          0,
          track.subject() == Track.Subject.NODE ? nodes : model.materials().size(),
          "A track's subject");
      long key =
          track.times().limit() * (track.interpolation() == Clip.Interpolation.CUBIC ? 3L : 1);
      int values = track.values().limit();
      require(
          key > 0 && track.times().limit() % 4 == 0 && values > 0 && values % key == 0,
          "A track's length");
    }
  }

  /** Checks every index of every primitive, since anyone can forge a checksum. */
  static void checkIndices(Model model) {
    for (List<Mesh> meshes : List.of(model.meshes(), model.standIns())) {
      for (Mesh mesh : meshes) {
        mesh.primitives().forEach(ModelRules::checkIndices);
      }
    }
  }

  private static void checkIndices(Primitive primitive) {
    ByteBuffer indices = primitive.indices().order(LITTLE_ENDIAN);
    int last = primitive.vertexCount() - 1;
    // Negative if any index is, or lies past the last. With no branch, it costs little beside the
    // read.
    int wrong = 0;
    if (primitive.indexBytes() == 2) {
      for (int at = 0; at < indices.limit(); at += 2) {
        wrong |= last - indices.getChar(at);
      }
    } else {
      int[] piece = new int[4096];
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

  private static void check(Primitive primitive, Mesh mesh, Model model) {
    within(primitive.material(), 0, model.materials().size(), "A primitive's material");
    long vertices = primitive.vertexCount();
    primitive
        .attributes()
        .forEach(
            (kind, stream) -> require(stream.limit() == vertices * kind.bytes(), kind + " length"));
    require(primitive.morphs().size() == mesh.morphs().size(), "The number of morph targets");
    primitive.morphs().stream()
        .flatMap(morph -> morph.values().stream())
        .forEach(offsets -> require(offsets.limit() == vertices * 12, "A morph target's length"));
    int corners =
        switch (primitive.topology()) {
          case POINTS -> 1;
          case LINES -> 2;
          case TRIANGLES -> 3;
        };
    require(
        primitive.indices().limit() % (primitive.indexBytes() * corners) == 0,
        "The number of indices");
  }

  private static void check(Clip.Channel channel, Model model) {
    within(channel.node(), 0, model.nodes().size(), "A channel's node");
    int mesh = model.nodes().get(channel.node()).mesh();
    long floats =
        switch (channel.property()) {
          case TRANSLATION, SCALE -> 3;
          case ROTATION -> 4;
          case WEIGHTS -> mesh < 0 ? 0 : model.meshes().get(mesh).morphs().size();
        };
    int times = channel.times().limit();
    int values = channel.interpolation() == Clip.Interpolation.CUBIC ? 3 : 1;
    require(
        times > 0 && times % 4 == 0 && channel.values().limit() == floats * values * times,
        "A channel's length");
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
