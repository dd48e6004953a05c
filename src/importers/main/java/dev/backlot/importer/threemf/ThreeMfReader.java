package dev.backlot.importer.threemf;

import dev.backlot.base.Srgb;
import dev.backlot.format.Attribute;
import dev.backlot.format.Material.Slot;
import dev.backlot.format.ModelFacts.Up;
import dev.backlot.format.Node;
import dev.backlot.format.Primitive.Topology;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.Transform;
import dev.backlot.format.Vec3;
import dev.backlot.importer.scene.Geometry;
import dev.backlot.importer.scene.ImageUse;
import dev.backlot.importer.scene.IntList;
import dev.backlot.importer.scene.Origin;
import dev.backlot.importer.scene.Phong;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.scene.Shape;
import dev.backlot.importer.source.Faults;
import dev.backlot.importer.source.Xml;
import dev.backlot.importer.threemf.ModelPart.Item;
import dev.backlot.importer.threemf.ModelPart.Palette;
import dev.backlot.importer.threemf.ModelPart.Placement;
import dev.backlot.importer.threemf.ModelPart.Triangles;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipException;

/** Reads a 3MF package. An object that is placed several times stays one mesh. */
public final class ThreeMfReader {
  /** Groups of groups multiply, so a tiny file could otherwise ask for any number of nodes. */
  private static final int MOST_PLACEMENTS = 1_000_000;

  private static final String NOT_PRINTED =
      "Shapes that are not printed, such as modifiers and negative volumes, are left out.";

  private final SceneBuilder scene;

  private final Map<String, Path> entries = new HashMap<>();
  private final Map<String, ModelPart> parts = new HashMap<>();
  private final Map<Item, Stored> meshes = new HashMap<>();
  private final List<String> images = new ArrayList<>();
  private final SlicerVolumes unprinted = new SlicerVolumes();
  private int placements;

  private record Stored(int mesh, Origin origin) {}

  private ThreeMfReader(SceneBuilder scene, FileSystem zip) throws IOException {
    this.scene = scene;
    try (Stream<Path> all = Files.walk(zip.getPath("/"))) {
      all.filter(Files::isRegularFile).forEach(entry -> entries.put(key(entry.toString()), entry));
    }
  }

  public static void read(SceneBuilder scene) throws IOException {
    // ZipFile cannot open a name that the locale cannot spell.
    try (FileSystem zip = FileSystems.newFileSystem(scene.job().source())) {
      ThreeMfReader reader = new ThreeMfReader(scene, zip);
      reader.readSlicerVolumes();
      ModelPart root = reader.part(reader.rootPath());
      scene.conventions(Up.Z, root.metresPerUnit);
      for (Placement item : root.build) {
        reader.place(item, -1);
      }
    } catch (ZipException | EOFException | ProviderNotFoundException e) {
      throw Faults.damaged("The file is not a whole ZIP package. It may still be being copied.");
    }
  }

  private static String key(String path) {
    String plain = path.replace('\\', '/').replaceFirst("^/", "").replace("+", "%2B");
    return URLDecoder.decode(plain.replaceAll("%(?!\\p{XDigit}{2})", "%25"), StandardCharsets.UTF_8)
        .toLowerCase(Locale.ROOT);
  }

  private InputStream open(String path) throws IOException {
    Path entry = entries.get(key(path));
    if (entry == null) {
      throw Faults.damaged("The package lacks its part " + Faults.quote(path) + ".");
    }
    if (Files.size(entry) > scene.job().limits().sourceBytes()) {
      throw Faults.tooLarge("Unpacked, " + Faults.quote(path) + " passes the limit for a source.");
    }
    return Files.newInputStream(entry);
  }

  private void readSlicerVolumes() throws IOException {
    for (String path : SlicerVolumes.FILES) {
      if (entries.containsKey(key(path))) {
        try (InputStream in = open(path)) {
          unprinted.read(new Xml(path, in));
        }
      }
    }
    if (!unprinted.isEmpty()) {
      scene.warn(NOT_PRINTED);
    }
  }

  private String rootPath() throws IOException {
    try (InputStream in = open("_rels/.rels")) {
      Xml xml = new Xml("_rels/.rels", in);
      while (!xml.next().isEmpty()) {
        if (xml.text("Type", "").endsWith("/3dmodel")) {
          return xml.text("Target", "");
        }
      }
    }
    throw Faults.damaged("The package names no 3D model.");
  }

  private ModelPart part(String path) throws IOException {
    ModelPart part = parts.get(path);
    if (part == null) {
      try (InputStream in = open(path)) {
        part = new ModelPart(scene, path, new Xml(path, in), unprinted);
      }
      parts.put(path, part);
    }
    return part;
  }

  /** The recursion is no deeper than the limit on levels, which also stops a cycle. */
  private void place(Placement placement, int parent) throws IOException {
    ModelPart part = part(placement.part());
    Item object = part.objects.get(placement.object());
    if (object == null) {
      throw Faults.damaged("The file places object " + placement.object() + ", which it lacks.");
    }
    if (object.helper || (!object.printed && parent >= 0)) {
      scene.warn(NOT_PRINTED);
      return;
    }
    if (++placements > MOST_PLACEMENTS) {
      throw Faults.tooLarge("The file places more than a million objects.");
    }
    Stored stored = object.byPalette.isEmpty() ? null : mesh(part, object);
    boolean shifted = stored != null && stored.origin().isFar();
    Transform transform = placement.transform();
    int mesh = stored == null || shifted ? -1 : stored.mesh();
    int node = scene.add(new Node(object.name, parent, transform, mesh, -1));
    if (stored != null && shifted) {
      scene.add(new Node(object.name, node, stored.origin().transform(), stored.mesh(), -1));
    }
    for (Placement component : object.components) {
      place(component, node);
    }
  }

  private Stored mesh(ModelPart part, Item object) throws IOException {
    Stored stored = meshes.get(object);
    if (stored == null) {
      double[] xyz = object.positions.toArray();
      Origin origin = Origin.of(List.of(xyz));
      float[] positions = origin.measure(xyz);
      List<Geometry> geometries = new ArrayList<>();
      for (Map.Entry<Integer, Triangles> group : new TreeMap<>(object.byPalette).entrySet()) {
        Palette palette = part.palettes.get(group.getKey());
        int[] vertices = group.getValue().vertices().toArray();
        geometries.add(
            palette == null
                ? new Geometry(
                    Topology.TRIANGLES, scene.defaultMaterial(false), positions, vertices)
                : painted(part, palette, positions, group.getValue()));
      }
      stored = new Stored(scene.add(new Shape(object.name, geometries, List.of())), origin);
      meshes.put(object, stored);
    }
    return stored;
  }

  private Geometry painted(ModelPart part, Palette palette, float[] positions, Triangles triangles)
      throws IOException {
    boolean textured = palette.image() >= 0;
    int width = textured ? 2 : 4;
    int[] vertices = triangles.vertices().toArray();
    int[] picks = triangles.picks().toArray();
    Geometry.checkIndices(vertices, positions.length / 3);
    float[] values = new float[width * picks.length];
    for (int i = 0; i < values.length; i++) {
      int pick = picks[i / width];
      if (pick < 0 || pick >= palette.values().size() / width) {
        throw Faults.damaged(
            "A triangle uses a colour or a texture coordinate that the file lacks.");
      }
      values[i] = (float) palette.values().get(pick * width + i % width);
    }
    Geometry geometry =
        new Geometry(
            Topology.TRIANGLES,
            textured
                ? material(part.images.getOrDefault(palette.image(), ""))
                : scene.defaultMaterial(true),
            Geometry.gather(positions, 3, vertices),
            IntList.sequence(vertices.length));
    geometry.put(
        textured ? Attribute.UV0 : Attribute.COLOUR, textured ? values : Srgb.toLinear(values));
    return geometry;
  }

  private int material(String image) throws IOException {
    if (!images.contains(image)) {
      images.add(image);
    }
    int texture =
        scene
            .textures()
            .embed(images.indexOf(image), image, () -> contents(image), ImageUse.COLOUR);
    Phong phong = new Phong();
    phong.diffuse = Vec3.ONE;
    phong.maps.put(Slot.BASE_COLOUR, TextureBinding.of(texture));
    return scene.add(phong.toMaterial(image, scene));
  }

  private ByteBuffer contents(String path) throws IOException {
    try (InputStream in = open(path)) {
      return ByteBuffer.wrap(in.readNBytes(scene.job().limits().bufferBytes()));
    }
  }
}
