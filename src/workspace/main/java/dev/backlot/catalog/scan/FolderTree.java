package dev.backlot.catalog.scan;

import dev.backlot.catalog.entry.Listing;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A folder that holds assets, in it or below it.
 *
 * @param path below the open folder, with forward slashes; empty for the open one
 * @param assets counted through all subfolders
 */
public record FolderTree(String name, String path, int assets, List<FolderTree> children) {

  static FolderTree of(String rootName, List<Listing> inOrder) {
    Branch root = new Branch();
    for (Listing listing : inOrder) {
      int assets = listing.entries().size();
      Branch branch = root;
      branch.assets += assets;
      if (assets > 0 && !listing.relative().isEmpty()) {
        for (String name : listing.relative().split("/", -1)) {
          branch = branch.children.computeIfAbsent(name, unused -> new Branch());
          branch.assets += assets;
        }
      }
    }
    return root.freeze(rootName, "");
  }

  private static final class Branch {
    final Map<String, Branch> children = new LinkedHashMap<>();
    int assets;

    FolderTree freeze(String name, String path) {
      List<FolderTree> frozen = new ArrayList<>();
      children.forEach(
          (child, branch) ->
              frozen.add(branch.freeze(child, path.isEmpty() ? child : path + "/" + child)));
      return new FolderTree(name, path, assets, List.copyOf(frozen));
    }
  }
}
