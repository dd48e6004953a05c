package dev.backlot.takeout.copy;

import dev.backlot.base.CaseFold;
import dev.backlot.base.Destination;
import dev.backlot.base.Digest;
import dev.backlot.base.Disk;
import dev.backlot.base.EngineProject;
import dev.backlot.base.Location;
import dev.backlot.base.Spelling;
import dev.backlot.base.TileName;
import dev.backlot.compiler.Reference;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.compiler.resolve.MissingFiles;
import dev.backlot.compiler.resolve.Resolver;
import dev.backlot.format.ModelFile;
import dev.backlot.importer.references.Mention;
import dev.backlot.importer.references.Rewritable;
import dev.backlot.takeout.files.Claims;
import dev.backlot.takeout.files.Item;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses each file's place in the destination, and the references that lead there. */
final class CopyLayout {
  private final Claims claims = new Claims();

  private final HostCompiler compiler;
  private final Map<Path, PlannedFile> bySource = new HashMap<>();
  private final Map<Path, PlannedFile> byPlace = new HashMap<>();
  private final Map<String, Path> byName = new HashMap<>();
  private final Map<Path, String> digests = new HashMap<>();

  /** The references of the model that is being followed. */
  private List<Reference> known = List.of();

  CopyLayout(HostCompiler compiler) {
    this.compiler = compiler;
  }

  /** Places a file that is asked for, under another name if its own is taken. */
  PlannedFile given(Item item) {
    return at(claims.claimFree(item.below(), item.file()), item.file());
  }

  /** Places what a model of a format that can be rewritten needs. */
  void follow(PlannedFile model, Rewritable format, List<Reference> references) throws IOException {
    Resolver resolver = compiler.resolver(model.source);
    known = references;
    rewrite(model, format, resolver);
    // Such as the library of an OBJ file that names none.
    for (Reference reference : references) {
      Path found = foundAt(reference);
      if (found != null && !bySource.containsKey(found)) {
        Path below = claims.claimFree(expected(model.below, model.source, reference, 1), found);
        model.needs.add(
            placeNeed(
                below,
                found,
                format == Rewritable.OBJ && reference.kind() == Reference.Kind.SIDE_FILE,
                resolver));
      } else if (found != null) {
        model.needs.add(Objects.requireNonNull(bySource.get(found)));
      }
    }
    model.needs.removeIf(model::equals);
  }

  /** Taking ".." out after a link would name another file than the one that was judged. */
  private static @Nullable Path foundAt(Reference reference) {
    Path found = reference.found();
    return found == null || found.equals(found.normalize()) ? found : Location.real(found);
  }

  private void rewrite(PlannedFile file, Rewritable format, Resolver resolver) throws IOException {
    List<Rewritable.Edit> edits = new ArrayList<>();
    for (Mention mention : format.mentions(file.source)) {
      TileName tiles = TileName.withToken(mention.written()).orElse(null);
      if (tiles != null) {
        placeTiles(file, tiles).flatMap(path -> format.edit(mention, path)).ifPresent(edits::add);
        continue;
      }
      Reference reference = resolver.resolve(mention.written(), file.source, mention.kind());
      Path found = foundAt(reference);
      if (found == null) {
        file.warnings.add(MissingFiles.warning(reference));
      } else if (!found.equals(file.source)) {
        PlannedFile need = bySource.get(found);
        boolean library = format == Rewritable.OBJ;
        need =
            need != null
                ? need
                : placeNeed(near(file, found, mention.kind(), library), found, library, resolver);
        file.needs.add(need);
        format.edit(mention, Disk.relative(folderOf(file.below), need.below)).ifPresent(edits::add);
      }
    }
    file.edits = format.completed(file.source, edits);
  }

  /** Places a texture's UDIM tiles, and returns the path, with its token, that leads to them. */
  private Optional<String> placeTiles(PlannedFile file, TileName tiles) {
    List<Path> sources =
        known.stream()
            .filter(reference -> tiles.covers(reference.written()))
            .flatMap(reference -> Stream.ofNullable(foundAt(reference)))
            .toList();
    if (sources.isEmpty()) {
      return Optional.empty();
    }
    Path folder = folderOf(near(file, sources.get(0), Reference.Kind.LINK, false));
    // The tiles keep their names, so another set of that name sends them to a folder of their own.
    Path own =
        sources.stream().allMatch(tile -> suits(folder.resolve(Disk.name(tile)), tile))
            ? folder
            : folder.resolve(Disk.stem(Disk.name(file.below)));
    for (Path tile : sources) {
      claims.claim(own.resolve(Disk.name(tile)), tile);
      file.needs.add(at(own.resolve(Disk.name(tile)), tile));
    }
    String way = Disk.relative(folderOf(file.below), own);
    return Optional.of(
        (way.isEmpty() ? "" : way + "/") + tiles.pattern().replaceFirst(".*[/\\\\]", ""));
  }

  private PlannedFile placeNeed(Path below, Path source, boolean library, Resolver resolver)
      throws IOException {
    PlannedFile need = at(below, source);
    if (library) {
      rewrite(need, Rewritable.MTL, resolver);
    }
    return need;
  }

  /**
   * A file keeps its place beside the one that names it, unless that is outside the destination.
   */
  private Path near(PlannedFile from, Path source, Reference.Kind kind, boolean library) {
    Path below =
        folderOf(from.below).resolve(Disk.portable(Disk.parent(from.source), source)).normalize();
    if (!isOpenPlace(below, from.below)) {
      below =
          (kind == Reference.Kind.LINK ? Path.of("textures") : folderOf(from.below))
              .resolve(Disk.name(source));
    }
    // Two libraries with the same text may still mean different textures.
    return !library && byPlace.containsKey(below) && suits(below, source)
        ? below
        : claims.claimFree(below, source);
  }

  /**
   * Places a model whose references cannot be changed, and each file where it will be looked for.
   * If another file is there, the model gets a folder of its own.
   */
  PlannedFile fixed(Item given, List<Reference> references) {
    List<Reference> found =
        references.stream().filter(reference -> reference.found() != null).toList();
    Item item = followsPathsExactly(given.file()) ? withRoomAbove(given, found) : given;
    Path below = item.below();
    String stem = Disk.stem(Disk.name(below));
    Map<Path, Path> places = places(below, item.file(), found);
    for (int number = 1;
        claims.owner(below).filter(other -> !other.equals(item.file())).isPresent()
            || !allSuit(places);
        number++) {
      below = Path.of(stem + (number > 1 ? "-" + number : ""));
      places = inFolder(below, places(item.below(), item.file(), found));
      below = below.resolve(item.below());
    }
    PlannedFile model = given(new Item(item.file(), below));
    places.forEach(
        (place, source) -> {
          claims.claim(place, source);
          model.needs.add(at(place, source));
        });
    found.stream()
        .filter(reference -> isBlend(item.file()) && isAbsolute(reference.written()))
        .forEach(
            reference ->
                model.warnings.add(
                    "It names \""
                        + reference.written()
                        + "\" by its whole path, so Blender will not use the copy beside it. In Blender, use File > External Data > Find Missing Files, or Make Paths Relative first."));
    model.needs.removeIf(model::equals);
    return model;
  }

  /**
   * Tells whether a model names files through an engine's project, so that it needs their sidecars.
   */
  static boolean needsItsProject(Path model, List<Reference> references) {
    return EngineProject.isOwnFile(model)
        || references.stream()
            .anyMatch(
                reference ->
                    reference.found() != null && EngineProject.isOwnFile(reference.found()));
  }

  /**
   * Places such a model. Godot names files from its project's root, so they keep their paths from
   * there.
   */
  PlannedFile ofProject(Item item) {
    return given(new Item(item.file(), inGodot(item.file()).orElse(item.below())));
  }

  private static Optional<Path> inGodot(Path file) {
    return EngineProject.godotRoot(Disk.parent(file)).map(root -> root.relativize(file));
  }

  /**
   * Places what it needs. Unity finds a file anywhere by its GUID, and by its name in Materials.
   */
  void followInProject(PlannedFile model, List<Reference> references) {
    for (Reference reference : references) {
      Path found = foundAt(reference);
      if (found != null && !EngineProject.isSidecar(found) && !found.equals(model.source)) {
        Path kept =
            folderOf(model.below)
                .resolve(Disk.portable(Disk.parent(model.source), found))
                .normalize();
        String folder =
            Disk.extension(found).equals("mat")
                ? "Materials"
                : reference.kind() == Reference.Kind.LINK ? "Textures" : "";
        Path below =
            inGodot(found)
                .orElse(
                    isOpenPlace(kept, model.below)
                        ? kept
                        : folderOf(model.below).resolve(folder).resolve(Disk.name(found)));
        model.needs.add(
            bySource.containsKey(found)
                ? bySource.get(found)
                : at(claims.claimFree(below, found), found));
      }
    }
  }

  /** Gives a file, and each that it needs, its sidecars with these endings. */
  void addSidecars(PlannedFile model, List<String> endings) {
    Set<PlannedFile> all = new LinkedHashSet<>();
    model.collect(all);
    for (PlannedFile file : all) {
      for (String ending : endings) {
        Path sidecar = Path.of(file.source + ending);
        if (Location.isFile(sidecar) && compiler.reach().holds(model.source, sidecar)) {
          file.needs.add(at(Path.of(file.below + ending), sidecar));
        }
      }
    }
  }

  /**
   * Places a pack's licence beside its first asset. Where the destination has another, it is named
   * after the pack.
   */
  void addLicence(PlannedFile asset, Path licence, Destination destination) {
    if (!bySource.containsKey(licence)) {
      Path kept =
          folderOf(asset.below)
              .resolve(Disk.portable(Disk.parent(asset.source), licence))
              .normalize();
      Path below =
          isOpenPlace(kept, asset.below) ? kept : folderOf(asset.below).resolve(Disk.name(licence));
      Path there = destination.place(below);
      boolean taken =
          !suits(below, licence) || (Files.exists(there) && !digest(there).equals(digest(licence)));
      Path own =
          taken
              ? below.resolveSibling(Disk.name(Disk.parent(licence)) + " " + Disk.name(licence))
              : below;
      at(
          suits(own, licence) && byPlace.containsKey(own) ? own : claims.claimFree(own, licence),
          licence);
    }
    asset.needs.add(Objects.requireNonNull(bySource.get(licence)));
  }

  private static boolean isBlend(Path model) {
    return Disk.extension(model).equals("blend");
  }

  private static boolean isAbsolute(String written) {
    return written.matches("(?s)(\\w+:|[/\\\\]).*");
  }

  /** Blender and USD look only where a path points. */
  static boolean followsPathsExactly(Path model) {
    return Disk.extension(model).matches("blend|usd[acz]?");
  }

  /** Puts a model below as many of its own folders as its references lead upwards. */
  private static Item withRoomAbove(Item item, List<Reference> references) {
    int up =
        references.stream()
            .map(reference -> wayTo(item.file(), reference))
            .filter(way -> !isAbsolute(way))
            .mapToInt(way -> (int) Stream.of(way.split("/", -1)).takeWhile(".."::equals).count())
            .max()
            .orElse(0);
    Path file = item.file();
    return up < item.below().getNameCount() || up >= file.getNameCount()
        ? item
        : new Item(file, file.subpath(file.getNameCount() - up - 1, file.getNameCount()));
  }

  /** Returns the path that a model's own program follows to a file. */
  private static String wayTo(Path source, Reference reference) {
    // In USD a path leads from the layer that has it, which may be any of the model's.
    boolean exact =
        !reference.guessed()
            && (reference.written().contains("%")
                || (followsPathsExactly(source) && !isAbsolute(reference.written())));
    return exact || Disk.extension(source).equals(ModelFile.EXTENSION)
        ? Disk.portable(Disk.parent(source), Objects.requireNonNull(reference.found()))
        : reference.written().strip().replace("\"", "").replace('\\', '/');
  }

  private static Map<Path, Path> inFolder(Path folder, Map<Path, Path> places) {
    Map<Path, Path> moved = new LinkedHashMap<>();
    places.forEach((place, source) -> moved.put(folder.resolve(place), source));
    return moved;
  }

  private Map<Path, Path> places(Path model, Path source, List<Reference> references) {
    Map<Path, Set<Path>> namesakes =
        references.stream()
            .collect(
                Collectors.groupingBy(
                    reference -> expected(model, source, reference, 1),
                    Collectors.mapping(
                        reference -> Objects.requireNonNull(reference.found()),
                        Collectors.toSet())));
    Map<Path, Path> places = new LinkedHashMap<>();
    for (Reference reference : references) {
      Path place = expected(model, source, reference, 1);
      places.putIfAbsent(
          namesakes.getOrDefault(place, Set.of()).size() > 1
              ? expected(model, source, reference, 3)
              : place,
          Objects.requireNonNull(foundAt(reference)));
    }
    return places;
  }

  /**
   * An engine looks where a relative path points, and else for so many of its last names beside the
   * model.
   */
  private static Path expected(Path model, Path source, Reference reference, int namesKept) {
    Path found = Objects.requireNonNull(reference.found());
    String written = wayTo(source, reference);
    try {
      Path pointed =
          folderOf(model)
              .resolve(isAbsolute(written) ? ".." + "/..".repeat(model.getNameCount()) : written)
              .normalize();
      List<String> names =
          Stream.of(written.split("/", -1))
              .filter(name -> !name.matches("(\\..*)?|\\w+:"))
              .toList();
      return isOpenPlace(pointed, model)
          ? pointed
          : written.matches("(.*/)?\\.[^/]*")
              ? folderOf(model).resolve(Disk.name(found))
              : folderOf(model)
                  .resolve(
                      String.join(
                          "/", names.subList(Math.max(0, names.size() - namesKept), names.size())));
    } catch (InvalidPathException e) {
      // It is no file name on this system.
      return folderOf(model).resolve(Disk.name(found));
    }
  }

  private boolean allSuit(Map<Path, Path> places) {
    return places.entrySet().stream().allMatch(place -> suits(place.getKey(), place.getValue()));
  }

  private boolean suits(Path below, Path source) {
    return claims
        .owner(below)
        .filter(other -> !other.equals(source) && !digest(other).equals(digest(source)))
        .isEmpty();
  }

  private String digest(Path file) {
    return digests.computeIfAbsent(
        file,
        key -> {
          try {
            return Digest.of(file);
          } catch (IOException e) {
            return file.toString();
          }
        });
  }

  private PlannedFile at(Path below, Path source) {
    PlannedFile file = byPlace.computeIfAbsent(below, key -> new PlannedFile(source, below));
    bySource.putIfAbsent(source, file);
    byName.putIfAbsent(CaseFold.of(Disk.name(below)), below);
    return file;
  }

  /** Returns the place of a file that has the name which a reference ends in. */
  Optional<Path> namesake(Reference reference) {
    return Spelling.of(reference.written()).stream()
        .map(Spelling::names)
        .filter(names -> !names.isEmpty())
        .flatMap(names -> Stream.ofNullable(byName.get(CaseFold.of(names.get(names.size() - 1)))))
        .findFirst();
  }

  Set<Path> sources() {
    return bySource.keySet();
  }

  /**
   * Tells whether a place is inside the destination, and in no hidden folder but the asset's own.
   */
  private static boolean isOpenPlace(Path below, Path asset) {
    return below.getRoot() == null
        && !below.startsWith("..")
        && !below.toString().isEmpty()
        && !Disk.isHidden(folderOf(asset).relativize(below));
  }

  private static Path folderOf(Path below) {
    return below.resolveSibling("");
  }
}
