package dev.backlot.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.render.scene.FrameQuality;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PacerTest {
  private final Pacer pacer = new Pacer();

  /** Moves the camera for a while, given the milliseconds of each quality from the best down. */
  private FrameQuality settle(long... millis) {
    List<FrameQuality> ladder = List.of(FrameQuality.values());
    pacer.record(FrameQuality.REFINED, millis[0] * 1_000_000);
    for (int frame = 0; frame < 30; frame++) {
      FrameQuality quality = pacer.inMotion();
      pacer.record(quality, millis[ladder.indexOf(quality)] * 1_000_000);
    }
    return pacer.inMotion();
  }

  @ParameterizedTest
  @CsvSource({
    "5, 3, 1, 1, 1, 1, REFINED",
    "55, 25, 25, 14, 8, 5, FULL",
    "300, 250, 15, 9, 6, 4, DRAFT",
    "500, 140, 140, 60, 28, 14, COARSER",
    "3000, 800, 800, 400, 200, 90, COARSEST",
    "230, 200, 200, 195, 192, 190, REFINED"
  })
  void motionSettlesOnTheBestQualityThatIsFastEnoughOrWorthItsPrice(
      long a, long b, long c, long d, long e, long f, FrameQuality expected) {
    assertThat(settle(a, b, c, d, e, f)).isEqualTo(expected);
  }

  @Test
  void qualityRecoversWhenTheMachineIsNoLongerBusy() {
    assertThat(settle(3000, 800, 800, 400, 200, 90)).isEqualTo(FrameQuality.COARSEST);
    assertThat(settle(300, 250, 15, 9, 6, 4)).isEqualTo(FrameQuality.DRAFT);
  }
}
