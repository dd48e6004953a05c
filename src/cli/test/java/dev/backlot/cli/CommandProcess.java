package dev.backlot.cli;

/** Runs a command in a process of its own, for a test that needs another environment. */
public final class CommandProcess {
  private CommandProcess() {}

  public static void main(String[] args) {
    System.exit(Cli.run(args, (path, screenshot, game) -> Cli.WRONG_USAGE));
  }
}
