package dev.backlot.compiler;

import dev.backlot.compiler.host.HostCompiler;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test folders and a compiler of its own. */
@Timeout(120)
abstract class StudioTest {
  Studio studio;
  HostCompiler compiler;

  @BeforeEach
  void openCompiler(@TempDir Path root) {
    studio = new Studio(root);
    compiler = HostCompiler.of(studio.compiler());
  }

  @AfterEach
  void closeCompiler() {
    compiler.close();
  }

  void reopen(ResourceCompiler.Builder builder) {
    compiler.close();
    compiler = HostCompiler.of(builder);
  }

  Compiled compile(Path source) throws CompileException {
    return Studio.compile(compiler, source);
  }

  String output(Path source) throws CompileException {
    return Studio.output(compiler, source);
  }
}
