package dev.backlot.takeout.copy;

import dev.backlot.base.Destination;
import dev.backlot.base.Digest;
import dev.backlot.base.FileStamp;
import dev.backlot.base.Location;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.takeout.files.Item;
import dev.backlot.takeout.files.ItemResult;
import dev.backlot.takeout.files.Outputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Gives other programs real files for assets that lie in zips. */
public record Unpacker(HostCompiler compiler) {
  /** Returns each file, or for one in a zip a copy in the cache with all that it needs. */
  public List<Path> onDisk(List<Path> files) throws IOException, InterruptedException {
    Map<Path, Path> copies = new HashMap<>();
    Map<Path, List<Path>> byZip =
        files.stream()
            .distinct()
            .filter(Location::isPacked)
            .collect(Collectors.groupingBy(file -> Location.archiveOf(file).orElseThrow()));
    for (Map.Entry<Path, List<Path>> packed : byZip.entrySet()) {
      Path zip = packed.getKey();
      // Another version of the zip gets another folder, and a copy that has been edited is left
      // alone.
      Path folder =
          compiler
              .cache()
              .folder()
              .resolve("unzipped")
              .resolve(
                  Digest.of(List.of(zip.toString(), FileStamp.of(zip).text())).substring(0, 12));
      Destination destination = Outputs.folder(folder, List.of(), compiler, false);
      List<Item> items =
          packed.getValue().stream().map(file -> new Item(file, zip.relativize(file))).toList();
      CopyPlan plan = new CopyPlan(items, compiler, destination, 1, () -> {});
      List<ItemResult> outcomes = new ArrayList<>();
      plan.run(destination, outcomes::add);
      List<Path> places = plan.places();
      for (int i = 0; i < items.size(); i++) {
        Path copy = destination.place(places.get(i));
        if (!Files.isRegularFile(copy)) {
          throw new IOException(outcomes.get(i).failure());
        }
        copies.put(items.get(i).file(), copy);
      }
    }
    return files.stream().map(file -> copies.getOrDefault(file, file)).toList();
  }
}
