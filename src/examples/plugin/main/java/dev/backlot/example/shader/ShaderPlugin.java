package dev.backlot.example.shader;

import dev.backlot.compiler.Job;
import dev.backlot.compiler.Plugin;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;

/**
 * Makes one GLSL file of a shader and all that it includes. A second output, {@code .files}, names
 * the file behind each source number in a driver's messages.
 */
public final class ShaderPlugin implements Plugin {
  /** {@link java.util.ServiceLoader} needs this constructor. */
  public ShaderPlugin() {}

  @Override
  public String name() {
    return "shader";
  }

  @Override
  public int version() {
    return 1;
  }

  @Override
  public Set<String> extensions() {
    return Set.of("vert", "frag", "geom", "tesc", "tese", "comp");
  }

  @Override
  public String outputExtension() {
    return "glsl";
  }

  @Override
  public List<Argument> arguments() {
    return List.of(
        new Argument("define", "", "[\\w=.,+-]*", "Macros to define, such as FOG,LIGHTS=4"));
  }

  @Override
  public void compile(Job job) throws IOException {
    job.progress("Resolving includes", 0);
    Includes includes = new Includes(job);
    Files.writeString(job.output(), includes.expand());
    Files.writeString(job.output("files"), includes.legend());
  }
}
