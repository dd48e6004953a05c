package dev.backlot.compiler.internal.worker;

import java.io.File;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How to start a worker: this program's own Java runtime, on this program's own classes. */
public final class WorkerCommand {
  private static final List<String> OPTIONS =
      List.of(
          "-XX:+IgnoreUnrecognizedVMOptions",
          "-XX:+UseSerialGC",
          "-XX:-UsePerfData",
          "-Xms64m",
          "-Xss16m",
          // Java's own reservations would use up a capped address space.
          "-XX:CompressedClassSpaceSize=128m",
          "-XX:ReservedCodeCacheSize=64m",
          // The watch on resident memory is the real limit, as no option binds a native decoder.
          "-XX:MaxRAMPercentage=60",
          "-XX:MaxDirectMemorySize=1024g",
          // A crash report comes down the pipe, and leaves no file anywhere.
          "-XX:+ErrorFileToStdout",
          "-XX:-CreateCoredumpOnCrash",
          "--enable-native-access=ALL-UNNAMED",
          "-Dsun.misc.unsafe.memory.access=allow",
          "-Djava.awt.headless=true",
          "-Dfile.encoding=UTF-8");

  private static final List<String> INHERITED_PROPERTIES =
      List.of("java.io.tmpdir", "org.lwjgl.librarypath", "org.lwjgl.util.NoHashChecks");

  private WorkerCommand() {}

  static ProcessBuilder create(Worker.Grade grade) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(OPTIONS);
    if (grade == Worker.Grade.LIGHT) {
      command.add("-XX:TieredStopAtLevel=1");
    }
    for (String name : INHERITED_PROPERTIES) {
      String value = System.getProperty(name);
      if (value != null) {
        command.add("-D" + name + "=" + value);
      }
    }
    String options = System.getProperty("backlot.worker.options", "");
    Pattern.compile("\\s+")
        .splitAsStream(options.strip())
        .filter(option -> !option.isEmpty())
        .forEach(command::add);
    // An installed worker names its jars from their folder, so its class archive survives a move.
    String lib = System.getProperty("backlot.lib");
    command.addAll(
        List.of("-cp", lib == null ? classPath() : jarNames(), WorkerMain.class.getName()));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.directory(lib == null ? null : new File(lib));
    // A debugger's port or a choice of collector, meant for the parent, would stop a worker.
    builder
        .environment()
        .keySet()
        .removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
    builder.environment().putIfAbsent("MALLOC_ARENA_MAX", "2");
    return builder;
  }

  private static String jarNames() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
        .map(jar -> new File(jar).getName())
        .collect(Collectors.joining(File.pathSeparator));
  }

  private static String classPath() {
    Set<String> entries = new LinkedHashSet<>();
    for (String property : List.of("java.class.path", "jdk.module.path")) {
      for (String entry : System.getProperty(property, "").split(File.pathSeparator, -1)) {
        if (entry.isEmpty()) {
          continue;
        }
        entries.add(entry);
        if (property.equals("jdk.module.path") && Files.isDirectory(Path.of(entry))) {
          entries.add(entry + File.separator + "*");
        }
      }
    }
    // Build tools and game launchers load a program with class loaders of their own.
    ClassLoader loader = WorkerMain.class.getClassLoader();
    for (; loader != null; loader = loader.getParent()) {
      if (loader instanceof URLClassLoader urls) {
        for (URL url : urls.getURLs()) {
          file(url).ifPresent(path -> entries.add(path.toString()));
        }
      }
    }
    location(WorkerMain.class).ifPresent(path -> entries.add(path.toString()));
    return String.join(File.pathSeparator, entries);
  }

  /** Returns the jar or the folder that a class was loaded from. */
  public static Optional<Path> location(Class<?> type) {
    return Optional.ofNullable(type.getProtectionDomain().getCodeSource())
        .map(CodeSource::getLocation)
        .flatMap(WorkerCommand::file);
  }

  private static Optional<Path> file(URL url) {
    try {
      return url.getProtocol().equals("file")
          ? Optional.of(Path.of(url.toURI()))
          : Optional.empty();
    } catch (URISyntaxException unescaped) {
      return Optional.of(Path.of(url.getPath()));
    }
  }
}
