package dev.backlot.takeout.copy;

import dev.backlot.base.CaseFold;
import dev.backlot.base.Digest;
import dev.backlot.base.Disk;
import dev.backlot.base.FolderIndex;
import dev.backlot.base.Spelling;
import dev.backlot.compiler.Reference;
import dev.backlot.compiler.internal.job.JobRun;
import dev.backlot.compiler.internal.resolve.Resolver;
import dev.backlot.format.ModelFile;
import dev.backlot.takeout.files.Claims;
import dev.backlot.takeout.files.Item;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Chooses each file's place in the destination, and the references that lead there. */
final class CopyLayout {
  private final Claims claims = new Claims();

  private final List<Path> searchFolders;
  private final FolderIndex index = new FolderIndex();
  private final Map<Path, PlannedFile> bySource = new HashMap<>();
  private final Map<Path, PlannedFile> byPlace = new HashMap<>();
  private final Map<String, Path> byName = new HashMap<>();
  private final Map<Path, String> digests = new HashMap<>();

  CopyLayout(List<Path> searchFolders) {
    this.searchFolders = searchFolders;
  }

  /** Places a file that is asked for, under another name if its own is taken. */
  PlannedFile given(Item item) {
    return at(claims.claimFree(item.below(), item.file()), item.file());
  }

  /** Places what a model of a format that can be rewritten needs. */
  void follow(PlannedFile model, Rewritable format, List<Reference> references) throws IOException {
    // The compiler has found what the user located, too.
    Map<String, Path> located = new HashMap<>();
    for (Reference reference : references) {
      Optional.ofNullable(reference.found())
          .ifPresent(file -> located.put(reference.written(), file));
    }
    Resolver resolver = new Resolver(model.source, index, searchFolders, located, input -> {});
    rewrite(model, format, resolver);
    // Such as the library of an OBJ file that names none.
    for (Reference reference : references) {
      Path found = reference.found() == null ? null : reference.found().normalize();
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

  private void rewrite(PlannedFile file, Rewritable format, Resolver resolver) throws IOException {
    List<Rewritable.Edit> edits = new ArrayList<>();
    for (Mention mention : format.mentions(file.source)) {
      Reference reference = resolver.resolve(mention.written(), file.source, mention.kind());
      Path found = reference.found() == null ? null : reference.found().normalize();
      if (found == null) {
        file.warnings.add(JobRun.notFound(reference));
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
    if (!isInside(below)) {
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
  PlannedFile fixed(Item item, List<Reference> references) {
    List<Reference> found =
        references.stream().filter(reference -> reference.found() != null).toList();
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
    model.needs.removeIf(model::equals);
    return model;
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
          Objects.requireNonNull(reference.found()).normalize());
    }
    return places;
  }

  /**
   * An engine looks where a relative path points, and else for so many of its last names beside the
   * model.
   */
  private static Path expected(Path model, Path source, Reference reference, int namesKept) {
    Path found = Objects.requireNonNull(reference.found());
    String written =
        Disk.extension(source).equals(ModelFile.EXTENSION)
                || (!reference.guessed() && reference.written().contains("%"))
            ? Disk.portable(Disk.parent(source), found)
            : reference.written().strip().replace("\"", "").replace('\\', '/');
    try {
      Path pointed =
          folderOf(model)
              .resolve(
                  written.matches("(?s)(\\w+:|/).*")
                      ? ".." + "/..".repeat(model.getNameCount())
                      : written)
              .normalize();
      List<String> names =
          Stream.of(written.split("/", -1)).filter(name -> !name.matches("\\.*|\\w+:")).toList();
      return isInside(pointed)
          ? pointed
          : folderOf(model)
              .resolve(
                  String.join(
                      "/", names.subList(Math.max(0, names.size() - namesKept), names.size())));
    } catch (InvalidPathException notANameHere) {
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
          } catch (IOException unreadable) {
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

  private static boolean isInside(Path below) {
    return below.getRoot() == null && !below.startsWith("..") && !below.toString().isEmpty();
  }

  private static Path folderOf(Path below) {
    return below.resolveSibling("");
  }
}
