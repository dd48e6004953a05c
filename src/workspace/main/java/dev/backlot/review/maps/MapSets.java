package dev.backlot.review.maps;

import dev.backlot.base.Disk;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the loose textures that belong together, by their folders and names. */
public final class MapSets {
  private MapSets() {}

  /** Returns the set of each texture that is in one. A set has maps of two roles at least. */
  public static Map<Path, List<Path>> among(Stream<Path> textures) {
    Map<List<Object>, List<Path>> groups = new HashMap<>();
    Map<List<Object>, Set<MapRole>> roles = new HashMap<>();
    textures.forEach(
        file ->
            MapRole.in(Disk.name(file))
                .ifPresent(
                    named -> {
                      List<Object> key = List.of(Disk.parent(file), named.set());
                      groups.computeIfAbsent(key, any -> new ArrayList<>()).add(file);
                      roles
                          .computeIfAbsent(key, any -> EnumSet.noneOf(MapRole.class))
                          .add(named.role());
                    }));
    Map<Path, List<Path>> sets = new HashMap<>();
    groups.forEach(
        (key, files) -> {
          if (roles.getOrDefault(key, Set.of()).size() > 1) {
            List<Path> set = files.stream().sorted().toList();
            set.forEach(file -> sets.put(file, set));
          }
        });
    return sets;
  }
}
