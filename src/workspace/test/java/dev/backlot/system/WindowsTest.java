package dev.backlot.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.backlot.Pack;
import dev.backlot.asset.AssetState;
import dev.backlot.asset.Handle;
import dev.backlot.base.AtomicFile;
import dev.backlot.base.FileStamp;
import dev.backlot.base.FolderWatch;
import dev.backlot.base.Watcher;
import dev.backlot.catalog.Catalog;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.FactCache;
import dev.backlot.catalog.facts.Facts;
import dev.backlot.compiler.Progress;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.workspace.Services;
import dev.backlot.workspace.Workspace;
import dev.backlot.workspace.loading.ReadFilter;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What only Windows does to files. scripts/test-windows runs it under Wine. */
@EnabledOnOs(OS.WINDOWS)
class WindowsTest {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  @TempDir Path temp;

  private static Closeable lock(Path file) throws Exception {
    return FileChannel.open(
        file,
        StandardOpenOption.WRITE,
        (OpenOption)
            Class.forName("com.sun.nio.file.ExtendedOpenOption")
                .getField("NOSHARE_READ")
                .get(null));
  }

  @Test
  void aLockedFileSaysSoAndIsReadOnceItIsFree() throws Exception {
    Pack pack = new Pack(temp.resolve("art"));
    Path model = pack.cube("crate.obj", "Kd 1 0 0");
    try (Workspace workspace =
        new Workspace(
            new Services(temp.resolve("cache"), temp.resolve("config")),
            () -> {},
            ReadFilter.NONE)) {
      HostCompiler compiler = workspace.pipeline().compiler();
      Handle<?> handle;
      Catalog catalog;
      try (Closeable editor = lock(pack.path("crate.mtl"))) {
        assertThatThrownBy(() -> compiler.compile(model, Map.of(), Progress.NONE))
            .hasMessage("crate.mtl is in use by another program.");
        handle = workspace.pipeline().assets().load(workspace.pipeline().idOf(model), "test");
        pumpUntil(workspace, () -> handle.state() == AssetState.FAILED);
        catalog = new Catalog(pack.root(), compiler, new FactCache(compiler), new Deaf());
        pumpUntil(
            workspace,
            () ->
                catalog.find(model).flatMap(CatalogEntry::facts).orElse(null)
                    instanceof Facts.Failed);
      }
      try (catalog) {
        pumpUntil(workspace, () -> handle.state() == AssetState.READY);
        pumpUntil(
            workspace,
            () ->
                catalog.find(model).flatMap(CatalogEntry::facts).orElse(null)
                    instanceof Facts.OfModel);
        handle.close();
      }
    }
  }

  private static void pumpUntil(Workspace workspace, BooleanSupplier done) {
    await()
        .atMost(PATIENCE)
        .pollInSameThread()
        .until(() -> !workspace.pump(Duration.ofSeconds(1)) && done.getAsBoolean());
  }

  private static final class Deaf implements Catalog.Listener {
    @Override
    public void updated() {}

    @Override
    public void changedOnDisk(Set<Path> paths) {}

    @Override
    public void notice(String message) {}
  }

  @Test
  void aWatchedSubfolderReportsItsFilesAndCanBeRenamed() throws IOException {
    Pack pack = new Pack(temp);

    Set<Path> changed = ConcurrentHashMap.newKeySet();
    try (FolderWatch watch = new FolderWatch(Watcher.open(temp.getFileSystem()), changed::addAll)) {
      // Wine watches only the subfolders that are made after the watch.
      for (String folder : List.of("", "props", "props/old")) {
        Files.createDirectories(pack.path(folder));
        await()
            .atMost(PATIENCE)
            .until(() -> folder.isEmpty() || changed.contains(pack.path(folder)));
        watch.add(pack.path(folder));
      }
      Path model = pack.strip("props/old/a.obj", 2);
      await().atMost(PATIENCE).until(() -> changed.contains(model));
      Files.move(pack.path("props"), pack.path("things"));
      await().atMost(PATIENCE).until(() -> changed.contains(pack.path("things")));
    }
  }

  @Test
  void aRenameWaitsForAScannerToLetGo() throws Exception {
    Path file = Files.writeString(temp.resolve("a"), "old");
    FutureTask<Boolean> writing =
        new FutureTask<>(
            () -> {
              AtomicFile.write(file, new byte[] {'n'});
              return true;
            });
    Thread writer = new Thread(writing);
    try (InputStream scanner = new FileInputStream(file.toFile())) {
      writer.start();
      await().atMost(PATIENCE).until(() -> writer.getState() == Thread.State.TIMED_WAITING);
    }
    assertThat(writing.get()).isTrue();
    assertThat(file).hasContent("n");
  }

  @Test
  void aFileWithTheSameSizeAndTimeAsItsPredecessorHasChanged() throws IOException {
    var unused = Windows.start(new String[0]);
    FileTime time = FileTime.fromMillis(1_700_000_000_000L);
    Path file = Files.setLastModifiedTime(Files.writeString(temp.resolve("a"), "one"), time);
    FileStamp before = FileStamp.of(file);
    assertThat(before.isUntouched(FileStamp.of(file))).isTrue();
    await()
        .atMost(PATIENCE)
        .until(
            () ->
                !before.isUntouched(
                    FileStamp.of(Files.setLastModifiedTime(Files.writeString(file, "two"), time))));
  }
}
