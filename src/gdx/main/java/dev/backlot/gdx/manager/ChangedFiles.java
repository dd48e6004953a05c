package dev.backlot.gdx.manager;

import com.badlogic.gdx.files.FileHandle;
import dev.backlot.base.Disk;
import dev.backlot.base.FolderWatch;
import dev.backlot.base.Watcher;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Tells which of a manager's assets have been saved since they were loaded. */
final class ChangedFiles implements AutoCloseable {
  private final Map<Path, String> names = new ConcurrentHashMap<>();
  private final Set<Path> folders = new HashSet<>();
  private final Queue<String> changed = new ConcurrentLinkedQueue<>();
  private final FolderWatch watch;

  ChangedFiles() throws IOException {
    watch =
        new FolderWatch(
            Watcher.open(FileSystems.getDefault()),
            paths ->
                paths.forEach(
                    path -> Optional.ofNullable(names.get(path)).ifPresent(changed::add)));
  }

  /** A file in a jar is not followed. */
  void follow(String name, FileHandle file) {
    if (file.type() != com.badlogic.gdx.Files.FileType.Classpath && file.file().isFile()) {
      Path path = file.file().toPath().toAbsolutePath().normalize();
      names.put(path, name);
      if (folders.add(Disk.parent(path))) {
        watch.anchor(Disk.parent(path));
      }
    }
  }

  @Nullable String next() {
    return changed.poll();
  }

  @Override
  public void close() {
    watch.close();
  }
}
