package dev.backlot.asset;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoadGroupTest {
  @RegisterExtension final Rig rig = new Rig();
  private final List<String> calls = new ArrayList<>();

  private LoadGroup submit(String name, String... members) {
    LoadGroup.Builder builder = rig.assets.group(name);
    for (String member : members) {
      builder.add(rig.id(member));
    }
    return builder
        .onEach(
            result ->
                calls.add(
                    result.id().name() + result.error().map(e -> " " + e.reason()).orElse("")))
        .onDone(group -> calls.add(name + (group.succeeded() ? " succeeded" : " failed")))
        .submit();
  }

  @AnyWorkers
  void aGroupHoldsEachMemberOfAnyTypeOnceUntilItIsClosed(int workers) {
    Assets assets = rig.start(workers);
    AssetId<String> text = assets.<String>register("text", context -> () -> "Hi").named("hi");
    LoadGroup group = assets.group("level").add(rig.id("a"), text, rig.id("a")).submit();
    rig.settle();
    assertThat(group.size()).isEqualTo(2);
    assertThat(group.member(text).orElseThrow().get()).isEqualTo("Hi");
    assertThat(assets.snapshot())
        .hasSize(2)
        .allMatch(status -> status.holders().equals(List.of(new Holder.Group(group))));
    group.close();
    group.close();
    rig.settle();
    assertThat(assets.snapshot()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void membersStartInTheOrderGiven(int workers) {
    rig.start(workers);
    submit("level", "c", "a", "d", "b");
    rig.settle();
    assertThat(rig.did("read")).containsExactly("c", "a", "d", "b");
  }

  @AnyWorkers
  void eachMemberIsReportedOnceAndThenTheGroup(int workers) {
    rig.start(workers);
    rig.loaded("old");
    rig.script("bad").damage();
    LoadGroup group = submit("level", "old", "bad", "new");
    assertThat(calls).isEmpty();
    rig.settle();
    assertThat(calls).containsExactlyInAnyOrder("old", "bad DAMAGED", "new", "level failed");
    assertThat(calls).endsWith("level failed");
    assertThat(group.progress()).isOne();
    assertThat(group.failures()).extracting(result -> result.id().name()).containsExactly("bad");
  }

  @AnyWorkers
  void aRetriedMemberIsNoLongerAFailure(int workers) {
    rig.start(workers);
    rig.script("bad").damage();
    LoadGroup group = submit("level", "bad");
    rig.settle();
    rig.script("bad").mend();
    rig.assets.retry(rig.id("bad"));
    assertThat(group.succeeded()).isFalse();
    rig.settle();
    assertThat(group.failures()).isEmpty();
    assertThat(group.succeeded()).isTrue();
    assertThat(calls).containsExactly("bad DAMAGED", "level failed");
  }

  @AnyWorkers
  void anEmptyGroupSucceeds(int workers) {
    rig.start(workers);
    assertThat(submit("empty").progress()).isOne();
    rig.pumpUntil(() -> !calls.isEmpty());
    assertThat(calls).containsExactly("empty succeeded");
  }

  @SomeWorkers
  void progressFollowsTheMembersAndDoesNotFallWhenOneStartsAgain(int workers) {
    rig.start(workers);
    rig.loaded("a");
    rig.reading("b");
    LoadGroup group = submit("level", "a", "b");
    rig.script("b").context.progress("reading", 1);
    rig.pump();
    double read = group.progress();
    assertThat(read).isStrictlyBetween(0.5, 1.0);
    rig.assets.reload(rig.id("b"));
    rig.pump();
    assertThat(group.progress()).isEqualTo(read);
    rig.letGo();
    assertThat(group.progress()).isOne();
  }

  @AnyWorkers
  void cancellingDropsWhatIsLoadingAndKeepsWhatHasLoaded(int workers) {
    Assets assets = rig.start(workers);
    rig.loaded("a").close();
    assets.pause();
    LoadGroup group = submit("level", "a", "b", "c");
    group.drop(rig.id("c"));
    group.cancel();
    rig.letGo();
    assertThat(calls).containsExactly("a", "c CANCELLED", "b CANCELLED", "level failed");
    assertThat(group.progress()).isOne();
    assertThat(group.cancelled()).isEqualTo(2);
    assertThat(group.members()).extracting(member -> member.id().name()).containsExactly("a");
    assertThat(rig.did("read")).containsExactly("a");
  }

  @AnyWorkers
  void groupsThatOverlapAreTrackedApart(int workers) {
    Assets assets = rig.start(workers);
    assets.pause();
    submit("first", "shared", "own").close();
    LoadGroup second = submit("second", "shared");
    rig.letGo();
    assertThat(calls)
        .containsExactly(
            "shared CANCELLED", "own CANCELLED", "first failed", "shared", "second succeeded");
    assertThat(rig.status("shared").holders()).containsExactly(new Holder.Group(second));
  }
}
