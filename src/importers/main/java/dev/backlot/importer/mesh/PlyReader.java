package dev.backlot.importer.mesh;

import dev.backlot.base.Srgb;
import dev.backlot.compiler.CompileException;
import dev.backlot.format.Attribute;
import dev.backlot.format.Material.Slot;
import dev.backlot.format.Primitive.Topology;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.Vec3;
import dev.backlot.importer.mesh.PlyTable.Column;
import dev.backlot.importer.scene.Geometry;
import dev.backlot.importer.scene.ImageUse;
import dev.backlot.importer.scene.IntList;
import dev.backlot.importer.scene.Origin;
import dev.backlot.importer.scene.Phong;
import dev.backlot.importer.scene.Polygon;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.source.ByteWindow;
import dev.backlot.importer.source.Faults;
import dev.backlot.importer.source.Lines;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads PLY: meshes, edges and point clouds, with colours and textures by vertex or by face. */
public final class PlyReader {
  private static final Set<String> WANTED =
      Set.of(
          ("x y z nx ny nz s t u v texture_u texture_v red green blue alpha r g b diffuse_red"
                  + " diffuse_green diffuse_blue f_dc_0 f_dc_1 f_dc_2 vertex_indices vertex_index"
                  + " texcoord texnumber vertex1 vertex2")
              .split(" "));

  /** The constant term of spherical harmonics, in which Gaussian splats store their colour. */
  private static final double SPLAT_COLOUR_SCALE = 0.28209479177387814;

  private final SceneBuilder scene;
  private final PlyHeader header;
  private final Map<Attribute, float[]> attributes = new TreeMap<>();
  private final List<Geometry> parts = new ArrayList<>();
  private final Polygon polygon = new Polygon();
  private float[] positions = new float[0];

  private PlyReader(SceneBuilder scene, PlyHeader header) {
    this.scene = scene;
    this.header = header;
  }

  public static void read(SceneBuilder scene) throws IOException {
    try (ByteWindow window = new ByteWindow(scene.job(), scene.job().source())) {
      Lines lines = new Lines(window);
      PlyHeader header = PlyHeader.read(lines);
      header.textures().forEach(name -> scene.textures().mention(name, scene.job().source()));
      if (header.elements().stream().anyMatch(element -> element.column("packed_position") >= 0)) {
        throw Faults.unsupported(
            "The file holds compressed Gaussian splats, which Backlot does not read. Export them as a plain PLY to see their points.");
      }
      if (header.encoding().contains("big")) {
        window.view().order(ByteOrder.BIG_ENDIAN);
      }
      Map<String, PlyTable> tables = new HashMap<>();
      for (PlyHeader.Element element : header.elements()) {
        Lines text = header.isText() ? lines : null;
        PlyTable table = new PlyTable(element, WANTED, window, text, scene.job().limits());
        if (element.count() > 0) {
          tables.put(element.name(), table);
        }
      }
      lines.rest();
      lines.warnOfAbruptEnd(scene.job());
      if (header.isText() ? lines.seekWord() : window.remaining() > 16) {
        scene.warn("The file holds more data than its header counts. The rest is not shown.");
      }
      new PlyReader(scene, header).build(tables);
    }
  }

  private void build(Map<String, PlyTable> tables) throws CompileException {
    PlyTable vertices = tables.get("vertex");
    if (vertices == null) {
      throw Faults.damaged("The file has no vertices.");
    }
    Origin origin = readVertices(vertices);
    PlyTable faces = tables.get("face");
    PlyTable strips = tables.get("tristrips");
    PlyTable edges = tables.get("edge");
    if (faces != null) {
      addFaces(faces);
    }
    if (strips != null) {
      add(Topology.TRIANGLES, unrolled(corners(strips)));
    }
    if (edges != null) {
      double[] ends = interleave(edges.scalar("vertex1"), edges.scalar("vertex2"));
      add(Topology.LINES, Arrays.stream(ends).mapToInt(end -> (int) end).toArray());
    }
    if (parts.isEmpty()) {
      add(Topology.POINTS, IntList.sequence(positions.length / 3));
    }
    scene.addObject(scene.fileStem(), origin.transform(), parts);
  }

  private Origin readVertices(PlyTable table) throws CompileException {
    double[] xyz = interleave(table.scalar("x"), table.scalar("y"), table.scalar("z"));
    if (xyz.length == 0) {
      throw Faults.unsupported("The file's vertices have no x, y and z.");
    }
    Origin origin = Origin.of(List.of(xyz));
    positions = origin.measure(xyz);
    PlyHeader.Scalar type = table.element().properties().get(table.element().column("x")).type();
    if (!header.isText() && type == PlyHeader.Scalar.FLOAT32 && origin.isFar()) {
      scene.checkRounding(xyz);
    }
    double[] normals = interleave(table.scalar("nx"), table.scalar("ny"), table.scalar("nz"));
    attributes.put(Attribute.NORMAL, new Origin(Vec3.ZERO).measure(normals));
    double[] uvs =
        interleave(table.scalar("s", "u", "texture_u"), table.scalar("t", "v", "texture_v"));
    float[] flipped = new float[uvs.length];
    for (int i = 0; i < uvs.length; i++) {
      flipped[i] = (float) (i % 2 == 0 ? uvs[i] : 1 - uvs[i]);
    }
    attributes.put(Attribute.UV0, flipped);
    attributes.put(Attribute.COLOUR, colours(table));
    attributes.values().removeIf(values -> values.length == 0);
    return origin;
  }

  /** Returns the columns' values row by row, or nothing if one of the columns is absent. */
  private static double[] interleave(@Nullable Column... columns) {
    if (Arrays.asList(columns).contains(null)) {
      return new double[0];
    }
    double[] values = new double[Objects.requireNonNull(columns[0]).size() * columns.length];
    for (int place = 0; place < columns.length; place++) {
      Column column = Objects.requireNonNull(columns[place]);
      for (int row = 0; row < column.size(); row++) {
        values[row * columns.length + place] = column.get(row);
      }
    }
    return values;
  }

  private float[] colours(PlyTable table) {
    Column red = table.scalar("red", "r", "diffuse_red", "f_dc_0");
    Column green = table.scalar("green", "g", "diffuse_green", "f_dc_1");
    Column blue = table.scalar("blue", "b", "diffuse_blue", "f_dc_2");
    Column alpha = table.scalar("alpha");
    if (red == null || green == null || blue == null) {
      return new float[0];
    }
    boolean splats = red.equals(table.scalar("f_dc_0"));
    if (splats) {
      scene.warn("The file holds Gaussian splats, which are shown as plain points.");
    }
    double white = Math.max(red.white(), Math.max(green.white(), blue.white()));
    double scale = splats ? SPLAT_COLOUR_SCALE : 1 / white;
    double offset = splats ? 0.5 : 0;
    float[] colours = new float[4 * red.size()];
    for (int row = 0; row < red.size(); row++) {
      colours[4 * row] = (float) (offset + scale * red.get(row));
      colours[4 * row + 1] = (float) (offset + scale * green.get(row));
      colours[4 * row + 2] = (float) (offset + scale * blue.get(row));
      colours[4 * row + 3] = alpha == null ? 1 : (float) (alpha.get(row) / white);
    }
    return Srgb.toLinear(colours);
  }

  private static Column corners(PlyTable table) throws CompileException {
    Column corners = table.find("vertex_indices", "vertex_index");
    if (corners == null || corners.lengths.size() == 0) {
      throw Faults.damaged("The file's faces have no list of vertices.");
    }
    return corners;
  }

  /** A strip ends with its row, or at an index of -1. */
  private static int[] unrolled(Column strips) {
    int[] corners = strips.toIndices();
    IntList triangles = new IntList();
    int at = 0;
    for (int row = 0; row < strips.lengths.size(); row++) {
      int run = 0;
      for (int end = at + strips.lengths.get(row); at < end; at++) {
        run = corners[at] < 0 ? 0 : run + 1;
        if (run > 2) {
          triangles.add(corners[at - 1 - run % 2], corners[at - 2 + run % 2], corners[at]);
        }
      }
    }
    return triangles.toArray();
  }

  private void addFaces(PlyTable table) throws CompileException {
    Column column = corners(table);
    int[] corners = column.toIndices();
    Column uvs = table.find("texcoord");
    float[] colours = attributes.containsKey(Attribute.COLOUR) ? new float[0] : colours(table);
    boolean plain = uvs == null && colours.length == 0;
    for (int face = 0; plain && face < column.lengths.size(); face++) {
      plain = column.lengths.get(face) == 3;
    }
    if (plain) {
      add(Topology.TRIANGLES, corners);
      return;
    }
    Geometry.checkIndices(corners, positions.length / 3);
    Map<Integer, IntList> byTexture = triangulate(column, corners, table.scalar("texnumber"));
    if (uvs == null && colours.length == 0) {
      for (IntList triangles : byTexture.values()) {
        add(Topology.TRIANGLES, Arrays.stream(triangles.toArray()).map(c -> corners[c]).toArray())
            .cutFrom(polygon.innerEdges(triangles));
      }
      return;
    }
    // What belongs to a face needs a vertex for each corner; merging then finds those that agree.
    Map<Attribute, float[]> byCorner = new TreeMap<>();
    attributes.forEach(
        (kind, values) -> byCorner.put(kind, Geometry.gather(values, kind.width(), corners)));
    if (uvs != null && uvs.lengths.size() > 0) {
      byCorner.put(Attribute.UV0, cornerUvs(uvs, column.lengths, corners.length));
    }
    if (colours.length > 0) {
      byCorner.put(Attribute.COLOUR, Geometry.gather(colours, 4, owners(column.lengths)));
    }
    float[] places = Geometry.gather(positions, 3, corners);
    byTexture.forEach(
        (texture, triangles) ->
            add(Topology.TRIANGLES, triangles.toArray(), places, byCorner, texture)
                .cutFrom(polygon.innerEdges(triangles)));
  }

  /** Returns each texture's triangles, as places in the list of corners. */
  private Map<Integer, IntList> triangulate(
      Column faces, int[] corners, @Nullable Column textures) {
    Map<Integer, IntList> byTexture = new TreeMap<>();
    int corner = 0;
    for (int face = 0; face < faces.lengths.size(); face++) {
      if (faces.lengths.get(face) < 3) {
        scene.warn("Faces with fewer than three corners are left out.");
      }
      for (int end = corner + faces.lengths.get(face); corner < end; corner++) {
        int at = 3 * corners[corner];
        polygon.add(corner, positions[at], positions[at + 1], positions[at + 2]);
      }
      int texture = textures == null ? 0 : (int) textures.get(face);
      polygon.cutInto(byTexture.computeIfAbsent(texture, key -> new IntList()));
    }
    return byTexture;
  }

  private static float[] cornerUvs(Column uvs, IntList sizes, int cornerCount) {
    float[] values = new float[2 * cornerCount];
    int from = 0;
    int to = 0;
    for (int face = 0; face < sizes.size(); face++) {
      for (int i = 0; i < Math.min(uvs.lengths.get(face), 2 * sizes.get(face)); i++) {
        values[to + i] = (float) (i % 2 == 0 ? uvs.get(from + i) : 1 - uvs.get(from + i));
      }
      from += uvs.lengths.get(face);
      to += 2 * sizes.get(face);
    }
    return values;
  }

  private static int[] owners(IntList sizes) {
    IntList faces = new IntList();
    for (int face = 0; face < sizes.size(); face++) {
      for (int i = 0; i < sizes.get(face); i++) {
        faces.add(face);
      }
    }
    return faces.toArray();
  }

  private Geometry add(Topology topology, int[] indices) {
    return add(topology, indices, positions, attributes, 0);
  }

  private Geometry add(
      Topology topology, int[] indices, float[] places, Map<Attribute, float[]> more, int texture) {
    Geometry geometry = new Geometry(topology, material(texture, more.keySet()), places, indices);
    more.forEach(geometry::put);
    geometry.smooth(Geometry.CREASED);
    parts.add(geometry);
    return geometry;
  }

  private int material(int texture, Set<Attribute> present) {
    if (texture < 0 || texture >= header.textures().size() || !present.contains(Attribute.UV0)) {
      return scene.defaultMaterial(present.contains(Attribute.COLOUR));
    }
    String reference = header.textures().get(texture);
    Phong phong = new Phong();
    phong.diffuse = Vec3.ONE;
    phong.maps.put(
        Slot.BASE_COLOUR,
        TextureBinding.of(scene.textures().link(reference, scene.job().source(), ImageUse.COLOUR)));
    return scene.add(phong.toMaterial(reference, scene));
  }
}
