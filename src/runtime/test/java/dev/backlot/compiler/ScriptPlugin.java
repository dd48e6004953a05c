package dev.backlot.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.backlot.base.Disk;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.lwjgl.system.MemoryUtil;

/** Obeys each line of its source, and writes the answers to its output. */
public class ScriptPlugin implements Plugin {
  @Override
  public String name() {
    return "script";
  }

  @Override
  public int version() {
    return 1;
  }

  @Override
  public Set<String> extensions() {
    return Set.of("script");
  }

  @Override
  public String outputExtension() {
    return "out";
  }

  @Override
  public List<Argument> arguments() {
    return List.of(new Argument("tone", "plain", "plain|loud|soft", "How to speak"));
  }

  @Override
  public void compile(Job job) throws IOException {
    Files.writeString(job.output(), "");
    for (String line : Files.readAllLines(job.source())) {
      String[] words = (line + " ").split(" ", 2);
      String answer = obey(job, words[0], words[1].strip());
      Files.writeString(job.output(), answer, StandardOpenOption.APPEND);
    }
  }

  private static String obey(Job job, String order, String rest) throws IOException {
    Path source = job.source();
    String[] words = rest.split(" ", 2);
    switch (order) {
      case "say" -> {
        return rest;
      }
      case "tone" -> {
        return job.argument("tone");
      }
      case "pid" -> {
        return "" + ProcessHandle.current().pid();
      }
      case "read" -> {
        Path found = job.find(rest, source).orElse(null);
        return found == null ? "?" : Files.readString(found);
      }
      case "exists" -> {
        return "" + job.exists(rest, source);
      }
      case "link" -> {
        Map<String, String> tone = words.length > 1 ? Map.of("tone", words[1]) : Map.of();
        return job.link(words[0], source, tone).orElse("?");
      }
      case "embed" -> {
        return job.embed(words[0], ByteBuffer.wrap(words[1].getBytes(UTF_8)), Map.of());
      }
      case "convert" -> {
        Files.writeString(job.scratch().resolve("made.txt"), "made ");
        job.convert(
            Files.writeString(job.scratch().resolve(words[0]), words[1].replace(';', '\n')));
      }
      case "also" -> Files.writeString(job.output(rest), rest);
      case "warn" -> job.warn(rest);
      case "progress" -> job.progress("working", Double.parseDouble(rest));
      case "announce" -> job.progress("pid " + ProcessHandle.current().pid(), 0);
      case "await" -> {
        while (!Files.exists(source.resolveSibling(rest))) {
          LockSupport.parkNanos(2_000_000);
        }
      }
      case "noise" -> {
        new FileOutputStream(FileDescriptor.out).write(new byte[] {(byte) 0xF5, 'B', 0, '\n', 7});
        System.err.print("no line end");
      }
      case "refuse" -> throw new CompileException(CompileException.Reason.DAMAGED, rest);
      case "throw" -> throw new IllegalStateException(rest);
      case "exit" -> Runtime.getRuntime().halt(3);
      case "crash" -> MemoryUtil.memPutLong(8, 0);
      case "hog" -> MemoryUtil.memSet(MemoryUtil.nmemAlloc(400 << 20), 1, 400 << 20);
      case "recurse" -> {
        return obey(job, order, rest);
      }
      case "vanish" -> {
        Files.delete(job.output());
        Files.createDirectory(job.output());
      }
      case "full-below" -> {
        if (job.output().startsWith(rest)) {
          Disk.deleteTree(job.output().getParent());
          Files.createFile(job.output().getParent());
          Files.write(Path.of("/dev/full"), new byte[1]);
        }
      }
      default -> throw new IllegalArgumentException(order);
    }
    return "";
  }

  /** Stands in for a texture: a build leaves it until what links it is done. */
  public static final class Leaf extends ScriptPlugin {
    @Override
    public String name() {
      return "leaf";
    }

    @Override
    public Set<String> extensions() {
      return Set.of("leaf");
    }

    @Override
    public String outputExtension() {
      return "bltex";
    }
  }
}
