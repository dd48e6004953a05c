package dev.backlot.asset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.backlot.asset.ScriptedLoader.Thing;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.RegisterExtension;

class LifetimeTest {
  @RegisterExtension final Rig rig = new Rig();

  @AnyWorkers
  void aHandleIsOneNamedReferenceHoweverOftenItIsClosed(int workers) {
    Assets assets = rig.start(workers);
    Handle<Thing> player = assets.load(rig.id("a"), "player");
    Handle<Thing> enemy = assets.load(rig.id("a"), "enemy");
    rig.settle();
    player.close();
    player.close();
    rig.settle();
    assertThat(rig.status("a").holders()).containsExactly(new Holder.Named("enemy"));
    assertThat(enemy.get().disposals).isZero();
    assertThatIllegalStateException().isThrownBy(player::get).withMessageContaining("closed");
  }

  @AnyWorkers
  void aLaterPumpDisposesParentsBeforeDependencies(int workers) {
    rig.start(workers);
    rig.script("a").needs("b", "c");
    rig.script("c").streams("b");
    Handle<Thing> leaf = rig.loaded("b");
    Handle<Thing> top = rig.loaded("a");
    leaf.close();
    top.close();
    assertThat(rig.did("dispose")).isEmpty();
    rig.pump();
    assertThat(rig.did("dispose")).containsExactly("a", "c", "b");
  }

  @AnyWorkers
  void askingAgainBeforeThePumpRescuesAnAssetWithNoRead(int workers) {
    rig.start(workers);
    Handle<Thing> first = rig.loaded("a");
    Thing value = first.get();
    first.close();
    assertThat(rig.loaded("a").get()).isSameAs(value);
    assertThat(value.disposals).isZero();
    assertThat(rig.did("read")).containsExactly("a");
  }

  @AnyWorkers
  void aSlotRequestsReleasesAndTellsItsOwner(int workers) {
    Assets assets = rig.start(workers);
    List<String> told = new ArrayList<>();
    Slot<Thing> slot =
        assets.slot("hat", result -> told.add(result.value().map(Thing::toString).orElse("none")));
    rig.script("bad").damage();
    slot.set(rig.id("skipped"));
    for (String name : List.of("a", "bad", "b")) {
      slot.set(rig.id(name));
      rig.settle();
    }
    rig.script("b").revision = 1;
    assets.reload(rig.id("b"));
    rig.settle();
    assertThat(told).containsExactly("REAL a 0", "none", "REAL b 0", "REAL b 1");
    assertThat(assets.snapshot()).extracting(AssetStatus::id).containsExactly(rig.id("b"));
    slot.close();
    assertThat(slot.handle()).isEmpty();
    assertThat(rig.status("b").count()).isZero();
  }

  @AnyWorkers
  void aReloadKeepsHandlesAndCountsAndTellsHoldersAndDependents(int workers) {
    Assets assets = rig.start(workers);
    rig.script("level").needs("model");
    rig.script("model").needs("texture");
    Handle<Thing> level = rig.loaded("level");
    Handle<Thing> texture = rig.load("texture");
    Thing old = texture.get();
    List<String> told = new ArrayList<>();
    level.onChange(handle -> told.add("level"));
    texture.onChange(handle -> told.add(handle.get() + ", old disposed " + old.disposals));
    assets
        .find(rig.id("model"))
        .orElseThrow()
        .dependencies
        .get(0)
        .onChange(link -> told.add("model has " + link.ready().orElseThrow()));
    told.clear();
    assertThat(rig.script("texture").context.isReload()).isFalse();

    assets.pause();
    rig.script("texture").revision = 1;
    assets.reload(texture.id());
    rig.pump();
    assertThat(texture.ready()).contains(old);
    assertThat(rig.status("texture").reloading()).isTrue();

    rig.letGo();
    assertThat(told)
        .containsExactlyInAnyOrder(
            "level", "model has REAL texture 1", "REAL texture 1, old disposed 0");
    assertThat(old.disposals).isOne();
    assertThat(rig.status("texture").count()).isEqualTo(2);
    assertThat(rig.script("texture").context.isReload()).isTrue();
  }

  @AnyWorkers
  void aReloadKeepsSharedDependenciesAndLetsGoOfOldOnes(int workers) {
    Assets assets = rig.start(workers);
    rig.script("a").needs("kept", "old");
    rig.loaded("a");
    List<Integer> counts = new ArrayList<>();
    rig.script("a").needs("kept", "new").inFinish = () -> counts.add(rig.status("kept").count());
    assets.reload(rig.id("a"));
    rig.settle();
    assertThat(counts).containsExactly(1);
    assertThat(rig.did("read")).containsOnlyOnce("kept");
    assertThat(rig.did("dispose")).containsExactly("a", "old");
  }

  @AnyWorkers
  void aFailedReloadKeepsTheOldValueAndSaysWhy(int workers) {
    Assets assets = rig.start(workers);
    Handle<Thing> handle = rig.loaded("a");
    Thing old = handle.get();
    List<Boolean> errors = new ArrayList<>();
    handle.onChange(changed -> errors.add(changed.error().isPresent()));
    rig.script("a").damage();
    assets.reload(handle.id());
    rig.settle();
    assertThat(handle.ready()).contains(old);
    rig.script("a").mend();
    assets.reload(handle.id());
    rig.settle();
    assertThat(errors).containsExactly(false, true, false);
  }

  @InEveryState
  void aReloadInAnyStateEndsWithTheNewContents(int workers, AssetState state) {
    Assets assets = rig.start(workers);
    Handle<Thing> handle = rig.loadIn(state, "a");
    rig.script("a").mend();
    rig.script("a").revision = 1;
    assets.reload(handle.id());
    rig.letGo();
    assertThat(handle.get()).hasToString("REAL a 1");
  }

  @AnyWorkers
  void anAssetRescuedInMidReloadIsStillReloaded(int workers) {
    Assets assets = rig.start(workers);
    Handle<Thing> handle = rig.loaded("a");
    rig.script("a").revision = 1;
    assets.reload(handle.id());
    handle.close();
    assertThat(rig.loaded("a").get()).hasToString("REAL a 1");
  }

  @AnyWorkers
  void aFinishThatClosesTheLastHandleLeaksNothing(int workers) {
    rig.start(workers);
    Handle<Thing> handle = rig.load("a");
    rig.script("a").inFinish = handle::close;
    rig.settle();
    assertThat(rig.did("dispose")).containsExactly("a");
  }
}
