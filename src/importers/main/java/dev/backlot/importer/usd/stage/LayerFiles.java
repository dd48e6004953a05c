package dev.backlot.importer.usd.stage;

import dev.backlot.compiler.Job;
import dev.backlot.importer.source.Faults;
import dev.backlot.importer.usd.layer.LayerParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Finds what layers name, in their packages or through the job, and reads each layer once. */
public final class LayerFiles {
  private static final Pattern LAYER = Pattern.compile("(?is).*\\.usd[acz]?]*");

  private final Job job;
  private final Consumer<String> warnings;
  private final Map<Asset, Optional<Layer>> layers = new HashMap<>();
  private final Map<Asset, Usdz> packages = new HashMap<>();
  private final Map<List<Object>, Optional<Layer>> answers = new HashMap<>();
  private final List<Layer> read = new ArrayList<>();

  public LayerFiles(Job job, Consumer<String> warnings) {
    this.job = job;
    this.warnings = warnings;
  }

  static boolean isLayer(String name) {
    return LAYER.matcher(name).matches();
  }

  /** Reads the job's source. */
  Layer root() throws IOException {
    Asset source = Asset.onDisk(job.source());
    Layer root = parse(source);
    layers.put(source, Optional.of(root));
    return root;
  }

  private Layer parse(Asset asset) throws IOException {
    byte[] bytes = asset.read(job.limits());
    if (Usdz.isPackage(bytes)) {
      packages.putIfAbsent(asset, new Usdz(asset, bytes));
      Asset first = packages.get(asset).rootLayer();
      Layer layer = parse(first);
      layers.put(first, Optional.of(layer));
      return layer;
    }
    Layer layer = new Layer(asset, LayerParser.parse(bytes, job.limits()));
    read.add(layer);
    if (layer.root.has("expressionVariables")) {
      warnings.accept("Variable expressions are not read.");
    }
    return layer;
  }

  /** Returns a layer that another names. One that is missing or damaged is reported. */
  Optional<Layer> open(String written, Layer from) {
    String reference = written.replaceFirst(":SDF_FORMAT_ARGS:.*", "");
    List<Object> key = List.of(reference, from);
    if (!answers.containsKey(key)) {
      Optional<Asset> found =
          packed(reference, from)
              .or(() -> job.find(reference, from.asset.file()).map(Asset::onDisk));
      boolean materialX = reference.toLowerCase(Locale.ROOT).endsWith(".mtlx");
      if (materialX) {
        warnings.accept("MaterialX files are not read.");
      }
      answers.put(key, materialX ? Optional.empty() : found.flatMap(this::open));
    }
    return answers.get(key);
  }

  private Optional<Layer> open(Asset asset) {
    if (!layers.containsKey(asset)) {
      try {
        layers.put(asset, Optional.of(parse(asset)));
      } catch (IOException e) {
        layers.put(asset, Optional.empty());
        warnings.accept(
            "The layer " + Faults.quote(asset.name()) + " is left out. " + e.getMessage());
      }
    }
    return layers.get(asset);
  }

  /** Finds a file that lies in a layer's own package, or is named as {@code a.usdz[b.png]}. */
  public Optional<Asset> packed(String reference, Layer from) {
    int bracket = reference.endsWith("]") ? reference.indexOf('[') : -1;
    if (bracket > 0) {
      return open(reference.substring(0, bracket), from)
          .flatMap(root -> packed(reference.substring(bracket + 1, reference.length() - 1), root));
    }
    Asset beside = from.asset;
    for (Usdz usdz = beside.inside(); usdz != null; usdz = beside.inside()) {
      for (String path : List.of(beside.entry() + "/../" + reference, reference)) {
        if (usdz.find(path).isPresent()) {
          return usdz.find(path);
        }
      }
      beside = usdz.asset;
    }
    return Optional.empty();
  }

  /**
   * Tells the job of the files that only other variants use, so that they do not count as unused
   * and a copy takes them.
   *
   * @param images hears of each texture's name, and the file that has it
   */
  public void reportTheRest(Predicate<String> isImage, BiConsumer<String, Path> images) {
    for (int i = 0; i < read.size(); i++) {
      Layer layer = read.get(i);
      Path file = layer.asset.file();
      for (String reference : layer.references()) {
        if (answers.containsKey(List.of(reference, layer))
            || packed(reference, layer).isPresent()) {
          continue;
        }
        if (isImage.test(reference)) {
          images.accept(reference, file);
        } else if (job.exists(reference, file)) {
          job.find(reference, file)
              .filter(found -> isLayer(reference))
              .ifPresent(found -> open(Asset.onDisk(found)));
        }
      }
    }
  }
}
