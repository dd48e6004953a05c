package dev.backlot.takeout.fit;

import dev.backlot.base.Disk;
import dev.backlot.base.FileContents;
import dev.backlot.catalog.facts.Description;
import dev.backlot.catalog.facts.OpenAssets;
import dev.backlot.catalog.search.Limit;
import dev.backlot.compiler.Compiled;
import dev.backlot.content.LoadedModel;
import dev.backlot.format.Model;
import dev.backlot.format.Storage;
import dev.backlot.format.Texture;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.TextureLink;
import dev.backlot.format.TextureState;
import dev.backlot.format.TexturedModel;
import dev.backlot.importer.reduce.LevelsOfDetail;
import dev.backlot.marks.Marks;
import dev.backlot.review.maps.TriedTextures;
import dev.backlot.takeout.glb.Exportable;
import dev.backlot.takeout.glb.Glb;
import dev.backlot.takeout.image.Bitmaps;
import dev.backlot.takeout.image.ImageForm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One asset, open for an export, and what it comes to under a fit. */
final class Fitting implements AutoCloseable {
  private static final int MOST_ROUNDS = 14;

  final List<String> warnings = new ArrayList<>();

  private final Path source;
  private final ExportDrafts drafts;
  private final OpenAssets open;
  private final Storage storage = new Storage();

  /** A file's contents, which last while the asset is open. */
  record Result(FileContents contents, String extension, List<String> warnings) {}

  /** Takes the longest side of a map that will be drawn. */
  Fitting(Path source, int side, ExportDrafts drafts) {
    this.source = source;
    this.drafts = drafts;
    open = new OpenAssets(drafts.bitmaps().compiler().confined(), side);
  }

  /** Returns the model, with the textures that are tried on it. */
  Exportable model(Marks marks, String variant) throws IOException {
    LoadedModel loaded = open.model(source, variant);
    Model bare = loaded.data();
    Compiled compiled = loaded.compiled().orElseThrow();
    warnings.addAll(compiled.warnings());
    TriedTextures.Applied tried = TriedTextures.triedOn(source, marks).on(bare);
    List<TextureState> states = new ArrayList<>(loaded.textured().textures());
    loaded
        .textures()
        .forEach(
            texture ->
                texture
                    .error()
                    .ifPresent(
                        e ->
                            warnings.add(
                                texture.link().name()
                                    + ": "
                                    + e.getMessage()
                                    + " It is left out.")));
    for (Path file : tried.files()) {
      try {
        states.add(new TextureState.Ready(open.texture(file).data()));
      } catch (IOException e) {
        states.add(TextureState.Absent.FAILED);
        warnings.add(Disk.name(file) + ": " + e.getMessage() + " It is left out.");
      }
    }
    TexturedModel content = new TexturedModel(tried.model(), states);
    Set<Integer> bound =
        Stream.concat(bare.materials().stream(), content.model().materials().stream())
            .flatMap(material -> material.textures().values().stream())
            .map(TextureBinding::texture)
            .collect(Collectors.toSet());
    List<TextureLink> links = content.model().textures();
    IntStream.range(0, links.size())
        .filter(i -> !bound.contains(i) && links.get(i).origin() != TextureLink.Origin.MISSING)
        .forEach(
            i ->
                warnings.add(
                    links.get(i).name()
                        + ": The exported materials have no place for this kind of map. It is left out."));
    return new Exportable(
        Disk.stem(Disk.name(source)),
        content,
        Stream.concat(
                bare.textures().stream().map(link -> Bitmaps.fileOf(link, source, compiled)),
                tried.files().stream().map(Optional::of))
            .toList());
  }

  Result ofModel(Exportable model, Fit fit) throws IOException {
    List<String> notes = new ArrayList<>();
    Model shaped = fit.shape(model.model(), storage);
    Glb.Written file =
        fit.smallest() > 0 && shaped.facts().vertices() > 0
            ? new Smallest(model.with(shaped), fit, drafts, storage).find()
            : drafts
                .glb()
                .write(
                    model.with(LevelsOfDetail.add(fit.lods(), shaped, storage, notes::add)),
                    texture -> fit.images(),
                    Optional.empty());
    notes.addAll(file.warnings());
    if (!file.needs().isEmpty()) {
      notes.add("It needs a reader that knows " + String.join(", ", file.needs()) + ".");
    }
    return new Result(file.contents(), "glb", notes);
  }

  Result ofTexture(Fit fit) throws IOException {
    List<String> notes = new ArrayList<>();
    Texture texture = open.texture(source).data();
    byte[] file =
        fit.images()
            .of(
                source,
                texture.facts(),
                texture.srgb(),
                true,
                new Bitmaps(drafts.bitmaps().compiler().confined(), drafts.bitmaps().renderer()),
                notes::add);
    return new Result(out -> out.write(file), ImageForm.of(file).extension, notes);
  }

  interface Making {
    Result under(Fit fit) throws IOException;
  }

  /** Goes on from a fit until its result breaks no limit. */
  Result within(Function<Description, List<Limit>> broken, Fit first, Making making)
      throws IOException {
    Fit fit = first;
    for (int round = 0; round < MOST_ROUNDS; round++) {
      Result result = making.under(fit);
      Description asset =
          drafts.read(
              result.contents, result.extension, draft -> describe(draft.file(), draft.open()));
      List<Limit> left = broken.apply(asset);
      if (left.isEmpty()) {
        return result;
      }
      fit = BudgetFit.next(fit, asset, left);
    }
    throw new IOException(
        "It cannot be made to fit, even with the fewest triangles and the smallest maps.");
  }

  static Description describe(Path draft, OpenAssets open) throws IOException {
    Description inside =
        Disk.extension(draft).equals("glb")
            ? Description.of(open.model(draft).textured())
            : Description.of(open.texture(draft).data());
    return new Description(Files.size(draft), inside.facts(), inside.maps());
  }

  @Override
  public void close() {
    drafts.forget(open);
    open.close();
    storage.close();
  }
}
