package dev.backlot.compiler.internal.worker;

import dev.backlot.base.Disk;
import dev.backlot.compiler.Plugin;
import java.io.File;
import java.net.MalformedURLException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The classes that workers run on.
 *
 * @param folder where a worker starts, if all the entries are there. It then names them from there,
 *     so that its class archive survives a move.
 * @param natives where LWJGL's libraries are, if they are not in the jars
 * @param own whether the entries are this program's, whose plug-ins it can see for itself
 */
public record WorkerClassPath(
    List<Path> entries, @Nullable Path folder, @Nullable String natives, boolean own) {
  /** Returns this program's class path. The launcher names its installation in a property. */
  public static WorkerClassPath ofThisProgram() {
    String lib = System.getProperty("backlot.lib");
    if (lib != null) {
      return ofLib(Path.of(lib), true);
    }
    Set<Path> entries = new LinkedHashSet<>();
    for (String property : List.of("java.class.path", "jdk.module.path")) {
      for (String entry : System.getProperty(property, "").split(File.pathSeparator, -1)) {
        if (!entry.isEmpty()) {
          entries.add(Path.of(entry));
          entries.addAll(property.equals("jdk.module.path") ? jarsIn(Path.of(entry)) : List.of());
        }
      }
    }
    // Build tools and game launchers load a program with class loaders of their own.
    for (ClassLoader loader = WorkerMain.class.getClassLoader();
        loader != null;
        loader = loader.getParent()) {
      if (loader instanceof URLClassLoader urls) {
        Stream.of(urls.getURLs()).forEach(url -> file(url).ifPresent(entries::add));
      }
    }
    Optional<Path> runtime = location(WorkerMain.class);
    runtime.ifPresent(entries::add);
    String unpacked = runtime.map(jar -> nativesIn(Disk.parent(jar))).orElse(null);
    return new WorkerClassPath(
        List.copyOf(entries), null, System.getProperty("org.lwjgl.librarypath", unpacked), true);
  }

  /**
   * Returns the class path of an unpacked archive.
   *
   * @throws IllegalArgumentException if there is none at that place
   */
  public static WorkerClassPath ofInstallation(Path home) {
    WorkerClassPath classPath = ofLib(home.toAbsolutePath().resolve("lib"), false);
    if (classPath.entries.isEmpty()) {
      throw new IllegalArgumentException(
          home + " is not a Backlot installation: it has no jars in lib.");
    }
    return classPath;
  }

  /** Returns these jars, and last the one that holds the worker itself, should they lack it. */
  public static WorkerClassPath ofJars(List<Path> jars) {
    List<Path> entries =
        Stream.concat(jars.stream().map(Path::toAbsolutePath), location(WorkerMain.class).stream())
            .toList();
    return new WorkerClassPath(entries, null, nativesIn(Disk.parent(entries.get(0))), false);
  }

  private static WorkerClassPath ofLib(Path lib, boolean own) {
    return new WorkerClassPath(jarsIn(lib), lib, nativesIn(lib), own);
  }

  private static @Nullable String nativesIn(Path lib) {
    Path natives = lib.resolve("native");
    return Files.isDirectory(natives) ? natives.toAbsolutePath().toString() : null;
  }

  /** Returns the jars directly in a folder, in order of name. */
  public static List<Path> jarsIn(Path folder) {
    return Disk.list(folder).stream()
        .filter(jar -> Disk.extension(jar).equals("jar") && !Disk.name(jar).startsWith("._"))
        .filter(Files::isRegularFile)
        .toList();
  }

  /**
   * Returns a loader in which this program can ask the workers' plug-ins to describe themselves.
   */
  public URLClassLoader pluginLoader() {
    return loader(own ? List.of() : entries, Plugin.class.getClassLoader());
  }

  public static URLClassLoader loader(List<Path> jars, ClassLoader parent) {
    try {
      URL[] urls = new URL[jars.size()];
      for (int i = 0; i < urls.length; i++) {
        urls[i] = jars.get(i).toUri().toURL();
      }
      return new URLClassLoader(urls, parent);
    } catch (MalformedURLException e) {
      throw new IllegalArgumentException(e);
    }
  }

  String argument() {
    return entries.stream()
        .map(entry -> folder == null ? entry.toAbsolutePath().toString() : Disk.name(entry))
        .collect(Collectors.joining(File.pathSeparator));
  }

  /** Returns the jar or the folder that a class was loaded from. */
  public static Optional<Path> location(Class<?> type) {
    return Optional.ofNullable(type.getProtectionDomain().getCodeSource())
        .map(CodeSource::getLocation)
        .flatMap(WorkerClassPath::file);
  }

  private static Optional<Path> file(URL url) {
    try {
      return url.getProtocol().equals("file")
          ? Optional.of(Path.of(url.toURI()))
          : Optional.empty();
    } catch (URISyntaxException e) {
      return Optional.of(Path.of(url.getPath()));
    }
  }
}
