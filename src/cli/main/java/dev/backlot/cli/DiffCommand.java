package dev.backlot.cli;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.backlot.base.Destination;
import dev.backlot.base.Disk;
import dev.backlot.base.Location;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.OpenAssets;
import dev.backlot.compiler.Compiled;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.content.LoadedModel;
import dev.backlot.content.LoadedTexture;
import dev.backlot.content.ModelTexture;
import dev.backlot.diff.Change;
import dev.backlot.diff.Difference;
import dev.backlot.diff.Triptych;
import dev.backlot.format.Texture;
import dev.backlot.format.TexturedModel;
import dev.backlot.render.Renderer;
import dev.backlot.render.scene.Picture;
import dev.backlot.takeout.files.Outputs;
import dev.backlot.takeout.files.PictureMark;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code backlot diff}. As with diff, any trouble is status 2. */
@Command(
    description = "Lists what differs between two models, two textures, or two folders or zips.",
    exitCodeOnExecutionException = 2)
final class DiffCommand implements Callable<Integer> {
  private static final int SAME = 0;
  private static final int DIFFERENT = 1;
  private static final int TROUBLE = 2;

  private final Terminal terminal;

  @Parameters(index = "0", paramLabel = "OLD")
  Path before = Path.of("");

  @Parameters(index = "1", paramLabel = "NEW")
  Path after = Path.of("");

  @Option(names = "--json", description = "Prints one JSON object.")
  boolean json;

  @Option(
      names = "--out",
      paramLabel = "FILE.png",
      description = "Saves a picture of both, and of their difference.")
  @Nullable Path out;

  @Option(
      names = "--overwrite",
      description = "Replaces a file that is not an earlier picture of a difference.")
  boolean overwrite;

  @Mixin CompilerOptions options = new CompilerOptions();

  DiffCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    try (Renderer renderer = Renderer.onDemand();
        HostCompiler compiler = options.open(terminal);
        OpenAssets open = new OpenAssets(compiler, 0)) {
      if (Location.isFolder(before) && Location.isFolder(after)) {
        return folders(compiler);
      }
      AssetKind kind = kindOf(before, compiler);
      if (kind != kindOf(after, compiler)) {
        throw new IOException("A model cannot be compared with a texture.");
      }
      List<Change> changes;
      Supplier<Picture> picture;
      if (kind == AssetKind.MODEL) {
        TexturedModel was = model(before, open);
        TexturedModel now = model(after, open);
        changes = Difference.of(was, Disk.name(before), now, Disk.name(after));
        picture = () -> Triptych.of(was, now, renderer);
      } else {
        Texture was = texture(before, open);
        Texture now = texture(after, open);
        changes = Difference.of(was, now);
        picture = () -> Triptych.of(was, now, renderer);
      }
      print(changes);
      if (out != null) {
        Destination.save(
            out,
            Outputs.readWith(
                List.of(before.toAbsolutePath().normalize(), after.toAbsolutePath().normalize()),
                compiler),
            overwrite,
            PictureMark.DIFF::isOn,
            PictureMark.DIFF.on(stream -> picture.get().writePng(stream)));
      }
      return changes.isEmpty() ? SAME : DIFFERENT;
    } catch (IOException e) {
      terminal.message(Outputs.explain(e));
    } catch (CompletionException | OutOfMemoryError e) {
      terminal.message(String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage()));
    }
    return TROUBLE;
  }

  /**
   * Pairs assets by their paths below the two. One that cannot be read is trouble, and the rest are
   * still compared.
   */
  private int folders(HostCompiler compiler) throws IOException {
    if (out != null) {
      throw new IOException("--out takes two models or two textures, and not folders.");
    }
    Map<String, Path> old = assetsIn(before, compiler);
    Map<String, Path> now = assetsIn(after, compiler);
    Map<String, List<Change>> changed = new TreeMap<>();
    boolean trouble = false;
    for (String name : old.keySet().stream().filter(now::containsKey).toList()) {
      Path was = Objects.requireNonNull(old.get(name));
      Path is = Objects.requireNonNull(now.get(name));
      try (OpenAssets open = new OpenAssets(compiler, 0)) {
        changed.put(
            name,
            kindOf(is, compiler) == AssetKind.MODEL
                ? Difference.of(model(was, open), Disk.name(was), model(is, open), Disk.name(is))
                : Difference.of(texture(was, open), texture(is, open)));
      } catch (IOException e) {
        terminal.message(Outputs.explain(e));
        trouble = true;
      }
    }
    changed.values().removeIf(List::isEmpty);
    List<String> added = now.keySet().stream().filter(name -> !old.containsKey(name)).toList();
    List<String> removed = old.keySet().stream().filter(name -> !now.containsKey(name)).toList();
    if (json) {
      terminal.result(
          json(
              Map.of(
                  "added",
                  added,
                  "removed",
                  removed,
                  "changed",
                  changed.entrySet().stream()
                      .map(
                          each ->
                              new TreeMap<>(
                                  Map.of("path", each.getKey(), "changes", json(each.getValue()))))
                      .toList())));
    } else {
      added.forEach(name -> terminal.result("added    " + name));
      removed.forEach(name -> terminal.result("removed  " + name));
      changed.forEach(
          (name, changes) -> {
            terminal.result("changed  " + name);
            changes.forEach(change -> terminal.result("  " + line(change)));
          });
    }
    return trouble
        ? TROUBLE
        : added.isEmpty() && removed.isEmpty() && changed.isEmpty() ? SAME : DIFFERENT;
  }

  /** A zip that holds just one folder, as deliveries do, counts as that folder. */
  private Map<String, Path> assetsIn(Path folder, HostCompiler compiler) throws IOException {
    List<Source> sources = options.assets(List.of(folder.toString()), compiler, terminal);
    for (Source source : sources) {
      if (source.problem() != null) {
        throw new IOException(source.shown() + ": " + source.problem());
      }
    }
    Path other = folder.equals(before) ? after : before;
    int wrapper =
        Location.isArchive(folder)
                && !sources.isEmpty()
                && sources.stream()
                    .allMatch(
                        source ->
                            source.below().getNameCount() > 1
                                && source.below().startsWith(sources.get(0).below().getName(0)))
                && !Location.isFolder(other.resolve(sources.get(0).below().getName(0)))
            ? 1
            : 0;
    Map<String, Path> assets = new TreeMap<>();
    sources.forEach(
        source ->
            assets.put(
                Disk.slashed(source.below().subpath(wrapper, source.below().getNameCount())),
                source.file()));
    return assets;
  }

  private static AssetKind kindOf(Path file, HostCompiler compiler) throws IOException {
    return AssetKind.of(file, compiler)
        .orElseThrow(() -> new IOException(file + " is not a model or a texture."));
  }

  private void warn(Path file, Optional<Compiled> compiled) {
    compiled.ifPresent(
        result ->
            result.warnings().forEach(warning -> terminal.message(file + ": warning: " + warning)));
  }

  private Texture texture(Path file, OpenAssets open) throws IOException {
    try {
      LoadedTexture texture = open.texture(file);
      warn(file, texture.compiled());
      return texture.data();
    } catch (IOException e) {
      throw new IOException(file + ": " + e.getMessage(), e);
    }
  }

  private TexturedModel model(Path file, OpenAssets open) throws IOException {
    try {
      LoadedModel model = open.model(file);
      warn(file, model.compiled());
      for (ModelTexture texture : model.textures()) {
        if (texture.state() == ModelTexture.State.FAILED) {
          throw new IOException(
              texture.link().name() + ": " + texture.error().orElseThrow().getMessage());
        }
      }
      return model.textured();
    } catch (IOException e) {
      throw new IOException(file + ": " + e.getMessage(), e);
    }
  }

  private void print(List<Change> changes) {
    if (json) {
      terminal.result(json(Map.of("changes", json(changes))));
    } else {
      changes.forEach(change -> terminal.result(line(change)));
    }
  }

  private static String line(Change change) {
    return "%-13s %s -> %s"
        .formatted(change.what(), change.before().words(), change.after().words());
  }

  private static JsonArray json(List<Change> changes) {
    Gson gson = new Gson();
    JsonArray list = new JsonArray();
    for (Change change : changes) {
      JsonObject each = new JsonObject();
      each.addProperty("what", change.what());
      each.add("old", gson.toJsonTree(change.before().value()));
      each.add("new", gson.toJsonTree(change.after().value()));
      list.add(each);
    }
    return list;
  }

  private String json(Map<String, Object> members) {
    JsonObject result = new JsonObject();
    result.addProperty("old", before.toString());
    result.addProperty("new", after.toString());
    Gson gson = new GsonBuilder().serializeNulls().create();
    new TreeMap<>(members).forEach((name, value) -> result.add(name, gson.toJsonTree(value)));
    return result.toString();
  }
}
