package dev.backlot.catalog.facts;

import dev.backlot.format.TextureFacts;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The table of what can be said of an asset. Search, the columns, Details, inspect, CSV and JSON,
 * the contact sheet and diff all take their fields from here.
 */
@SuppressWarnings("ImmutableEnumChecker") // The readers hold no state.
public enum Field {
  TRIANGLES("triangles", "tris", "Triangles", Unit.COUNT, geometry(it -> it.model().triangles())),
  VERTICES("vertices", "verts", "Vertices", Unit.COUNT, geometry(it -> it.model().vertices())),
  LINES("lines", "", "Lines", Unit.COUNT, geometry(it -> it.model().lines())),
  POINTS("points", "", "Points", Unit.COUNT, geometry(it -> it.model().points())),
  SIZE("size", "", "Size", Unit.LENGTHS, geometry(it -> sides(it.model().bounds().size()))),
  /** The longest side. A file that states no unit is taken to be in metres. */
  METRES(
      "metres",
      "metres",
      "Metres",
      Unit.METRES,
      geometry(it -> it.model().bounds().size().largest() * it.model().unitInMetres())),
  AREA("area", "", "Area", Unit.PLAIN, geometry(it -> it.model().area())),
  UP("up", "", "Up", Unit.PLAIN, geometry(it -> it.model().up().toString())),
  METRES_PER_UNIT(
      "metresPerUnit",
      "",
      "Metres in a unit",
      Unit.PLAIN,
      geometry(it -> it.model().metresPerUnit() > 0 ? it.model().metresPerUnit() : null)),
  MATERIALS(
      "materialCount",
      "materials",
      "Materials",
      Unit.COUNT,
      model(it -> it.contents().materials().size())),
  PARTS("parts", "parts", "Parts", Unit.COUNT, geometry(it -> it.contents().parts())),
  BONES("bones", "bones", "Bones", Unit.COUNT, model(it -> it.contents().bones())),
  CLIPS("clipCount", "clips", "Clips", Unit.COUNT, model(it -> it.clips().size())),
  ANIMATIONS("animations", "", "Clips", Unit.NAMES, model(Facts.OfModel::clips)),
  VARIANTS("variants", "", "Variants", Unit.NAMES, model(it -> it.contents().variants())),
  DENSITY(
      "texelDensity",
      "density",
      "Texel density",
      Unit.PIXELS_A_METRE,
      new Reader(AssetKind.MODEL, Description::texelDensity)),
  WIDTH("width", "width", "Width", Unit.PIXELS, texture(TextureFacts::uprightWidth)),
  HEIGHT("height", "height", "Height", Unit.PIXELS, texture(TextureFacts::uprightHeight)),
  FACES("faces", "", "Faces", Unit.COUNT, texture(TextureFacts::faces)),
  ENCODING("encoding", "", "Format", Unit.PLAIN, texture(TextureFacts::encoding)),
  ALPHA("alpha", "", "Alpha", Unit.PLAIN, texture(TextureFacts::alpha)),
  COLOUR("colour", "", "Mean RGBA", Unit.PLAIN, texture(it -> rounded(it.mean()))),
  MAP("largestMap", "map", "Largest map", Unit.PIXELS, new Reader(null, Description::largestMap)),
  FILE("fileBytes", "size", "File", Unit.BYTES, new Reader(null, Description::bytesOnDisk)),
  MEMORY("memory", "memory", "Memory", Unit.BYTES, new Reader(null, Description::memory)),
  COPYRIGHT("copyright", "", "Copyright", Unit.PLAIN, model(it -> it.contents().copyright()));

  private static final int MOST_NAMED = 4;

  private final String key;
  private final String term;
  private final String title;
  private final Unit unit;
  private final Reader reader;

  /** How a value is written, and how a search reads one. */
  public enum Unit {
    COUNT,
    BYTES,
    PIXELS,
    PIXELS_A_METRE,
    METRES,
    /** In the file's own unit. */
    LENGTHS,
    NAMES,
    PLAIN
  }

  /**
   * @param kind null if every kind of asset has it
   */
  private record Reader(@Nullable AssetKind kind, Function<Description, @Nullable Object> read) {}

  Field(String key, String term, String title, Unit unit, Reader reader) {
    this.key = key;
    this.term = term;
    this.title = title;
    this.unit = unit;
    this.reader = reader;
  }

  private static Reader model(Function<Facts.OfModel, @Nullable Object> read) {
    return new Reader(
        AssetKind.MODEL,
        it -> it.facts() instanceof Facts.OfModel model ? read.apply(model) : null);
  }

  /** A material's ball is not the asset's own. */
  private static Reader geometry(Function<Facts.OfModel, @Nullable Object> read) {
    return model(it -> it.contents().isGeometry() ? read.apply(it) : null);
  }

  private static Reader texture(Function<TextureFacts, @Nullable Object> read) {
    return new Reader(
        AssetKind.TEXTURE,
        it -> it.facts() instanceof Facts.OfTexture image ? read.apply(image.texture()) : null);
  }

  private static List<Double> sides(Vec3 size) {
    return List.of(size.x(), size.y(), size.z());
  }

  private static @Nullable List<Long> rounded(@Nullable Vec4 mean) {
    return mean == null
        ? null
        : Stream.of(mean.x(), mean.y(), mean.z(), mean.w()).map(Math::round).toList();
  }

  /** Returns the numbers by which assets are searched and sorted. */
  public static List<Field> measures() {
    return Stream.of(values()).filter(field -> !field.term.isEmpty()).toList();
  }

  /** Returns its name in JSON and CSV. */
  public String key() {
    return key;
  }

  /** Returns its word in a search; empty if it is not one of the {@link #measures}. */
  public String term() {
    return term;
  }

  public String title() {
    return title;
  }

  public Unit unit() {
    return unit;
  }

  public boolean appliesTo(AssetKind kind) {
    return reader.kind == null || reader.kind == kind;
  }

  /**
   * Returns a number, a text, a flag or a list; null until it is known, and for an asset that has
   * none.
   */
  public @Nullable Object of(Description asset) {
    return reader.read.apply(asset);
  }

  /** Returns its number, or -1. */
  public double number(Description asset) {
    return of(asset) instanceof Number number ? number.doubleValue() : -1;
  }

  /** Returns an asset's value for people; empty if it has none. */
  public String words(Description asset) {
    Object value = of(asset);
    double number = value instanceof Number own ? own.doubleValue() : 0;
    return value == null
        ? ""
        : switch (unit) {
          case COUNT -> Units.count(Math.round(number));
          case BYTES -> Units.bytes(Math.round(number));
          case PIXELS -> number == 0 ? "" : value.toString();
          case PIXELS_A_METRE ->
              number == 0
                  ? "flat colours"
                  : (number < 100 ? Units.figure(number) : Units.count(Math.round(number)))
                      + " px/m";
          case LENGTHS ->
              Units.lengths(
                  METRES_PER_UNIT.number(asset),
                  ((List<?>) value).stream().mapToDouble(Double.class::cast).toArray());
          case NAMES ->
              ((List<?>) value).size() > MOST_NAMED
                  ? Units.count(((List<?>) value).size())
                  : plain(value);
          case METRES, PLAIN -> plain(value);
        };
  }

  /** Words a number of this measure. */
  public String words(double number) {
    return switch (unit) {
      case BYTES -> Units.bytes(Math.round(number));
      case METRES -> Units.lengths(1, number);
      case PIXELS -> Units.count(Math.round(number)) + " px";
      case PIXELS_A_METRE -> Units.count(Math.round(number)) + " px/m";
      default -> Units.count(Math.round(number));
    };
  }

  private static String plain(Object value) {
    return value instanceof List<?> list
        ? list.stream().map(String::valueOf).collect(Collectors.joining(", "))
        : value instanceof Double number
            ? Units.figure(number)
            : value instanceof Boolean flag ? flag ? "yes" : "no" : value.toString();
  }
}
