package dev.backlot.content;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.Assets;
import dev.backlot.base.FileStamp;
import dev.backlot.base.FolderWatch;
import dev.backlot.base.Watcher;
import dev.backlot.compiler.Input;
import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.content.host.HotReload;
import dev.backlot.format.internal.FileBytes;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Notes what each read has looked at, and once it is started reloads what goes stale. */
final class Watching {
  private final HotReload reloads;
  private volatile @Nullable FolderWatch watch;

  Watching(Assets assets, @Nullable ResourceCompiler compiler) {
    reloads =
        new HotReload(
            assets,
            compiler == null ? Watching::areUntouched : compiler::isFresh,
            check -> {
              if (watch != null) {
                check.run();
              }
            });
  }

  /** Returns a file as an input. Call it before reading the file. */
  static Input input(Path file) {
    return new Input(Input.Kind.CONTENTS, file, FileStamp.of(file).text());
  }

  private static boolean areUntouched(List<Input> inputs) {
    return inputs.stream().allMatch(was -> was.equals(input(was.path())));
  }

  void note(AssetId<?> id, List<Input> inputs) {
    if (id.file().filter(FileBytes::isOnDisk).isPresent()) {
      List<Path> folders = reloads.follow(id, inputs);
      Optional.ofNullable(watch).ifPresent(running -> folders.forEach(running::anchor));
    }
  }

  Closeable start() throws IOException {
    if (watch != null) {
      throw new IllegalStateException("Hot reload is on already.");
    }
    FolderWatch started = new FolderWatch(Watcher.open(FileSystems.getDefault()), reloads::changed);
    watch = started;
    reloads.foldersAfresh().forEach(started::anchor);
    reloads.checkAll();
    return () -> {
      watch = null;
      started.close();
    };
  }
}
