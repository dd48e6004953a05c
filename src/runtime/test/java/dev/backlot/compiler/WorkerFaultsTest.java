package dev.backlot.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import dev.backlot.compiler.CompileException.Reason;
import dev.backlot.compiler.host.HostCompiler;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkerFaultsTest extends StudioTest {

  @ParameterizedTest
  @CsvSource({
    "crash, FAILED, The decoder crashed",
    "exit, FAILED, ended with status 3",
    "throw oops, FAILED, IllegalStateException: oops",
    "recurse, TOO_LARGE, nested too deeply",
    "vanish, FAILED, Reading or writing failed",
    "refuse It is bent., DAMAGED, It is bent."
  })
  void aFaultCostsOneAssetAndLeavesNothingBehind(String script, Reason reason, String message)
      throws IOException {
    Path source = studio.write("art/bad.script", "say half", script);
    CompileException failure = failureOf(source);

    assertThat(failure.reason()).isEqualTo(reason);
    assertThat(failure).hasMessageContaining(message);
    assertThat(compiler.cached(source, Map.of())).isEmpty();
    assertThat(studio.contents("cache")).isEmpty();
    assertThat(studio.contents("art")).containsOnlyKeys("bad.script");
    assertStillWorks();
  }

  @Test
  void aCrashReportIsKeptForThePluginsAuthor() {
    assertThat(failureOf(studio.write("a.script", "crash")).detail()).contains("fatal error");
  }

  @Test
  void aWorkerThatHangsIsStoppedAtTheTimeLimit() {
    reopen(studio.compiler().limits(limits -> limits.with("job-seconds", "1")));
    assertThat(failureOf(studio.write("a.script", "await never")))
        .hasMessageContaining("limit of 1 seconds");
    assertThat(Studio.workers()).isEmpty();
  }

  @Test
  void nativeMemoryCountsAgainstTheCap() throws IOException {
    reopen(studio.compiler().limits(limits -> limits.with("worker-bytes", "300M")));
    CompileException failure = failureOf(studio.write("a.script", "hog", "await never"));
    assertThat(failure.reason()).isEqualTo(Reason.TOO_LARGE);
    assertThat(failure).hasMessageContaining("300 MiB");
    assertStillWorks();
  }

  @Test
  @EnabledOnOs({OS.LINUX, OS.MAC})
  void aWorkerThatIsKilledFailsItsAsset() throws IOException {
    Running job = new Running("a.script");
    job.worker().destroyForcibly();
    assertThat(job.failure()).hasMessageContaining("was killed");
    assertStillWorks();
  }

  @Test
  void aWorkerThatDiesWhileIdleCostsNoAsset() throws IOException {
    ProcessHandle idle = handle(output(studio.write("a.script", "pid")));
    idle.destroyForcibly();
    await().until(() -> !idle.isAlive());
    assertStillWorks();
  }

  @Test
  void cancellingEndsABusyWorkerAndNoOther() throws IOException {
    Running cancelled = new Running("a.script");
    Running other = new Running("b.script");
    assertThat(cancelled.worker()).isNotEqualTo(other.worker());

    cancelled.cancel.set(true);
    assertThat(cancelled.failure().reason()).isEqualTo(Reason.CANCELLED);
    assertThat(cancelled.worker().isAlive()).isFalse();
    studio.write("go");
    assertThat(Studio.text(other.result.join().output())).isEqualTo("done");
  }

  @Test
  void anInterruptCancels() {
    Running job = new Running("a.script");
    job.worker();
    job.thread.interrupt();
    assertThat(job.failure().reason()).isEqualTo(Reason.CANCELLED);
    await().until(() -> !job.worker().isAlive());
  }

  @Test
  void closingCancelsWhatIsUnderWayAndLeavesNoWorker() {
    Running job = new Running("a.script");
    job.worker();
    compiler.close();
    assertThat(job.failure().reason()).isEqualTo(Reason.CANCELLED);
    assertThat(Studio.workers()).isEmpty();
  }

  @Test
  void twoCallersOfOneSourceShareAJobAndOutliveEachOthersCancel() {
    Running first = new Running("a.script");
    first.worker();
    Running second = new Running("a.script", false);
    assertThat(second.worker()).isEqualTo(first.worker());

    first.cancel.set(true);
    assertThat(first.failure().reason()).isEqualTo(Reason.CANCELLED);
    studio.write("go");
    assertThat(Studio.text(second.result.join().output())).isEqualTo("done");
  }

  @Test
  void spareWorkersRetireButOneStays() {
    reopen(studio.compiler().idleTime(Duration.ofMillis(50)));
    List<Running> jobs = List.of(new Running("a.script"), new Running("b.script"));
    jobs.forEach(Running::worker);
    studio.write("go");
    jobs.forEach(job -> job.result.join());
    await().during(Duration.ofMillis(200)).until(() -> Studio.workers().size() == 1);
  }

  @Test
  void aWorkerStartedEarlyTakesEveryJobThatFollows() throws IOException {
    compiler.warmUp();
    compiler.warmUp();
    assertThat(Studio.workers())
        .containsExactly(handle(output(studio.write("a.script", "pid"))))
        .containsExactly(handle(output(studio.write("b.script", "pid"))));
  }

  @Test
  void aLargeSourceReplacesTheWorkerOfSmallOnesWhichItThenServesToo() throws IOException {
    String small = output(studio.write("a.script", "pid"));
    String large = output(studio.write("b.script", "pid" + " ".repeat(5 << 20)));
    assertThat(output(studio.write("c.script", "pid"))).isEqualTo(large).isNotEqualTo(small);
    await().until(() -> Studio.workers().equals(List.of(handle(large))));
  }

  @Test
  void whatADecoderPrintsDoesNotReachTheProtocol() throws IOException {
    studio.write("side.txt", "side");
    Compiled compiled =
        compile(studio.write("a.script", "noise", "read side.txt", "noise", "warn é"));
    assertThat(Studio.text(compiled.output())).isEqualTo("side");
    assertThat(compiled.warnings()).containsExactly("é");
  }

  @Test
  void progressNeverFallsOrPassesOne() throws IOException {
    List<Double> seen = new ArrayList<>();
    Path source =
        studio.write("a.script", "progress 0.5", "progress 0.2", "progress NaN", "progress 7");
    compiler.compile(source, Map.of(), (stage, fraction) -> seen.add(fraction));
    assertThat(seen).containsExactly(0.5, 1.0);
  }

  @Test
  void killingBacklotInMidWriteLeavesNoWorkerAndNoEntry() throws IOException {
    Path source = studio.write("a.script", "say half", "announce", "await go", "say  whole");
    Process parent =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Game.class.getName(),
                studio.path("").toString())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    ProcessHandle worker;
    try {
      worker = handle(parent.inputReader(UTF_8).readLine().substring("pid ".length()));
    } finally {
      parent.destroyForcibly();
    }
    // A process that nobody has reaped yet counts as alive, but has no command any more.
    await().until(() -> worker.info().command().isEmpty() && !parent.isAlive());

    assertThat(compiler.cached(source, Map.of())).isEmpty();
    studio.write("go");
    assertThat(output(source)).isEqualTo("halfwhole");
    compiler.cache().trim();
    assertThat(compiler.cache().folder().resolve("drafts")).isEmptyDirectory();
  }

  @Test
  void aSourceOrSideFilePastTheLimitIsRefusedUnread() {
    reopen(studio.compiler().limits(limits -> limits.with("source-bytes", "1K")));
    Path large = studio.write("large.script", "say " + "x".repeat(1024));
    assertThat(failureOf(large).reason()).isEqualTo(Reason.TOO_LARGE);
    assertThat(Studio.workers()).isEmpty();
    assertThat(failureOf(studio.write("a.script", "read large.script")))
        .hasMessageContaining("large.script has");
  }

  @Test
  void aMissingSourceSaysWhatToWatchFor() throws IOException {
    CompileException failure = failureOf(studio.path("late.script"));
    assertThat(failure.reason()).isEqualTo(Reason.NOT_FOUND);
    assertThat(compiler.isFresh(failure.inputs())).isTrue();
    Files.createFile(studio.path("late.script"));
    assertThat(compiler.isFresh(failure.inputs())).isFalse();
  }

  private void assertStillWorks() throws IOException {
    assertThat(output(studio.write("good.script", "say fine"))).isEqualTo("fine");
  }

  private CompileException failureOf(Path source) {
    return catchThrowableOfType(CompileException.class, () -> compile(source));
  }

  private static ProcessHandle handle(String pid) {
    return ProcessHandle.of(Long.parseLong(pid)).orElseThrow();
  }

  /** A compile on another thread, which waits for a file named "go". */
  private final class Running implements Progress {
    final CompletableFuture<ProcessHandle> worker = new CompletableFuture<>();
    final CompletableFuture<Compiled> result = new CompletableFuture<>();
    final AtomicBoolean cancel = new AtomicBoolean();
    final Thread thread;

    Running(String name) {
      this(name, true);
    }

    Running(String name, boolean write) {
      Path source =
          write ? studio.write(name, "announce", "await go", "say done") : studio.path(name);
      thread = new Thread(() -> run(source));
      thread.start();
    }

    private void run(Path source) {
      try {
        result.complete(compiler.compile(source, Map.of(), this));
      } catch (CompileException e) {
        result.completeExceptionally(new UncheckedIOException(e));
        worker.completeExceptionally(e);
      }
    }

    ProcessHandle worker() {
      return worker.join();
    }

    CompileException failure() {
      return (CompileException) result.handle((value, e) -> e.getCause()).join();
    }

    @Override
    public void report(String stage, double fraction) {
      worker.complete(handle(stage.substring("pid ".length())));
    }

    @Override
    public boolean cancelled() {
      return cancel.get();
    }
  }

  /** A program that embeds the compiler. */
  static final class Game {
    private Game() {}

    public static void main(String[] args) throws IOException {
      Studio studio = new Studio(Path.of(args[0]));
      try (HostCompiler compiler = HostCompiler.of(studio.compiler())) {
        compiler.compile(
            studio.path("a.script"), Map.of(), (stage, done) -> System.out.println(stage));
      }
    }
  }
}
