package dev.backlot.takeout.copy;

import dev.backlot.base.Destination;
import dev.backlot.base.Disk;
import dev.backlot.base.EngineProject;
import dev.backlot.base.InOrder;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.FactCache;
import dev.backlot.catalog.facts.Facts;
import dev.backlot.catalog.references.Licences;
import dev.backlot.compiler.Reference;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.compiler.resolve.MissingFiles;
import dev.backlot.compiler.resolve.Reach;
import dev.backlot.importer.ModelFormat;
import dev.backlot.importer.references.Rewritable;
import dev.backlot.takeout.files.Claims;
import dev.backlot.takeout.files.Item;
import dev.backlot.takeout.files.ItemResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What copying some assets would write. Making it changes nothing. */
public final class CopyPlan {
  private final List<Asset> assets = new ArrayList<>();

  /**
   * @param files what it needs, and last itself
   * @param unread why what it needs may not all be known
   */
  private record Asset(
      Item item, List<PlannedFile> files, List<String> warnings, @Nullable String unread) {}

  /** Calls {@code step} as each asset has been read. */
  public CopyPlan(
      List<Item> given, HostCompiler open, Destination destination, int threads, Runnable step)
      throws InterruptedException {
    HostCompiler compiler = open.confined();
    List<Item> items = given.stream().distinct().toList();
    FactCache cache = new FactCache(compiler);
    Map<Item, Facts> facts = new HashMap<>();
    InOrder.run(
        items,
        threads,
        item ->
            Map.entry(
                item,
                AssetKind.of(item.file(), compiler)
                    .filter(AssetKind.MODEL::equals)
                    .map(kind -> cache.read(item.file(), kind))),
        read -> {
          read.getValue().ifPresent(known -> facts.put(read.getKey(), known));
          step.run();
        });
    CopyLayout layout = new CopyLayout(compiler);
    Map<Item, PlannedFile> placed = place(items, facts, layout);
    boolean intoUnity =
        EngineProject.unityRoot(destination.place(Path.of("")).toAbsolutePath().normalize())
            .isPresent();
    Licences licences = new Licences(compiler.reach());
    for (Item item : items) {
      PlannedFile own = Objects.requireNonNull(placed.get(item));
      layout.addSidecars(
          own,
          CopyLayout.needsItsProject(item.file(), referencesOf(item, facts))
              ? List.of(".meta", ".import")
              : intoUnity ? List.of(".meta") : List.of());
      licences
          .of(item.file())
          .filter(licence -> !licence.equals(item.file()))
          .ifPresent(licence -> layout.addLicence(own, licence, destination));
    }
    Set<PlannedFile> all = new HashSet<>();
    for (Item item : items) {
      PlannedFile own = Objects.requireNonNull(placed.get(item));
      Set<PlannedFile> files = new LinkedHashSet<>();
      own.collect(files);
      Set<String> warnings =
          new LinkedHashSet<>(
              own.below.equals(item.below())
                  ? List.of()
                  : List.of(
                      Disk.name(own.below).equals(Disk.name(item.below()))
                              && (CopyLayout.followsPathsExactly(own.below)
                                  || CopyLayout.needsItsProject(
                                      item.file(), referencesOf(item, facts)))
                          ? "It is at "
                              + Disk.slashed(own.below)
                              + ", where its paths lead to its files."
                          : Claims.renamed(own.below)));
      files.forEach(file -> warnings.addAll(file.warnings));
      for (Reference missing :
          Optional.ofNullable(facts.get(item)).map(Facts::missing).orElse(List.of())) {
        warnings.add(MissingFiles.warning(missing));
        layout.namesake(missing).ifPresent(other -> warnings.add(mayLeadTo(other, missing)));
      }
      assets.add(
          new Asset(
              item,
              List.copyOf(files),
              List.copyOf(warnings),
              facts.get(item) instanceof Facts.Failed failed ? failed.reason() : null));
      all.addAll(files);
    }
    destination.read().add(layout.sources());
    for (Item item : items) {
      // A link that does not lead to a model is not the user's way to one.
      if (!(facts.get(item) instanceof Facts.OfModel) && !compiler.reach().mayHandOn(item.file())) {
        Objects.requireNonNull(placed.get(item)).failure =
            new IOException(Reach.refusal(item.file()));
      }
    }
    for (PlannedFile file : all) {
      compare(file, destination, compiler);
    }
  }

  private static String mayLeadTo(Path other, Reference missing) {
    return "In the copy, \"%s\" may lead to %s, which is another asset's."
        .formatted(missing.written(), Disk.slashed(other));
  }

  /** Files that were asked for choose their places first, and those that can be anywhere last. */
  private static Map<Item, PlannedFile> place(
      List<Item> items, Map<Item, Facts> facts, CopyLayout layout) throws InterruptedException {
    Map<Item, PlannedFile> placed = new HashMap<>();
    Map<Item, Rewritable> formats = new LinkedHashMap<>();
    Function<Item, List<Reference>> references = item -> referencesOf(item, facts);
    List<Item> inProjects =
        items.stream()
            .filter(item -> CopyLayout.needsItsProject(item.file(), references.apply(item)))
            .toList();
    inProjects.forEach(item -> placed.put(item, layout.ofProject(item)));
    for (Item item : items.stream().filter(each -> !placed.containsKey(each)).toList()) {
      try {
        ModelFormat.referencesIn(item.file()).ifPresent(format -> formats.put(item, format));
      } catch (IOException e) {
        // Comparing it will say so.
      }
      if (formats.containsKey(item) || !facts.containsKey(item)) {
        placed.put(item, layout.given(item));
      }
    }
    items.forEach(
        item -> placed.computeIfAbsent(item, key -> layout.fixed(item, references.apply(item))));
    for (Map.Entry<Item, Rewritable> model : formats.entrySet()) {
      PlannedFile file = Objects.requireNonNull(placed.get(model.getKey()));
      try {
        layout.follow(file, model.getValue(), references.apply(model.getKey()));
      } catch (IOException e) {
        file.failure = e;
      }
      checkCancel();
    }
    inProjects.forEach(
        item ->
            layout.followInProject(
                Objects.requireNonNull(placed.get(item)), references.apply(item)));
    return placed;
  }

  /** Leaves out sidecars, which go with their files or not at all. */
  private static List<Reference> referencesOf(Item item, Map<Item, Facts> facts) {
    return Optional.ofNullable(facts.get(item)).map(Facts::references).orElse(List.of()).stream()
        .filter(
            reference -> reference.found() == null || !EngineProject.isSidecar(reference.found()))
        .toList();
  }

  private static void compare(PlannedFile file, Destination destination, HostCompiler compiler)
      throws InterruptedException {
    try {
      compiler.checkSource(file.source);
      file.state = destination.compare(file.below, file);
    } catch (IOException e) {
      file.failure = e;
    }
    checkCancel();
  }

  private static void checkCancel() throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
  }

  /** Returns each file once, in order of its place. */
  public List<PlannedFile> files() {
    return assets.stream()
        .flatMap(asset -> asset.files.stream())
        .distinct()
        .sorted(Comparator.comparing(PlannedFile::below))
        .toList();
  }

  /** Returns what is already known to be amiss, each line after its asset's name. */
  public List<String> notes() {
    return assets.stream()
        .flatMap(
            asset ->
                Stream.of(
                        asset.warnings.stream(),
                        Stream.ofNullable(asset.unread),
                        asset.files.stream()
                            .flatMap(file -> Stream.ofNullable(file.failure))
                            .map(Disk::explain))
                    .flatMap(some -> some)
                    .map(note -> Disk.name(asset.item.file()) + ": " + note))
        .toList();
  }

  /** Returns where each asset lands, in the order given. */
  public List<Path> places() {
    return assets.stream().map(asset -> asset.files.get(asset.files.size() - 1).below).toList();
  }

  /** Copies each asset after all that it needs, and none that would then lead to another's file. */
  public void run(Destination destination, Consumer<ItemResult> report)
      throws InterruptedException {
    Set<PlannedFile> written = new HashSet<>();
    for (Asset asset : assets) {
      ItemResult outcome = copy(asset, destination, written);
      checkCancel();
      report.accept(outcome);
    }
  }

  private static ItemResult copy(Asset asset, Destination destination, Set<PlannedFile> written) {
    try {
      for (PlannedFile file : asset.files) {
        if (file.failure != null) {
          throw file.failure;
        } else if (file.state == Destination.State.DIFFERENT && !destination.overwrites()) {
          throw new Destination.InTheWay(destination.place(file.below));
        }
      }
      for (PlannedFile file : asset.files) {
        if (file.state != Destination.State.SAME && !written.contains(file)) {
          destination.write(file.below, file);
          written.add(file);
        }
      }
      return new ItemResult(
          asset.item,
          destination.place(asset.files.get(asset.files.size() - 1).below),
          asset.warnings,
          asset.unread == null
              ? null
              : "It is copied, but may need more files than are known. " + asset.unread,
          false);
    } catch (IOException e) {
      return ItemResult.failed(asset.item, e);
    }
  }
}
