package dev.backlot.catalog.entry;

import dev.backlot.base.CaseFold;
import dev.backlot.base.Disk;
import dev.backlot.base.EngineProject;
import dev.backlot.catalog.facts.AssetKind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the files that are one model in several formats. */
public final class Formats {
  /** The formats that packs ship side by side, the usual favourite first. */
  public static final List<String> COMMON =
      List.of(
          "glb", "gltf", "fbx", "obj", "dae", "stl", "ply", "3mf", "3ds", "blend", "usdz", "usd",
          "max");

  private static final String ANY = "(?:" + String.join("|", COMMON) + "|collada|blender)";
  private static final String FILLER =
      "(?:formats?|files?|models?|meshes|exports?|binary|embedded|unity|unreal|godot|" + ANY + ")";

  /** Such as "FBX", "GLB format", "models_obj" and "fbx(unity)". */
  private static final Pattern FOLDER =
      Pattern.compile(
          "(?<=^|/)[ _.(\\[-]*(?:"
              + FILLER
              + "[ _.(\\[-]*){0,2}"
              + ANY
              + "(?:[ _.(\\[-]*"
              + FILLER
              + "){0,2}[)\\]]?(?=/)");

  private Formats() {}

  static String withoutFormats(String foldedFolder) {
    return FOLDER.matcher(foldedFolder).replaceAll("*");
  }

  /** Tells, by their paths alone, whether two files are one model in two formats. */
  public static boolean areOneModel(CatalogEntry one, CatalogEntry other) {
    Function<CatalogEntry, String> folder =
        model -> withoutFormats(CaseFold.of(Disk.slashed(Disk.parent(model.path()))) + "/");
    return mayHaveFormats(one)
        && mayHaveFormats(other)
        && !one.format().equals(other.format())
        && stem(one).equals(stem(other))
        && folder.apply(one).equals(folder.apply(other));
  }

  private static boolean mayHaveFormats(CatalogEntry entry) {
    return entry.kind() == AssetKind.MODEL
        && !EngineProject.isOwnFile(entry.path())
        && !entry.format().matches("atlas|fnt");
  }

  /** Tells each model in the folders that have changed which other formats it has. */
  public static void pair(Collection<Listing> listings) {
    for (List<Listing> siblings :
        listings.stream().collect(Collectors.groupingBy(listing -> listing.formatless)).values()) {
      if (!siblings.stream().allMatch(listing -> listing.paired)) {
        List<CatalogEntry> models = new ArrayList<>();
        for (Listing listing : siblings) {
          listing.paired = true;
          listing.entries().stream().filter(Formats::mayHaveFormats).forEach(models::add);
        }
        pairModels(models);
      }
    }
  }

  private static void pairModels(List<CatalogEntry> models) {
    String ending = models.isEmpty() ? "" : "." + models.get(0).format();
    if (models.stream()
        .allMatch(model -> model.foldedName().endsWith(ending) && !model.hasOtherFormats())) {
      return;
    }
    for (List<CatalogEntry> namesakes :
        models.stream().collect(Collectors.groupingBy(Formats::stem)).values()) {
      boolean several = namesakes.stream().map(CatalogEntry::format).distinct().count() > 1;
      List<CatalogEntry> formats =
          several
              ? namesakes.stream()
                  .sorted(Comparator.comparingInt(Formats::rank).thenComparing(CatalogEntry::path))
                  .toList()
              : List.of();
      namesakes.forEach(model -> model.setFormats(formats));
    }
  }

  /** Some packs write two endings, as in {@code barrel.gltf.glb}. */
  private static String stem(CatalogEntry model) {
    String name = model.foldedName();
    String stem = name.substring(0, Math.max(0, name.lastIndexOf('.')));
    return stem.endsWith(".gltf") ? stem.substring(0, stem.lastIndexOf('.')) : stem;
  }

  private static int rank(CatalogEntry model) {
    int rank = COMMON.indexOf(model.format());
    // Those after 3DS are listed and not read, so any other format goes before them.
    return rank < 0 ? COMMON.indexOf("3ds") : rank;
  }
}
