package dev.backlot.cli;

import dev.backlot.render.Renderer;
import dev.backlot.system.Windows;
import dev.backlot.takeout.files.Outputs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Reads the command line and runs what it asks for. */
public final class Cli {
  static final int ALL_WELL = 0;
  static final int SOME_FAILED = 1;
  static final int WRONG_USAGE = 2;

  private Cli() {}

  /** Returns the exit status. */
  public static int run(String[] args, Window window) {
    if (Runtime.getRuntime().availableProcessors() <= 2) {
      // With a common pool of one, Java's HTTP client starts a thread for each request.
      System.setProperty("java.util.concurrent.ForkJoinPool.common.parallelism", "2");
    }
    return run(Windows.start(args), window, Terminal.system());
  }

  static int run(String[] args, Window window, Terminal terminal) {
    // The renderer opens its context while the arguments are read.
    try (Renderer early = args.length > 0 && args[0].equals("render") ? Renderer.start() : null) {
      return run(args, window, terminal, () -> early == null ? Renderer.start() : early);
    }
  }

  private static int run(
      String[] args, Window window, Terminal terminal, Supplier<Renderer> renderer) {
    Map<String, Supplier<Object>> commands = commands(terminal, window, renderer);
    if (PlainLaunch.is(args, commands.keySet())) {
      Path path = args.length == 0 ? null : Path.of(args[0]);
      return WindowCommand.isHandedOver(path) ? ALL_WELL : window.open(path, null, null);
    }
    // The parser is slow to learn a command, so it is shown only the one that is named.
    if (args.length > 0 && commands.containsKey(args[0])) {
      commands.keySet().retainAll(Set.of(args[0]));
    }
    CommandLine line = new CommandLine(new WindowCommand(window));
    commands.forEach((name, command) -> line.addSubcommand(name, command.get()));
    // A search may begin with a minus.
    Optional.ofNullable(line.getSubcommands().get("find"))
        .ifPresent(
            find ->
                find.setUnmatchedOptionsArePositionalParams(true)
                    .setPosixClusteredShortOptionsAllowed(false));
    try {
      return line.setOut(terminal.results())
          .setErr(terminal.messages())
          .setExpandAtFiles(false)
          .setParameterExceptionHandler((mistake, all) -> wrongUsage(mistake, terminal))
          .setExecutionExceptionHandler(
              (failure, where, parsed) -> failed(failure, parsed, terminal))
          .execute(args);
    } finally {
      terminal.flush();
    }
  }

  private static Map<String, Supplier<Object>> commands(
      Terminal terminal, Window window, Supplier<Renderer> renderer) {
    // The launchers in src/tools/dist/bin list these names too: a command starts without JavaFX.
    Map<String, Supplier<Object>> commands = new LinkedHashMap<>();
    commands.put("inspect", () -> new InspectCommand(terminal));
    commands.put("render", () -> new RenderCommand(terminal, renderer));
    commands.put("check", () -> new CheckCommand(terminal));
    commands.put("compile", () -> new CompileCommand(terminal));
    commands.put("find", () -> new FindCommand(terminal));
    commands.put("tag", () -> new TagCommand(terminal));
    commands.put("copy", () -> new CopyCommand(terminal));
    commands.put("export", () -> new ExportCommand(terminal));
    commands.put("report", () -> new ReportCommand(terminal));
    commands.put("diff", () -> new DiffCommand(terminal));
    commands.put("attach", () -> new AttachCommand(terminal, window));
    commands.put("plugins", () -> new PluginsCommand(terminal));
    commands.put("cache", () -> new CacheCommand(terminal));

    return commands;
  }

  private static int wrongUsage(ParameterException mistake, Terminal terminal) {
    terminal.message(mistake.getMessage());
    UnmatchedArgumentException.printSuggestions(mistake, terminal.messages());
    String command = mistake.getCommandLine().getCommandSpec().qualifiedName();
    terminal.message("Try '" + command + " --help'.");
    return WRONG_USAGE;
  }

  private static int failed(Exception failure, ParseResult parsed, Terminal terminal) {
    boolean explained = failure instanceof IOException && failure.getMessage() != null;
    terminal.message(
        explained ? Outputs.explain((IOException) failure) : "Backlot failed: " + failure);
    if (isVerbose(parsed)) {
      failure.printStackTrace(terminal.messages());
    }
    return SOME_FAILED;
  }

  static boolean isVerbose(ParseResult parsed) {
    return parsed.hasMatchedOption("--verbose")
        || (parsed.hasSubcommand() && isVerbose(parsed.subcommand()));
  }
}
