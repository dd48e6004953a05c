package dev.backlot.workspace.attach;

import dev.backlot.ipc.RunningGame;
import dev.backlot.workspace.loading.Inbox;
import dev.backlot.workspace.loading.Signal;
import dev.backlot.workspace.monitor.MonitorSource;
import dev.backlot.workspace.monitor.OwnLoader;
import java.util.Optional;
import java.util.concurrent.Executor;

/** Which loader the monitor shows: the window's own, unless it is attached to a game. */
public final class Monitored implements AutoCloseable {
  private final OwnLoader own;
  private final Inbox inbox;
  private final Signal changed;
  private Optional<AttachedGame> game = Optional.empty();

  public Monitored(OwnLoader own, Inbox inbox) {
    this.own = own;
    this.inbox = inbox;
    changed = new Signal(inbox);
    own.statuses().changed().listen(this::ownChanged);
    own.held().changed().listen(this::ownChanged);
  }

  private void ownChanged() {
    if (game.isEmpty()) {
      changed.raise();
    }
  }

  public MonitorSource source() {
    return game.isPresent() ? game.get() : own;
  }

  public Optional<AttachedGame> game() {
    return game;
  }

  /** Raised when what the source shows changes, or another takes its place. */
  public Signal changed() {
    return changed;
  }

  public Executor main() {
    return inbox;
  }

  public void attach(RunningGame running) {
    close();
    AttachedGame attached = new AttachedGame(running, inbox);
    attached.statuses().changed().listen(changed::raise);
    game = Optional.of(attached);
  }

  /** Goes back to the window's own loader. */
  @Override
  public void close() {
    game.ifPresent(AttachedGame::close);
    game = Optional.empty();
    changed.raise();
  }
}
