package dev.backlot.ui.browser;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NameLinesTest {
  @ParameterizedTest
  @CsvSource({
    "well.obj, well.obj, ''",
    "banner_patternA_blue.obj, banner_patternA_, blue.obj",
    "FlightHelmetLeather.png, FlightHelmet, Leather.png",
    "RotatingCubes1.3DS, RotatingCubes1, .3DS",
    "wall_corner_gated_with_torch_lit.obj, wall_corner_, …torch_lit.obj",
    "abcdefghijklmno.obj, abcdefghijklmno, .obj",
    "a_bcdefghijklmnopqrstuvwxyz.obj, a_, bcdefghijklmnopqrstuvwxyz.obj"
  })
  void aLongNameBreaksBetweenWordsWhereThatLeavesRoom(String name, String first, String second) {
    assertThat(NameLines.of(name, 16, String::length)).isEqualTo(new NameLines(first, second));
  }
}
