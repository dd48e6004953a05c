package dev.backlot.review.changes;

import dev.backlot.format.Bounds;
import dev.backlot.format.ModelFacts;
import dev.backlot.format.Texture;
import dev.backlot.format.TextureFacts;
import dev.backlot.format.Vec3;
import dev.backlot.format.internal.Weight;
import dev.backlot.render.scene.TexturedModel;
import dev.backlot.render.scene.Vectors;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Lists what differs between two models or two textures. The caller holds a lease on all of their
 * data.
 */
public final class Difference {
  private static final Map<String, String> SURFACE_WORDS =
      Map.of(
          "positions", "vertices moved",
          "uvs", "UVs changed",
          "colours", "vertex colours changed",
          "weights", "skin weights changed",
          "morphs", "morph targets changed",
          "materialUse", "faces given other materials");

  private final List<Change> changes = new ArrayList<>();

  private Difference() {}

  public static List<Change> of(Texture before, Texture after) {
    Difference found = new Difference();
    TextureFacts was = before.facts();
    TextureFacts now = after.facts();
    found.value("width", was.width(), now.width(), "now " + now.width() + " wide");
    found.value("height", was.height(), now.height(), "now " + now.height() + " high");
    found.value(
        "faces",
        was.faces(),
        now.faces(),
        now.faces() > 1 ? "now a cube map" : "no longer a cube map");
    found.value(
        "texels",
        hex(Hash.texels(before)),
        hex(Hash.texels(after)),
        found.changes.isEmpty() ? "texels changed" : "");
    if (!found.changes.isEmpty()) {
      found.value("encoding", was.encoding(), now.encoding(), "now " + now.encoding());
      found.value("memory", Weight.atFullSize(before), Weight.atFullSize(after), "");
    }
    return List.copyOf(found.changes);
  }

  /** Takes each file's name too, which a part with no name of its own is called after. */
  public static List<Change> of(
      TexturedModel before, String nameBefore, TexturedModel after, String nameAfter) {
    Difference found = new Difference();
    Map<Texture, Long> texels = new HashMap<>();
    ModelPrint was = new ModelPrint(before, List.of(nameBefore, nameAfter), texels);
    ModelPrint now = new ModelPrint(after, List.of(nameBefore, nameAfter), texels);
    found.measures(before.model().facts(), after.model().facts());
    found.named("parts", "part", was.parts(), now.parts());
    found.named("materials", "material", was.materials(), now.materials());
    found.named("textures", "map", was.maps(), now.maps());
    found.named("bones", "bone", was.bones(), now.bones());
    found.named("clips", "clip", was.clips(), now.clips());
    found.named("lights", "light", was.lights(), now.lights());
    found.named("cameras", "camera", was.cameras(), now.cameras());
    found.named("variants", "variant", was.variants(), now.variants());
    if (!before.model().equals(after.model())) {
      found.surfaces(new SurfacePrint(before.model()), new SurfacePrint(after.model()));
    }
    // These follow from the rest, and can vary with the order in which the same faces are saved.
    if (!found.changes.isEmpty()) {
      found.value(
          "vertices", before.model().facts().vertices(), after.model().facts().vertices(), "");
      found.value("memory", was.memory(), now.memory(), "");
    }
    return List.copyOf(found.changes);
  }

  private void measures(ModelFacts was, ModelFacts now) {
    count("triangles", was.triangles(), now.triangles());
    count("lines", was.lines(), now.lines());
    count("points", was.points(), now.points());
    value("size", rounded(was.bounds().size()), rounded(now.bounds().size()), "resized");
    value(
        "pivot",
        pivot(was.bounds()),
        pivot(now.bounds()),
        was.bounds().size().equals(now.bounds().size()) ? "pivot moved" : "");
    value("up", was.up().name(), now.up().name(), "now " + now.up() + " up");
    value(
        "metresPerUnit",
        was.metresPerUnit() > 0 ? was.metresPerUnit() : null,
        now.metresPerUnit() > 0 ? now.metresPerUnit() : null,
        "another unit");
  }

  /** Returns where the origin is from the middle of the box. */
  private static List<Float> pivot(Bounds box) {
    return rounded(Vectors.plain(Vectors.of(box.min()).add(Vectors.of(box.max())).mul(-0.5)));
  }

  private static List<Float> rounded(Vec3 v) {
    return List.of((float) v.x() + 0f, (float) v.y() + 0f, (float) v.z() + 0f);
  }

  /** The rest is hashed by where it lies, and so says nothing once that has changed. */
  private void surfaces(SurfacePrint was, SurfacePrint now) {
    boolean moved = !Objects.equals(was.hashes.get("positions"), now.hashes.get("positions"));
    boolean explained = changes.stream().anyMatch(change -> change.what().equals("triangles"));
    for (String what : moved ? Set.of("positions") : new TreeSet<>(SURFACE_WORDS.keySet())) {
      value(
          what,
          hex(was.hashes.get(what)),
          hex(now.hashes.get(what)),
          explained ? "" : SURFACE_WORDS.getOrDefault(what, ""));
    }
    if (!moved && !was.hasNormalsOf(now)) {
      changes.add(new Change("normals", "as before", "changed", "normals changed"));
    }
  }

  private void count(String what, long was, long now) {
    String noun = Math.abs(now - was) == 1 ? what.substring(0, what.length() - 1) : what;
    value(what, was, now, String.format(Locale.ROOT, "%+,d %s", now - was, noun));
  }

  private void value(String what, @Nullable Object was, @Nullable Object now, String words) {
    if (!Objects.equals(was, now)) {
      changes.add(new Change(what, was, now, words));
    }
  }

  /** Lists only those that differ. One that both have gets a part of its hash after its name. */
  private void named(String what, String noun, Map<String, Long> was, Map<String, Long> now) {
    List<String> words = new ArrayList<>();
    long kept = was.keySet().stream().filter(now::containsKey).count();
    long changed =
        was.keySet().stream()
            .filter(name -> now.containsKey(name) && !Objects.equals(was.get(name), now.get(name)))
            .count();
    long[] counts = {now.size() - kept, was.size() - kept, changed};
    for (int i = 0; i < counts.length; i++) {
      if (counts[i] > 0) {
        words.add(
            String.format(
                Locale.ROOT,
                "%,d %s%s %s",
                counts[i],
                noun,
                counts[i] == 1 ? "" : "s",
                List.of("added", "removed", "changed").get(i)));
      }
    }
    if (!words.isEmpty()) {
      changes.add(new Change(what, only(was, now), only(now, was), String.join(", ", words)));
    }
  }

  private static List<String> only(Map<String, Long> some, Map<String, Long> others) {
    return some.entrySet().stream()
        .filter(each -> !each.getValue().equals(others.get(each.getKey())))
        .map(
            each ->
                each.getKey()
                    + (others.containsKey(each.getKey()) ? " " + hex(each.getValue()) : ""))
        .sorted()
        .toList();
  }

  private static @Nullable String hex(@Nullable Long hash) {
    return hash == null ? null : "#" + HexFormat.of().toHexDigits(Hash.mix(0, hash));
  }
}
