package dev.backlot.game;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Mesh;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.PixmapIO;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.VertexAttribute;
import com.badlogic.gdx.graphics.VertexAttributes;
import com.badlogic.gdx.graphics.g3d.Attribute;
import com.badlogic.gdx.graphics.g3d.Material;
import com.badlogic.gdx.graphics.g3d.Model;
import com.badlogic.gdx.graphics.g3d.attributes.TextureAttribute;
import com.badlogic.gdx.graphics.g3d.model.MeshPart;
import com.badlogic.gdx.graphics.g3d.model.Node;
import com.badlogic.gdx.graphics.g3d.model.NodePart;
import com.badlogic.gdx.utils.UBJsonWriter;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.lwjgl.opengl.GL11;

/** Writes a still model in libGDX's own formats, G3DB and PNG, for the benchmark's peer. */
final class G3dbWriter {
  private static final Map<Long, String> USES =
      Map.of(
          TextureAttribute.Diffuse,
          "DIFFUSE",
          TextureAttribute.Normal,
          "NORMAL",
          TextureAttribute.Emissive,
          "EMISSIVE",
          TextureAttribute.Ambient,
          "AMBIENT",
          TextureAttribute.Specular,
          "SPECULAR");
  private final Path folder;
  private final Map<Texture, String> images = new HashMap<>();

  G3dbWriter(Path folder) {
    this.folder = folder;
  }

  void write(Model model, String name) throws IOException {
    try (UBJsonWriter out =
        new UBJsonWriter(new BufferedOutputStream(Files.newOutputStream(folder.resolve(name))))) {
      out.object().set("version", new short[] {0, 1}).array("meshes");
      for (MeshPart part : model.meshParts) {
        mesh(part, out);
      }
      out.pop().array("materials");
      for (int i = 0; i < model.materials.size; i++) {
        material(model.materials.get(i), "m" + i, out);
      }
      out.pop().array("nodes");
      node(model.nodes.first(), model, out);
    }
  }

  private static void mesh(MeshPart part, UBJsonWriter out) throws IOException {
    Mesh mesh = part.mesh;
    out.object().array("attributes");
    for (VertexAttribute attribute : mesh.getVertexAttributes()) {
      out.value(
          switch (attribute.usage) {
            case VertexAttributes.Usage.Position -> "POSITION";
            case VertexAttributes.Usage.Normal -> "NORMAL";
            // A tangent has four floats, which in G3DB only a colour can have.
            case VertexAttributes.Usage.ColorUnpacked, VertexAttributes.Usage.Tangent -> "COLOR";
            case VertexAttributes.Usage.BoneWeight -> "BLENDWEIGHT";
            default -> "TEXCOORD";
          });
    }
    short[] indices = new short[mesh.getNumIndices()];
    mesh.getIndices(indices);
    out.pop()
        .set(
            "vertices",
            mesh.getVertices(new float[mesh.getNumVertices() * mesh.getVertexSize() / 4]));
    out.array("parts")
        .object()
        .set("id", part.id)
        .set("type", "TRIANGLES")
        .set("indices", indices)
        .pop()
        .pop()
        .pop();
  }

  private void material(Material material, String id, UBJsonWriter out) throws IOException {
    out.object().set("id", id).array("textures");
    for (Attribute attribute : material) {
      if (attribute instanceof TextureAttribute map) {
        String file = images.computeIfAbsent(map.textureDescription.texture, this::png);
        out.object().set("id", file).set("filename", file).set("type", USES.get(map.type)).pop();
      }
    }
    out.pop().pop();
  }

  private String png(Texture texture) {
    Pixmap image = new Pixmap(texture.getWidth(), texture.getHeight(), Pixmap.Format.RGB888);
    texture.bind();
    GL11.glPixelStorei(GL11.GL_PACK_ALIGNMENT, 1);
    GL11.glGetTexImage(
        GL11.GL_TEXTURE_2D, 0, GL11.GL_RGB, GL11.GL_UNSIGNED_BYTE, image.getPixels());
    String name = images.size() + ".png";
    PixmapIO.writePNG(Gdx.files.absolute(folder.resolve(name).toString()), image);
    image.dispose();
    return name;
  }

  private static void node(Node node, Model model, UBJsonWriter out) throws IOException {
    out.object()
        .set("id", node.id)
        .set(
            "translation", new float[] {node.translation.x, node.translation.y, node.translation.z})
        .array("parts");
    for (NodePart part : node.parts) {
      out.object()
          .set("meshpartid", part.meshPart.id)
          .set("materialid", "m" + model.materials.indexOf(part.material, true))
          .pop();
    }
    out.pop().array("children");
    for (Node child : node.getChildren()) {
      node(child, model, out);
    }
    out.pop().pop();
  }
}
