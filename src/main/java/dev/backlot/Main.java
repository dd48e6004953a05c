package dev.backlot;

import dev.backlot.cli.Cli;

/** The {@code backlot} program. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    System.exit(
        Cli.run(
            args,
            (path, screenshot) -> {
              throw new UnsupportedOperationException("This build has no window.");
            }));
  }
}
