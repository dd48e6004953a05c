package dev.backlot.takeout.fit;

import dev.backlot.base.Destination;
import dev.backlot.base.Disk;
import dev.backlot.base.InOrder;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.Description;
import dev.backlot.catalog.facts.FactCache;
import dev.backlot.catalog.facts.OpenAssets;
import dev.backlot.catalog.search.Limit;
import dev.backlot.format.Model;
import dev.backlot.marks.Marks;
import dev.backlot.render.scene.Visibility;
import dev.backlot.takeout.files.Claims;
import dev.backlot.takeout.files.Item;
import dev.backlot.takeout.files.ItemResult;
import dev.backlot.takeout.glb.Exportable;
import dev.backlot.takeout.glb.Glb;
import dev.backlot.takeout.image.Bitmaps;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Writes models as GLB files, and textures as images, made to fit. Several threads may do so at
 * once.
 */
public final class Export {
  private final ExportDrafts drafts;
  private final Marks marks;
  private final Fit fit;
  private final Wishes wishes;

  /** What is asked beyond a fit. */
  public interface Wishes {
    /** Returns the variants of a USD stage to take, as {@code set=variant}, if not its default. */
    default Optional<String> variant(Path model) {
      return Optional.empty();
    }

    /** Tells whether the new extension takes the place of the source's, and does not follow it. */
    default boolean replacesExtension() {
      return false;
    }

    /** Returns the parts of a model to take, if not all. */
    default Optional<Visibility> parts(Path model) {
      return Optional.empty();
    }

    /** Returns the test for the limits that an asset's result breaks, if it is to keep any. */
    default Optional<Function<Description, List<Limit>>> budget(Path asset) {
      return Optional.empty();
    }
  }

  /**
   * What an export would write, in a folder of the cache that the caller deletes.
   *
   * @param pieces how many files it would write, of which this is the first
   */
  public record Trial(Path file, int pieces, Description description, List<String> warnings) {}

  /** Takes the marks, for tried textures. */
  public Export(Bitmaps bitmaps, Marks marks, Fit fit, Wishes wishes) {
    drafts =
        new ExportDrafts(
            bitmaps, new Glb(new Bitmaps(bitmaps.compiler().confined(), bitmaps.renderer())));
    this.marks = marks;
    this.fit = fit;
    this.wishes = wishes;
  }

  /**
   * Leaves out the GLBs that an earlier run made of the other models.
   *
   * @param named the files that the user has asked for by name, which are always sources
   */
  public List<Item> withoutEarlierResults(List<Item> models, Path folder, Collection<Path> named) {
    Set<Path> outputs = new HashSet<>();
    for (Item item : models) {
      Path output =
          folder
              .resolve(fit.split() ? stemOf(item.below()) : nameOf(item.below(), "glb"))
              .toAbsolutePath()
              .normalize();
      if (!output.equals(item.file())) {
        outputs.add(output);
      }
    }
    return models.stream()
        .filter(
            item ->
                !outputs.contains(fit.split() ? Disk.parent(item.file()) : item.file())
                    || named.contains(item.file())
                    || !Glb.isOwn(item.file()))
        .toList();
  }

  /** Reports on each asset in order, on this thread. */
  public void run(
      List<Item> assets, Destination destination, int threads, Consumer<ItemResult> report)
      throws InterruptedException {
    Set<Path> seen = new HashSet<>();
    Claims names = new Claims();
    List<Map.Entry<Item, Path>> jobs =
        assets.stream()
            .filter(item -> seen.add(item.file()))
            .map(
                item ->
                    Map.entry(
                        item,
                        names.claimFree(
                            isTexture(item.file()) || !(wishes.replacesExtension() || fit.split())
                                ? item.below()
                                : Path.of(stemOf(item.below()) + ".glb"),
                            item.file())))
            .toList();
    InOrder.run(jobs, threads, job -> export(job.getKey(), job.getValue(), destination), report);
  }

  /** Makes one asset's file, or that of its first piece, and writes nothing outside the cache. */
  public Trial trial(Path source) throws IOException {
    try (Fitting asset = open(source)) {
      Map<String, Maker> pieces = results(source, asset);
      Fitting.Result result = pieces.values().iterator().next().make();
      Path file =
          drafts.write(result.contents(), Disk.stem(Disk.name(source)) + "." + result.extension());
      try (OpenAssets open = new OpenAssets(drafts.bitmaps().compiler(), 0)) {
        return new Trial(
            file,
            pieces.size(),
            Fitting.describe(file, open),
            Stream.concat(asset.warnings.stream(), result.warnings().stream()).toList());
      } catch (IOException e) {
        Disk.deleteTree(Disk.parent(file));
        throw e;
      }
    }
  }

  private interface Maker {
    Fitting.Result make() throws IOException;
  }

  private Fitting open(Path source) {
    return new Fitting(source, fit.smallest() > 0 ? 0 : FactCache.SMALL_TEXTURE, drafts);
  }

  /** Returns each file by its piece's name, or the one file by an empty name. */
  private Map<String, Maker> results(Path source, Fitting asset) throws IOException {
    Function<Fitting.Making, Maker> fitted =
        making ->
            () -> {
              Function<Description, List<Limit>> budget = wishes.budget(source).orElse(null);
              return budget == null ? making.under(fit) : asset.within(budget, fit, making);
            };
    if (isTexture(source)) {
      return Map.of("", fitted.apply(asset::ofTexture));
    }
    Exportable whole = asset.model(marks, wishes.variant(source).orElse(""));
    Model model =
        wishes
            .parts(source)
            .map(parts -> Pieces.only(whole.model(), parts.drawn(whole.model()), -1))
            .orElse(whole.model());
    Map<String, Maker> results = new LinkedHashMap<>();
    (fit.split() ? Pieces.split(model) : Map.of("", model))
        .forEach(
            (name, piece) ->
                results.put(name, fitted.apply(under -> asset.ofModel(whole.with(piece), under))));
    if (results.isEmpty()) {
      throw new IOException("It shows no mesh, and so has no pieces.");
    }
    return results;
  }

  private ItemResult export(Item item, Path below, Destination destination) {
    Item placed = new Item(item.file(), below);
    try (Fitting asset = open(item.file())) {
      Path written = below;
      Set<String> warnings = new LinkedHashSet<>();
      for (Map.Entry<String, Maker> each : results(item.file(), asset).entrySet()) {
        Fitting.Result result = each.getValue().make();
        written = each.getKey().isEmpty() ? nameOf(below, result.extension()) : stemOf(below);
        destination.write(
            each.getKey().isEmpty() ? written : written.resolve(each.getKey() + ".glb"),
            result.contents());
        warnings.addAll(asset.warnings);
        warnings.addAll(result.warnings());
      }
      if (!stemOf(below).equals(stemOf(item.below()))) {
        warnings.add(Claims.renamed(written));
      }
      return new ItemResult(placed, destination.place(written), List.copyOf(warnings), null, false);
    } catch (IOException e) {
      return ItemResult.failed(placed, e);
    } catch (IllegalArgumentException | ArithmeticException | OutOfMemoryError e) {
      return ItemResult.failed(
          item,
          new IOException(
              e instanceof OutOfMemoryError
                  ? "There is too little memory for it. Try smaller images."
                  : "It holds a number or a path that cannot be written."));
    }
  }

  private boolean isTexture(Path file) {
    return AssetKind.of(file, drafts.bitmaps().compiler()).equals(Optional.of(AssetKind.TEXTURE));
  }

  private static Path stemOf(Path below) {
    return below.resolveSibling(Disk.stem(Disk.name(below)));
  }

  /** A texture that keeps its form keeps its name. */
  private Path nameOf(Path below, String extension) {
    if (!extension.equals("glb")
        && Disk.extension(below).replace("jpeg", "jpg").equals(extension)) {
      return below;
    }
    return Path.of((wishes.replacesExtension() ? stemOf(below) : below) + "." + extension);
  }
}
