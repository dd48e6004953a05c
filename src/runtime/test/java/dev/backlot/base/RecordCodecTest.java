package dev.backlot.base;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class RecordCodecTest {
  private sealed interface Shape {}

  private record Dot() implements Shape {}

  private record Line(
      double length,
      Path file,
      Duration time,
      Map<String, List<TimeUnit>> units,
      String note,
      long count)
      implements Shape {}

  private record Other(double width) {}

  private record Another(double height) {}

  private final Shape line =
      new Line(
          Double.NaN,
          Path.of("a/../樽"),
          Duration.ofMillis(5),
          Map.of("", List.of(TimeUnit.DAYS)),
          null,
          Long.MIN_VALUE);

  @Test
  void aValueComesBackEqual() {
    for (Shape shape : List.of(line, new Dot())) {
      assertThat(RecordCodec.decode(Shape.class, RecordCodec.encode(Shape.class, shape)))
          .contains(shape);
    }
  }

  @Test
  void anyCutOrChangedByteIsAMiss() {
    byte[] whole = RecordCodec.encode(Shape.class, line);
    for (int at = 0; at < whole.length; at++) {
      byte[] changed = whole.clone();
      changed[at] ^= 1;
      assertThat(RecordCodec.decode(Shape.class, changed)).isEmpty();
      assertThat(RecordCodec.decode(Shape.class, Arrays.copyOf(whole, at))).isEmpty();
    }
  }

  @Test
  void soIsARecordOfAnotherShape() {
    assertThat(RecordCodec.decode(Another.class, RecordCodec.encode(Other.class, new Other(1))))
        .isEmpty();
  }
}
