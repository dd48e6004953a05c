package dev.backlot.compiler.internal.job;

import dev.backlot.base.Disk;
import dev.backlot.base.FileStamp;
import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Input;
import dev.backlot.compiler.Limits;
import dev.backlot.compiler.Reference;
import dev.backlot.compiler.internal.plugin.CompileTask;
import dev.backlot.compiler.internal.resolve.InputStamps;
import dev.backlot.compiler.internal.resolve.Resolver;
import dev.backlot.compiler.internal.worker.Message;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Answers one job's questions about other files, and remembers what the answers depend on. */
final class ReferenceLookup {
  private final Limits limits;
  private final AssetNaming naming;
  private final Resolver resolver;
  private final Set<Input> inputs = new LinkedHashSet<>();
  private final Set<Reference> references = new LinkedHashSet<>();
  private final Map<Message.Question, Message.Answer> answers = new HashMap<>();
  private final Map<Path, String> digests = new HashMap<>();

  ReferenceLookup(CompileTask task, Toolchain tools, AssetNaming naming) {
    this.limits = tools.limits();
    this.naming = naming;
    resolver = tools.inputs().resolver(task.source(), inputs::add);
    inputs.add(InputStamps.contents(task.source()));
    inputs.add(tools.inputs().plugin(task.source(), task.plugin().name()));
  }

  /** The same question always gets the same answer. */
  Message.Answer answer(Message.Question question, UnpackedFiles files) throws CompileException {
    Message.Answer answer = answers.get(question);
    if (answer == null) {
      answer = workOut(question, files);
      answers.put(question, answer);
    }
    return answer;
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

  private Message.Answer workOut(Message.Question question, UnpackedFiles files)
      throws CompileException {
    if (question instanceof Message.Embed embed) {
      return new Message.Answer(null, naming.embedded(embed.path(), embed.arguments()));
    } else if (question instanceof Message.Link link) {
      Path found =
          report(
              resolver.resolve(link.reference(), files.origin(link.from()), Reference.Kind.LINK));
      return new Message.Answer(
          null, found == null ? null : naming.linked(found, link.arguments()));
    } else if (question instanceof Message.Exists exists) {
      return new Message.Answer(
          resolver
              .resolve(exists.reference(), files.origin(exists.from()), Reference.Kind.SIDE_FILE)
              .found(),
          null);
    }
    Message.Find find = (Message.Find) question;
    Path found =
        report(
            resolver.resolve(
                find.reference(), files.origin(find.from()), Reference.Kind.SIDE_FILE));
    if (found != null) {
      inputs.add(InputStamps.contents(found));
      JobRun.checkSource(found, Disk.name(found), limits);
    }
    return new Message.Answer(found == null ? null : files.onDisk(found), null);
  }

  private @Nullable Path report(Reference reference) {
    references.add(reference);
    return reference.found();
  }
}
