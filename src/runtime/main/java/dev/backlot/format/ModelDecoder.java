package dev.backlot.format;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads what {@link ModelEncoder} wrote. Arguments are evaluated in the order of the file. */
final class ModelDecoder {
  private ModelDecoder() {}

  static ModelFile.Summary summary(ContainerReader in) throws IOException {
    return new ModelFile.Summary(
        facts(in), in.list(ContainerReader::text), in.list(ModelDecoder::link));
  }

  static Optional<Model> standIn(ContainerReader in) throws IOException {
    ModelFile.Summary summary = summary(in);
    List<Mesh> standIns = in.list(ModelDecoder::mesh);
    return standIns.isEmpty()
        ? Optional.empty()
        : Optional.of(scene(in, summary, List.of(), unread -> standIns));
  }

  static List<Material> materials(ContainerReader in) throws IOException {
    summary(in);
    in.passOverBuffers();
    in.list(ModelDecoder::mesh);
    in.list(ModelDecoder::node);
    return ExtrasCodec.withLayers(in.list(ModelDecoder::material), in);
  }

  static Model model(ContainerReader in) throws IOException {
    Model model =
        scene(in, summary(in), in.list(ModelDecoder::mesh), rest -> rest.list(ModelDecoder::mesh));
    return model.with(ExtrasCodec.readOfMeshes(model.extras(), model.meshes(), in));
  }

  private static Model scene(
      ContainerReader in,
      ModelFile.Summary summary,
      List<Mesh> standIns,
      ContainerReader.Part<List<Mesh>> meshes)
      throws IOException {
    List<Node> nodes = in.list(ModelDecoder::node);
    List<Material> materials = ExtrasCodec.withLayers(in.list(ModelDecoder::material), in);
    List<Skin> skins = in.list(ModelDecoder::skin);
    List<Clip> clips = new ArrayList<>();
    for (String name : summary.clips()) {
      clips.add(new Clip(name, in.f64(), in.list(ModelDecoder::channel)));
    }
    Model model =
        new Model(
            summary.facts(),
            nodes,
            meshes.read(in),
            standIns,
            materials,
            summary.textures(),
            skins,
            clips,
            in.storage(),
            ExtrasCodec.read(in));
    ModelRules.checkStructure(model);
    ModelRules.checkIndices(model);
    return model;
  }

  private static ModelFacts facts(ContainerReader in) {
    return new ModelFacts(
        in.i64(),
        in.i64(),
        in.i64(),
        in.i64(),
        bounds(in),
        in.f64(),
        in.choice(ModelFacts.Up.class),
        in.f64());
  }

  private static Bounds bounds(ContainerReader in) {
    return new Bounds(in.vec3(), in.vec3());
  }

  private static TextureLink link(ContainerReader in) {
    return new TextureLink(in.text(), in.choice(TextureLink.Origin.class), in.text());
  }

  private static Node node(ContainerReader in) {
    return new Node(in.text(), in.i32(), transform(in), in.i32(), in.i32());
  }

  private static Transform transform(ContainerReader in) {
    return in.flag()
        ? new Transform.Matrix(in.vec3(), in.vec3(), in.vec3(), in.vec3())
        : new Transform.Trs(in.vec3(), in.vec4(), in.vec3());
  }

  private static Mesh mesh(ContainerReader in) throws IOException {
    return new Mesh(
        in.text(),
        in.list(ModelDecoder::primitive),
        in.list(morph -> new Mesh.Morph(morph.text(), morph.f64())));
  }

  private static Primitive primitive(ContainerReader in) throws IOException {
    return new Primitive(
        in.choice(Primitive.Topology.class),
        in.i32(),
        streams(in),
        in.buffer(),
        in.list(ModelDecoder::streams),
        bounds(in));
  }

  private static Map<Attribute, ByteBuffer> streams(ContainerReader in) throws IOException {
    return map(in, Attribute.class, ContainerReader::buffer);
  }

  private static Material material(ContainerReader in) throws IOException {
    return new Material(
        in.text(),
        in.choice(Material.Shading.class),
        in.vec4(),
        in.f64(),
        in.f64(),
        in.vec3(),
        in.vec3(),
        in.choice(Material.Alpha.class),
        in.f64(),
        in.flag(),
        map(in, Material.Slot.class, ModelDecoder::binding));
  }

  static TextureBinding binding(ContainerReader in) {
    return new TextureBinding(
        in.i32(),
        in.i32(),
        in.f64(),
        new TextureBinding.Sampler(
            in.choice(TextureBinding.Wrap.class),
            in.choice(TextureBinding.Wrap.class),
            in.flag(),
            in.flag(),
            in.flag()),
        new TextureBinding.UvTransform(in.f64(), in.f64(), in.f64(), in.f64(), in.f64(), in.f64()));
  }

  private static Skin skin(ContainerReader in) throws IOException {
    return new Skin(in.list(ContainerReader::i32), in.buffer());
  }

  private static Clip.Channel channel(ContainerReader in) throws IOException {
    return new Clip.Channel(
        in.i32(),
        in.choice(Clip.Property.class),
        in.choice(Clip.Interpolation.class),
        in.buffer(),
        in.buffer());
  }

  private static <K extends Enum<K>, V> Map<K, V> map(
      ContainerReader in, Class<K> keys, ContainerReader.Part<V> value) throws IOException {
    Map<K, V> map = new EnumMap<>(keys);
    for (Map.Entry<K, V> entry : in.list(row -> Map.entry(row.choice(keys), value.read(row)))) {
      map.put(entry.getKey(), entry.getValue());
    }
    return map;
  }
}
