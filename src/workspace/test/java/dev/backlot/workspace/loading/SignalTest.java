package dev.backlot.workspace.loading;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class SignalTest {
  @Test
  void aListenerThatComesAfterThePumpStillHearsWhatItMissed() {
    Inbox inbox = new Inbox(() -> {});
    Signal signal = new Signal(inbox);
    signal.raise();
    inbox.drain(Long.MAX_VALUE);
    AtomicBoolean heard = new AtomicBoolean();

    signal.listen(() -> heard.set(true));
    inbox.drain(Long.MAX_VALUE);

    assertThat(heard).isTrue();
  }
}
