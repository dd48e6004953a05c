package dev.backlot.asset;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.asset.LoadException.Reason;
import dev.backlot.asset.ScriptedLoader.Thing;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DependencyTest {
  @RegisterExtension final Rig rig = new Rig();

  @AnyWorkers
  void aNeedIsFoundFromItsParentsFileSharedCountedAndFinishedFirst(int workers) {
    rig.start(workers);
    rig.script("house").needs("../maps/wall");
    rig.script("barn").needs("maps\\wall");
    rig.load("models/house");
    rig.load("barn");
    rig.settle();
    assertThat(rig.did("finish")).hasSize(3).startsWith("wall");
    assertThat(rig.status("maps/wall").holders())
        .containsExactlyInAnyOrder(
            new Holder.Asset(rig.id("models/house")), new Holder.Asset(rig.id("barn")));
    assertThat(rig.status("barn").dependencies()).containsExactly(rig.id("maps/wall"));
  }

  @AnyWorkers
  void aFinishSeesAFailedNeedAndGoesOnOrFailsToo(int workers) {
    rig.start(workers);
    rig.script("bad").damage();
    rig.script("lenient").needs("bad");
    rig.script("strict").needs("bad").strict = true;
    rig.script("top").needs("strict").strict = true;
    Handle<Thing> lenient = rig.load("lenient");
    Handle<Thing> top = rig.loaded("top");
    assertThat(lenient.get().dependencies.get(0).state()).isEqualTo(AssetState.FAILED);
    assertThat(top.error().orElseThrow().reason()).isEqualTo(Reason.DEPENDENCY);
    assertThat(top.error().orElseThrow()).hasMessage("It needs strict. It is cut short.");
  }

  @AnyWorkers
  void aNeedThatIsRetriedAfterItsParentWasStagedIsWaitedForAgain(int workers) {
    Assets assets = rig.start(workers);
    rig.loadIn(AssetState.FAILED, "b");
    rig.script("b").mend();
    rig.script("a").needs("b").strict = true;
    Handle<Thing> parent = rig.loadIn(AssetState.STAGED, "a");
    assets.pause();
    assets.retry(rig.id("b"));
    rig.pump();
    assertThat(parent.state()).isEqualTo(AssetState.WAITING);
    rig.letGo();
    assertThat(parent.ready()).isPresent();
  }

  @SomeWorkers
  void aStreamedDependencyArrivesAfterItsParentWhoseHoldersAreTold(int workers) {
    rig.start(workers);
    rig.script("model").streams("texture");
    rig.script("texture").shut();
    Handle<Thing> model = rig.load("model");
    rig.pumpUntil(() -> model.ready().isPresent());
    Dependency<Thing> texture = model.get().dependencies.get(0);
    List<Quality> seen = new ArrayList<>();
    model.onChange(handle -> seen.add(texture.current().orElseThrow().quality));
    assertThat(texture.ready()).isEmpty();
    rig.letGo();
    assertThat(seen).containsExactly(Quality.PLACEHOLDER, Quality.REAL);
  }

  @Test
  void dependenciesAreReadBeforeTheRestOfTheQueue() {
    rig.start(0);
    rig.script("a").needs("a1", "a2");
    rig.load("a");
    rig.loaded("b");
    assertThat(rig.did("read")).containsExactly("a", "a1", "a2", "b");
  }

  @AnyWorkers
  void aCycleFailsEveryAssetOnItAndNamesTheChain(int workers) {
    rig.start(workers);
    rig.script("a").needs("b");
    rig.script("b").needs("c");
    rig.script("c").needs("a");
    LoadException cycle = rig.loaded("a").error().orElseThrow();
    assertThat(cycle.reason()).isEqualTo(Reason.CYCLE);
    assertThat(cycle).hasMessage("These assets need each other: a -> b -> c -> a.");
    assertThat(rig.did("finish")).isEmpty();
    assertThat(rig.assets.snapshot()).hasSize(1);
  }

  @AnyWorkers
  void aReloadThatWouldCloseACycleFailsAndKeepsTheOldValue(int workers) {
    Assets assets = rig.start(workers);
    rig.script("a").needs("b");
    rig.loaded("a");
    rig.script("b").streams("a");
    assets.reload(rig.id("b"));
    rig.settle();
    assertThat(rig.status("b").error().orElseThrow().reason()).isEqualTo(Reason.CYCLE);
    assertThat(assets.snapshot())
        .allMatch(status -> status.state() == AssetState.READY && status.count() == 1);
  }

  @Test
  void aChainOfTenThousandDoesNotOverflowTheStack() throws LoadException {
    Assets assets = rig.start(0);
    for (int i = 0; i < 10_000; i++) {
      rig.script("n" + i).needs("n" + (i + 1));
    }
    Handle<Thing> top = assets.loadNow(rig.id("n0"), "test");
    top.setPriority(Priority.HIGH);
    assertThat(rig.status("n10000").priority()).isEqualTo(Priority.HIGH);
    assertThat(assets.bytesFreedBy(List.of(top))).isEqualTo(assets.bytes());
    top.close();
    rig.settle();
    assertThat(assets.snapshot()).isEmpty();
  }
}
