package dev.backlot.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class OpenWindowsTest {
  @TempDir Path config;
  private final BlockingQueue<Path> opened = new LinkedBlockingQueue<>();

  private OpenWindows.Listening window(CompletableFuture<?> ready) throws IOException {
    return new OpenWindows(config)
        .listen(
            new OpenWindows.Receiver() {
              @Override
              public void awaitReady() {
                ready.join();
              }

              @Override
              public void open(Path path) {
                opened.add(path);
              }
            });
  }

  @Test
  @Timeout(60)
  void aPathGoesToAnOpenWindowOfTheSameConfigurationOnly() throws Exception {
    Path file = config.resolve("Räder 100%.obj");
    try (OpenWindows.Listening window = window(CompletableFuture.completedFuture(true))) {
      assertThat(new OpenWindows(config.resolve("other")).handOver(file)).isFalse();
      assertThat(new OpenWindows(config).handOver(file)).isTrue();
      assertThat(opened.take()).isEqualTo(file);
    }
    assertThat(new OpenWindows(config).handOver(file)).isFalse();
  }

  @Test
  @Timeout(60)
  void aWindowThatHangsIsPassedOverAndOpensNothingWhenItWakes() throws Exception {
    CompletableFuture<Boolean> ready = new CompletableFuture<>();
    try (OpenWindows.Listening window = window(ready)) {
      assertThat(new OpenWindows(config).handOver(config.resolve("early.obj"))).isFalse();
      ready.complete(true);
      assertThat(new OpenWindows(config).handOver(config.resolve("late.obj"))).isTrue();
      assertThat(opened.take()).isEqualTo(config.resolve("late.obj"));
    }
  }
}
