package dev.backlot.importer;

import dev.backlot.compiler.Job;
import dev.backlot.compiler.Limits;
import dev.backlot.compiler.Plugin;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs a plug-in in the test's own process, and records what it asks for. */
final class DirectJob implements Job {
  final List<String> warnings = new ArrayList<>();
  final Map<String, byte[]> embedded = new HashMap<>();

  /** The colour space that each linked or embedded texture was asked for in. */
  final Map<String, String> spaces = new HashMap<>();

  private final Plugin plugin;
  private final Path source;
  private final Limits limits;
  private final Map<String, String> arguments = new HashMap<>();

  DirectJob(Plugin plugin, Path source, Limits limits, Map<String, String> given) {
    this.plugin = plugin;
    this.source = source;
    this.limits = limits;
    plugin.arguments().forEach(argument -> arguments.put(argument.name(), argument.defaultValue()));
    arguments.putAll(given);
  }

  Path run() throws IOException {
    Files.deleteIfExists(output());
    plugin.compile(this);
    return output();
  }

  @Override
  public Path source() {
    return source;
  }

  @Override
  public String argument(String name) {
    return arguments.get(name);
  }

  @Override
  public Limits limits() {
    return limits;
  }

  @Override
  public Path output() {
    return output(plugin.outputExtension());
  }

  @Override
  public Path output(String suffix) {
    return source.resolveSibling(source.getFileName() + "." + suffix);
  }

  @Override
  public Optional<Path> find(String reference, Path from) {
    try {
      return Optional.of(from.resolveSibling(reference))
          .filter(file -> file.startsWith(source.getParent()) && Files.isRegularFile(file));
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }

  @Override
  public boolean exists(String reference, Path from) {
    return find(reference, from).isPresent();
  }

  @Override
  public Optional<String> link(String reference, Path from, Map<String, String> given) {
    spaces.put(reference, given.get("colour-space"));
    return find(reference, from).map(Path::toString);
  }

  @Override
  public String embed(String fileName, ByteBuffer contents, Map<String, String> given) {
    byte[] bytes = new byte[contents.remaining()];
    contents.duplicate().get(bytes);
    embedded.put(fileName, bytes);
    spaces.put(fileName, given.get("colour-space"));
    return fileName;
  }

  @Override
  public Path scratch() throws IOException {
    return Files.createDirectories(source.resolveSibling("scratch"));
  }

  @Override
  public void progress(String stage, double fraction) {}

  @Override
  public void warn(String message) {
    warnings.add(message);
  }

  @Override
  public Optional<Path> program(String name) {
    return Optional.empty();
  }

  @Override
  public void convert(Path converted) {
    throw new UnsupportedOperationException("Only a worker hands a file on.");
  }
}
