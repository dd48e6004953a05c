package dev.backlot.diff;

import dev.backlot.catalog.facts.Description;
import dev.backlot.catalog.facts.Field;
import dev.backlot.catalog.facts.Units;
import dev.backlot.format.ModelFacts;
import dev.backlot.format.Texture;
import dev.backlot.format.TexturedModel;
import dev.backlot.format.Vec3;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lists what differs between two models or two textures. The caller holds a lease on all of their
 * data.
 */
public final class Difference {
  private static final int MOST_NAMED = 12;
  private static final int MOST_PROPERTIES = 3;

  /** These follow from the rest, and can vary with the order in which the same faces are saved. */
  private static final List<Field> FOLLOWING =
      List.of(Field.VERTICES, Field.ENCODING, Field.MEMORY);

  private static final Map<String, String> TITLES =
      Map.of(
          "textures",
          "Maps",
          "uvs",
          "UVs",
          "colours",
          "Vertex colours",
          "weights",
          "Skin weights",
          "morphs",
          "Morph targets",
          "attributes",
          "Other vertex data",
          "materialUse",
          "Faces' materials");

  private final List<Change> changes = new ArrayList<>();
  private final Description was;
  private final Description now;

  private Difference(Description was, Description now) {
    this.was = was;
    this.now = now;
  }

  public static List<Change> of(Texture before, Texture after) {
    Difference found = new Difference(Description.of(before), Description.of(after));
    found.field(Field.WIDTH, "now %s wide");
    found.field(Field.HEIGHT, "now %s high");
    found.field(Field.FACES, after.facts().faces() > 1 ? "now a cube map" : "no longer a cube map");
    found.hashed(
        "texels",
        Hash.texels(before),
        Hash.texels(after),
        found.changes.isEmpty() ? "texels changed" : "");
    return found.finish();
  }

  /** Takes each file's name too, which a part with no name of its own is called after. */
  public static List<Change> of(
      TexturedModel before, String nameBefore, TexturedModel after, String nameAfter) {
    Difference found = new Difference(Description.of(before), Description.of(after));
    Map<Texture, Long> texels = new HashMap<>();
    NamedThings old = new NamedThings(before, List.of(nameBefore, nameAfter), texels);
    NamedThings fresh = new NamedThings(after, List.of(nameBefore, nameAfter), texels);
    List.of(Field.TRIANGLES, Field.LINES, Field.POINTS).forEach(found::count);
    boolean resized = found.field(Field.SIZE, "resized");
    found.pivot(before.model().facts(), after.model().facts(), resized ? "" : "pivot moved");
    found.field(Field.UP, "now %s up");
    found.field(Field.METRES_PER_UNIT, "another unit");
    Stream.concat(old.kinds.keySet().stream(), fresh.kinds.keySet().stream())
        .distinct()
        .forEach(kind -> found.named(kind, old, fresh));
    if (!before.model().meshes().equals(after.model().meshes())) {
      found.surfaces(
          new SurfacePrint(before.model(), old::nodeName),
          new SurfacePrint(after.model(), fresh::nodeName));
    }
    return found.finish();
  }

  private List<Change> finish() {
    if (!changes.isEmpty()) {
      FOLLOWING.forEach(field -> field(field, field == Field.ENCODING ? "now %s" : ""));
    }
    return List.copyOf(changes);
  }

  /** Returns whether it differs. */
  private boolean field(Field field, String summary) {
    return add(
        field.key(),
        field.title(),
        side(field.of(was), field.words(was)),
        side(field.of(now), field.words(now)),
        summary.formatted(field.words(now)));
  }

  private void count(Field field) {
    long more = Math.round(field.number(now) - field.number(was));
    field(
        field,
        (more > 0 ? "+" : "")
            + Units.count(more)
            + " "
            + (Math.abs(more) == 1 ? singular(field.key()) : field.key()));
  }

  /** The origin is given from the middle of the box. */
  private void pivot(ModelFacts before, ModelFacts after, String summary) {
    Function<ModelFacts, Change.Side> side =
        facts -> {
          Vec3 from = facts.bounds().middle().times(-1);
          List<Double> place = List.of(from.x(), from.y(), from.z());
          return side(
              place,
              place.stream()
                      .map(each -> Units.figure(each * facts.unitInMetres()))
                      .collect(Collectors.joining(", "))
                  + (facts.metresPerUnit() > 0 ? " m" : " units")
                  + " from the middle");
        };
    add("pivot", "Pivot", side.apply(before), side.apply(after), summary);
  }

  /** Files keep lengths as floats, so their further digits mean nothing. */
  private static Change.Side side(@Nullable Object value, String words) {
    return new Change.Side(
        value instanceof List<?> list
            ? list.stream()
                .map(
                    each ->
                        each instanceof Double length ? (Object) (length.floatValue() + 0f) : each)
                .toList()
            : value,
        words.isEmpty() ? "none" : words);
  }

  private boolean add(
      String what, String title, Change.Side before, Change.Side after, String summary) {
    boolean differs = !Objects.equals(before.value(), after.value());
    if (differs) {
      changes.add(
          new Change(
              what,
              title,
              before,
              before.words().equals(after.words())
                  ? new Change.Side(after.value(), after.words() + " (changed)")
                  : after,
              summary));
    }
    return differs;
  }

  private void hashed(String what, @Nullable Long before, @Nullable Long after, String summary) {
    add(
        what,
        title(what),
        new Change.Side(hex(before), before == null ? "none" : "as before"),
        new Change.Side(hex(after), after == null ? "none" : before == null ? "added" : "changed"),
        summary);
  }

  /** The rest is hashed by where it lies, and so says nothing once that has changed. */
  private void surfaces(SurfacePrint before, SurfacePrint after) {
    boolean moved = !Objects.equals(before.hashes.get("positions"), after.hashes.get("positions"));
    boolean explained = changes.stream().anyMatch(change -> change.what().equals("triangles"));
    Set<String> all = new TreeSet<>(before.hashes.keySet());
    all.addAll(after.hashes.keySet());
    for (String what : moved ? Set.of("positions") : all) {
      hashed(
          what,
          before.hashes.get(what),
          after.hashes.get(what),
          explained ? "" : moved ? "vertices moved" : noun(what) + " changed");
    }
    if (!moved && !before.hasNormalsOf(after)) {
      add(
          "normals",
          "Normals",
          side("as before", "as before"),
          side("changed", "changed"),
          "normals changed");
    }
  }

  /** Lists only the things that differ. */
  private void named(String kind, NamedThings old, NamedThings fresh) {
    Map<String, List<Object>> before = old.kinds.getOrDefault(kind, Map.of());
    Map<String, List<Object>> after = fresh.kinds.getOrDefault(kind, Map.of());
    Set<String> changed =
        before.keySet().stream()
            .filter(
                name ->
                    after.containsKey(name)
                        && old.hash(before.getOrDefault(name, List.of()))
                            != fresh.hash(after.getOrDefault(name, List.of())))
            .collect(Collectors.toSet());
    long kept = before.keySet().stream().filter(after::containsKey).count();
    long[] counts = {after.size() - kept, before.size() - kept, changed.size()};
    String summary =
        IntStream.range(0, 3)
            .filter(i -> counts[i] > 0)
            .mapToObj(
                i ->
                    Units.count(counts[i])
                        + " "
                        + (counts[i] == 1 ? singular(noun(kind)) : noun(kind))
                        + List.of(" added", " removed", " changed").get(i))
            .collect(Collectors.joining(", "));
    add(
        kind,
        title(kind),
        only(kind, old, fresh, changed),
        only(kind, fresh, old, changed),
        kind.equals("copyright") || kind.equals("metadata") ? kind + " changed" : summary);
  }

  /** In JSON, a thing that both have gets its hash after its name. */
  private static Change.Side only(
      String kind, NamedThings own, NamedThings other, Set<String> changed) {
    Map<String, List<Object>> things = new TreeMap<>(own.kinds.getOrDefault(kind, Map.of()));
    Map<String, List<Object>> others = other.kinds.getOrDefault(kind, Map.of());
    things.keySet().removeIf(name -> others.containsKey(name) && !changed.contains(name));
    String words =
        things.entrySet().stream()
            .limit(MOST_NAMED)
            .map(
                thing ->
                    thing.getKey()
                        + (changed.contains(thing.getKey())
                            ? differing(
                                own.properties(thing.getValue().get(0)),
                                other.properties(
                                    others.getOrDefault(thing.getKey(), List.of()).get(0)))
                            : ""))
            .collect(Collectors.joining("; "));
    return side(
        things.entrySet().stream()
            .map(
                thing ->
                    thing.getKey()
                        + (changed.contains(thing.getKey())
                            ? " " + hex(own.hash(thing.getValue()))
                            : ""))
            .toList(),
        words
            + (things.size() > MOST_NAMED
                ? " and " + Units.count(things.size() - MOST_NAMED) + " more"
                : ""));
  }

  private static String differing(
      Map<String, NamedThings.Value> own, Map<String, NamedThings.Value> other) {
    String words =
        own.entrySet().stream()
            .filter(property -> !property.getValue().equals(other.get(property.getKey())))
            .limit(MOST_PROPERTIES)
            .map(property -> (property.getKey() + " " + property.getValue().words()).strip())
            .collect(Collectors.joining(", "));
    return words.isEmpty() ? "" : ", " + words;
  }

  private static String title(String what) {
    return TITLES.getOrDefault(
        what, what.substring(0, 1).toUpperCase(Locale.ROOT) + what.substring(1));
  }

  private static String noun(String what) {
    return what.equals("uvs") ? "UVs" : title(what).toLowerCase(Locale.ROOT);
  }

  private static String singular(String plural) {
    return plural.replaceFirst("(?<=sh)es$|s$", "");
  }

  private static @Nullable String hex(@Nullable Long hash) {
    return hash == null ? null : "#" + HexFormat.of().toHexDigits(Hash.mix(0, hash));
  }
}
