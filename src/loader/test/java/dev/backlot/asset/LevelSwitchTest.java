package dev.backlot.asset;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.asset.ScriptedLoader.Thing;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What two levels share is read once, when one is closed and the other submitted in one frame. */
class LevelSwitchTest {
  @RegisterExtension final Rig rig = new Rig();

  private LoadGroup level(String... names) {
    return rig.assets.group("level").add(Stream.of(names).map(rig::id).toList()).submit();
  }

  @AnyWorkers
  void aTextureOfBothLevelsStaysAndTheRestGoes(int workers) {
    rig.start(workers);
    rig.script("house").streams("atlas", "roof");
    rig.script("tower").needs("material");
    rig.script("material").streams("atlas", "sky");
    LoadGroup first = level("house", "sky");
    rig.settle();

    first.close();
    LoadGroup second = level("tower");
    rig.settle();

    assertThat(rig.did("read")).doesNotHaveDuplicates();
    assertThat(rig.did("dispose")).containsExactly("house", "roof");
    second.close();
  }

  @SomeWorkers
  void theOldModelGoesAtOnceAndItsTextureWhenTheNewLevelIsGivenUp(int workers) {
    rig.start(workers);
    rig.script("house").streams("atlas");
    rig.script("tower").shut();
    LoadGroup first = level("house");
    rig.settle();

    LoadGroup second = level("tower");
    first.close();
    rig.pump();
    rig.pump();
    assertThat(rig.did("dispose")).containsExactly("house");

    second.close();
    rig.pumpUntil(() -> rig.did("dispose").contains("atlas"));
    rig.letGo();
  }

  @SomeWorkers
  void aLoadOfAnEarlierFrameKeepsNothing(int workers) {
    rig.start(workers);
    rig.script("house").streams("atlas");
    Handle<Thing> house = rig.loaded("house");
    Handle<Thing> slow = rig.reading("slow");
    rig.pump();

    house.close();
    rig.pump();

    assertThat(rig.did("dispose")).containsExactly("house", "atlas");
    rig.letGo();
    slow.close();
  }
}
