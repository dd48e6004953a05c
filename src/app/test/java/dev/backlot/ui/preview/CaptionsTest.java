package dev.backlot.ui.preview;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.catalog.facts.Units;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CaptionsTest {
  @ParameterizedTest
  @CsvSource({
    "1, 4.004, 0.5, 4 × 0.5 m",
    "0.01, 180, 45.25, 1.8 × 0.453 m",
    "0.0254, 2, 1e-9, 5.08 × 0 cm",
    "0.001, 3, 2, 3 × 2 mm",
    "1, 12000, 30, 12 × 0.03 km",
    "0, 12345, 0.5, 12345 × 0.5 units"
  })
  void lengthsTakeTheUnitThatSuitsTheLongest(double metres, double a, double b, String expected) {
    assertThat(Units.lengths(metres, a, b)).isEqualTo(expected);
  }
}
