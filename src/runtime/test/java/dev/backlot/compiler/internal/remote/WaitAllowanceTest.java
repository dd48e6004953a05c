package dev.backlot.compiler.internal.remote;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WaitAllowanceTest {
  @ParameterizedTest
  @ValueSource(ints = {150, 400, 1000, 60_000})
  void aSlowServerCostsUnderTwoSecondsInAll(int delay) {
    WaitAllowance allowance = new WaitAllowance();
    long total = 0;
    long waited;
    do {
      for (waited = 0; waited < delay && !allowance.isOver(waited); ) {
        waited += 10;
      }
      total += waited;
    } while (allowance.spend(total, waited) && total < 10_000);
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
    WaitAllowance allowance = new WaitAllowance();
    assertThat(IntStream.range(0, 8)).allMatch(i -> allowance.spend(500, 500));
  }

  @Test
  void promptAnswersAndLongSteadyOnesCostNothing() {
    WaitAllowance allowance = new WaitAllowance();
    assertThat(IntStream.range(0, 1000))
        .allMatch(
            i ->
                allowance.spend(9080L * i, 80)
                    && allowance.spend(9080L * i + 9000, WaitAllowance.late(9000, 50_000_000)));
    assertThat(allowance.isOver(WaitAllowance.late(9000, 50_000_000))).isFalse();
    assertThat(allowance.isOver(WaitAllowance.late(1500, 1000))).isTrue();
  }

  @Test
  void aFarServerIsWorthAskingWhileItsResultsSaveMoreThanTheWait() {
    WaitAllowance allowance = new WaitAllowance();
    for (int job = 1; job <= 1000; job++) {
      assertThat(allowance.spend(200L * job, 200)).isTrue();
      allowance.earn(250);
    }
  }
}
