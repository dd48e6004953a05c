package dev.backlot.gdx;

import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g3d.Material;
import com.badlogic.gdx.graphics.g3d.Model;
import com.badlogic.gdx.graphics.g3d.attributes.IntAttribute;
import com.badlogic.gdx.graphics.g3d.model.MeshPart;
import com.badlogic.gdx.graphics.g3d.model.Node;
import com.badlogic.gdx.graphics.g3d.model.NodePart;
import com.badlogic.gdx.graphics.g3d.utils.TextureDescriptor;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.utils.ArrayMap;
import dev.backlot.asset.Dependency;
import dev.backlot.asset.Staged;
import dev.backlot.content.ModelSource;
import dev.backlot.format.Clip;
import dev.backlot.format.Collider;
import dev.backlot.format.Material.Slot;
import dev.backlot.format.Primitive;
import dev.backlot.format.Skin;
import dev.backlot.format.Storage;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One model on its way: converted as this is made, on a worker, and then uploaded in steps. */
final class ModelUpload implements Staged<Model> {
  private final ModelSource<Texture> source;
  private final int maxBones;
  private final Materials maker;
  private final boolean keep;
  private final LoadedGdxModel model;
  private final GdxNodes nodes;
  private final Storage storage = new Storage();
  private final Steps steps = new Steps();
  private final Map<Shape, List<BonedPart>> parts = new HashMap<>();
  private final Map<Surface, Material> materials = new LinkedHashMap<>();
  private boolean finished;

  private record Shape(Primitive primitive, boolean skinned) {}

  /** A part with morphs has a material of its own, which holds its weights. */
  private record Surface(
      int material, boolean mirrored, Morphs.@Nullable Shared morphs, int node) {}

  private record BonedPart(MeshPart mesh, List<Integer> bones, MeshSplitter.Run run) {}

  ModelUpload(ModelSource<Texture> source, ModelUploader.Settings settings) {
    this.source = source;
    maxBones = settings.maxBones();
    keep = settings.keepsVertices();
    maker = settings.materials();
    model =
        new LoadedGdxModel(
            source
                .collider()
                .or(
                    () ->
                        settings.pickable()
                            ? Optional.of(new Collider(source.data()))
                            : Optional.empty()));
    nodes = new GdxNodes(source.data());
    model.nodes.add(nodes.root);
    BitSet hidden = source.data().hiddenNodes();
    for (int i = 0; i < nodes.all.size(); i++) {
      model.nodeIds.add(nodes.all.get(i).id);
      dev.backlot.format.Node from = source.data().nodes().get(i);
      boolean level =
          from.parent() >= 0
              && !hidden.get(from.parent())
              && (from.level().index() == 0 || from.level().error() > 0);
      if (level) {
        model
            .levels
            .computeIfAbsent(from.parent(), first -> new LinkedHashMap<>())
            .put(nodes.all.get(i).id, from.level().error());
      }
      if (!hidden.get(i) || level) {
        addParts(i, from, nodes.all.get(i));
      }
      boolean shown = !hidden.get(i);
      nodes.all.get(i).parts.forEach(part -> part.enabled = shown);
    }
    model
        .levels
        .values()
        .removeIf(
            levels ->
                levels.values().stream().filter(error -> error == 0).count() != 1
                    || levels.size() < 2);
    source.data().clips().forEach(clip -> model.animations.add(GdxClips.convert(clip, nodes.all)));
    model.bytes += storage.bytes() * (keep ? 2 : 1);
  }

  private Morphs.@Nullable Shared morphs(int node, Primitive primitive, BonedPart part) {
    if (!maker.morphs() || primitive.morphs().isEmpty()) {
      return null;
    }
    List<String> names =
        source.data().meshes().get(source.data().nodes().get(node).mesh()).morphs().stream()
            .map(dev.backlot.format.Mesh.Morph::name)
            .toList();
    Morphs.Shared shared = Morphs.plan(names, primitive, part.run.vertices(), storage, steps);
    model.manageDisposable(shared);
    for (Clip clip : source.data().clips()) {
      clip.channels().stream()
          .filter(
              channel -> channel.property() == Clip.Property.WEIGHTS && channel.target() == node)
          .forEach(
              keys ->
                  shared.keys.put(
                      clip.name(),
                      new Clip.Channel(
                          node,
                          keys.property(),
                          "",
                          keys.interpolation(),
                          onHeap(keys.times()),
                          onHeap(keys.values()))));
    }
    return shared;
  }

  private static ByteBuffer onHeap(ByteBuffer data) {
    return ByteBuffer.allocate(data.limit()).put(0, data, 0, data.limit());
  }

  private void addParts(int index, dev.backlot.format.Node from, Node node) {
    for (Primitive primitive :
        from.mesh() < 0
            ? List.<Primitive>of()
            : source.data().meshes().get(from.mesh()).primitives()) {
      boolean skinned =
          from.skin() >= 0
              && primitive.attributes().containsKey(dev.backlot.format.Attribute.JOINTS);
      for (BonedPart part : parts.computeIfAbsent(new Shape(primitive, skinned), this::split)) {
        Morphs.Shared morphs = morphs(index, primitive, part);
        Surface surface =
            new Surface(
                primitive.material(),
                !skinned && node.globalTransform.det3x3() < 0,
                morphs,
                morphs == null ? -1 : index);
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
      MeshSplitter.Run run = splitter.next();
      MeshData data =
          new Interleaver(primitive, run, !(maker instanceof GdxMaterials))
              .into(storage, source.data().materials().get(primitive.material()));
      GpuVertices vertices = new GpuVertices(data, keep, steps);
      GpuIndices indices = new GpuIndices(data.indices(), keep, steps);
      model.manageDisposable(vertices);
      model.manageDisposable(indices);
      MeshPart part =
          new MeshPart("part " + model.meshParts.size, null, 0, indices.getNumIndices(), type);
      model.meshParts.add(part);
      runs.add(new BonedPart(part, data.bones(), run));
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
          dev.backlot.format.Material from = source.data().materials().get(surface.material);
          Map<Slot, TextureDescriptor<Texture>> maps = new EnumMap<>(Slot.class);
          from.textures()
              .forEach(
                  (slot, map) ->
                      source
                          .texture(map.texture())
                          .flatMap(Dependency::current)
                          .filter(any -> maker.maps().contains(slot))
                          .ifPresent(
                              texture -> maps.put(slot, GdxMaterials.map(texture, map.sampler()))));
          Material made = maker.make(from, maps);
          material.id = made.id;
          material.set(made);
          if (surface.morphs != null) {
            List<dev.backlot.format.Mesh.Morph> targets =
                source.data().meshes().get(source.data().nodes().get(surface.node).mesh()).morphs();
            float[] weights = new float[targets.size()];
            for (int i = 0; i < weights.length; i++) {
              weights[i] = (float) targets.get(i).weight();
            }
            material.set(new Morphs(surface.morphs, weights));
            material.id += " " + model.materials.size;
          }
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
