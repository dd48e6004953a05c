package dev.backlot.ui.browser;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NameLinesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "cart|well|cart|''",
        "banner_patternA_blue|banner_patternA_red|banner_pattern|A_blue",
        "SM_Env_Dungeon_Wall_Cracked_Large_01|SM_Env_Dungeon_Wall_Mossy_Large_01|…Wall_Cracked_|Large_01",
        "Arch_Env_Dungeon_Wall_Large_Old|Bed_Env_Dungeon_Wall_Large_Old|Arch_Env_|Dungeon_Wall_…",
        "AVeryLongWordWithoutEnd|Other|AVeryLongWord|WithoutEnd"
      })
  void aNameKeepsTheWordThatTellsItFromItsNeighbour(
      String name, String neighbour, String first, String second) {
    assertThat(NameLines.of(name, List.of(neighbour), 14, String::length))
        .isEqualTo(new NameLines(first, second));
  }
}
