package dev.backlot.catalog.entry;

import dev.backlot.catalog.facts.Facts;
import dev.backlot.catalog.facts.MapSize;
import dev.backlot.catalog.facts.Units;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What some assets come to together. A texture that several share counts once. */
public record Totals(long triangles, long memory, boolean partial) {
  public static Totals of(List<CatalogEntry> entries) {
    Set<String> counted = new HashSet<>();
    long triangles = 0;
    long memory = 0;
    for (CatalogEntry entry : entries) {
      if (entry.facts().orElse(null) instanceof Facts.OfModel model) {
        triangles += model.contents().isGeometry() ? model.model().triangles() : 0;
        memory += model.contents().bytes();
      }
      for (MapSize map : entry.maps().orElse(List.of())) {
        memory += counted.add(map.id()) ? map.bytes() : 0;
      }
    }
    return new Totals(triangles, memory, !entries.stream().allMatch(CatalogEntry::isRead));
  }

  /** "2.1k tris · 5.6 MB", with a plus while some have not been read. */
  public String words() {
    return (triangles > 0 ? Units.brief(triangles) + " tris · " : "")
        + Units.bytes(memory)
        + (partial ? "+" : "");
  }
}
