package dev.backlot.importer.scene;

import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Job;
import dev.backlot.format.Bounds;
import dev.backlot.format.Clip;
import dev.backlot.format.Material;
import dev.backlot.format.Model;
import dev.backlot.format.ModelFacts.Up;
import dev.backlot.format.ModelFile;
import dev.backlot.format.Node;
import dev.backlot.format.Primitive;
import dev.backlot.format.Skin;
import dev.backlot.format.Storage;
import dev.backlot.format.Transform;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import dev.backlot.importer.reduce.LevelsOfDetail;
import dev.backlot.importer.reduce.Pivot;
import dev.backlot.importer.reduce.Rescaling;
import dev.backlot.importer.source.Faults;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;

/**
 * What a reader fills. Each {@code add} returns the index by which other things name the new one.
 */
public final class SceneBuilder implements AutoCloseable {
  private static final int MOST_PARTS = 1_000_000;
  private static final Vec4 GREY = new Vec4(0.6, 0.6, 0.6, 1);

  /** The coarsest rounding of positions, as a share of a mesh's size, that goes unnoticed. */
  private static final double UNNOTICED_ROUNDING = 1.0 / 2000;

  /** A model with no size this near to the origin was made so, and not by rounding. */
  private static final double NEAR = 100;

  /** Readers add lights, cameras, variants and metadata here, and all else through this class. */
  public final Model.Builder model;

  final List<Shape> shapes = new ArrayList<>();
  final Packing packing;

  /** For each node that a reader has added only to place another's mesh or children, that other. */
  public final Map<Integer, Integer> helpers = new HashMap<>();

  /** The point that a node turns about in its author's program, where that is not its origin. */
  public final Map<Integer, Vec3> pivots = new HashMap<>();

  private final Reader reader;
  private Job job;
  private TextureLinks textures;
  boolean mayBeBlank;
  private long placedParts;
  private final IntList depths = new IntList();
  private final Map<Boolean, Integer> defaultMaterials = new HashMap<>();
  private final Set<String> warnings = new HashSet<>();

  private CompletableFuture<?> preparation = CompletableFuture.completedFuture(true);

  /** Fills a scene from its job's source, whatever the format. */
  public interface Reader {
    void read(SceneBuilder scene) throws IOException;
  }

  public SceneBuilder(Job job, Reader reader) {
    this(job, reader, new Storage(), new TextureLinks(job));
  }

  private SceneBuilder(Job job, Reader reader, Storage storage, TextureLinks textures) {
    this.job = job;
    this.reader = reader;
    this.textures = textures;
    model = new Model.Builder(storage);
    packing = new Packing(storage, job.limits());
  }

  /**
   * Reads a model that the source places. Its buffers and its textures' numbers hold in this scene
   * too, which must {@linkplain TextureLinks#defer defer} its textures.
   */
  public SceneBuilder nested(Path file, boolean texturesByName) throws IOException {
    Job inner = new NestedJob(job, file);
    SceneBuilder nested =
        new SceneBuilder(inner, reader, model.storage, textures.within(inner, texturesByName));
    try {
      reader.read(nested);
    } finally {
      nested.awaitPreparation();
    }
    return nested;
  }

  /** Goes on with a file that the source has been converted to. */
  public void readInstead(Path converted) throws IOException {
    Job own = job;
    job = new NestedJob(own, converted);
    reader.read(this);
    job = own;
  }

  /** Allows a scene with no mesh, as an engine's menus and effects are. */
  public void allowBlank() {
    mayBeBlank = true;
  }

  /**
   * Counts objects that are about to be copied, since scenes within scenes can multiply them
   * without end.
   */
  public void countParts(int more) throws CompileException {
    placedParts += more;
    if (placedParts > MOST_PARTS) {
      throw Faults.tooLarge(
          "With all that it nests, the scene passes the limit of "
              + Faults.count(MOST_PARTS)
              + " objects.");
    }
  }

  public Shape shape(int index) {
    return shapes.get(index);
  }

  /** Gives a material's faces another, which may not be meant to show their vertex colours. */
  public void replace(int material, Material other, boolean withColours) {
    model.materials.set(material, other);
    shapes.replaceAll(
        shape ->
            shape.with(
                shape.parts().stream()
                    .map(
                        part -> part.material == material ? part.with(material, withColours) : part)
                    .toList()));
  }

  public Job job() {
    return job;
  }

  public TextureLinks textures() {
    return textures;
  }

  /** Warns the user, once for each message. */
  public void warn(String message) {
    if (warnings.add(message)) {
      job.warn(message);
    }
  }

  /** Warns if positions that the source stores as floats are too far out to keep their shape. */
  public void checkRounding(double[] positions) {
    checkRounding(Origin.around(List.of(positions)));
  }

  void checkRounding(Bounds box) {
    double farthest = Origin.farthest(box);
    if (farthest > NEAR && Math.ulp((float) farthest) > UNNOTICED_ROUNDING * box.size().largest()) {
      warn(
          "The model is so far from the origin that its positions are rounded, and fine detail may"
              + " be lost. Move it to the origin before exporting, or export it as OBJ.");
    }
  }

  /** Records the source's conventions; a scale of 0 means that it does not say. */
  public void conventions(Up upAxis, double unitInMetres) {
    model.up = upAxis;
    model.metresPerUnit = unitInMetres;
  }

  public int add(Node node) throws CompileException {
    int depth = node.parent() < 0 ? 1 : depths.get(node.parent()) + 1;
    Faults.checkDepth(job.limits(), depth);
    depths.add(depth);
    return append(model.nodes, node);
  }

  /** Changes a node that has been added, but not its parent. */
  public void change(int node, UnaryOperator<Node> change) {
    model.nodes.set(node, change.apply(model.nodes.get(node)));
  }

  public int add(Shape shape) {
    return append(shapes, shape);
  }

  public int add(Material material) {
    return append(model.materials, material);
  }

  /** Adds a mesh that stands alone, with a root node of the same name. */
  public void addObject(String name, Transform place, List<Geometry> parts)
      throws CompileException {
    add(new Node(name, -1, place, add(new Shape(name, parts, List.of())), -1));
  }

  /** Adds a skeleton, with sixteen floats for each joint. */
  public int addSkin(List<Integer> joints, float[] inverseBinds) throws CompileException {
    if (joints.size() > 0x10000) {
      throw Faults.tooLarge("A skin has more than 65,536 joints.");
    }
    return append(model.skins, new Skin(joints, packing.floats(inverseBinds)));
  }

  /** Adds an animation that lasts until its last key, unless it moves nothing. */
  public void addClip(String name, List<Clip.Channel> channels) {
    addClip(name, channels, Map.of());
  }

  public void addClip(String name, List<Clip.Channel> channels, Map<String, String> metadata) {
    channels.stream()
        .map(Clip.Channel::times)
        .mapToDouble(times -> Math.max(0, times.getFloat(times.limit() - 4)))
        .max()
        .ifPresent(
            seconds ->
                model.clips.add(
                    new Clip(
                        name.isBlank() ? "Clip " + (model.clips.size() + 1) : name,
                        seconds,
                        channels,
                        metadata)));
  }

  public Material material(int index) {
    return model.materials.get(index);
  }

  /** Makes a channel of at least one key. A key that is out of order is held back to the last. */
  public Clip.Channel channel(
      int node, Clip.Property property, Clip.Interpolation how, float[] times, float[] values)
      throws CompileException {
    float[] rising = times.clone();
    for (int i = 0; i < rising.length; i++) {
      float earliest = i == 0 ? -Float.MAX_VALUE : rising[i - 1];
      if (!Float.isFinite(rising[i]) || rising[i] < earliest) {
        warn("An animation has keys out of order, so it may jump.");
        rising[i] = i == 0 ? 0 : earliest;
      }
    }
    return new Clip.Channel(
        node, property, "", how, packing.floats(rising), packing.floats(values));
  }

  /** Returns the material for faces that name none: grey, or white under vertex colours. */
  public int defaultMaterial(boolean coloured) {
    return defaultMaterials.computeIfAbsent(
        coloured, white -> add(Material.plain("Default", white ? Vec4.ONE : GREY)));
  }

  /** Returns the source's name without its extension, for things that have no name of their own. */
  public String fileStem() {
    String name = String.valueOf(job.source().getFileName());
    return name.lastIndexOf('.') > 0 ? name.substring(0, name.lastIndexOf('.')) : name;
  }

  /** Loads what {@link #write} needs on another thread, while the source is read. */
  public SceneBuilder preparing() {
    preparation = CompletableFuture.runAsync(Meshopt::load);
    return this;
  }

  /** Comes before any use of LWJGL: two threads that initialize its classes can deadlock. */
  public void awaitPreparation() {
    preparation.join();
  }

  /** Finishes the model and writes the job's output. */
  public void write() throws IOException {
    textures = textures.linkWhatIsUsed(model.materials);
    new UdimTiles(this).split();
    textures.reportMentions();
    awaitPreparation();
    Model finished =
        LevelsOfDetail.add(
            Integer.parseInt(job.argument("lods")),
            Rescaling.apply(
                new Finishing(this).model(),
                Double.parseDouble(job.argument("scale")),
                Pivot.valueOf(job.argument("pivot").toUpperCase(Locale.ROOT)),
                model.storage),
            model.storage,
            this::warn);
    ModelFile.write(
        job.argument("box-tree").equals("true")
            ? finished.edit(
                copy ->
                    copy.meshes.replaceAll(
                        mesh ->
                            mesh.with(
                                mesh.primitives().stream().map(Primitive::withTree).toList())))
            : finished,
        job.output());
  }

  @Override
  public void close() {
    packing.storage().close();
    awaitPreparation();
  }

  private static <T> int append(List<T> list, T item) {
    list.add(item);
    return list.size() - 1;
  }
}
