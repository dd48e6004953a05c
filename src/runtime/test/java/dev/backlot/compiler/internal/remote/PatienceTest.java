package dev.backlot.compiler.internal.remote;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PatienceTest {
  @ParameterizedTest
  @ValueSource(ints = {150, 400, 1000, 60_000})
  void aSlowServerCostsUnderTwoSecondsInAll(int delay) {
    WaitAllowance patience = new WaitAllowance();
    long total = 0;
    long waited;
    do {
      for (waited = 0; waited < delay && !patience.isOver(waited, waited, 0); ) {
        waited += 10;
      }
      total += waited;
    } while (patience.spend(total, waited, 0) && total < 10_000);
    assertThat(total).isLessThan(2000);
  }

  @Test
  void neitherTheClientsWorkNorACollectorsPauseCountsAgainstTheServer() {
    AtomicLong nanos = new AtomicLong();
    WaitingClock clock = new WaitingClock(nanos::get);

    nanos.addAndGet(20_000_000);
    clock.execute(() -> nanos.addAndGet(50_000_000));
    assertThat(clock.millis()).isEqualTo(20);
    nanos.addAndGet(3_000_000_000L);
    assertThat(clock.millis()).isEqualTo(120);
  }

  @Test
  void oneStallOfManyRequestsCountsOnce() {
    WaitAllowance patience = new WaitAllowance();
    assertThat(IntStream.range(0, 8)).allMatch(i -> patience.spend(500, 500, 0));
  }

  @Test
  void promptAnswersAndLongSteadyOnesCostNothing() {
    WaitAllowance patience = new WaitAllowance();
    assertThat(IntStream.range(0, 1000))
        .allMatch(
            i ->
                patience.spend(9080L * i, 80, 0)
                    && patience.spend(9080L * i + 9000, 9000, 50_000_000));
    assertThat(patience.isOver(9000, 10, 50_000_000)).isFalse();
    assertThat(patience.isOver(9000, 1500, 50_000_000)).isTrue();
    assertThat(patience.isOver(1500, 10, 1000)).isTrue();
  }
}
