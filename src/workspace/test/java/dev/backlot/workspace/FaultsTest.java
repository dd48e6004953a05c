package dev.backlot.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.backlot.Pack;
import dev.backlot.catalog.entry.AssetFile;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.entry.Listing;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.FactCache;
import dev.backlot.catalog.facts.Facts;
import dev.backlot.catalog.facts.Field;
import dev.backlot.catalog.problems.DuplicateFinder;
import dev.backlot.catalog.scan.Indexer;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.workspace.loading.ReadFilter;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A path on a file system that has been closed throws at every touch, as any fault might. */
@Timeout(120)
class FaultsTest {
  @TempDir Path temp;

  private final Thread.UncaughtExceptionHandler usual = Thread.getDefaultUncaughtExceptionHandler();
  private final List<Throwable> reported = new CopyOnWriteArrayList<>();
  private final List<CatalogEntry> entries = new ArrayList<>();
  private Workspace workspace;

  @BeforeEach
  void start() throws IOException {
    Thread.setDefaultUncaughtExceptionHandler((thread, fault) -> reported.add(fault));
    try (FileSystem zip =
        FileSystems.newFileSystem(temp.resolve("a.zip"), Map.of("create", "true"))) {
      for (Path file :
          List.of(zip.getPath("/bad.obj"), new Pack(temp).cube("good.obj", "Kd 1 0 0"))) {
        entries.add(new CatalogEntry(new AssetFile(file, AssetKind.MODEL, 1, 0), new Listing("")));
      }
    }
    workspace =
        new Workspace(
            new Services(temp.resolve("cache"), temp.resolve("config")), () -> {}, ReadFilter.NONE);
  }

  @AfterEach
  void stop() {
    workspace.close();
    Thread.setDefaultUncaughtExceptionHandler(usual);
  }

  @Test
  void theIndexerGoesOnAfterAFault() {
    HostCompiler compiler = workspace.pipeline().compiler();
    try (Indexer indexer =
        new Indexer(
            entries.get(0).path().getParent(),
            new FactCache(compiler),
            new DuplicateFinder(compiler.cache()),
            () -> entries,
            path -> path,
            () -> {})) {
      indexer.wake();
      await()
          .atMost(Duration.ofMinutes(1))
          .dontCatchUncaughtExceptions()
          .until(() -> entries.stream().allMatch(entry -> entry.digest() != null));
    }

    assertThat(entries.get(0).facts()).containsInstanceOf(Facts.Failed.class);
    assertThat(Field.TRIANGLES.of(entries.get(1).description())).isEqualTo(12L);
    assertThat(reported).isNotEmpty();
  }

  @Test
  void soDoTheThumbnailsAndThePump() {
    workspace
        .pipeline()
        .inbox()
        .execute(
            () -> {
              throw new IllegalStateException("a listener's fault");
            });
    workspace.thumbnails().want(entries, 128);

    await()
        .atMost(Duration.ofMinutes(1))
        .dontCatchUncaughtExceptions()
        .pollInSameThread()
        .until(() -> !workspace.pump(Duration.ofSeconds(1)) && workspace.thumbnails().isIdle());

    assertThat(workspace.thumbnails().of(entries.get(1))).isPresent();
    assertThat(reported).anyMatch(fault -> "a listener's fault".equals(fault.getMessage()));
  }
}
