package dev.backlot.compiler.internal.job;

import dev.backlot.base.Disk;
import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Input;
import dev.backlot.compiler.Limits;
import dev.backlot.compiler.Reference;
import dev.backlot.compiler.internal.plugin.CompileTask;
import dev.backlot.compiler.internal.resolve.InputStamps;
import dev.backlot.compiler.internal.resolve.Resolver;
import dev.backlot.compiler.internal.worker.MessageKind;
import dev.backlot.compiler.internal.worker.Wire;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Answers one job's questions about other files, and remembers what the answers depend on. */
public final class ReferenceLookup {
  private final Limits limits;
  private final AssetNaming naming;
  private final Resolver resolver;
  private final Set<Input> inputs = new LinkedHashSet<>();
  private final Set<Reference> references = new LinkedHashSet<>();
  private final Map<List<String>, String> answers = new LinkedHashMap<>();

  public ReferenceLookup(CompileTask task, Toolchain tools, AssetNaming naming) {
    this.limits = tools.limits();
    this.naming = naming;
    resolver = new Resolver(task.source(), tools.inputs(), inputs::add);
    inputs.add(InputStamps.contents(task.source()));
    inputs.add(tools.inputs().plugin(task.source(), task.plugin().name()));
  }

  /** Returns "" for a file that is missing. The same question always gets the same answer. */
  public String answer(List<String> question) throws CompileException {
    String answer = answers.get(question);
    if (answer == null) {
      answer = workOut(question);
      answers.put(question, answer);
    }
    return answer;
  }

  public List<Input> inputs() {
    return List.copyOf(inputs);
  }

  List<Reference> references() {
    return List.copyOf(references);
  }

  public List<List<String>> questions() {
    return List.copyOf(answers.keySet());
  }

  public List<String> answers() {
    return List.copyOf(answers.values());
  }

  private String workOut(List<String> question) throws CompileException {
    MessageKind verb = MessageKind.valueOf(question.get(0));
    if (verb == MessageKind.EMBED) {
      return naming.embedded(question.get(1), Wire.arguments(question, 2));
    }
    Reference.Kind kind = verb == MessageKind.LINK ? Reference.Kind.LINK : Reference.Kind.SIDE_FILE;
    Reference reference = resolver.resolve(question.get(1), Wire.path(question.get(2)), kind);
    if (verb != MessageKind.EXISTS) {
      references.add(reference);
    }
    Path found = reference.found();
    if (found == null) {
      return "";
    }
    if (verb == MessageKind.LINK) {
      return naming.linked(found, Wire.arguments(question, 3));
    }
    if (verb == MessageKind.FIND) {
      inputs.add(InputStamps.contents(found));
      JobRun.checkSource(found, Disk.name(found), limits);
    }
    return Wire.field(found);
  }
}
