package dev.backlot.render;

import dev.backlot.format.Attribute;
import dev.backlot.format.Clip;
import dev.backlot.format.Material;
import dev.backlot.format.Mesh;
import dev.backlot.format.Model;
import dev.backlot.format.ModelFacts;
import dev.backlot.format.MorphOffsets;
import dev.backlot.format.Node;
import dev.backlot.format.PixelFormat;
import dev.backlot.format.Primitive;
import dev.backlot.format.Skin;
import dev.backlot.format.Storage;
import dev.backlot.format.Texture;
import dev.backlot.format.TextureFacts;
import dev.backlot.format.TextureLink;
import dev.backlot.format.TextureState;
import dev.backlot.format.TexturedModel;
import dev.backlot.format.Transform;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import dev.backlot.render.pose.BoundingBox;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/** Builds small models and textures in memory. */
public final class Shapes {
  private final Storage storage = new Storage();
  private final List<Node> nodes = new ArrayList<>();
  private final List<Mesh> meshes = new ArrayList<>();
  private final List<Mesh> standIns = new ArrayList<>();
  private final List<Material> materials = new ArrayList<>();
  private final List<TextureState> textures = new ArrayList<>();
  private final List<Skin> skins = new ArrayList<>();
  private final List<Clip> clips = new ArrayList<>();
  private ModelFacts.Up up = ModelFacts.Up.Y;
  private double metresPerUnit;

  /** Returns a model of one square. */
  public static TexturedModel card(Paint paint, TextureState... textures) {
    Shapes shapes = new Shapes().textures(textures);
    return shapes.add(shapes.square(paint).build()).build();
  }

  /** Returns a model of one ball. */
  public static TexturedModel ball(Paint paint) {
    Shapes shapes = new Shapes();
    return shapes.add(shapes.ball(paint, 48).build()).build();
  }

  /** Starts a square from -1 to 1 that faces +Z, with the image upright on it. */
  public Geometry square(Paint paint) {
    return new Geometry(paint)
        .with(Attribute.POSITION, -1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0)
        .with(Attribute.NORMAL, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1)
        .with(Attribute.UV0, 0, 1, 1, 1, 1, 0, 0, 0)
        .indices(0, 1, 2, 0, 2, 3);
  }

  /** Starts a ball of radius 1 with {@code 4 * rings * rings} triangles. */
  public Geometry ball(Paint paint, int rings) {
    int around = 2 * rings + 1;
    double[] points = new double[3 * around * (rings + 1)];
    for (int i = 0; i < points.length / 3; i++) {
      int ring = i / around;
      double down = Math.PI * ring / rings;
      double turn = Math.PI * (i % around) / rings;
      points[3 * i] = Math.sin(down) * Math.sin(turn);
      points[3 * i + 1] = Math.cos(down);
      points[3 * i + 2] = Math.sin(down) * Math.cos(turn);
    }
    int[] indices =
        IntStream.range(0, around * rings)
            .filter(i -> i % around < around - 1)
            .flatMap(i -> IntStream.of(i, i + around, i + 1, i + 1, i + around, i + around + 1))
            .toArray();
    return new Geometry(paint)
        .with(Attribute.POSITION, points)
        .with(Attribute.NORMAL, points)
        .indices(indices);
  }

  /** Adds a root node that holds one primitive. */
  public Shapes add(Primitive primitive) {
    return add("part " + nodes.size(), Transform.IDENTITY, primitive);
  }

  public Shapes add(String name, Transform transform, Primitive... primitives) {
    return node(new Node(name, -1, transform, mesh(primitives), -1));
  }

  public int mesh(Primitive... primitives) {
    List<Mesh.Morph> morphs =
        IntStream.range(0, primitives[0].morphs().size())
            .mapToObj(i -> new Mesh.Morph("target " + i, 0))
            .toList();
    meshes.add(new Mesh("mesh", List.of(primitives), morphs, Map.of()));
    return meshes.size() - 1;
  }

  public Shapes standIn(Primitive primitive) {
    standIns.add(new Mesh("mesh", List.of(primitive)));
    return this;
  }

  public Shapes node(Node node) {
    nodes.add(node);
    return this;
  }

  public Shapes textures(TextureState... states) {
    textures.addAll(List.of(states));
    return this;
  }

  /** Adds a skin whose inverse bind matrices are all the identity. */
  public Shapes skin(Integer... joints) {
    double[] binds =
        IntStream.range(0, 16 * joints.length).mapToDouble(i -> i % 16 % 5 == 0 ? 1 : 0).toArray();
    skins.add(new Skin(List.of(joints), floats(binds)));
    return this;
  }

  /** Adds a clip of one channel with two keys, at 0 and 2 seconds. */
  public Shapes clip(
      String name, int node, Clip.Property property, Clip.Interpolation how, double... values) {
    clips.add(
        new Clip(
            name,
            2,
            List.of(new Clip.Channel(node, property, "", how, floats(0, 2), floats(values)))));
    return this;
  }

  public Shapes units(ModelFacts.Up newUp, double metres) {
    up = newUp;
    metresPerUnit = metres;
    return this;
  }

  public TexturedModel build() {
    Model.Builder model = new Model.Builder(storage);
    model.nodes.addAll(nodes);
    model.meshes.addAll(meshes);
    model.standIns.addAll(standIns);
    model.materials.addAll(materials);
    model.skins.addAll(skins);
    model.clips.addAll(clips);
    textures.forEach(
        state -> model.textures.add(new TextureLink("t", TextureLink.Origin.FILE, "t")));
    model.up = up;
    model.metresPerUnit = metresPerUnit;
    return new TexturedModel(model.build(), textures);
  }

  private ByteBuffer floats(double... values) {
    ByteBuffer buffer = storage.allocate(4 * values.length);
    for (int i = 0; i < values.length; i++) {
      buffer.putFloat(4 * i, (float) values[i]);
    }
    return buffer;
  }

  /** Returns a transform that moves and scales. */
  public static Transform.Trs at(double x, double y, double z, double scale) {
    return new Transform.Trs(
        new Vec3(x, y, z), new Vec4(0, 0, 0, 1), new Vec3(scale, scale, scale));
  }

  /** Returns an image with no mips, from rows of {@code 0xAARRGGBB}. */
  public static Texture image(int width, int... argb) {
    return texture(PixelFormat.RGBA8, 1, width, argb.length / width, rgba(argb));
  }

  public static byte[] rgba(int... argb) {
    ByteBuffer bytes = ByteBuffer.allocate(4 * argb.length);
    for (int pixel : argb) {
      bytes.putInt(Integer.rotateLeft(pixel, 8));
    }
    return bytes.array();
  }

  /** Returns a texture from its images, every face of a mip before the next mip. */
  public static Texture texture(
      PixelFormat format, int faces, int width, int height, byte[]... images) {
    Storage storage = new Storage();
    List<Texture.Level> levels = new ArrayList<>();
    for (int mip = 0; mip < images.length / faces; mip++) {
      List<ByteBuffer> buffers = new ArrayList<>();
      for (int face = 0; face < faces; face++) {
        byte[] image = images[mip * faces + face];
        buffers.add(storage.allocate(image.length).put(0, image));
      }
      levels.add(new Texture.Level(Math.max(1, width >> mip), Math.max(1, height >> mip), buffers));
    }
    boolean alpha =
        format == PixelFormat.RGBA8
            && IntStream.range(0, width * height).anyMatch(i -> images[0][4 * i + 3] != -1);
    TextureFacts facts =
        new TextureFacts(
            format.name(),
            width,
            height,
            faces,
            alpha,
            format == PixelFormat.GREY8 ? new Vec4(128, 128, 128, 255) : null);
    return new Texture(facts, format, true, levels, storage);
  }

  /** A primitive in the making. */
  public final class Geometry {
    private final int material = materials.size();
    private final Map<Attribute, ByteBuffer> attributes = new HashMap<>();
    private final List<MorphOffsets> morphs = new ArrayList<>();
    private Primitive.Topology topology = Primitive.Topology.TRIANGLES;
    private int[] indices = {};

    private Geometry(Paint paint) {
      materials.add(paint.material());
    }

    public Geometry with(Attribute attribute, double... values) {
      if (attribute.equals(Attribute.COLOUR) || attribute.equals(Attribute.JOINTS)) {
        ByteBuffer shorts = storage.allocate(2 * values.length);
        for (int i = 0; i < values.length; i++) {
          shorts.putChar(
              2 * i, (char) (values[i] * (attribute.equals(Attribute.COLOUR) ? 65535 : 1)));
        }
        attributes.put(attribute, shorts);
      } else {
        attributes.put(attribute, floats(values));
      }
      return this;
    }

    /** Gives each of a square's four corners the same value. */
    public Geometry everywhere(Attribute attribute, double... value) {
      int width = value.length;
      return with(
          attribute, IntStream.range(0, 4 * width).mapToDouble(i -> value[i % width]).toArray());
    }

    public Geometry without(Attribute attribute) {
      attributes.remove(attribute);
      return this;
    }

    public Geometry morph(double... offsets) {
      morphs.add(new MorphOffsets(floats(), floats(offsets), floats()));
      return this;
    }

    public Geometry indices(int... values) {
      indices = values;
      return this;
    }

    public Geometry as(Primitive.Topology kind) {
      topology = kind;
      return this;
    }

    public Primitive build() {
      ByteBuffer points = attributes.get(Attribute.POSITION);
      BoundingBox box = new BoundingBox();
      for (int at = 0; at < points.limit(); at += 12) {
        box.add(
            new Vector3d(points.getFloat(at), points.getFloat(at + 4), points.getFloat(at + 8)));
      }
      int size = Primitive.indexBytes(points.limit() / 12);
      ByteBuffer buffer = storage.allocate(size * indices.length);
      for (int i = 0; i < indices.length; i++) {
        if (size == 2) {
          buffer.putChar(2 * i, (char) indices[i]);
        } else {
          buffer.putInt(4 * i, indices[i]);
        }
      }
      return new Primitive(
          topology,
          material,
          attributes,
          buffer,
          morphs,
          box.bounds(),
          Map.of(),
          floats(),
          floats());
    }
  }
}
