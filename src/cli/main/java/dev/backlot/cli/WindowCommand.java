package dev.backlot.cli;

import dev.backlot.base.Location;
import dev.backlot.compiler.UserFolders;
import dev.backlot.system.OpenWindows;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** {@code backlot [PATH]}, and the options that every command has. */
@Command(
    name = "backlot",
    description = "Opens the window, or runs one of the commands, which need no display.",
    versionProvider = WindowCommand.Version.class,
    footer = "%nExit status: 0 all well, 1 some asset failed, 2 wrong usage.")
final class WindowCommand implements Callable<Integer> {
  private final Window window;

  @Spec @Nullable CommandSpec spec;

  @Parameters(
      arity = "0..1",
      paramLabel = "PATH",
      description = "A folder to open, or a file to select in its folder.")
  @Nullable Path path;

  @Option(
      names = "--screenshot",
      paramLabel = "FILE",
      description = "Saves the window as a PNG once it has loaded, and exits.")
  @Nullable Path screenshot;

  @Option(
      names = "--new-window",
      description = "Opens another window, and not PATH in the one that is open.")
  boolean newWindow;

  @Option(
      names = {"-v", "--verbose"},
      scope = ScopeType.INHERIT,
      description = "Shows stack traces and crash reports.")
  boolean verbose;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Shows this help.")
  boolean help;

  @Option(names = "--version", versionHelp = true, description = "Shows the version.")
  boolean version;

  WindowCommand(Window window) {
    this.window = window;
  }

  @Override
  public Integer call() {
    if (path != null && !Location.exists(path)) {
      throw new ParameterException(
          Objects.requireNonNull(spec).commandLine(),
          path + " is neither a command nor a file or folder that exists.");
    }
    return !newWindow && screenshot == null && isHandedOver(path)
        ? Cli.ALL_WELL
        : window.open(path, screenshot, null);
  }

  static boolean isHandedOver(@Nullable Path path) {
    return path != null && new OpenWindows(UserFolders.config()).handOver(path);
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Version.class.getPackage().getImplementationVersion();
      return new String[] {"Backlot " + Objects.requireNonNullElse(version, "(unpackaged)")};
    }
  }
}
