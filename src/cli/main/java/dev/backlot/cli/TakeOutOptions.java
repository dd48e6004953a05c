package dev.backlot.cli;

import dev.backlot.base.Destination;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.takeout.files.Item;
import dev.backlot.takeout.files.ItemResult;
import dev.backlot.takeout.files.Outputs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What {@code copy} and {@code export} both take, and how they report. */
final class TakeOutOptions {
  @Parameters(arity = "1..*", paramLabel = "PATH", description = "An asset, or a folder of them.")
  List<String> paths = new ArrayList<>();

  @Option(names = "--out", required = true, paramLabel = "DIR", description = "The destination.")
  Path out = Path.of("");

  @Option(names = "--overwrite", description = "Replaces files whose contents differ.")
  boolean overwrite;

  int status = Cli.ALL_WELL;

  private final Map<Path, String> shown = new HashMap<>();

  Destination destination(List<Item> items, HostCompiler compiler) {
    return Outputs.folder(out, Item.files(items), compiler, overwrite);
  }

  /** Leaves out, and names, what lies in a destination within a given folder: an earlier copy. */
  List<Item> outsideTheDestination(List<Item> items, Terminal terminal) {
    Path destination = out.toAbsolutePath().normalize();
    Map<Boolean, List<Item>> inside =
        items.stream()
            .collect(
                Collectors.partitioningBy(
                    item ->
                        item.file().startsWith(destination)
                            && destination.relativize(item.file()).getNameCount()
                                < item.below().getNameCount()));
    inside
        .getOrDefault(true, List.of())
        .forEach(
            item ->
                terminal.message(
                    shown.get(item.file())
                        + ": It is in the destination already, and is not copied."));
    return inside.getOrDefault(false, List.of());
  }

  /** Returns the sources that are assets of these kinds, and reports the others. */
  List<Item> items(
      Set<AssetKind> kinds, CompilerOptions options, HostCompiler compiler, Terminal terminal) {
    Predicate<Path> wanted =
        file -> AssetKind.of(file, compiler).filter(kinds::contains).isPresent();
    List<Item> items = new ArrayList<>();
    for (Source source : options.sources(paths, wanted, compiler, terminal)) {
      Optional<String> problem =
          source.whyNot(wanted, kinds.size() > 1 ? "a model or a texture" : "a model");
      problem.ifPresent(reason -> fail(source.shown(), reason, terminal));
      if (problem.isEmpty()) {
        shown.putIfAbsent(source.absolute(), source.shown());
        items.add(new Item(source.absolute(), source.below()));
      }
    }
    return items;
  }

  void report(ItemResult outcome, Terminal terminal) {
    String name = shown.getOrDefault(outcome.item().file(), "");
    outcome.warnings().forEach(warning -> terminal.message(name + ": warning: " + warning));
    if (outcome.written() != null) {
      terminal.result(outcome.written().toString());
    }
    if (outcome.failure() != null) {
      fail(
          name,
          outcome.failure() + (outcome.inTheWay() ? " Give --overwrite to replace it." : ""),
          terminal);
    }
  }

  private void fail(String name, String reason, Terminal terminal) {
    terminal.message(name + ": " + reason);
    status = Cli.SOME_FAILED;
  }
}
