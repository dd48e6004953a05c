package dev.backlot.format;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Valid models and textures that use every part of the format. A seed always gives the same. */
final class RandomAssets {
  private final Random random;
  private final Storage storage = new Storage();

  RandomAssets(long seed) {
    random = new Random(seed);
  }

  Model model() {
    List<TextureLink> links =
        some(1, 3, i -> new TextureLink(text(), pick(TextureLink.Origin.values()), text()));
    List<Material> materials = some(1, 3, i -> material(links.size()));
    int morphs = random.nextInt(3);
    List<Mesh> meshes = some(1, 3, i -> mesh(morphs, materials.size()));
    List<Mesh> standIns =
        random.nextBoolean()
            ? List.of()
            : meshes.stream().map(mesh -> mesh(morphs, materials.size())).toList();
    List<Skin> skins = some(0, 2, i -> new Skin(List.of(0, 0), bytes(128)));
    List<Node> nodes =
        some(
            1,
            5,
            i ->
                new Node(
                    text(),
                    random.nextInt(i + 1) - 1,
                    transform(),
                    random.nextInt(meshes.size()),
                    random.nextInt(skins.size() + 1) - 1));
    List<Clip> clips =
        some(0, 2, i -> new Clip(text(), number(), some(0, 3, j -> channel(nodes.size(), morphs))));
    ModelFacts facts =
        new ModelFacts(
            count(),
            count(),
            count(),
            count(),
            bounds(),
            number(),
            pick(Arrays.copyOf(ModelFacts.Up.values(), 3)),
            number());
    return new Model(
        facts, nodes, meshes, standIns, materials, links, skins, clips, List.of(), List.of(),
        List.of(), "", Map.of(), storage);
  }

  /**
   * Returns {@link #model}, which has only what version 1 could hold, with what later versions
   * added.
   */
  Model fullModel() {
    return model()
        .edit(
            model -> {
              model.copyright = text();
              model.metadata.put("extras", text());
              model.variants.add("Night");
              model.lights.add(
                  new Light(
                      text(),
                      0,
                      pick(Light.Kind.values()),
                      vec3(),
                      number(),
                      number(),
                      number(),
                      number()));
              model.viewpoints.add(
                  new Viewpoint(
                      text(), -1, random.nextBoolean(), number(), number(), number(), number()));
              model.nodes.replaceAll(
                  node ->
                      node.withHidden(random.nextBoolean())
                          .with(new Node.Level(random.nextInt(3), number()))
                          .withMetadata(Map.of(text(), text())));
              model.materials.replaceAll(
                  material ->
                      material.edit(
                          own -> {
                            own.layers = Layers.NONE.with(pick(Layers.Term.values()), vec3());
                            own.textures.put(
                                pick(Material.Slot.values()),
                                TextureBinding.of(0).with(TextureBinding.Channel.GREEN_DOWN));
                            own.metadata = Map.of(text(), text());
                          }));
              model.changePrimitives(
                  own -> {
                    Map<Attribute, ByteBuffer> streams = new HashMap<>(own.attributes());
                    streams.put(new Attribute("_WIND", 1), bytes(4 * own.vertexCount()));
                    return new Primitive(
                        own.topology(),
                        own.material(),
                        streams,
                        own.indices(),
                        own.morphs().stream()
                            .map(
                                morph ->
                                    new MorphOffsets(ByteBuffer.allocate(4), bytes(12), bytes(12)))
                            .toList(),
                        own.bounds(),
                        Map.of("Night", 0),
                        bytes(2),
                        bytes(5));
                  });
              model.clips.add(
                  new Clip(
                      text(),
                      number(),
                      List.of(
                          new Clip.Channel(
                              0,
                              Clip.Property.MATERIAL,
                              "emissiveFactor",
                              Clip.Interpolation.STEP,
                              bytes(4),
                              bytes(12))),
                      Map.of(text(), text())));
            });
  }

  Texture texture(int longestSide) {
    PixelFormat format = pick(PixelFormat.values());
    int faces = random.nextInt(4) == 0 ? 6 : 1;
    int width = 1 + random.nextInt(longestSide);
    int height = 1 + random.nextInt(9);
    TextureFacts facts =
        new TextureFacts(
            text(),
            width,
            height,
            faces,
            random.nextBoolean(),
            random.nextBoolean() ? vec4() : null);
    List<Texture.Level> levels = new ArrayList<>();
    for (int level = 0; Math.max(width, height) >> level > 0; level++) {
      int w = Math.max(1, width >> level);
      int h = Math.max(1, height >> level);
      levels.add(
          new Texture.Level(w, h, some(faces, faces, face -> bytes((int) format.bytes(w, h)))));
    }
    return new Texture(facts, format, random.nextBoolean(), levels, storage);
  }

  private Mesh mesh(int morphs, int materials) {
    return new Mesh(
        text(),
        some(0, 2, i -> primitive(morphs, materials)),
        some(morphs, morphs, i -> new Mesh.Morph(text(), number())),
        Map.of());
  }

  private Primitive primitive(int morphs, int materials) {
    int vertices = random.nextInt(40) == 0 ? 0xFFFF + random.nextInt(2) : 1 + random.nextInt(5);
    Map<Attribute, ByteBuffer> streams = new HashMap<>();
    for (Attribute attribute :
        List.of(
            Attribute.POSITION,
            Attribute.NORMAL,
            Attribute.TANGENT,
            Attribute.UV0,
            Attribute.UV1,
            Attribute.COLOUR,
            Attribute.JOINTS,
            Attribute.WEIGHTS)) {
      if (attribute.equals(Attribute.POSITION) || random.nextInt(3) == 0) {
        streams.put(attribute, bytes(vertices * attribute.bytes()));
      }
    }
    Primitive.Topology topology = pick(Primitive.Topology.values());
    int step = Primitive.indexBytes(vertices);
    ByteBuffer indices = bytes(topology == Primitive.Topology.POINTS ? 0 : 6 * step);
    for (int at = 0; at < indices.limit(); at += step) {
      if (step == 2) {
        indices.putChar(at, (char) random.nextInt(vertices));
      } else {
        indices.putInt(at, random.nextInt(vertices));
      }
    }
    List<MorphOffsets> offsets =
        some(
            morphs,
            morphs,
            i ->
                random.nextBoolean()
                    ? new MorphOffsets(bytes(0), bytes(vertices * 12), bytes(0))
                    : new MorphOffsets(
                        bytes(0), ByteBuffer.allocate(vertices * 12), bytes(vertices * 12)));
    return new Primitive(
        topology,
        random.nextInt(materials),
        streams,
        indices,
        offsets,
        bounds(),
        Map.of(),
        bytes(0),
        bytes(0));
  }

  private Material material(int textures) {
    Map<Material.Slot, TextureBinding> slots = new EnumMap<>(Material.Slot.class);
    for (int left = random.nextInt(3); left > 0; left--) {
      var sampler =
          new TextureBinding.Sampler(
              pick(TextureBinding.Wrap.values()),
              pick(TextureBinding.Wrap.values()),
              random.nextBoolean(),
              random.nextBoolean(),
              random.nextBoolean());
      var map =
          new TextureBinding.UvTransform(
              number(), number(), number(), number(), number(), number());
      slots.put(
          pick(Arrays.copyOf(Material.Slot.values(), 9)),
          new TextureBinding(random.nextInt(textures), random.nextInt(2), number(), sampler, map));
    }
    return new Material(
        text(),
        pick(Material.Shading.values()),
        vec4(),
        number(),
        number(),
        vec3(),
        vec3(),
        pick(Material.Alpha.values()),
        number(),
        random.nextBoolean(),
        slots,
        Layers.NONE,
        Map.of());
  }

  private Clip.Channel channel(int nodes, int morphs) {
    Clip.Property property = pick(Arrays.copyOf(Clip.Property.values(), 4));
    Clip.Interpolation interpolation = pick(Clip.Interpolation.values());
    int floats =
        switch (property) {
          case TRANSLATION, SCALE -> 3;
          case ROTATION -> 4;
          default -> morphs;
        };
    int times = 4 + 4 * random.nextInt(3);
    int values = times * floats * (interpolation == Clip.Interpolation.CUBIC ? 3 : 1);
    return new Clip.Channel(
        random.nextInt(nodes), property, "", interpolation, bytes(times), bytes(values));
  }

  private Transform transform() {
    return random.nextBoolean()
        ? new Transform.Trs(vec3(), vec4(), vec3())
        : new Transform.Matrix(vec3(), vec3(), vec3(), vec3());
  }

  private <T> List<T> some(int least, int most, IntFunction<T> each) {
    return IntStream.range(0, least + random.nextInt(most - least + 1)).mapToObj(each).toList();
  }

  private <T> T pick(T[] values) {
    return values[random.nextInt(values.length)];
  }

  private ByteBuffer bytes(int size) {
    byte[] bytes = new byte[size];
    random.nextBytes(bytes);
    return ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
  }

  private String text() {
    return pick(new String[] {"", "wall", "樽 é 🙂", "a\0b"});
  }

  private long count() {
    return random.nextLong() >>> 20;
  }

  private double number() {
    return random.nextDouble() * 200 - 100;
  }

  private Bounds bounds() {
    return new Bounds(vec3(), vec3());
  }

  private Vec3 vec3() {
    return new Vec3(number(), number(), number());
  }

  private Vec4 vec4() {
    return new Vec4(number(), number(), number(), number());
  }
}
