package dev.backlot.format.internal;

import dev.backlot.format.Attribute;
import dev.backlot.format.Bounds;
import dev.backlot.format.Clip;
import dev.backlot.format.Layers;
import dev.backlot.format.Light;
import dev.backlot.format.Material;
import dev.backlot.format.Mesh;
import dev.backlot.format.Model;
import dev.backlot.format.ModelFacts;
import dev.backlot.format.ModelFile;
import dev.backlot.format.MorphOffsets;
import dev.backlot.format.Node;
import dev.backlot.format.Primitive;
import dev.backlot.format.Skin;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.TextureLink;
import dev.backlot.format.Transform;
import dev.backlot.format.Viewpoint;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Reads what {@link ModelEncoder} wrote, and with {@link OlderModels} what earlier releases did.
 * Arguments are evaluated in the order of the file.
 */
public final class ModelDecoder {
  /** Is added to a binding's channel if its image is in the other colour space. */
  static final int OTHER_SPACE = 8;

  private ModelDecoder() {}

  public static ModelFile.Summary summary(ContainerReader in) throws IOException {
    return new ModelFile.Summary(
        new ModelFacts(
            in.i64(),
            in.i64(),
            in.i64(),
            in.i64(),
            bounds(in),
            in.f64(),
            OlderModels.signed(in.choice(ModelFacts.Up.class), in),
            in.f64()),
        in.list(ContainerReader::text),
        in.list(
            link -> new TextureLink(in.text(), in.choice(TextureLink.Origin.class), in.text())));
  }

  public static List<Material> materials(ContainerReader in) throws IOException {
    summary(in);
    in.passOverBuffers();
    in.list(ModelDecoder::mesh);
    in.list(ModelDecoder::node);
    return OlderModels.withLayers(in.list(ModelDecoder::material), in);
  }

  /**
   * Reads a model.
   *
   * @param whole false for a model of the simplified meshes, which a light model lacks
   */
  public static Optional<Model> model(ContainerReader in, boolean whole) throws IOException {
    ModelFile.Summary summary = summary(in);
    Model.Builder model = new Model.Builder(in.storage());
    model.textures.addAll(summary.textures());
    (whole ? model.standIns : model.meshes).addAll(in.list(ModelDecoder::mesh));
    if (!whole && model.meshes.isEmpty()) {
      return Optional.empty();
    }
    model.nodes.addAll(in.list(ModelDecoder::node));
    model.materials.addAll(OlderModels.withLayers(in.list(ModelDecoder::material), in));
    model.skins.addAll(in.list(skin -> new Skin(in.list(ContainerReader::i32), in.buffer())));
    for (String name : summary.clips()) {
      model.clips.add(new Clip(name, in.f64(), in.list(ModelDecoder::channel), metadata(in)));
    }
    if (!in.isOlder()) {
      model.variants.addAll(in.list(ContainerReader::text));
      model.lights.addAll(in.list(ModelDecoder::light));
      model.viewpoints.addAll(in.list(ModelDecoder::viewpoint));
      model.copyright = in.text();
      model.metadata.putAll(metadata(in));
    }
    if (whole) {
      model.meshes.addAll(in.list(ModelDecoder::mesh));
    }
    if (in.isOlder()) {
      OlderModels.addSections(model, in, whole);
    }
    Model read = model.build(summary.facts());
    ModelRules.check(read);
    return Optional.of(read);
  }

  static Bounds bounds(ContainerReader in) {
    return new Bounds(in.vec3(), in.vec3());
  }

  private static Map<String, String> metadata(ContainerReader in) throws IOException {
    return in.isOlder() ? Map.of() : in.map(ContainerReader::text, ContainerReader::text);
  }

  private static Node node(ContainerReader in) throws IOException {
    return in.isOlder()
        ? new Node(in.text(), in.i32(), transform(in), in.i32(), in.i32())
        : new Node(
            in.text(),
            in.i32(),
            transform(in),
            in.i32(),
            in.i32(),
            in.flag(),
            new Node.Level(in.i32(), in.f64()),
            metadata(in));
  }

  private static Transform transform(ContainerReader in) {
    return in.flag()
        ? new Transform.Matrix(in.vec3(), in.vec3(), in.vec3(), in.vec3())
        : new Transform.Trs(in.vec3(), in.vec4(), in.vec3());
  }

  private static Mesh mesh(ContainerReader in) throws IOException {
    return new Mesh(
        in.text(),
        in.list(in.isOlder() ? OlderModels::primitive : ModelDecoder::primitive),
        in.list(morph -> new Mesh.Morph(in.text(), in.f64())),
        metadata(in));
  }

  private static Primitive primitive(ContainerReader in) throws IOException {
    return new Primitive(
        in.choice(Primitive.Topology.class),
        in.i32(),
        in.map(attribute -> new Attribute(in.text(), in.i32()), ContainerReader::buffer),
        in.buffer(),
        in.list(morph -> new MorphOffsets(in.buffer(), in.buffer(), in.buffer())),
        bounds(in),
        in.map(ContainerReader::text, ContainerReader::i32),
        in.buffer(),
        in.buffer());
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
        maps(in),
        in.isOlder() ? Layers.NONE : layers(in),
        metadata(in));
  }

  static Layers layers(ContainerReader in) throws IOException {
    return new Layers(in.map(term -> in.choice(Layers.Term.class), ContainerReader::vec3));
  }

  static Map<Material.Slot, TextureBinding> maps(ContainerReader in) throws IOException {
    return in.map(
        slot -> in.choice(Material.Slot.class),
        binding ->
            new TextureBinding(
                in.i32(),
                in.i32(),
                in.f64(),
                new TextureBinding.Sampler(
                    in.choice(TextureBinding.Wrap.class),
                    in.choice(TextureBinding.Wrap.class),
                    in.flag(),
                    in.flag(),
                    in.flag()),
                new TextureBinding.UvTransform(
                    in.f64(), in.f64(), in.f64(), in.f64(), in.f64(), in.f64()),
                in.isOlder()
                    ? TextureBinding.Channel.USUAL
                    : channel(in.i32(), in.f64(), in.f64())));
  }

  private static TextureBinding.Channel channel(int code, double scale, double bias) {
    boolean otherSpace = code >= OTHER_SPACE - 1;
    return new TextureBinding.Channel(
        otherSpace ? code - OTHER_SPACE : code, scale, bias, otherSpace);
  }

  private static Clip.Channel channel(ContainerReader in) throws IOException {
    return new Clip.Channel(
        in.i32(),
        in.choice(Clip.Property.class),
        in.isOlder() ? "" : in.text(),
        in.choice(Clip.Interpolation.class),
        in.buffer(),
        in.buffer());
  }

  static Light light(ContainerReader in) {
    return new Light(
        in.text(),
        in.i32(),
        in.choice(Light.Kind.class),
        in.vec3(),
        in.f64(),
        in.f64(),
        in.f64(),
        in.f64());
  }

  static Viewpoint viewpoint(ContainerReader in) {
    return new Viewpoint(in.text(), in.i32(), in.flag(), in.f64(), in.f64(), in.f64(), in.f64());
  }
}
