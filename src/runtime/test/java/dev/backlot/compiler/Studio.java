package dev.backlot.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.backlot.base.Disk;
import dev.backlot.compiler.host.HostCompiler;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A user's folders for a test: sources, a cache, and settings that install {@link ScriptPlugin}.
 */
public final class Studio {
  static final String SERVICES = "META-INF/services/" + Plugin.class.getName();

  private final Path root;

  public Studio(Path root) {
    this.root = root;
    pluginJar("config/plugins/script.jar", ScriptPlugin.class, ScriptPlugin.Leaf.class);
  }

  public Path path(String name) {
    return root.resolve(name);
  }

  public ResourceCompiler.Builder compiler() {
    return ResourceCompiler.builder().cacheFolder(path("cache")).configFolder(path("config"));
  }

  /** Writes a file of these lines, with no line end after the last. */
  public Path write(String name, String... lines) {
    try {
      Files.createDirectories(path(name).getParent());
      return Files.writeString(path(name), String.join("\n", lines));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the text of each file below a folder, but for a build's records. */
  public Map<String, String> contents(String folder) {
    Map<String, String> contents = new TreeMap<>();
    Disk.walk(
        path(folder),
        (file, attributes) -> {
          String name = Disk.relative(path(folder), file);
          if (attributes.isRegularFile() && !name.startsWith(".backlot/")) {
            contents.put(name, text(file));
          }
        });
    return contents;
  }

  public static String text(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Compiled compile(HostCompiler compiler, Path source) throws CompileException {
    return compiler.compile(source, Map.of(), Progress.NONE);
  }

  static String output(HostCompiler compiler, Path source) throws CompileException {
    return text(compile(compiler, source).output());
  }

  /** Returns the processes of this JVM's workers. */
  static List<ProcessHandle> workers() {
    return ProcessHandle.current().children().filter(ProcessHandle::isAlive).toList();
  }

  /** Writes a jar that lists plug-ins which are on the tests' class path. */
  public Path pluginJar(String name, Class<?>... plugins) {
    String listed = Stream.of(plugins).map(Class::getName).collect(Collectors.joining("\n"));
    return jar(name, Map.of(SERVICES, listed.getBytes(UTF_8)));
  }

  Path jar(String name, Map<String, byte[]> entries) {
    try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(write(name)))) {
      for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
        jar.putNextEntry(new JarEntry(entry.getKey()));
        jar.write(entry.getValue());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return path(name);
  }
}
