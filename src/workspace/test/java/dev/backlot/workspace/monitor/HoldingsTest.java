package dev.backlot.workspace.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.AssetState;
import dev.backlot.asset.AssetStatus;
import dev.backlot.asset.AssetType;
import dev.backlot.asset.Assets;
import dev.backlot.asset.Holder;
import dev.backlot.asset.Priority;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Two models share an atlas. A group holds both, and the preview one. */
class HoldingsTest {
  private final Assets assets = Assets.builder().workers(0).build();
  private final AssetType<Object> type = assets.register("thing", context -> context::id);
  private final AssetId<?> cart = type.named("cart");
  private final AssetId<?> well = type.named("well");
  private final AssetId<?> atlas = type.named("atlas");
  private final AssetId<?> rope = type.named("rope");
  private final Holder level = new Holder.Named("level");

  @AfterEach
  void close() {
    assets.close();
  }

  private static AssetStatus status(
      AssetId<?> id, AssetState state, long bytes, Holder... holders) {
    OptionalLong start = state == AssetState.QUEUED ? OptionalLong.empty() : OptionalLong.of(0);
    return new AssetStatus(
        id,
        state,
        "",
        0,
        false,
        Priority.NORMAL,
        List.of(holders),
        List.of(),
        bytes,
        1,
        "",
        new AssetStatus.Timings(start, start, start, start, start),
        Optional.empty());
  }

  private Holdings loaded() {
    return new Holdings(
        List.of(
            status(cart, AssetState.READY, 100, level, new Holder.Named("preview")),
            status(well, AssetState.READY, 200, level),
            status(atlas, AssetState.READY, 600, new Holder.Asset(cart), new Holder.Asset(well)),
            status(rope, AssetState.READY, 100, new Holder.Asset(well))));
  }

  @Test
  void aSharedTextureIsFreedOnlyWithAllThatHoldIt() {
    assertThat(loaded().freedByUnloading(List.of(well))).containsExactlyInAnyOrder(well, rope);
    assertThat(loaded().freedByUnloading(List.of(atlas))).isEmpty();
    assertThat(loaded().bytes(loaded().freedByUnloading(List.of(well, cart)))).isEqualTo(1000);
    assertThat(loaded().freedWithout(Set.of("level"))).containsExactlyInAnyOrder(well, rope);
  }

  @Test
  void theMapCountsEachAssetOnceInProportionAndMarksWhatIsShared() {
    MemoryMap map = MemoryMap.of(loaded(), 1000, 30);
    assertThat(map.areas())
        .extracting(MemoryMap.Area::holders, MemoryMap.Area::bytes)
        .containsExactly(tuple(Set.of("level", "preview"), 700L), tuple(Set.of("level"), 300L));
    assertThat(map.areas().stream().flatMap(area -> area.cells().stream()))
        .extracting(
            cell -> cell.status().id(),
            MemoryMap.Cell::shared,
            cell -> Math.round(cell.box().width() * cell.box().height() / 30))
        .containsExactly(
            tuple(atlas, true, 600L),
            tuple(cart, false, 100L),
            tuple(well, false, 200L),
            tuple(rope, false, 100L));
  }

  @Test
  void aDependencyStandsOnceUnderItsAssetAndLiftsItToTheRunningLoads() {
    AssetId<?> gate = type.named("gate");
    AssetId<?> mill = type.named("mill");
    Holdings holdings =
        new Holdings(
            List.of(
                status(gate, AssetState.QUEUED, 0, level),
                status(mill, AssetState.QUEUED, 0, level),
                status(cart, AssetState.READY, 1, level),
                status(well, AssetState.READY, 1, level),
                status(
                    atlas, AssetState.READING, 0, new Holder.Asset(well), new Holder.Asset(cart))));
    assertThat(QueueOrder.of(holdings, Map.of(mill, 1)))
        .isEqualTo(new QueueOrder(List.of(well, atlas, mill, gate, cart), Set.of(atlas)));
  }

  @Test
  void theTimeLeftFollowsTheLatestPace() {
    TimeLeft estimate = new TimeLeft();
    long second = TimeUnit.SECONDS.toNanos(1);
    assertThat(estimate.seconds(0, 0)).isEmpty();
    assertThat(estimate.seconds(2 * second, 0.5)).hasValue(2);
    LongStream.range(3, 32).forEach(at -> estimate.seconds(at * second, 0.5 + (at - 2) / 128.0));
    assertThat(estimate.seconds(34 * second, 0.75)).hasValue(32);
  }
}
