package dev.backlot.asset;

import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.ShrinkingMode;

/** Random calls over random dependency graphs, checked by {@link ReferenceModel}. */
@PropertyDefaults(tries = 300, shrinking = ShrinkingMode.BOUNDED)
class RandomUseTest {
  @Property(seed = "1")
  void withNoWorkers(@ForAll("graphs") List<Edge> graph, @ForAll("calls") List<Call> calls) {
    new ReferenceModel(0, graph).run(calls);
  }

  @Property(seed = "2")
  void withOneWorker(@ForAll("graphs") List<Edge> graph, @ForAll("calls") List<Call> calls) {
    new ReferenceModel(1, graph).run(calls);
  }

  @Property(seed = "3")
  void withFourWorkers(@ForAll("graphs") List<Edge> graph, @ForAll("calls") List<Call> calls) {
    new ReferenceModel(4, graph).run(calls);
  }

  /** Most edges point forwards, so that most graphs are deep and some have cycles. */
  @Provide
  Arbitrary<List<Edge>> graphs() {
    Arbitrary<Integer> node = upTo(ReferenceModel.ASSETS);
    return Combinators.combine(node, node, upTo(3), upTo(12))
        .as(
            (a, b, kind, chance) ->
                chance == 11
                    ? new Edge(a, b, kind == 2)
                    : new Edge(Math.min(a, b), Math.max(a, b) + 1, kind == 2))
        .filter(edge -> edge.to() < ReferenceModel.ASSETS)
        .list()
        .ofMaxSize(14);
  }

  @Provide
  Arbitrary<List<Call>> calls() {
    return Combinators.combine(
            Arbitraries.of(Operation.class), upTo(ReferenceModel.ASSETS), upTo(256))
        .as(Call::new)
        .list()
        .ofMinSize(1)
        .ofMaxSize(120)
        .withSizeDistribution(RandomDistribution.uniform());
  }

  private static Arbitrary<Integer> upTo(int bound) {
    return Arbitraries.of(IntStream.range(0, bound).boxed().toList());
  }

  record Edge(int from, int to, boolean streamed) {}

  /** {@code choice} picks a handle, a priority or a group's members. */
  record Call(Operation operation, int asset, int choice) {}

  enum Operation {
    LOAD,
    LOAD_NOW,
    GROUP,
    CLOSE,
    CANCEL,
    CLOSE_GROUP,
    CANCEL_GROUP,
    DROP_MEMBER,
    REPRIORITIZE,
    EDIT_AND_RELOAD,
    RETRY,
    BREAK_OR_MEND,
    SHUT_GATE,
    PAUSE,
    PUMP_ONE_STEP,
    PUMP,
    SETTLE
  }
}
