package dev.backlot.compiler.internal.job;

import dev.backlot.base.Disk;
import dev.backlot.base.FileStamp;
import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Input;
import dev.backlot.compiler.Limits;
import dev.backlot.compiler.Reference;
import dev.backlot.compiler.internal.plugin.CompileTask;
import dev.backlot.compiler.internal.worker.Message;
import dev.backlot.compiler.resolve.InputStamps;
import dev.backlot.compiler.resolve.Resolver;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Answers one job's questions about other files, and remembers what the answers depend on. */
final class ReferenceLookup {
  private final Path folder;
  private final Limits limits;
  private final AssetNaming naming;
  private final Resolver resolver;
  private final Set<Input> inputs = new LinkedHashSet<>();
  private final Set<Reference> references = new LinkedHashSet<>();
  private final Map<Message.Question, Exchange> exchanges = new LinkedHashMap<>();
  private final Map<Message.Question, Path> found = new HashMap<>();
  private final Map<Path, String> digests = new HashMap<>();

  ReferenceLookup(CompileTask task, Toolchain tools, AssetNaming naming) {
    this.folder = Disk.parent(task.source());
    this.limits = tools.limits();
    this.naming = naming;
    resolver = tools.inputs().resolver(task.source(), task.confined(), inputs::add);
    inputs.add(InputStamps.contents(task.source()));
    inputs.add(tools.inputs().plugin(task.source(), task.plugin().name()));
  }

  /** The same question always gets the same answer. */
  Message.Answer answer(Message.Question question, UnpackedFiles files) throws CompileException {
    Exchange exchange = ask(question, files::origin);
    Path file = found.get(question);
    return switch (exchange.kind()) {
      case FIND -> new Message.Answer(file == null ? null : files.onDisk(file), null);
      case EXISTS -> new Message.Answer(file, null);
      case LINK, EMBED ->
          new Message.Answer(null, exchange.name().isEmpty() ? null : exchange.name());
    };
  }

  /** Takes a question in whose paths the function finds the real ones. */
  Exchange ask(Message.Question question, UnaryOperator<Path> origin) throws CompileException {
    Exchange exchange = exchanges.get(question);
    if (exchange == null) {
      exchange = workOut(question, origin);
      exchanges.put(question, exchange);
    }
    return exchange;
  }

  void dependOn(Input input) {
    inputs.add(input);
  }

  void learn(Path file, String digest) {
    digests.put(file, digest);
  }

  /** A file that changed under the job gets no digest, which might be of either version. */
  List<Input> inputs() {
    return InputStamps.withDigests(
        List.copyOf(inputs),
        (file, stamp) ->
            Optional.ofNullable(digests.get(file))
                .filter(digest -> stamp.isUntouched(FileStamp.of(file))));
  }

  List<Reference> references() {
    return List.copyOf(references);
  }

  List<Exchange> exchanges() {
    return List.copyOf(exchanges.values());
  }

  private Exchange workOut(Message.Question question, UnaryOperator<Path> origin)
      throws CompileException {
    Path file = null;
    String name = null;
    if (question instanceof Message.Embed embed) {
      name = naming.embedded(embed.path(), embed.arguments());
    } else if (question instanceof Message.Link link) {
      file =
          report(
              resolver.resolve(link.reference(), origin.apply(link.from()), Reference.Kind.LINK));
      name = file == null ? null : naming.linked(file, link.arguments());
    } else if (question instanceof Message.Exists exists) {
      file =
          resolver
              .resolve(exists.reference(), origin.apply(exists.from()), Reference.Kind.SIDE_FILE)
              .found();
    } else if (question instanceof Message.Find find) {
      file =
          report(
              resolver.resolve(
                  find.reference(), origin.apply(find.from()), Reference.Kind.SIDE_FILE));
      if (file != null) {
        inputs.add(InputStamps.contents(file));
        JobRun.checkSource(file, Disk.name(file), limits);
      }
    }
    if (file != null) {
      found.put(question, file);
    }
    return Exchange.of(question, folder, origin, file, name);
  }

  private @Nullable Path report(Reference reference) {
    references.add(reference);
    return reference.found();
  }
}
