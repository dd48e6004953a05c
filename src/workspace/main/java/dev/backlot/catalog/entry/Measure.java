package dev.backlot.catalog.entry;

import dev.backlot.catalog.facts.Facts;
import dev.backlot.catalog.facts.MapSize;
import dev.backlot.format.ModelFacts;
import dev.backlot.format.Vec3;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/** The numbers by which assets are searched, sorted and reported. */
public enum Measure {
  SIZE("size", "File"),
  TRIANGLES("tris", "Triangles"),
  VERTICES("verts", "Vertices"),
  WIDTH("width", "Width"),
  HEIGHT("height", "Height"),
  MEMORY("memory", "Memory"),
  MAP("map", "Largest map"),
  MATERIALS("materials", "Materials"),
  PARTS("parts", "Parts"),
  BONES("bones", "Bones"),
  CLIPS("clips", "Clips"),
  /** Pixels of the base colour map to a metre. */
  DENSITY("density", "Texel density"),
  /** The longest side, in micrometres. A file that states no unit is taken to be in metres. */
  METRES("metres", "Metres");

  public static final long IN_A_METRE = 1_000_000;

  private final String term;
  private final String title;

  Measure(String term, String title) {
    this.term = term;
    this.title = title;
  }

  /** Returns its word in a search. */
  public String term() {
    return term;
  }

  public String title() {
    return title;
  }

  /** Returns nothing until it is known, and for an asset that has no such number. */
  public OptionalLong of(CatalogEntry entry) {
    Facts facts = entry.facts().orElse(null);
    long value =
        switch (this) {
          case SIZE ->
              entry.file().bytes()
                  + (facts instanceof Facts.OfModel model ? model.makeup().sideBytes() : 0);
          case WIDTH -> facts instanceof Facts.OfTexture image ? image.texture().width() : -1;
          case HEIGHT -> facts instanceof Facts.OfTexture image ? image.texture().height() : -1;
          case DENSITY -> Math.round(texelDensity(entry).orElse(-1));
          case MEMORY, MAP ->
              ofMaps(entry, facts instanceof Facts.OfModel model ? model.makeup().bytes() : 0);
          default -> facts instanceof Facts.OfModel model ? ofModel(model) : -1;
        };
    return value < 0 ? OptionalLong.empty() : OptionalLong.of(value);
  }

  /** Returns {@link #DENSITY} unrounded. */
  public static OptionalDouble texelDensity(CatalogEntry entry) {
    return entry.facts().orElse(null) instanceof Facts.OfModel model
        ? model.makeup().texelDensity(entry.maps().orElse(List.of()), model.references())
        : OptionalDouble.empty();
  }

  private long ofMaps(CatalogEntry entry, long ownBytes) {
    List<MapSize> maps = entry.maps().orElse(null);
    long value = maps == null ? -1 : this == MEMORY ? ownBytes : 0;
    for (int i = 0; maps != null && i < maps.size(); i++) {
      MapSize map = maps.get(i);
      value =
          this == MEMORY
              ? value + map.bytes()
              : Math.max(value, Math.max(map.width(), map.height()));
    }
    return value;
  }

  private long ofModel(Facts.OfModel facts) {
    ModelFacts model = facts.model();
    return switch (this) {
      case TRIANGLES -> model.triangles();
      case VERTICES -> model.vertices();
      case MATERIALS -> facts.makeup().materials();
      case PARTS -> facts.makeup().parts();
      case BONES -> facts.makeup().bones();
      case CLIPS -> facts.clips().size();
      default -> {
        Vec3 size = model.bounds().size();
        yield Math.round(
            Math.max(size.x(), Math.max(size.y(), size.z())) * model.unitInMetres() * IN_A_METRE);
      }
    };
  }

  /** Returns an asset's number for people; empty if it has none. */
  public String words(CatalogEntry entry) {
    return of(entry).stream()
        .mapToObj(
            value ->
                switch (this) {
                  case SIZE, MEMORY -> Units.bytes(value);
                  case METRES -> Units.figure((double) value / IN_A_METRE);
                  case DENSITY -> Units.count(value) + " px/m";
                  case WIDTH, HEIGHT, MAP -> value == 0 ? "" : "" + value;
                  default -> Units.count(value);
                })
        .findAny()
        .orElse("");
  }
}
