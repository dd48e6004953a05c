package dev.backlot.compiler.internal.resolve;

import dev.backlot.base.Digest;
import dev.backlot.base.Disk;
import dev.backlot.base.FolderIndex;
import dev.backlot.base.OperatingSystem;
import dev.backlot.compiler.Input;
import dev.backlot.compiler.InstalledPlugin;
import dev.backlot.compiler.Limits;
import dev.backlot.compiler.internal.plugin.Plugins;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Optional;

/** Looks at the things that outputs depend on, and tells later whether they are still the same. */
public final class InputStamps {
  private final FolderIndex index = new FolderIndex();
  private final Plugins plugins;
  private final Limits limits;
  private volatile List<Path> searchFolders = List.of();

  public InputStamps(Plugins plugins, Limits limits) {
    this.limits = limits;
    this.plugins = plugins;
  }

  public List<Path> searchFolders() {
    return searchFolders;
  }

  public void setSearchFolders(List<Path> folders) {
    searchFolders = folders.stream().map(folder -> folder.toAbsolutePath().normalize()).toList();
  }

  public Optional<Path> lookUp(Path place) {
    return index.file(place);
  }

  public Optional<Path> lookUpFolder(Path place) {
    return index.folders(place).stream().findFirst();
  }

  /** Call before reading the file, so that a change during the read shows as a change. */
  public static Input contents(Path file) {
    String stamp = Disk.stamp(file);
    if (!stamp.isEmpty() && OperatingSystem.CURRENT != OperatingSystem.WINDOWS) {
      // Unzipping or copying may bring other contents with the same size and time of writing.
      try {
        stamp += " " + Disk.nanos((FileTime) Files.getAttribute(file, "unix:ctime"));
      } catch (IOException vanished) {
        stamp = "";
      }
    }
    return new Input(Input.Kind.CONTENTS, file, stamp);
  }

  static Input lookedUp(Path place, Optional<Path> found) {
    return new Input(Input.Kind.LOOKUP, place, found.map(Path::toString).orElse(""));
  }

  static Input searched(Path source, List<Path> folders) {
    return new Input(
        Input.Kind.SEARCH_FOLDERS,
        source,
        Digest.of(folders.stream().map(Path::toString).toList()));
  }

  /** The stamp also changes when a newly installed plug-in takes the source over. */
  public Input plugin(Path source, String name) {
    String own = plugins.named(name).map(InstalledPlugin::identity).orElse("");
    String usual = plugins.forSource(source).map(InstalledPlugin::name).orElse("");
    return new Input(
        Input.Kind.PLUGIN, source, String.join(" ", name, usual, own, limits.onInput()));
  }

  public boolean isFresh(List<Input> remembered) {
    for (Input input : remembered) {
      Path path = input.path();
      Input now =
          switch (input.kind()) {
            case CONTENTS -> contents(path);
            case LOOKUP -> lookedUp(path, lookUp(path));
            case SEARCH_FOLDERS -> searched(path, searchFolders);
            case PLUGIN -> plugin(path, input.stamp().split(" ", 2)[0]);
          };
      if (!now.stamp().equals(input.stamp())) {
        return false;
      }
    }
    return !remembered.isEmpty();
  }
}
