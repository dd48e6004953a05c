package dev.backlot.ui.details;

import dev.backlot.asset.AssetState;
import dev.backlot.asset.AssetStatus;
import dev.backlot.base.Disk;
import dev.backlot.base.EngineProject;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.Facts;
import dev.backlot.catalog.facts.Units;
import dev.backlot.catalog.references.Licences;
import dev.backlot.compiler.Reference;
import dev.backlot.content.LoadedModel;
import dev.backlot.content.ModelTexture;
import dev.backlot.format.Material;
import dev.backlot.format.TextureFacts;
import dev.backlot.format.TextureLink;
import dev.backlot.marks.FileMarks;
import dev.backlot.ui.common.Latest;
import dev.backlot.ui.common.Selection;
import dev.backlot.ui.common.Throttle;
import dev.backlot.workspace.library.FormatChoice;
import dev.backlot.workspace.library.Library;
import dev.backlot.workspace.loading.AssetPipeline;
import dev.backlot.workspace.monitor.LoadStatuses;
import dev.backlot.workspace.monitor.Statuses;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executor;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.util.Duration;

/** Describes the asset that leads the selection. A property changes only when its text does. */
public final class DetailsViewModel {
  final ObjectProperty<Optional<Profile>> profile = new SimpleObjectProperty<>(Optional.empty());
  final StringProperty title = new SimpleStringProperty("");
  final ObjectProperty<FileMarks> marks = new SimpleObjectProperty<>(FileMarks.NONE);
  final ObjectProperty<List<FileLink>> otherFormats = new SimpleObjectProperty<>(List.of());
  final StringProperty loadState = new SimpleStringProperty("");
  final ObjectProperty<List<FileLink>> uses = new SimpleObjectProperty<>(List.of());
  final ObjectProperty<List<Path>> usedBy = new SimpleObjectProperty<>(List.of());
  final ObjectProperty<List<Path>> twins = new SimpleObjectProperty<>(List.of());
  final ObjectProperty<Optional<Licence>> licence = new SimpleObjectProperty<>(Optional.empty());

  /** What a selection of several comes to; empty for one. */
  final ObjectProperty<List<Profile.Fact>> totals = new SimpleObjectProperty<>(List.of());

  final ObjectProperty<Surfaces> surfaces = new SimpleObjectProperty<>(Surfaces.NONE);

  private final Latest<List<Profile.Fact>> adding;
  private final Library library;
  private final AssetPipeline pipeline;
  private final ObservableValue<FormatChoice> formats;
  private final LoadStatuses statuses;
  private final Selection<CatalogEntry> selection;

  /** A pack's licence file, with its text if that can be shown. */
  record Licence(Path file, Optional<String> text) {}

  /** A loaded model's materials, and a link for each of its textures. */
  record Surfaces(List<Material> materials, List<FileLink> textures) {
    static final Surfaces NONE = new Surfaces(List.of(), List.of());
  }

  public DetailsViewModel(
      Library library,
      AssetPipeline pipeline,
      LoadStatuses statuses,
      Selection<CatalogEntry> selection,
      ObservableValue<FormatChoice> formats,
      Executor background) {
    this.formats = formats;
    adding = new Latest<>(background, pipeline.inbox(), sums -> change(totals, sums));
    this.library = library;
    this.pipeline = pipeline;
    this.statuses = statuses;
    this.selection = selection;
    Runnable refresh = new Throttle(this::refresh);
    Runnable addUp =
        new Throttle(
            () -> {
              List<CatalogEntry> chosen = selection.rows();
              adding.request(() -> chosen.size() < 2 ? List.of() : Profile.totals(chosen));
            });
    Latest<Optional<Licence>> licences =
        new Latest<>(background, pipeline.inbox(), found -> change(licence, found));
    Runnable findLicence =
        new Throttle(
            () -> {
              Optional<Path> file = selection.lead().map(CatalogEntry::path);
              licences.request(
                  () ->
                      file.flatMap(new Licences(pipeline.compiler().reach())::of)
                          .map(found -> new Licence(found, Licences.text(found))));
            },
            Duration.millis(200));
    selection.onChange(
        change -> {
          findLicence.run();
          refresh.run();
          addUp.run();
        });
    // The pane may be built after the first selection.
    findLicence.run();
    library.changed().listen(refresh);
    library.changed().listen(addUp);
    statuses.changed().listen(refresh);
  }

  /** Only an asset can be gone to, and not a script or a scene that shows nothing. */
  FileLink linkTo(Path file) {
    return new FileLink(
        library.shorten(file).replaceFirst(".*/(?=[^/]+/[^/]+$)", ""),
        library.find(file).filter(entry -> !entry.isBlank()).isPresent() ? file : null,
        "",
        false);
  }

  /** Tells whether more users of a file may yet be found. */
  boolean isReading() {
    return library.view().catalogs().values().stream().anyMatch(catalog -> catalog.unread() > 0);
  }

  private void refresh() {
    CatalogEntry entry = selection.lead().orElse(null);
    if (entry == null) {
      title.set("");
      change(marks, FileMarks.NONE);
      change(profile, Optional.empty());
      change(uses, List.of());
      change(usedBy, List.of());
      change(surfaces, Surfaces.NONE);
      return;
    }
    int others = selection.sizeProperty().get() - 1;
    title.set(others > 0 ? Units.count(others + 1, "asset") : entry.name());
    change(marks, formats.getValue().marks(entry, library.view().marks()));
    change(
        otherFormats,
        entry.formats().stream()
            .filter(format -> format != entry)
            .map(
                format ->
                    new FileLink(
                        format.format().toUpperCase(Locale.ROOT), format.path(), "", false))
            .toList());
    Optional<LoadedModel> model =
        pipeline.assets().find(pipeline.idOf(entry.path(), entry.kind())).orElse(null)
                instanceof LoadedModel loaded
            ? Optional.of(loaded)
            : Optional.empty();
    List<ModelTexture> textures = model.map(LoadedModel::textures).orElse(List.of());
    Optional<AssetStatus> status = statuses.of(entry.path());
    List<String> faults = new ArrayList<>();
    if (status.filter(s -> s.state() == AssetState.READY && s.error().isPresent()).isPresent()) {
      faults.add("The last good version is shown.");
    }
    textures.forEach(
        texture ->
            texture
                .error()
                .ifPresent(e -> faults.add(texture.link().name() + ": " + e.getMessage())));

    change(profile, Optional.of(Profile.of(entry, faults, library::shorten)));
    loadState.set(status.map(this::describe).orElse("Not loaded"));
    change(uses, uses(entry, textures));
    change(usedBy, library.view().usersOf(entry.path()));
    change(twins, library.view().twins().of(entry).stream().map(CatalogEntry::path).toList());
    change(
        surfaces,
        model
            .map(
                loaded ->
                    new Surfaces(
                        loaded.textured().model().materials(),
                        textures.stream().map(DetailsViewModel::textureLink).toList()))
            .orElse(Surfaces.NONE));
  }

  private String describe(AssetStatus status) {
    String state = Statuses.state(status);
    long textures =
        status.dependencies().stream()
            .flatMap(id -> statuses.of(id).stream())
            .mapToLong(AssetStatus::bytes)
            .sum();
    String memory =
        status.bytes() > 0
            ? " · "
                + Units.bytes(status.bytes() + textures)
                + (textures > 0 ? " with textures" : "")
            : "";
    return state + memory + " · held by " + Statuses.holders(status);
  }

  private List<FileLink> uses(CatalogEntry entry, List<ModelTexture> textures) {
    List<FileLink> links = new ArrayList<>();
    Map<Path, FileLink> loaded = new HashMap<>();
    textures.stream()
        .map(DetailsViewModel::textureLink)
        .forEach(
            link -> Optional.ofNullable(link.target()).ifPresent(file -> loaded.put(file, link)));
    for (Reference reference : entry.facts().map(Facts::references).orElse(List.of())) {
      Path found = reference.found();
      if (found == null) {
        links.add(new FileLink(reference.written(), null, "missing", true));
      } else if (!EngineProject.isSidecar(found)) {
        boolean asset = AssetKind.of(found, pipeline.compiler()).isPresent();
        links.add(
            loaded.getOrDefault(
                found,
                new FileLink(
                    Disk.name(found),
                    asset ? found : null,
                    reference.guessed() ? "guessed" : "",
                    false)));
      }
    }
    textures.stream()
        .filter(texture -> texture.link().origin() == TextureLink.Origin.EMBEDDED)
        .forEach(texture -> links.add(textureLink(texture)));
    List<Path> drawn = entry.facts().map(Facts::used).orElse(List.of());
    library.view().namedBy(entry.path()).stream()
        .filter(file -> !drawn.contains(file))
        .forEach(
            file -> links.add(new FileLink(Disk.name(file), linkTo(file).target(), "", false)));
    return links.stream().distinct().toList();
  }

  private static FileLink textureLink(ModelTexture texture) {
    boolean embedded = texture.link().origin() == TextureLink.Origin.EMBEDDED;
    Path file = embedded ? null : texture.id().map(AssetPipeline::fileOf).orElse(null);
    String name = file == null ? texture.link().name() : String.valueOf(file.getFileName());
    return switch (texture.state()) {
      case LOADING -> new FileLink(name, file, "loading", false);
      case READY -> {
        TextureFacts facts = texture.texture().orElseThrow().facts();
        String size = facts.width() + " × " + facts.height();
        yield new FileLink(
            name,
            file,
            embedded ? size + ", embedded" : size,
            false,
            embedded ? texture.id().orElse(null) : null);
      }
      case MISSING ->
          texture.id().isEmpty() && texture.link().origin() != TextureLink.Origin.MISSING
              ? new FileLink(name, null, "loads with its variant", false)
              : new FileLink(name, null, "missing", true);
      case FAILED -> new FileLink(name, file, "failed", true);
    };
  }

  private static <T> void change(ObjectProperty<T> property, T value) {
    if (!Objects.equals(property.get(), value)) {
      property.set(value);
    }
  }
}
