package dev.backlot.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.backlot.base.Disk;
import dev.backlot.compiler.host.Cache;
import dev.backlot.compiler.host.HostCompiler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class CacheTest extends StudioTest {

  @Test
  void aHitStartsNoWorkerAndTellsAllThatTheJobTold() throws IOException {
    studio.write("Side.txt", "side");
    Path source = studio.write("a.script", "read side.txt", "link gone.leaf", "warn Careful.");
    Compiled first = compile(source);

    reopen(studio.compiler());
    assertThat(compile(source)).isEqualTo(first);
    assertThat(compiler.cached(source, Map.of())).contains(first);
    assertThat(Studio.workers()).isEmpty();
    assertThat(first.warnings()).containsExactly("Careful.", "\"gone.leaf\" was not found.");
  }

  @Test
  void aChangeToAnythingThatWasReadOrSoughtMakesTheEntryStale() throws IOException {
    studio.write("side.txt", "one");
    Path source = studio.write("a.script", "read side.txt", "exists late.txt");
    Compiled first = compile(source);

    studio.write("side.txt", "two");
    assertThat(compiler.isFresh(first.inputs())).isFalse();
    Compiled second = compile(source);
    assertThat(second.output()).hasContent("twofalse");
    assertThat(second.fingerprint()).isNotEqualTo(first.fingerprint());

    Path late = studio.write("LATE.txt");
    assertThat(second.inputs()).anyMatch(input -> input.concerns(late));
    assertThat(second.inputs()).noneMatch(input -> input.concerns(studio.path("other.txt")));
    assertThat(output(source)).isEqualTo("twotrue");
  }

  @Test
  @EnabledOnOs({OS.LINUX, OS.MAC})
  void aFileSwappedForOneOfTheSameSizeAndDateIsNoticed() throws IOException {
    Path source = studio.write("a.script", "say old");
    FileTime date = Files.getLastModifiedTime(source);
    assertThat(output(source)).isEqualTo("old");
    Files.setLastModifiedTime(studio.write("a.script", "say new"), date);
    assertThat(output(source)).isEqualTo("new");
  }

  @Test
  void aFileThatIsOnlyTouchedStaysCompiled() throws IOException {
    studio.write("side.txt", "side");
    Path source = studio.write("a.script", "read side.txt");
    Compiled first = compile(source);

    Stream.of("side.txt", "a.script", "config/plugins/script.jar")
        .forEach(name -> age(studio.path(name)));
    reopen(studio.compiler());

    assertThat(compile(source)).isEqualTo(first);
    assertThat(Studio.workers()).isEmpty();
  }

  @Test
  void aPluginWithOtherCodeCompilesAgain() throws IOException {
    Compiled first = compile(studio.write("a.script", "say x"));

    studio.jar(
        "config/plugins/script.jar",
        Map.of(
            Studio.SERVICES,
            (ScriptPlugin.class.getName() + "\n" + ScriptPlugin.Leaf.class.getName())
                .getBytes(UTF_8),
            "More.class",
            new byte[1]));
    reopen(studio.compiler());

    assertThat(compiler.isFresh(first.inputs())).isFalse();
  }

  @Test
  void twoCheckoutsGiveTheSameKey() throws IOException {
    List<String> keys = new ArrayList<>();
    for (String checkout : List.of("one", "deep/er/two", "three")) {
      studio.write(checkout + "/textures/Wood.leaf");
      studio.write(checkout + "/props/side.txt", checkout.equals("three") ? "edit" : "side");
      keys.add(
          compile(
                  studio.write(
                      checkout + "/props/a.script",
                      "read side.txt",
                      "link wood.leaf",
                      "link /gone/x.leaf"))
              .fingerprint());
    }

    assertThat(keys.get(0)).isEqualTo(keys.get(1)).isNotEqualTo(keys.get(2));
  }

  @Test
  void theLimitStaysWithTheCacheAlsoWhenItIsCleared() {
    compiler.cache().setLimit(50_000_000_000L);
    compiler.cache().clear();
    reopen(studio.compiler());

    assertThat(compiler.cache().limit()).isEqualTo(50_000_000_000L);
  }

  @Test
  void aLinkDependsOnWhichFileIsFoundAndNotOnItsContents() throws IOException {
    Path guessed = studio.write("textures/wood.leaf", "one");
    Path source = studio.write("a.script", "link wood.leaf");
    Compiled compiled = compile(source);
    Path link = Path.of(Studio.text(compiled.output()));
    assertThat(link).isRelative();
    assertThat(compiled.output().resolveSibling(link).normalize()).isEqualTo(guessed);

    studio.write("textures/wood.leaf", "changed");
    assertThat(compiler.isFresh(compiled.inputs())).isTrue();
    Path exact = studio.write("wood.leaf");
    assertThat(compile(source).output().resolveSibling(output(source)).normalize())
        .isEqualTo(exact);
  }

  @Test
  void aSearchFolderMendsOnlyWhatWasMissing() throws IOException {
    studio.write("pack/here.txt", "here");
    studio.write("library/lost.txt", "found");
    Compiled whole = compile(studio.write("pack/whole.script", "read here.txt"));
    Path broken = studio.write("pack/broken.script", "read lost.txt");
    assertThat(output(broken)).isEqualTo("?");

    compiler.setSearchFolders(List.of(studio.path("library")));
    assertThat(compiler.isFresh(whole.inputs())).isTrue();
    assertThat(output(broken)).isEqualTo("found");
  }

  @Test
  void argumentsChooseTheEntry() throws IOException {
    Path source = studio.write("a.script", "tone");
    Compiled plain = compile(source);
    assertThat(compiler.compile(source, Map.of("tone", "loud"), Progress.NONE).output())
        .hasContent("loud");
    assertThat(compiler.cached(source, Map.of("tone", "plain", "unknown", "1"))).contains(plain);
    assertThatThrownBy(() -> compiler.compile(source, Map.of("tone", "shrill"), Progress.NONE))
        .hasMessageContaining("tone cannot be \"shrill\"");
  }

  @Test
  void recompilingLeavesThePreviousOutputForItsReaders() throws IOException {
    Path source = studio.write("a.script", "say same");
    Path first = compile(source).output();
    Path second = compiler.recompile(source, Map.of(), Progress.NONE).output();
    assertThat(second).isNotEqualTo(first).hasSameBinaryContentAs(first);

    Path third = compiler.recompile(source, Map.of(), Progress.NONE).output();
    assertThat(compile(source).output()).isEqualTo(third);
    assertThat(compiler.cache().usage().entries()).isEqualTo(2);
  }

  @Test
  void anEmbeddedAssetIsKeptBesideTheOutputUnderASafeName() throws IOException {
    Path output = compile(studio.write("a.script", "embed ../../up.leaf say inner")).output();
    Path raw = output.resolveSibling(Studio.text(output));
    assertThat(raw.normalize()).startsWith(output.getParent());
    assertThat(output(raw)).isEqualTo("inner");
  }

  @Test
  void anEntryWithAnyFileDamagedIsAMiss() throws IOException {
    Path source = studio.write("a.script", "embed x.leaf say inner", "also extra");
    for (String name : List.of("asset.out", "asset.out.extra", "embedded/x.leaf", "record")) {
      Path before = compile(source).output();
      Path file = before.resolveSibling(name);
      FileTime date = Files.getLastModifiedTime(file);
      byte[] bytes = Files.readAllBytes(file);
      bytes[bytes.length / 2] ^= 1;
      Files.setLastModifiedTime(Files.write(file, bytes), date);

      assertThat(compile(source).output())
          .as(name)
          .isNotEqualTo(before)
          .hasContent("embedded/x.leaf");
    }
  }

  @Test
  void twoInstancesShareACacheWhileItIsBeingCleared() throws Exception {
    List<Path> sources = new ArrayList<>();
    for (int i = 0; i < 40; i++) {
      sources.add(studio.write(i + ".script", "say " + i));
    }
    ExecutorService threads = Executors.newFixedThreadPool(2);
    try (HostCompiler other = HostCompiler.of(studio.compiler())) {
      Callable<Void> reading =
          () -> {
            for (Path source : sources) {
              assertThat(Studio.output(other, source) + ".script").isEqualTo(Disk.name(source));
            }
            return null;
          };
      Callable<Void> writing =
          () -> {
            for (Path source : sources) {
              compile(source);
            }
            return null;
          };
      for (Future<Void> both : threads.invokeAll(List.of(reading, writing))) {
        both.get();
      }

      List<String> notices = new ArrayList<>();
      compiler.onNotice(notices::add);
      other.cache().clear();
      Future<Void> compiling = threads.submit(writing);
      while (!compiling.isDone()) {
        other.cache().clear();
      }
      compiling.get();
      assertThat(notices).isEmpty();
    } finally {
      threads.shutdownNow();
    }
  }

  @Test
  void aCacheThatCannotBeWrittenIsToldOnceAndWorkedAround() throws IOException {
    reopen(studio.compiler().cacheFolder(studio.write("a file").resolve("cache")));
    assertWorksWithoutItsCache(studio.write("a.script", "say fine"));
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void soIsAFullOne() throws IOException {
    assertWorksWithoutItsCache(
        studio.write("a.script", "say fine", "full-below " + studio.path("cache")));
    assertThat(studio.contents("cache")).isEmpty();
  }

  private void assertWorksWithoutItsCache(Path source) throws IOException {
    List<String> notices = new ArrayList<>();
    compiler.onNotice(notices::add);
    Path output = compile(source).output();
    compiler.cache().write("notes/a", new byte[] {1});

    assertThat(output).hasContent("fine");
    assertThat(compiler.cache().read("notes/a")).isPresent();
    assertThat(notices).singleElement().asString().contains("cannot be written");
    compiler.close();
    assertThat(output).doesNotExist();
  }

  @Test
  void clearingDeletesAllOfOursAndNothingOfTheUsers() throws IOException {
    studio.write("cache/thesis.txt", "mine");
    studio.write("cache/compiled/ab/mine.txt", "mine");
    studio.write("elsewhere/mine.txt", "mine");
    compile(studio.write("a.script", "say hello"));
    compiler.cache().write("thumbnails/a.png", new byte[5000]);
    assertThat(compiler.cache().usage().bytes()).isGreaterThan(5000);
    Files.createSymbolicLink(compiler.cache().folder().resolve("link"), studio.path("elsewhere"));

    assertThat(compiler.cache().clear()).isTrue();
    assertThat(compiler.cache().usage()).isEqualTo(new Cache.Usage(0, 0));
    assertThat(studio.contents("cache")).containsOnlyKeys("thesis.txt", "compiled/ab/mine.txt");
    assertThat(studio.contents("elsewhere")).containsOnlyKeys("mine.txt");
  }

  @Test
  void whatWasUsedLeastRecentlyGoesPastTheLimit() throws IOException {
    Cache cache = compiler.cache();
    Path kept = studio.write("kept.script", "say " + "x".repeat(10_000));
    Path dropped = studio.write("dropped.script", "say " + "x".repeat(10_000));
    compile(kept);
    compile(dropped);
    cache.write("notes/kept", new byte[10_000]);
    cache.write("notes/dropped", new byte[10_000]);
    Disk.walk(cache.folder(), (file, attributes) -> age(file));
    compile(kept);
    cache.read("notes/kept");

    cache.setLimit(25_000);
    await()
        .until(() -> cache.usage().bytes() <= 25_000 && cache.estimate() == cache.usage().bytes());
    assertThat(compiler.cached(kept, Map.of())).isPresent();
    assertThat(cache.read("notes/kept")).isPresent();
    assertThat(compiler.cached(dropped, Map.of())).isEmpty();
  }

  private static void age(Path file) {
    assertThat(file.toFile().setLastModified(1_000_000)).isTrue();
  }

  @Test
  void aNameCannotLeadOutOfTheCache() {
    assertThatThrownBy(() -> compiler.cache().write("../../x/y", "x".getBytes(UTF_8)))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void aCompiledFileIsItsOwnOutput() throws IOException {
    Path shipped = studio.write("house.obj.BLMODEL");
    assertThat(compiler.outputExtension(shipped)).contains("blmodel");
    assertThat(compile(shipped).output()).isEqualTo(shipped);
  }
}
