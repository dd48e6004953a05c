package dev.backlot.importer.scene;

import dev.backlot.base.Digest;
import dev.backlot.base.Disk;
import dev.backlot.compiler.Job;
import dev.backlot.compiler.Limits;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A job as the reader of a file within its source sees it, such as that of a prefab's FBX. */
record NestedJob(Job outer, Path source) implements Job {
  @Override
  public String argument(String name) {
    return outer.argument(name);
  }

  @Override
  public Limits limits() {
    return outer.limits();
  }

  @Override
  public Path output() {
    return outer.output();
  }

  @Override
  public Path output(String suffix) {
    return outer.output(suffix);
  }

  @Override
  public Optional<Path> find(String reference, Path from) {
    return outer.find(reference, from);
  }

  @Override
  public boolean exists(String reference, Path from) {
    return outer.exists(reference, from);
  }

  @Override
  public Optional<String> link(String reference, Path from, Map<String, String> arguments) {
    return outer.link(reference, from, arguments);
  }

  @Override
  public String embed(String fileName, ByteBuffer contents, Map<String, String> arguments)
      throws IOException {
    return outer.embed(fileName, contents, arguments);
  }

  @Override
  public Path scratch() throws IOException {
    return Files.createDirectories(outer.scratch().resolve(Digest.of(List.of(source.toString()))));
  }

  @Override
  public void convert(Path converted) throws IOException {
    outer.convert(converted);
  }

  @Override
  public Optional<Path> program(String name) {
    return outer.program(name);
  }

  /** How far this file has come says little of the whole. */
  @Override
  public void progress(String stage, double fraction) {
    outer.progress(stage, 0);
  }

  @Override
  public void warn(String message) {
    outer.warn(Disk.name(source) + ": " + message);
  }
}
