package dev.backlot.compiler.internal.plugin;

import dev.backlot.base.Digest;
import dev.backlot.base.Disk;
import dev.backlot.base.Location;
import dev.backlot.base.Notices;
import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Plugin;
import dev.backlot.compiler.internal.worker.WorkerClassPath;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;

/** The plug-ins on the class path and in the plug-in folders. Fixed once it is made. */
public final class Plugins {
  private final Map<String, PluginSpec> byName = new LinkedHashMap<>();
  private final Map<String, PluginSpec> byExtension = new HashMap<>();
  private final Set<Class<?>> onClassPath = new HashSet<>();
  private final Map<Path, String> jarDigests = new HashMap<>();
  private final ClassLoader parent;
  private final Notices notices;

  public Plugins(ClassLoader parent, List<Path> folders, Notices notices) {
    this.parent = parent;
    this.notices = notices;
    discover(parent, null);
    Set<Path> seen = new HashSet<>();
    for (Path folder : folders) {
      for (Path jar : WorkerClassPath.jarsIn(folder.toAbsolutePath().normalize())) {
        if (seen.add(jar)) {
          discoverIn(jar);
        }
      }
    }
  }

  public List<PluginSpec> all() {
    return List.copyOf(byName.values());
  }

  public Optional<PluginSpec> named(String name) {
    return Optional.ofNullable(byName.get(name));
  }

  public Optional<PluginSpec> forSource(Path source) {
    return Optional.ofNullable(byExtension.get(Disk.extension(source)));
  }

  public PluginSpec require(Path source) throws CompileException {
    String extension = Disk.extension(source);
    PluginSpec plugin = byExtension.get(extension);
    if (plugin == null) {
      throw new CompileException(
          CompileException.Reason.UNSUPPORTED,
          Optional.of(source)
              .filter(Location::isArchive)
              .flatMap(Location::whyClosed)
              .orElse(
                  "No plug-in reads "
                      + (extension.isEmpty()
                          ? "files without an extension."
                          : "." + extension + " files.")));
    }
    return plugin;
  }

  public PluginSpec require(String name) {
    return named(name)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "There is no plug-in named "
                        + name
                        + ". There are: "
                        + String.join(", ", byName.keySet())
                        + "."));
  }

  /** Refuses an argument that no plug-in has, or a value that one of them would not take. */
  public void checkArgument(String name, String value) {
    if (byName.values().stream().noneMatch(plugin -> plugin.knows(name))) {
      List<String> known =
          byName.values().stream()
              .flatMap(plugin -> plugin.arguments().stream())
              .map(Plugin.Argument::name)
              .distinct()
              .toList();
      throw new IllegalArgumentException(
          "No plug-in has an argument named "
              + name
              + ". There are: "
              + String.join(", ", known)
              + ".");
    }
    for (PluginSpec plugin : byName.values()) {
      try {
        plugin.complete(Map.of(name, value));
      } catch (CompileException e) {
        throw new IllegalArgumentException(e.getMessage(), e);
      }
    }
  }

  private void discoverIn(Path jar) {
    try (JarFile archive = new JarFile(jar.toFile());
        URLClassLoader loader = WorkerClassPath.loader(List.of(jar), parent)) {
      String services = "META-INF/services/" + Plugin.class.getName();
      if (archive.getEntry(services) == null || !discover(loader, jar)) {
        skip(jar, "it has no plug-in listed in " + services);
      }
    } catch (IOException e) {
      skip(jar, "it is not a readable jar (" + Disk.explain(e) + ")");
    }
  }

  /** Returns whether any plug-in is listed, working or not. */
  private boolean discover(ClassLoader loader, @Nullable Path jar) {
    boolean listed = false;
    try {
      Iterator<ServiceLoader.Provider<Plugin>> providers =
          ServiceLoader.load(Plugin.class, loader).stream().iterator();
      while (providers.hasNext()) {
        ServiceLoader.Provider<Plugin> provider = providers.next();
        if (jar == null
            ? onClassPath.add(provider.type())
            : !onClassPath.contains(provider.type())) {
          listed = true;
          add(
              PluginSpec.of(
                  provider.get(), jar, code -> jarDigests.computeIfAbsent(code, Plugins::digest)),
              jar);
        }
      }
    } catch (ServiceConfigurationError | LinkageError | RuntimeException e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      skip(jar, cause instanceof IllegalArgumentException ? "" + cause.getMessage() : "" + cause);
      return true;
    }
    return listed;
  }

  private void add(PluginSpec plugin, @Nullable Path jar) {
    if (byName.putIfAbsent(plugin.name(), plugin) != null) {
      skip(jar, "there already is a plug-in named " + plugin.name());
      return;
    }
    // A later plug-in may read a format better, but not turn a model into something else.
    for (String extension : plugin.extensions()) {
      byExtension.merge(
          extension,
          plugin,
          (first, next) -> first.outputExtension().equals(next.outputExtension()) ? next : first);
    }
  }

  /**
   * Goes by the checksums in the jar's directory, so that its dates and its packing do not count.
   */
  private static String digest(Path code) {
    try (JarFile jar = new JarFile(code.toFile(), false)) {
      return Digest.of(
          jar.stream()
              .filter(entry -> !entry.isDirectory())
              .map(entry -> entry.getName() + " " + entry.getSize() + " " + entry.getCrc())
              .sorted()
              .toList());
    } catch (IOException e) {
      // It is a folder of classes.
      return "";
    }
  }

  private void skip(@Nullable Path jar, String why) {
    notices.add(
        "Skipped " + (jar == null ? "a plug-in on the class path" : jar) + ": " + why + ".");
  }
}
