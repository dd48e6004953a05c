package dev.backlot.ui.shell;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;

/**
 * Lets the window close as usual when the system asks the program to end. Java would otherwise shut
 * JavaFX down under it: that loses the layout, and prints stack traces in mid-frame.
 */
final class Termination {
  private static final int PATIENCE_SECONDS = 5;

  private Termination() {}

  /**
   * The callback gets the exit status that a shell expects. A window that hangs is ended anyway.
   */
  static void onSignal(IntConsumer close) {
    try {
      // By reflection, because later compilers warn of this class although nothing replaces it.
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> handler = Class.forName("sun.misc.SignalHandler");
      for (String name : List.of("TERM", "INT")) {
        Object which = signal.getConstructor(String.class).newInstance(name);
        int status = 128 + (int) signal.getMethod("getNumber").invoke(which);
        InvocationHandler answer =
            (proxy, method, arguments) -> {
              close.accept(status);
              CompletableFuture.delayedExecutor(PATIENCE_SECONDS, TimeUnit.SECONDS)
                  .execute(() -> System.exit(status));
              return null;
            };
        signal
            .getMethod("handle", signal, handler)
            .invoke(null, which, Proxy.newProxyInstance(null, new Class<?>[] {handler}, answer));
      }
    } catch (ReflectiveOperationException e) {
      // Java was told to leave signals alone, with -Xrs.
    }
  }
}
