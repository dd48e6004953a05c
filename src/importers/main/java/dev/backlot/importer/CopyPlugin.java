package dev.backlot.importer;

import dev.backlot.compiler.Job;
import dev.backlot.compiler.Plugin;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.Set;

/** Ships a file as it is, such as a sound. It is used only where it is chosen by name. */
public final class CopyPlugin implements Plugin {
  @Override
  public String name() {
    return "copy";
  }

  @Override
  public int version() {
    return 1;
  }

  @Override
  public Set<String> extensions() {
    return Set.of();
  }

  @Override
  public String outputExtension() {
    return "";
  }

  @Override
  public void compile(Job job) throws IOException {
    try (InputStream in = Files.newInputStream(job.source())) {
      Files.copy(in, job.output(), StandardCopyOption.REPLACE_EXISTING);
    }
  }
}
