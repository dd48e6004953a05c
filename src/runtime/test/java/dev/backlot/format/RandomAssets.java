package dev.backlot.format;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.EnumMap;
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
            pick(ModelFacts.Up.values()),
            number());
    return new Model(facts, nodes, meshes, standIns, materials, links, skins, clips, storage);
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
        some(morphs, morphs, i -> new Mesh.Morph(text(), number())));
  }

  private Primitive primitive(int morphs, int materials) {
    int vertices = random.nextInt(40) == 0 ? 0xFFFF + random.nextInt(2) : 1 + random.nextInt(5);
    Map<Attribute, ByteBuffer> streams = new EnumMap<>(Attribute.class);
    for (Attribute attribute : Attribute.values()) {
      if (attribute == Attribute.POSITION || random.nextInt(3) == 0) {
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
    List<Map<Attribute, ByteBuffer>> offsets =
        some(
            morphs,
            morphs,
            i ->
                Map.of(
                    random.nextBoolean() ? Attribute.POSITION : Attribute.NORMAL,
                    bytes(vertices * 12)));
    return new Primitive(topology, random.nextInt(materials), streams, indices, offsets, bounds());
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
          pick(Material.Slot.values()),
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
        slots);
  }

  private Clip.Channel channel(int nodes, int morphs) {
    Clip.Property property = pick(Clip.Property.values());
    Clip.Interpolation interpolation = pick(Clip.Interpolation.values());
    int floats =
        switch (property) {
          case TRANSLATION, SCALE -> 3;
          case ROTATION -> 4;
          case WEIGHTS -> morphs;
        };
    int times = 4 + 4 * random.nextInt(3);
    int values = times * floats * (interpolation == Clip.Interpolation.CUBIC ? 3 : 1);
    return new Clip.Channel(
        random.nextInt(nodes), property, interpolation, bytes(times), bytes(values));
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
