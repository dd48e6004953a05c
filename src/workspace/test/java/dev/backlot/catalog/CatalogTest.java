package dev.backlot.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.backlot.Pack;
import dev.backlot.base.Disk;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.FactCache;
import dev.backlot.catalog.facts.Field;
import dev.backlot.catalog.problems.Problem;
import dev.backlot.catalog.scan.FolderTree;
import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.compiler.host.HostCompiler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CatalogTest implements Catalog.Listener {
  @TempDir Path temp;
  private final List<String> notices = new CopyOnWriteArrayList<>();
  private Pack pack;
  private HostCompiler compiler;
  private Catalog catalog;

  @BeforeEach
  void start() throws IOException {
    pack = new Pack(Files.createDirectory(temp.resolve("art")));
    compiler =
        HostCompiler.of(
            ResourceCompiler.builder()
                .cacheFolder(temp.resolve("cache"))
                .configFolder(temp.resolve("config")));
  }

  @AfterEach
  void stop() {
    catalog.close();
    compiler.close();
  }

  @Test
  void factsFillInAndProblemsFollowFromThem() throws IOException {
    pack.cube("props/crate.obj", "map_Kd ../wood.png");
    pack.cube("props/grey.obj", "map_Kd lost.png");
    pack.broken("bad.gltf");
    Files.copy(pack.png("wood.png", 8, Pack.RED), pack.path("wood2.png"));
    open();
    eventually(
        () ->
            assertThat(catalog.findings().problems())
                .extracting(Problem::kind, problem -> problem.path().getFileName().toString())
                .containsExactly(
                    tuple(Problem.Kind.FAILED, "bad.gltf"),
                    tuple(Problem.Kind.MISSING, "grey.obj"),
                    tuple(Problem.Kind.UNSURE, "art"),
                    tuple(Problem.Kind.DUPLICATE, "wood2.png")));
    assertThat(catalog.findings().problems().get(2).message()).contains("bad.gltf cannot be read");
    assertThat(catalog.findings().usersOf(pack.path("wood.png")))
        .extracting(CatalogEntry::name)
        .containsExactly("crate.obj");
    assertThat(catalog.contents().tree())
        .isEqualTo(
            new FolderTree("art", "", 5, List.of(new FolderTree("props", "props", 2, List.of()))));

    pack.png("props/LOST.png", 4, Pack.BLUE);
    eventually(
        () -> assertThat(catalog.findings().usersOf(pack.path("props/LOST.png"))).hasSize(1));
    assertThat(catalog.findings().problems())
        .extracting(Problem::kind)
        .doesNotContain(Problem.Kind.MISSING);

    Files.delete(pack.path("bad.gltf"));
    eventually(
        () ->
            assertThat(
                    catalog.findings().isUnused(catalog.find(pack.path("wood2.png")).orElseThrow()))
                .isTrue());
  }

  @Test
  void addedMovedAndDeletedFilesAndFoldersShow() throws IOException {
    pack.strip("a.obj", 1);
    open();
    catalog.setResting(true);
    expect("a.obj");
    pack.strip("new/deep/b.obj", 1);
    expect("a.obj", "new/deep/b.obj");
    Files.move(pack.path("new"), pack.path("moved"));
    expect("a.obj", "moved/deep/b.obj");
    Files.move(pack.path("a.obj"), pack.path("moved/deep/c.obj"));
    expect("moved/deep/b.obj", "moved/deep/c.obj");
    Files.delete(pack.path("moved/deep/b.obj"));
    expect("moved/deep/c.obj");
    Files.move(pack.path("moved"), temp.resolve("elsewhere"));
    expect();
  }

  @Test
  void reopeningAFolderCompilesNothingEvenAfterTheCompiledFilesAreEvicted() throws IOException {
    pack.strip("a.obj", 7);
    pack.broken("bad.gltf");
    open();
    eventually(() -> assertThat(catalog.findings().known()).isEqualTo(2));
    catalog.close();
    try (Stream<Path> files = Files.walk(compiler.cache().folder())) {
      assertThat(
              files
                  .filter(file -> file.toString().endsWith(".blmodel"))
                  .map(file -> file.toFile().delete()))
          .containsExactly(true);
    }
    compiler.close();

    open();
    eventually(() -> assertThat(catalog.findings().known()).isEqualTo(2));
    assertThat(Field.TRIANGLES.of(catalog.find(pack.path("a.obj")).orElseThrow().description()))
        .isEqualTo(7L);
  }

  @Test
  void withNoWatchesLeftItSaysSoAndARescanStillWorks() {
    pack.strip("a.obj", 1);
    catalog =
        new Catalog(
            pack.root(),
            compiler,
            new FactCache(compiler),
            this,
            () -> {
              throw new IOException("User limit of inotify instances reached");
            });
    expect("a.obj");
    assertThat(notices).singleElement().asString().contains("watch no more folders");
    pack.strip("b.obj", 1);
    catalog.refresh(Set.of(pack.root()));
    expect("a.obj", "b.obj");
  }

  @Test
  void aFolderThatIsMadeAgainOrReplacedIsListedAfresh() throws IOException {
    pack = new Pack(pack.path("checkout/props"));
    pack.strip("a.obj", 1);
    open();
    catalog.setResting(true);
    expect("a.obj");

    Disk.deleteTree(pack.root());
    expect();
    pack.strip("b.obj", 1);
    expect("b.obj");

    Files.move(pack.root().getParent(), temp.resolve("old"));
    pack.strip("deep/c.obj", 1);
    expect("deep/c.obj");
    pack.strip("deep/d.obj", 1);
    expect("deep/c.obj", "deep/d.obj");
  }

  private void open() {
    catalog = new Catalog(pack.root(), compiler, new FactCache(compiler), this);
  }

  private void expect(String... paths) {
    eventually(
        () -> {
          assertThat(catalog.contents().scanning()).isFalse();
          assertThat(catalog.contents().entries())
              .extracting(CatalogEntry::relativePath)
              .containsExactly(paths);
        });
  }

  private static void eventually(ThrowingRunnable assertions) {
    await()
        .atMost(Duration.ofMinutes(1))
        .pollInterval(Duration.ofMillis(20))
        .untilAsserted(assertions);
  }

  @Override
  public void updated() {}

  @Override
  public void changedOnDisk(Set<Path> paths) {}

  @Override
  public void notice(String message) {
    notices.add(message);
  }
}
