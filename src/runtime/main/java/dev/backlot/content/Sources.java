package dev.backlot.content;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.Assets;
import dev.backlot.asset.LoadContext;
import dev.backlot.asset.LoadException;
import dev.backlot.asset.LoadException.Reason;
import dev.backlot.base.Disk;
import dev.backlot.base.Location;
import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Compiled;
import dev.backlot.compiler.Input;
import dev.backlot.compiler.Progress;
import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.format.DamagedFileException;
import dev.backlot.format.ModelFile;
import dev.backlot.format.TextureFacts;
import dev.backlot.format.TextureFile;
import dev.backlot.format.internal.FileBytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the compiled file behind an id, through the compiler if there is one. */
final class Sources {
  /** How much of a load's progress the compiler's is; reading its output is the rest. */
  private static final double COMPILE_SHARE = 0.85;

  private static final int MODELS_KEPT = 64;

  private final @Nullable ResourceCompiler compiler;

  /** The latest models' results. The cache would check all of a model's images for each one. */
  private final Map<List<Object>, Compiled> models = new LinkedHashMap<>(16, 0.75f, true);

  final Watching watching;

  Sources(Assets assets, @Nullable ResourceCompiler compiler) {
    this.compiler = compiler;
    watching = new Watching(assets, compiler);
  }

  /** Returns a source's compiled file, if that takes no compiling. */
  Optional<Output> atHand(Path source, Map<String, String> arguments) {
    return compiler == null
        ? Optional.of(new Output(source, Optional.empty(), List.of()))
        : compiler.cached(source, Variants.arguments(arguments)).map(Output::of);
  }

  /** Returns nothing for a texture that cannot be read. Its own load says why. */
  Optional<TextureFacts> textureFacts(Path file) {
    try {
      return Optional.of(
          TextureFile.readFacts(
              compiler == null ? file : compiler.compile(file, Map.of(), Progress.NONE).output()));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  Map<AssetId<?>, Long> estimate(AssetId<?> id) throws IOException {
    return Map.of(id, bytesOf(id.file().orElseThrow(), id.options()));
  }

  long bytesOf(Path source, Map<String, String> arguments) throws IOException {
    return Location.attributes(
            TextureIds.storedAt(atHand(source, arguments).map(Output::file).orElse(source)))
        .size();
  }

  /** Notes what a read has looked at, whether it succeeds or not. */
  private Output watched(LoadContext<?> context, Finder finder) throws LoadException {
    Input itself = Watching.input(context.file());
    try {
      Output output = finder.find();
      watching.note(context.id(), output.inputs());
      return output;
    } catch (LoadException e) {
      if (e.reason() != Reason.CANCELLED) {
        watching.note(
            context.id(),
            e.getCause() instanceof CompileException failure && !failure.inputs().isEmpty()
                ? failure.inputs()
                : List.of(itself));
      }
      throw e;
    }
  }

  private interface Finder {
    Output find() throws LoadException;
  }

  /** Returns the extensions of the files that give this kind of output, its own included. */
  String[] extensions(String output) {
    Stream<String> sources =
        compiler == null
            ? Stream.empty()
            : compiler.plugins().stream()
                .filter(plugin -> plugin.outputExtension().equals(output))
                .flatMap(plugin -> plugin.extensions().stream());
    return Stream.concat(Stream.of(output), sources).toArray(String[]::new);
  }

  Output model(LoadContext<?> context) throws LoadException {
    return watched(
        context,
        () ->
            remember(
                context,
                compile(context, context.file(), ModelFile.EXTENSION, context.isReload())));
  }

  /** Returns the model that an embedded image is in. It has nearly always just been compiled. */
  private Output owner(LoadContext<?> context, String inside) throws LoadException {
    Compiled known;
    synchronized (models) {
      known = models.get(modelKey(context));
    }
    if (known != null
        && compiler != null
        && compiler.isFresh(known.inputs())
        && Files.exists(known.output().resolveSibling(inside))) {
      return Output.of(known);
    }
    // A reload of one image is no reason to compile the model again, unless that has changed.
    return remember(context, compile(context, context.file(), ModelFile.EXTENSION, false));
  }

  private Output remember(LoadContext<?> context, Output model) throws LoadException {
    List<Object> key = modelKey(context);
    synchronized (models) {
      model.compiled().ifPresent(compiled -> models.put(key, compiled));
      if (models.size() > MODELS_KEPT) {
        models.remove(models.keySet().iterator().next());
      }
    }
    return model;
  }

  private static List<Object> modelKey(LoadContext<?> context) throws LoadException {
    Map<String, String> options = Variants.arguments(context.id().options());
    options.keySet().removeAll(List.of(Content.EMBEDDED, TextureIds.COLOUR_SPACE));
    return List.of(context.file(), options);
  }

  Output texture(LoadContext<?> context) throws LoadException {
    return watched(context, () -> image(context));
  }

  private Output image(LoadContext<?> context) throws LoadException {
    String inside = context.id().options().get(Content.EMBEDDED);
    if (inside == null) {
      return compile(context, context.file(), TextureFile.EXTENSION, context.isReload());
    }
    Output model = owner(context, inside);
    Output image =
        compile(
            context,
            model.linksFrom(context.file()).resolveSibling(inside).normalize(),
            TextureFile.EXTENSION,
            context.isReload());
    return new Output(
        image.file(),
        image
            .compiled()
            .flatMap(
                own ->
                    model
                        .compiled()
                        .map(
                            m ->
                                new Compiled(own.output(), own.warnings(), List.of(), m.inputs()))),
        Disk.extension(context.file()).equals(ModelFile.EXTENSION)
            ? image.inputs()
            : model.inputs());
  }

  private Output compile(LoadContext<?> context, Path source, String extension, boolean afresh)
      throws LoadException {
    if (compiler == null) {
      if (!source.toString().toLowerCase(Locale.ROOT).endsWith("." + extension)) {
        throw new LoadException(
            Reason.UNSUPPORTED,
            "With no compiler only ." + extension + " files load. Run \"backlot compile\" on it.");
      }
      return new Output(source, Optional.empty(), List.of(Watching.input(source)));
    }
    if (!compiler.outputExtension(source).orElse(extension).equals(extension)) {
      String kind = extension.equals(ModelFile.EXTENSION) ? "model" : "texture";
      throw new LoadException(Reason.UNSUPPORTED, "This kind of file is not a " + kind + ".");
    }
    context.progress(Content.READING, 0);
    Map<String, String> arguments = Variants.arguments(context.id().options());
    try {
      Compiled compiled =
          afresh
              ? compiler.recompile(source, arguments, progressOf(context))
              : compiler.compile(source, arguments, progressOf(context));
      return Output.of(compiled);
    } catch (CompileException e) {
      throw new LoadException(reason(e), String.valueOf(e.getMessage()), e);
    }
  }

  private static Progress progressOf(LoadContext<?> context) {
    return new Progress() {
      @Override
      public void report(String stage, double fraction) {
        context.progress(stage, fraction * COMPILE_SHARE);
      }

      @Override
      public boolean cancelled() {
        return context.isCancelled();
      }
    };
  }

  private static Reason reason(CompileException failure) {
    return switch (failure.reason()) {
      case NOT_FOUND -> Reason.NOT_FOUND;
      case UNSUPPORTED -> Reason.UNSUPPORTED;
      case DAMAGED -> Reason.DAMAGED;
      case TOO_LARGE -> Reason.TOO_LARGE;
      case CANCELLED -> Reason.CANCELLED;
      case FAILED -> Reason.FAILED;
    };
  }

  /** A compiled file, what the compiler said of it, and what would make it stale. */
  record Output(Path file, Optional<Compiled> compiled, List<Input> inputs) {
    static Output of(Compiled compiled) {
      return new Output(compiled.output(), Optional.of(compiled), compiled.inputs());
    }

    /** A file in a jar has no stand-in, which would mean inflating it twice. */
    <T> Optional<T> readStandIn(LoadContext<?> context, Reader<Optional<T>> reader)
        throws IOException, LoadException {
      return FileBytes.isOnDisk(file) ? read(context, reader) : Optional.empty();
    }

    /**
     * Returns the place from which its links lead. For a shipped file that is where it lies, also
     * in a zip.
     */
    Path linksFrom(Path source) {
      return Disk.extension(source).equals(ModelFile.EXTENSION) ? source : Disk.real(file);
    }

    <T> T read(LoadContext<?> context, Reader<T> reader) throws IOException, LoadException {
      if (context.isCancelled()) {
        throw new LoadException(Reason.CANCELLED, "The load was cancelled.");
      }
      context.progress(Content.READING, 0);
      try {
        return reader.read(file);
      } catch (DamagedFileException e) {
        throw new LoadException(Reason.DAMAGED, String.valueOf(e.getMessage()), e);
      }
    }
  }

  interface Reader<T> {
    T read(Path file) throws IOException;
  }
}
