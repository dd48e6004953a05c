package dev.backlot.cli;

import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.marks.Mark;
import dev.backlot.marks.MarkEditor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code backlot tag}. */
@Command(description = "Tags assets, or takes a tag off them.", synopsisSubcommandLabel = "COMMAND")
final class TagCommand {
  private final Terminal terminal;

  /** What both changes take. */
  static final class Request {
    @Parameters(index = "0", paramLabel = "NAME", description = "The tag.")
    String name = "";

    @Parameters(
        index = "1..*",
        arity = "1..*",
        paramLabel = "PATH",
        description = "An asset, or a folder of them.")
    List<String> paths = new ArrayList<>();
  }

  TagCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Command(description = "Tags each asset.")
  int add(@Mixin Request request, @Mixin CompilerOptions options) throws IOException {
    return change(request, options, true);
  }

  @Command(description = "Takes the tag off each asset.")
  int remove(@Mixin Request request, @Mixin CompilerOptions options) throws IOException {
    return change(request, options, false);
  }

  private int change(Request request, CompilerOptions options, boolean on) throws IOException {
    Optional<String> mistake = MarkEditor.mistakeIn(request.name);
    if (mistake.isPresent()) {
      throw options.mistake(mistake.get());
    }
    try (HostCompiler compiler = options.open(terminal)) {
      CommandMarks marks = new CommandMarks(compiler, terminal);
      Set<CatalogEntry> assets =
          marks.list(options.assets(request.paths, compiler, terminal)).keySet();
      // First, so that a tag is also taken off a file that has been moved since it got it.
      marks.follow(assets);
      List<Path> files = assets.stream().map(CatalogEntry::path).toList();
      int changed =
          marks.store.edit(editor -> editor.set(Mark.Kind.TAG, request.name, files, on)).size();
      marks.follow(assets);
      terminal.message((on ? "Tagged: " : "Untagged: ") + changed + ".");
      return marks.status();
    }
  }
}
