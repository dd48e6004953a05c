package dev.backlot.ui.common;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.ui.Fx;
import javafx.event.EventType;
import javafx.scene.Group;
import javafx.scene.input.ScrollEvent;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class WheelTest extends Fx {
  @Test
  void fortyFourPointsOfATrackpadAreOneNotchOfAWheel() {
    Group node = new Group();
    Wheel wheel = new Wheel(node);
    assertThat(wheel.notches(scroll(ScrollEvent.SCROLL, 1, 40, false))).isOne();
    assertThat(wheel.notches(scroll(ScrollEvent.SCROLL, 1, 10, false))).isOne();

    node.fireEvent(scroll(ScrollEvent.SCROLL_STARTED, 0, 10, false));
    assertThat(wheel.zoom(scroll(ScrollEvent.SCROLL, 44, 10, false))).isEqualTo(1.2);
    assertThat(wheel.steps(scroll(ScrollEvent.SCROLL, 22, 10, false))).isZero();
    node.fireEvent(scroll(ScrollEvent.SCROLL_FINISHED, 0, 10, false));
    assertThat(wheel.steps(scroll(ScrollEvent.SCROLL, 22, 10, true))).isOne();
    assertThat(wheel.notches(scroll(ScrollEvent.SCROLL, -2, 10, false))).isEqualTo(-2);
  }

  private static ScrollEvent scroll(
      EventType<ScrollEvent> type, double units, double multiplier, boolean coasting) {
    return new ScrollEvent(
        type,
        0,
        0,
        0,
        0,
        false,
        false,
        false,
        false,
        false,
        coasting,
        0,
        units * multiplier,
        0,
        0,
        multiplier,
        multiplier,
        ScrollEvent.HorizontalTextScrollUnits.NONE,
        0,
        ScrollEvent.VerticalTextScrollUnits.NONE,
        0,
        0,
        null);
  }

  @BeforeAll
  static void startJavaFx() throws Exception {
    org.testfx.api.FxToolkit.registerPrimaryStage();
  }
}
