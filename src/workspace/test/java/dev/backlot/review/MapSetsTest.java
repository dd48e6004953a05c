package dev.backlot.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.review.maps.MapRole;
import dev.backlot.review.maps.MapSets;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MapSetsTest {
  @ParameterizedTest
  @CsvSource({
    "brick_BaseColor.png, brick_Normal_OpenGL.png, NORMAL",
    "brick_Base_color.png, brick_Normal_DirectX.png, NORMAL_DIRECTX",
    "brick_BaseColor.png, brick_OcclusionRoughnessMetallic.png, ORM",
    "brick_BaseColor.png, BRICK_orm.TGA, ORM",
    "brick_BaseColor.png, brick_Mixed_AO.png, OCCLUSION",
    "red_brick_03_diff_4k.jpg, red_brick_03_nor_gl_4k.exr, NORMAL",
    "red_brick_03_diff_4k.jpg, red_brick_03_arm_4k.jpg, ORM",
    "red_brick_03_diff_4k.jpg, red_brick_03_rough_4k.jpg, ROUGHNESS",
    "Bricks076A_2K-JPG_Color.jpg, Bricks076A_2K-JPG_NormalDX.jpg, NORMAL_DIRECTX",
    "Metal032_1K-PNG_Color.png, Metal032_1K-PNG_Metalness.png, METALLIC",
    "Metal032_1K-PNG_Color.png, Metal032_1K-PNG_Displacement.png, NOT_DRAWN"
  })
  void mapsAreKnownByTheSpellingsOfTheirMakers(String colour, String other, MapRole role) {
    MapRole.Named first = MapRole.in(colour).orElseThrow();
    assertThat(first.role()).isEqualTo(MapRole.BASE_COLOUR);
    assertThat(MapRole.in(other)).contains(new MapRole.Named(first.set(), role));
  }

  @Test
  void aSetKeepsToOneNameAndOneFolder() {
    Stream<String> names =
        Stream.of(
            "a/oak_color.png",
            "a/oak_normal.png",
            "b/oak_rough.png",
            "a/elm_color.png",
            "a/farm.png",
            "a/oak.png");
    assertThat(MapSets.among(names.map(Path::of)))
        .containsOnlyKeys(Path.of("a/oak_color.png"), Path.of("a/oak_normal.png"));
  }
}
