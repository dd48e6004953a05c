package dev.backlot.cli;

import java.io.File;
import java.util.Set;

/** Knows the usual start of the window, which has nothing to parse: picocli is slow to load. */
public final class PlainLaunch {
  private PlainLaunch() {}

  /** Tells whether the arguments are none, or one path that exists and is not a command's name. */
  public static boolean is(String[] args, Set<String> commands) {
    return args.length == 0
        || (args.length == 1
            && !args[0].startsWith("-")
            && !commands.contains(args[0])
            && new File(args[0]).exists());
  }
}
