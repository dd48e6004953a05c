package dev.backlot.cli;

import dev.backlot.base.Destination;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.render.Renderer;
import dev.backlot.render.scene.Picture;
import dev.backlot.render.scene.RenderException;
import dev.backlot.render.scene.ViewSettings;
import dev.backlot.takeout.files.Outputs;
import dev.backlot.takeout.files.PictureMark;
import dev.backlot.workspace.thumbnails.PictureBatch;
import dev.backlot.workspace.thumbnails.PictureJob;
import dev.backlot.workspace.thumbnails.PictureStyle;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code backlot render}. */
@Command(description = "Saves a picture of each asset as a PNG.")
final class RenderCommand implements Callable<Integer> {
  private static final Pattern SIZE = Pattern.compile("([1-9]\\d{0,4})(?:[xX]([1-9]\\d{0,4}))?");
  private static final int LONGEST_SIDE = 8192;

  private final Terminal terminal;
  private final Supplier<Renderer> renderers;

  private int status = Cli.ALL_WELL;

  @Parameters(arity = "1..*", paramLabel = "PATH", description = "An asset, or a folder of them.")
  List<String> paths = new ArrayList<>();

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "Where the pictures go.")
  Path out = Path.of("");

  @Option(
      names = "--size",
      paramLabel = "N|WxH",
      description = "In pixels (default: ${DEFAULT-VALUE}).")
  String size = "256";

  @Option(
      names = "--camera",
      paramLabel = "N",
      description = "Looks through the file's Nth camera, from 0.")
  @Nullable Integer camera;

  @Option(
      names = "--environment",
      paramLabel = "FILE",
      description = "Lights by this panorama, in place of the studio.")
  @Nullable Path environment;

  @Option(
      names = "--variant",
      paramLabel = "NAME",
      description = "Chooses a variant; in USD, as set=variant.")
  @Nullable String variant;

  @Option(names = "--no-shadows", description = "Casts no shadows.")
  boolean noShadows;

  @Option(names = "--overwrite", description = "Replaces files that are not earlier pictures.")
  boolean overwrite;

  @Mixin CompilerOptions options = new CompilerOptions();

  RenderCommand(Terminal terminal, Supplier<Renderer> renderers) {
    this.terminal = terminal;
    this.renderers = renderers;
  }

  @Override
  public Integer call() throws InterruptedException {
    PictureBatch batch = batchOfSize();
    try (Renderer renderer = renderers.get();
        HostCompiler compiler = options.open(terminal)) {
      List<Source> sources = sources(compiler);
      Destination destination =
          Outputs.folder(
              out,
              Stream.concat(sources.stream().map(Source::absolute), Stream.ofNullable(environment))
                  .toList(),
              compiler,
              overwrite);
      try (Terminal.Bar bar = terminal.bar("Rendering", sources.size())) {
        batch.run(
            sources.stream().map(Source::file).toList(),
            compiler,
            renderer,
            options.jobs,
            (outcome, index) -> {
              report(sources.get(index), outcome, destination);
              bar.step();
            });
      } catch (RenderException e) {
        terminal.message(environment + ": " + e.getMessage());
        return Cli.SOME_FAILED;
      }
    }
    return status;
  }

  private PictureBatch batchOfSize() {
    Matcher sides = SIZE.matcher(size);
    if (sides.matches()) {
      int width = Integer.parseInt(sides.group(1));
      int height = sides.group(2) == null ? width : Integer.parseInt(sides.group(2));
      if (Math.max(width, height) <= LONGEST_SIDE) {
        return new PictureBatch(
            style(width, height),
            Optional.ofNullable(environment).map(RenderCommand::absolute),
            Optional.ofNullable(variant));
      }
    }
    throw options.mistake(
        "--size takes N or WxH, from 1 to " + LONGEST_SIDE + ": 512 or 1000x600.");
  }

  private PictureStyle style(int width, int height) {
    if (camera != null && camera < 0) {
      throw options.mistake("--camera takes a number from 0.");
    }
    ViewSettings plain = ViewSettings.PLAIN;
    Set<ViewSettings.Overlay> overlays =
        noShadows ? Set.of(ViewSettings.Overlay.LAMPS) : plain.overlays();
    return new PictureStyle(
        width,
        height,
        camera == null ? -1 : camera,
        new ViewSettings(plain.mode(), plain.backdrop(), plain.lighting(), overlays));
  }

  /** Leaves out the pictures of an earlier run, and reports what cannot have one of its own. */
  private List<Source> sources(HostCompiler compiler) {
    List<Source> all = options.assets(paths, compiler, terminal);
    Set<Path> pictures =
        all.stream().map(source -> absolute(pictureOf(source))).collect(Collectors.toSet());
    Map<Path, Source> owners = new HashMap<>();
    List<Source> sources = new ArrayList<>();
    for (Source source : all) {
      Source owner = owners.putIfAbsent(pictureOf(source), source);
      if (source.problem() != null) {
        fail(source, source.problem());
      } else if (owner == null
          && (paths.contains(source.shown())
              || !pictures.contains(source.absolute())
              || !PictureMark.RENDER.isOn(source.file()))) {
        sources.add(source);
      } else if (owner != null && !absolute(owner.file()).equals(absolute(source.file()))) {
        fail(source, pictureOf(source) + " is already the picture of " + owner.shown() + ".");
      }
    }
    return sources;
  }

  private void report(Source source, PictureJob.Outcome outcome, Destination destination) {
    List<String> warnings = new ArrayList<>(outcome.failedTextures());
    outcome.readResult().compiled().ifPresent(compiled -> warnings.addAll(compiled.warnings()));
    warnings.forEach(warning -> terminal.message(source.shown() + ": warning: " + warning));
    outcome.failure().ifPresent(reason -> fail(source, reason));
    outcome.picture().ifPresent(picture -> save(source, picture, destination));
    if (options.verbose()) {
      outcome.readResult().refusal().ifPresent(terminal::detail);
    }
  }

  private void save(Source source, Picture picture, Destination destination) {
    try {
      destination.write(
          Path.of(source.below() + ".png"),
          PictureMark.RENDER::isOn,
          PictureMark.RENDER.on(picture::writePng));
      terminal.result(pictureOf(source).toString());
    } catch (IOException e) {
      fail(source, "Its picture was not written: " + Outputs.explain(e));
    }
  }

  private void fail(Source source, String reason) {
    terminal.message(source.shown() + ": " + reason);
    status = Cli.SOME_FAILED;
  }

  private Path pictureOf(Source source) {
    return out.resolve(source.below() + ".png");
  }

  private static Path absolute(Path path) {
    return path.toAbsolutePath().normalize();
  }
}
