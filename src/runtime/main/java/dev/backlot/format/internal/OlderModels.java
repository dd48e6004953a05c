package dev.backlot.format.internal;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.backlot.format.Attribute;
import dev.backlot.format.Clip;
import dev.backlot.format.Layers;
import dev.backlot.format.Material;
import dev.backlot.format.Mesh;
import dev.backlot.format.Model;
import dev.backlot.format.ModelFacts;
import dev.backlot.format.MorphOffsets;
import dev.backlot.format.Node;
import dev.backlot.format.Primitive;
import dev.backlot.format.TextureBinding;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * What versions 1 and 2 of the compiled format lay out differently. Version 2 kept all that 1
 * lacked in named sections.
 */
final class OlderModels {
  private static final ByteBuffer EMPTY = ByteBuffer.allocate(0).order(LITTLE_ENDIAN);
  private static final List<Attribute> ATTRIBUTES =
      List.of(
          Attribute.POSITION,
          Attribute.NORMAL,
          Attribute.TANGENT,
          Attribute.UV0,
          Attribute.UV1,
          Attribute.COLOUR,
          Attribute.JOINTS,
          Attribute.WEIGHTS);

  private OlderModels() {}

  static ModelFacts.Up signed(ModelFacts.Up axis, ContainerReader in) throws IOException {
    return in.section("upside down", ContainerReader::flag, false) ? axis.opposite() : axis;
  }

  static Primitive primitive(ContainerReader in) throws IOException {
    return new Primitive(
        in.choice(Primitive.Topology.class),
        in.i32(),
        streams(in),
        in.buffer(),
        in.list(OlderModels::morph),
        ModelDecoder.bounds(in),
        Map.of(),
        EMPTY,
        EMPTY);
  }

  private static Map<Attribute, ByteBuffer> streams(ContainerReader in) throws IOException {
    return in.map(
        attribute ->
            ATTRIBUTES.get(ATTRIBUTES.stream().map(Attribute::name).toList().indexOf(in.text())),
        ContainerReader::buffer);
  }

  private static MorphOffsets morph(ContainerReader in) throws IOException {
    Map<Attribute, ByteBuffer> offsets = streams(in);
    ByteBuffer normals = offsets.getOrDefault(Attribute.NORMAL, EMPTY);
    return new MorphOffsets(
        EMPTY,
        offsets.computeIfAbsent(
            Attribute.POSITION, none -> ByteBuffer.allocate(normals.limit()).order(LITTLE_ENDIAN)),
        normals);
  }

  static List<Material> withLayers(List<Material> materials, ContainerReader in)
      throws IOException {
    List<Map.Entry<Layers, Map<Material.Slot, TextureBinding>>> layers =
        list("layers", in, row -> Map.entry(ModelDecoder.layers(in), ModelDecoder.maps(in)));
    return layers.isEmpty()
        ? materials
        : IntStream.range(0, materials.size())
            .mapToObj(
                i ->
                    materials
                        .get(i)
                        .edit(
                            material -> {
                              material.layers = layers.get(i).getKey();
                              material.textures.putAll(layers.get(i).getValue());
                            }))
            .toList();
  }

  /**
   * @param whole false for a stand-in, which lacks what goes with the full meshes
   */
  static void addSections(Model.Builder model, ContainerReader in, boolean whole)
      throws IOException {
    model.lights.addAll(list("lights", in, ModelDecoder::light));
    model.viewpoints.addAll(list("cameras", in, ModelDecoder::viewpoint));
    changeNodes("hidden nodes", model, in, node -> node.withHidden(true));
    changeNodes("hidden meshes", model, in, node -> node.withMesh(in.i32(), in.i32()));
    changeNodes("levels of detail", model, in, node -> node.with(new Node.Level(in.i32(), 0)));
    list("tracks", in, row -> addTrack(model, in));
    list("variants", in, row -> addVariant(model, in));
    if (whole) {
      Iterator<ByteBuffer> edges = perPrimitive("polygons", model, in);
      Iterator<ByteBuffer> trees = perPrimitive("box trees", model, in);
      model.meshes.replaceAll(
          mesh ->
              mesh.with(
                  mesh.primitives().stream()
                      .map(
                          own ->
                              new Primitive(
                                  own.topology(),
                                  own.material(),
                                  own.attributes(),
                                  own.indices(),
                                  own.morphs(),
                                  own.bounds(),
                                  own.variants(),
                                  edges.next(),
                                  trees.next()))
                      .toList()));
    }
  }

  private static void changeNodes(
      String section, Model.Builder model, ContainerReader in, UnaryOperator<Node> change)
      throws IOException {
    list(
        section,
        in,
        row -> {
          int index = in.i32();
          return model.nodes.set(index, change.apply(model.nodes.get(index)));
        });
  }

  private static Clip addTrack(Model.Builder model, ContainerReader in) throws IOException {
    int clip = in.i32();
    boolean ofMaterial = in.text().equals("MATERIAL");
    int target = in.i32();
    String pointer = in.text();
    Clip.Property property =
        ofMaterial
            ? Clip.Property.MATERIAL
            : pointer.equals("weights") ? Clip.Property.WEIGHTS : Clip.Property.VISIBLE;
    List<Clip.Channel> channels = new ArrayList<>(model.clips.get(clip).channels());
    channels.add(
        new Clip.Channel(
            target,
            property,
            ofMaterial ? pointer : "",
            in.choice(Clip.Interpolation.class),
            in.buffer(),
            in.buffer()));
    return model.clips.set(clip, model.clips.get(clip).with(channels));
  }

  private static boolean addVariant(Model.Builder model, ContainerReader in) throws IOException {
    String name = in.text();
    for (List<Integer> swap : in.list(row -> List.of(in.i32(), in.i32(), in.i32()))) {
      for (List<Mesh> meshes :
          model.standIns.isEmpty()
              ? List.of(model.meshes)
              : List.of(model.meshes, model.standIns)) {
        Mesh mesh = meshes.get(swap.get(0));
        List<Primitive> primitives = new ArrayList<>(mesh.primitives());
        Primitive own = primitives.get(swap.get(1));
        Map<String, Integer> variants = new HashMap<>(own.variants());
        variants.put(name, swap.get(2));
        primitives.set(swap.get(1), own.withMaterials(own.material(), variants));
        meshes.set(swap.get(0), mesh.with(primitives));
      }
    }
    return model.variants.add(name);
  }

  private static Iterator<ByteBuffer> perPrimitive(
      String name, Model.Builder model, ContainerReader in) throws IOException {
    int count = model.meshes.stream().mapToInt(mesh -> mesh.primitives().size()).sum();
    return in.section(
            name,
            section -> {
              List<ByteBuffer> values = new ArrayList<>();
              while (values.size() < count) {
                values.add(in.flag() ? in.buffer() : EMPTY);
              }
              return values;
            },
            Collections.nCopies(count, EMPTY))
        .iterator();
  }

  private static <T> List<T> list(String name, ContainerReader in, ContainerReader.Reading<T> each)
      throws IOException {
    return in.section(name, section -> section.list(each), List.of());
  }
}
