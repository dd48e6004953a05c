package dev.backlot;

import dev.backlot.cli.Cli;
import dev.backlot.ui.shell.BacklotApp;

/** The {@code backlot} program. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    // A lambda, so that a command never loads the window's classes, nor JavaFX with them.
    System.exit(Cli.run(args, (path, screenshot, game) -> BacklotApp.open(path, screenshot, game)));
  }
}
