package dev.backlot.gdx;

import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g3d.Material;
import com.badlogic.gdx.graphics.g3d.Model;
import com.badlogic.gdx.graphics.g3d.attributes.IntAttribute;
import com.badlogic.gdx.graphics.g3d.model.MeshPart;
import com.badlogic.gdx.graphics.g3d.model.Node;
import com.badlogic.gdx.graphics.g3d.model.NodePart;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.utils.ArrayMap;
import dev.backlot.asset.Dependency;
import dev.backlot.asset.Staged;
import dev.backlot.content.ModelSource;
import dev.backlot.format.Primitive;
import dev.backlot.format.Skin;
import dev.backlot.format.Storage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One model on its way: converted as this is made, on a worker, and then uploaded in steps. */
final class ModelUpload implements Staged<Model> {
  private final ModelSource<Texture> source;
  private final int maxBones;
  private final boolean keep;
  private final LoadedGdxModel model;
  private final GdxNodes nodes;
  private final Storage storage = new Storage();
  private final Steps steps = new Steps();
  private final Map<Shape, List<BonedPart>> parts = new HashMap<>();
  private final Map<Surface, Material> materials = new LinkedHashMap<>();
  private boolean finished;

  private record Shape(Primitive primitive, boolean skinned) {}

  private record Surface(int material, boolean mirrored) {}

  private record BonedPart(MeshPart mesh, List<Integer> bones) {}

  ModelUpload(ModelSource<Texture> source, int maxBones, boolean keep) {
    this.source = source;
    this.maxBones = maxBones;
    this.keep = keep;
    model = new LoadedGdxModel(source.collider());
    nodes = new GdxNodes(source.data());
    model.nodes.add(nodes.root);
    BitSet hidden = source.data().hiddenNodes();
    for (int i = 0; i < nodes.all.size(); i++) {
      model.nodeIds.add(nodes.all.get(i).id);
      if (!hidden.get(i)) {
        addParts(source.data().nodes().get(i), nodes.all.get(i));
      }
    }
    source.data().clips().forEach(clip -> model.animations.add(GdxClips.convert(clip, nodes.all)));
    model.bytes += storage.bytes() * (keep ? 2 : 1);
  }

  private void addParts(dev.backlot.format.Node from, Node node) {
    for (Primitive primitive :
        from.mesh() < 0
            ? List.<Primitive>of()
            : source.data().meshes().get(from.mesh()).primitives()) {
      boolean skinned =
          from.skin() >= 0
              && primitive.attributes().containsKey(dev.backlot.format.Attribute.JOINTS);
      Surface surface =
          new Surface(primitive.material(), !skinned && node.globalTransform.det3x3() < 0);
      for (BonedPart part : parts.computeIfAbsent(new Shape(primitive, skinned), this::split)) {
        NodePart placed =
            new NodePart(part.mesh, materials.computeIfAbsent(surface, first -> new Material("")));
        if (!part.bones.isEmpty()) {
          bind(placed, part.bones, source.data().skins().get(from.skin()));
        }
        node.parts.add(placed);
      }
    }
  }

  private List<BonedPart> split(Shape shape) {
    Primitive primitive = shape.primitive;
    int type =
        switch (primitive.topology()) {
          case POINTS -> GL20.GL_POINTS;
          case LINES -> GL20.GL_LINES;
          case TRIANGLES -> GL20.GL_TRIANGLES;
        };
    List<BonedPart> runs = new ArrayList<>();
    for (MeshSplitter splitter = new MeshSplitter(primitive, shape.skinned, maxBones);
        splitter.hasNext(); ) {
      MeshData data =
          new Interleaver(primitive, splitter.next())
              .into(storage, source.data().materials().get(primitive.material()));
      GpuVertices vertices = new GpuVertices(data, keep, steps);
      GpuIndices indices = new GpuIndices(data.indices(), keep, steps);
      model.manageDisposable(vertices);
      model.manageDisposable(indices);
      MeshPart part =
          new MeshPart("part " + model.meshParts.size, null, 0, indices.getNumIndices(), type);
      model.meshParts.add(part);
      runs.add(new BonedPart(part, data.bones()));
      // A mesh puts itself on a list that only the render thread may touch.
      steps.add(
          () -> {
            part.mesh = new GpuMesh(vertices, indices, data.box());
            part.update();
            model.meshes.add(part.mesh);
            model.manageDisposable(part.mesh);
          });
    }
    return runs;
  }

  private void bind(NodePart part, List<Integer> bones, Skin skin) {
    part.invBoneBindTransforms = new ArrayMap<>(true, bones.size(), Node.class, Matrix4.class);
    part.bones = new Matrix4[bones.size()];
    Arrays.setAll(part.bones, bone -> new Matrix4());
    for (int bone : bones) {
      Matrix4 inverseBind = new Matrix4();
      skin.inverseBinds().asFloatBuffer().get(16 * bone, inverseBind.val);
      part.invBoneBindTransforms.insert(
          part.invBoneBindTransforms.size, nodes.all.get(skin.joints().get(bone)), inverseBind);
    }
  }

  @Override
  public double advance() {
    return steps.advance();
  }

  @Override
  public Model finish() {
    materials.forEach(
        (surface, material) -> {
          Material made =
              GdxMaterials.convert(
                  source.data().materials().get(surface.material),
                  index -> source.texture(index).flatMap(Dependency::current));
          material.id = made.id;
          material.set(made);
          if (surface.mirrored && !material.has(IntAttribute.CullFace)) {
            material.set(IntAttribute.createCullFace(GL20.GL_FRONT));
          }
          model.materials.add(material);
        });
    model.calculateTransforms();
    finished = true;
    if (keep) {
      model.manageDisposable(storage::close);
    }
    return model;
  }

  @Override
  public void close() {
    if (!finished) {
      model.dispose();
    }
    if (!finished || !keep) {
      storage.close();
    }
  }
}
