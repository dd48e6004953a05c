package dev.backlot.asset;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.asset.RandomUseTest.Call;
import dev.backlot.asset.RandomUseTest.Edge;
import dev.backlot.asset.ScriptedLoader.Script;
import dev.backlot.asset.ScriptedLoader.Thing;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Makes calls on the core and keeps a plain account of what must follow. Who holds what directly is
 * checked after every call; whatever depends on timing is checked once everything has settled. The
 * sequence ends in a shutdown, in whatever state it has reached.
 */
final class ReferenceModel {
  static final int ASSETS = 8;
  private static final List<Priority> PRIORITIES = List.of(Priority.values());

  private final Rig rig = new Rig();
  private final Assets assets;
  private final List<Node> nodes = new ArrayList<>();
  private final List<Request> requests = new ArrayList<>();
  private final List<Group> groups = new ArrayList<>();
  private int edits;

  ReferenceModel(int workers, List<Edge> graph) {
    assets = rig.start(Assets.builder().workers(workers).backlog(3));
    IntStream.range(0, ASSETS).forEach(i -> nodes.add(new Node("n" + i)));
    for (int i = 0; i < ASSETS; i++) {
      List<String> needs = new ArrayList<>();
      List<String> streams = new ArrayList<>();
      for (Edge edge : graph) {
        if (edge.from() == i) {
          nodes.get(i).children.add(nodes.get(edge.to()));
          (edge.streamed() ? streams : needs).add("n" + edge.to());
        }
      }
      nodes.get(i).script.needs = needs;
      nodes.get(i).script.streams = streams;
    }
  }

  void run(List<Call> calls) {
    try {
      for (Call call : calls) {
        apply(call, nodes.get(call.asset()), call.choice());
        nodes.forEach(this::checkDirectHolders);
      }
    } finally {
      assets.close();
    }
    rig.closeAndCheck();
    checkCallbacks();
  }

  private void apply(Call call, Node node, int choice) {
    Priority priority = PRIORITIES.get(choice % PRIORITIES.size());
    switch (call.operation()) {
      case LOAD -> track(node, assets.load(node.id, "user", priority), priority);
      case LOAD_NOW -> loadNow(node);
      case GROUP -> groups.add(new Group(choice));
      case CLOSE -> pick(requests, choice, request -> request.end(false));
      case CANCEL -> pick(requests, choice, request -> request.end(true));
      case CLOSE_GROUP -> pick(groups, choice, Group::close);
      case CANCEL_GROUP -> pick(groups, choice, Group::cancel);
      case DROP_MEMBER -> pick(groups, choice, group -> group.drop(node));
      case REPRIORITIZE -> pick(requests, call.asset(), request -> request.setPriority(priority));
      case EDIT_AND_RELOAD -> {
        node.script.revision = ++edits;
        node.mayBeStale = node.broken || node.isOnCycle();
        node.mayBeReadAgain = true;
        assets.reload(node.id);
      }
      case RETRY -> {
        node.mayBeReadAgain = true;
        assets.retry(node.id);
      }
      case BREAK_OR_MEND -> {
        settleAndCheck();
        node.setBroken(!node.broken, choice % 2 == 0);
      }
      case SHUT_GATE -> {
        if (assets.workers() > 0) {
          node.script.shut();
        }
      }
      case PAUSE -> assets.pause();
      case PUMP_ONE_STEP -> assets.pump(Duration.ZERO);
      case PUMP -> rig.pump();
      case SETTLE -> settleAndCheck();
    }
  }

  private static <E> void pick(List<E> list, int choice, Consumer<E> action) {
    if (!list.isEmpty()) {
      // Among the newest, which are the likeliest to be open and still loading.
      action.accept(list.get(list.size() - 1 - choice % Math.min(4, list.size())));
    }
  }

  private void loadNow(Node node) {
    rig.loader.openGates();
    try {
      Handle<Thing> handle = assets.loadNow(node.id, "user");
      assertThat(handle.get().quality).isEqualTo(Quality.REAL);
      track(node, handle, Priority.NORMAL);
    } catch (LoadException e) {
      assertThat(node.possibleStates()).contains(AssetState.FAILED);
    }
  }

  private void track(Node node, Handle<Thing> handle, Priority priority) {
    Request request = new Request(node, handle, priority);
    requests.add(request);
    handle.onDone(result -> request.calls++);
  }

  private List<Priority> directHolds(Node node) {
    List<Priority> holds = new ArrayList<>();
    requests.stream().filter(r -> r.open && r.node == node).forEach(r -> holds.add(r.priority));
    groups.stream().filter(g -> g.held.contains(node)).forEach(g -> holds.add(Priority.NORMAL));
    return holds;
  }

  private void checkDirectHolders(Node node) {
    int expected = directHolds(node).size();
    List<Holder> holders = assets.status(node.id).map(AssetStatus::holders).orElse(List.of());
    assertThat(holders.stream().filter(holder -> !(holder instanceof Holder.Asset)).count())
        .isEqualTo(expected);
    assets.find(node.id).ifPresent(value -> assertThat(value.disposals).isZero());
    node.heldThroughout &= expected > 0;
  }

  private void settleAndCheck() {
    rig.letGo();
    Set<Node> live = new HashSet<>();
    nodes.stream().filter(node -> !directHolds(node).isEmpty()).forEach(node -> keep(node, live));
    for (Node node : nodes) {
      Optional<AssetStatus> status = assets.status(node.id);
      assertThat(status.isPresent()).as("%s is loaded", node.id).isEqualTo(live.contains(node));
      status.ifPresent(found -> checkSettled(node, found, live));
      node.lastState = status.map(AssetStatus::state);
      node.heldThroughout = !directHolds(node).isEmpty();
      node.mayBeReadAgain = false;
    }
    assertThat(assets.bytes())
        .isEqualTo(live.stream().filter(Node::isReady).count() * ScriptedLoader.REAL_BYTES);
    checkCallbacks();
  }

  private static void keep(Node node, Set<Node> live) {
    if (live.add(node) && node.isReady()) {
      node.children.forEach(child -> keep(child, live));
    }
  }

  private void checkSettled(Node node, AssetStatus status, Set<Node> live) {
    assertThat(status.state()).as("state of %s", node.id).isIn(node.possibleStates());
    assertThat(status.progress()).isOne();
    List<Priority> holds = directHolds(node);
    for (Node parent : live) {
      if (parent.isReady() && parent.children.contains(node)) {
        holds.add(assets.status(parent.id).orElseThrow().priority());
      }
    }
    assertThat(status.count()).as("count of %s", node.id).isEqualTo(holds.size());
    assertThat(holds.stream().max(Comparator.naturalOrder())).contains(status.priority());
    if (node.isReady() && !node.mayBeStale) {
      assertThat(assets.find(node.id).orElseThrow().revision).isEqualTo(node.script.revision);
    }
  }

  private void checkCallbacks() {
    for (Request request : requests) {
      assertThat(request.calls).as("callbacks of %s", request.handle).isEqualTo(request.dueCalls);
    }
    for (Group group : groups) {
      assertThat(group.reported).containsAll(group.members).doesNotHaveDuplicates();
      assertThat(group.completions).isOne();
      assertThat(group.real.progress()).isOne();
    }
  }

  private final class Node {
    final AssetId<Thing> id;
    final Script script;
    final Set<Node> children = new HashSet<>();
    Optional<AssetState> lastState = Optional.empty();
    boolean broken;
    boolean heldThroughout;
    boolean mayBeReadAgain;
    boolean mayBeStale;

    Node(String name) {
      id = rig.id(name);
      script = rig.script(name);
    }

    void setBroken(boolean value, boolean inRead) {
      broken = value;
      script.mend();
      if (broken && inRead) {
        script.damage();
      } else if (broken) {
        script.damageFinish();
      }
    }

    boolean isReady() {
      return assets.find(id).isPresent();
    }

    boolean isOnCycle() {
      Set<Node> reached = new HashSet<>(children);
      for (int i = 0; i < ASSETS; i++) {
        List.copyOf(reached).forEach(node -> reached.addAll(node.children));
      }
      return reached.contains(this);
    }

    /** An asset that was let go may have been rescued, or freed and read again. */
    Set<AssetState> possibleStates() {
      Set<AssetState> states = EnumSet.noneOf(AssetState.class);
      lastState.ifPresent(states::add);
      if (heldThroughout && (states.contains(AssetState.READY) || !mayBeReadAgain)) {
        return states;
      }
      if (heldThroughout) {
        states.clear();
      }
      states.add(broken ? AssetState.FAILED : AssetState.READY);
      if (isOnCycle()) {
        states.add(AssetState.FAILED);
      }
      return states;
    }
  }

  private static final class Request {
    final Node node;
    final Handle<Thing> handle;
    Priority priority;
    boolean open = true;
    int calls;
    int dueCalls = 1;

    Request(Node node, Handle<Thing> handle, Priority priority) {
      this.node = node;
      this.handle = handle;
      this.priority = priority;
    }

    void setPriority(Priority value) {
      if (open) {
        priority = value;
        handle.setPriority(value);
      }
    }

    void end(boolean cancel) {
      if (cancel) {
        handle.cancel();
      } else {
        dueCalls = open ? calls : dueCalls;
        handle.close();
      }
      open = false;
    }
  }

  private final class Group {
    final List<AssetId<?>> members = new ArrayList<>();
    final Set<Node> held = new HashSet<>();
    final List<AssetId<?>> reported = new ArrayList<>();
    int completions;
    final LoadGroup real;

    Group(int bits) {
      for (int i = 0; i < ASSETS; i++) {
        if ((bits >> i & 1) == 1 && held.size() < 3) {
          held.add(nodes.get(i));
          members.add(nodes.get(i).id);
        }
      }
      real =
          assets
              .group("group")
              .add(members)
              .onEach(result -> reported.add(result.id()))
              .onDone(done -> completions++)
              .submit();
    }

    void drop(Node node) {
      held.remove(node);
      real.drop(node.id);
    }

    void cancel() {
      real.cancel();
      for (Node node : List.copyOf(held)) {
        if (real.member(node.id).isEmpty()) {
          held.remove(node);
        } else {
          assertThat(assets.status(node.id).orElseThrow().state().settled()).isTrue();
        }
      }
    }

    void close() {
      held.clear();
      real.close();
    }
  }
}
