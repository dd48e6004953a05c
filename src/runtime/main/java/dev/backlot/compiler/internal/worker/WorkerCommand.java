package dev.backlot.compiler.internal.worker;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** How to start a worker: this program's own Java runtime, on the workers' class path. */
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

  private WorkerCommand() {}

  static ProcessBuilder create(WorkerClassPath classPath, Worker.Grade grade) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(OPTIONS);
    if (grade == Worker.Grade.LIGHT) {
      command.add("-XX:TieredStopAtLevel=1");
    }
    command.add(
        "-Djava.io.tmpdir=" + Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath());
    if (classPath.natives() != null) {
      command.add("-Dorg.lwjgl.librarypath=" + classPath.natives());
    }
    String options = System.getProperty("backlot.worker.options", "");
    Pattern.compile("\\s+")
        .splitAsStream(options.strip())
        .filter(option -> !option.isEmpty())
        .forEach(command::add);
    command.addAll(List.of("-cp", classPath.argument(), WorkerMain.class.getName()));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    // Never the user's folder: LWJGL unpacks into the working folder when its first choice is busy.
    Path temporary = Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
    builder.directory(Objects.requireNonNullElse(classPath.folder(), temporary).toFile());
    // A debugger's port or a choice of collector, meant for the parent, would stop a worker.
    builder
        .environment()
        .keySet()
        .removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
    // The shared cache's credentials are nothing to a plug-in, or to a program that it runs.
    builder.environment().keySet().removeIf(name -> name.startsWith("BACKLOT_REMOTE_"));
    builder.environment().putIfAbsent("MALLOC_ARENA_MAX", "2");
    return builder;
  }
}
