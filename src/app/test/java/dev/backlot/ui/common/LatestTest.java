package dev.backlot.ui.common;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.junit.jupiter.api.Test;

class LatestTest {
  private final Queue<Runnable> background = new ArrayDeque<>();
  private final List<String> used = new ArrayList<>();
  private final Latest<String> latest = new Latest<>(background::add, Runnable::run, used::add);

  @Test
  void ofTheRequestsThatWaitOnlyTheLastIsComputed() {
    List.of("c", "cr", "cra").forEach(text -> latest.request(() -> text));
    background.remove().run();
    background.remove().run();

    assertThat(used).containsExactly("c", "cra");
    assertThat(latest.isIdle()).isTrue();
  }

  @Test
  void aFaultIsNotHiddenAndCostsOneRequest() {
    latest.request(
        () -> {
          throw new IllegalStateException();
        });
    latest.request(() -> "next");
    assertThatIllegalStateException().isThrownBy(background.remove()::run);
    background.remove().run();

    assertThat(used).containsExactly("next");
  }
}
