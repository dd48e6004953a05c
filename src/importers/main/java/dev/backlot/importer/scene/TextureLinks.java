package dev.backlot.importer.scene;

import dev.backlot.base.Disk;
import dev.backlot.base.TileName;
import dev.backlot.compiler.Job;
import dev.backlot.compiler.resolve.Resolver;
import dev.backlot.format.Material;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.TextureLink;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The textures of a model. Each is listed once; its first use decides its colour space. */
public final class TextureLinks {
  private final Job job;
  private final List<TextureLink> links = new ArrayList<>();
  private final Map<List<Object>, Integer> byReference = new HashMap<>();
  private final Map<String, Integer> byPath = new HashMap<>();
  private final Map<Integer, Integer> embedded = new HashMap<>();

  private final Set<String> stems = new HashSet<>();
  private final Set<Mention> mentions = new LinkedHashSet<>();

  /** The textures that have tiles, or may have, by their indices. */
  private final Map<Integer, Tiled> tiled = new TreeMap<>();

  /** For the first of some embedded tiles, the indices of them all by their numbers. */
  private final Map<Integer, Map<Integer, Integer>> embeddedTiles = new HashMap<>();

  private @Nullable List<Deferred> deferred;
  private boolean byName;

  private record Mention(String reference, Path from) {}

  /**
   * A texture in UDIM tiles.
   *
   * @param stated false if the source names only a first tile, which repeats unless the others are
   *     there
   */
  private record Tiled(
      TileName name, Path from, ImageUse use, boolean stated, Set<Integer> drawn) {}

  /** A texture that a reader has asked for, and how to link it if a material keeps it. */
  private record Deferred(String name, Linking linking) {}

  private interface Linking {
    int into(TextureLinks links) throws IOException;
  }

  TextureLinks(Job job) {
    this.job = job;
  }

  /**
   * Links nothing until the scene is written, because an engine may replace the materials, and the
   * textures that those name are then neither needed nor missing.
   *
   * @param anywhereByName whether a file that is not where the source says is looked for all over a
   *     Unity project
   */
  public void defer(boolean anywhereByName) {
    deferred = Objects.requireNonNullElseGet(deferred, ArrayList::new);
    byName = anywhereByName;
  }

  TextureLinks within(Job nested, boolean anywhereByName) {
    TextureLinks inner = new TextureLinks(nested);
    inner.deferred = Objects.requireNonNull(deferred);
    inner.byName = anywhereByName;
    return inner;
  }

  /** Returns the index of a deferred texture that has been reported as missing. */
  public int missing(String reference) {
    return later(
        Objects.requireNonNull(deferred),
        reference,
        links ->
            links.byReference.computeIfAbsent(
                List.of(reference),
                key -> links.add(new TextureLink(reference, TextureLink.Origin.MISSING, ""))));
  }

  /** Returns a deferred texture's file name, without its folders. */
  public String nameOf(int texture) {
    return Objects.requireNonNull(deferred).get(texture).name.replaceFirst("(?s).*[/\\\\]", "");
  }

  /** Returns the final links, and gives the materials their numbers in those. */
  TextureLinks linkWhatIsUsed(List<Material> materials) throws IOException {
    if (deferred == null) {
      return this;
    }
    TextureLinks used = new TextureLinks(job);
    used.mentions.addAll(mentions);
    for (int i = 0; i < materials.size(); i++) {
      Map<Material.Slot, TextureBinding> maps = new TreeMap<>(materials.get(i).textures());
      for (Map.Entry<Material.Slot, TextureBinding> map : maps.entrySet()) {
        map.setValue(
            map.getValue().withTexture(deferred.get(map.getValue().texture()).linking.into(used)));
      }
      materials.set(i, materials.get(i).edit(material -> material.textures.putAll(maps)));
    }
    return used;
  }

  private static int later(List<Deferred> all, String name, Linking linking) {
    all.add(new Deferred(name, linking));
    return all.size() - 1;
  }

  private String anywhere(String reference, Path from) {
    String named = "named:" + reference.replaceFirst("(?s).*[/\\\\]", "");
    return !byName || exists(reference, from) || !job.exists(named, from) ? reference : named;
  }

  /** Returns the index of a texture file, found or missing. */
  public int link(String reference, Path from, ImageUse use) {
    List<Deferred> all = deferred;
    if (all != null) {
      mention(reference, from);
      return byReference.computeIfAbsent(
          List.of(reference, from),
          key -> later(all, reference, links -> links.link(anywhere(reference, from), from, use)));
    }
    Optional<TileName> token = TileName.withToken(reference);
    // In glTF a texture repeats, whatever its name.
    Optional<TileName> tiles =
        token.or(
            () ->
                TileName.ofFirstTile(reference)
                    .filter(name -> !Disk.extension(job.source()).matches("gltf|glb|vrm")));
    int index =
        token.isPresent()
            ? byReference.computeIfAbsent(
                List.of(reference, from),
                key -> add(new TextureLink(reference, TextureLink.Origin.MISSING, "")))
            : linkFile(reference, from, use);
    tiles.ifPresent(
        name ->
            tiled.putIfAbsent(
                index, new Tiled(name, from, use, token.isPresent(), new TreeSet<>())));
    return index;
  }

  /** Tells whether a file that the source names is there, or for UDIM its first tile. */
  public boolean exists(String reference, Path from) {
    return job.exists(new TileName(reference).of(TileName.FIRST), from);
  }

  /** Returns the index that stands for embedded images which are tiles, given by their numbers. */
  public int joinTiles(Map<Integer, Integer> tiles) {
    int first = tiles.values().iterator().next();
    if (tiles.size() > 1) {
      embeddedTiles.put(first, tiles);
    }
    return first;
  }

  boolean mayHaveTiles(int texture) {
    return tiled.containsKey(texture) || embeddedTiles.containsKey(texture);
  }

  /**
   * Returns the index of the texture that is drawn on a tile. The first tile that is asked for
   * keeps the index of the whole.
   */
  int tile(int texture, int tile) {
    Tiled tiles = tiled.get(texture);
    if (tiles == null
        || (!tiles.stated
            && (tile == TileName.FIRST || !job.exists(tiles.name.of(tile), tiles.from)))) {
      return embeddedTiles.getOrDefault(texture, Map.of()).getOrDefault(tile, texture);
    }
    tiles.drawn.add(tile);
    if (tiles.stated && tiles.drawn.size() == 1) {
      String name = tiles.name.of(tile);
      job.link(name, tiles.from, tiles.use.argumentsFor(name))
          .ifPresent(
              path -> links.set(texture, new TextureLink(name, TextureLink.Origin.FILE, path)));
      byReference.put(List.of(name, tiles.from), texture);
    }
    return linkFile(tiles.name.of(tile), tiles.from, tiles.use);
  }

  /** Reports the tiles that lie next to known ones, drawn or not, so that a copy takes them too. */
  private void reportTiles(TileName name, Path from, Set<Integer> known) {
    Set<Integer> seen = new TreeSet<>(known);
    seen.add(TileName.FIRST);
    for (Queue<Integer> open = new ArrayDeque<>(seen); !open.isEmpty(); ) {
      int tile = open.remove();
      if (report(name.of(tile), from)) {
        IntStream.of(tile + 1, tile + 10).filter(seen::add).forEach(open::add);
      }
    }
  }

  private boolean report(String reference, Path from) {
    return byReference.containsKey(List.of(reference, from))
        || (job.exists(reference, from) && job.link(reference, from, Map.of()).isPresent());
  }

  private int linkFile(String reference, Path from, ImageUse use) {
    return byReference.computeIfAbsent(
        List.of(reference, from),
        key -> {
          Optional<String> path = job.link(reference, from, use.argumentsFor(reference));
          return path.isEmpty()
              ? add(new TextureLink(reference, TextureLink.Origin.MISSING, ""))
              : byPath.computeIfAbsent(
                  path.get(),
                  found ->
                      add(
                          new TextureLink(
                              Resolver.plain(reference), TextureLink.Origin.FILE, found)));
        });
  }

  /** Notes an image file that the source names, drawn or not, so that it never counts as unused. */
  public void mention(String reference, Path from) {
    mentions.add(new Mention(reference, from));
  }

  /** Reports the mentions that nothing draws. One that leads nowhere costs the user nothing. */
  void reportMentions() {
    for (Map.Entry<Integer, Tiled> entry : tiled.entrySet()) {
      Tiled tiles = entry.getValue();
      if (tiles.stated && tiles.drawn.isEmpty()) {
        tile(entry.getKey(), TileName.FIRST);
      }
      reportTiles(tiles.name, tiles.from, tiles.drawn);
    }
    for (Mention mention : mentions) {
      TileName.withToken(mention.reference)
          .or(() -> TileName.ofFirstTile(mention.reference))
          .ifPresentOrElse(
              name -> reportTiles(name, mention.from, Set.of()),
              () -> report(mention.reference, mention.from));
    }
  }

  /**
   * Returns the index of an image that the source holds.
   *
   * @param id the image's number in the source
   * @param contents asked for only the first time
   */
  public int embed(int id, String name, Contents contents, ImageUse use) throws IOException {
    Integer index = embedded.get(id);
    if (index == null && deferred != null) {
      ByteBuffer image = contents.get();
      ByteBuffer copy = ByteBuffer.allocate(image.remaining()).put(image.duplicate()).flip();
      int own = deferred.size();
      index = later(deferred, name, links -> links.embed(own, name, () -> copy, use));
      embedded.put(id, index);
    } else if (index == null) {

      String shown = name.isBlank() ? "Image " + id : name;
      String stem = shown.replaceAll("^.*[/\\\\]|\\.[A-Za-z]\\w{2,3}$", "");
      String fileName = stems.add(stem) ? stem : stem + "-" + id;
      ByteBuffer bytes = contents.get();
      String path = job.embed(fileName + extension(bytes), bytes, use.arguments());
      index = add(new TextureLink(shown, TextureLink.Origin.EMBEDDED, path));
      embedded.put(id, index);
    }
    return index;
  }

  /** The extension is only for people: the texture plug-in, which it chooses, goes by content. */
  private static String extension(ByteBuffer image) {
    return switch (image.hasRemaining() ? image.get(image.position()) & 0xFF : 0) {
      case 0x89 -> ".png";
      case 0xFF -> ".jpg";
      case 0xAB -> ".ktx2";
      case 'R' -> ".webp";
      case 'D' -> ".dds";
      case 'B' -> ".bmp";
      case 'I', 'M' -> ".tif";
      default -> ".tga";
    };
  }

  List<TextureLink> links() {
    return links;
  }

  private int add(TextureLink link) {
    links.add(link);
    return links.size() - 1;
  }

  /** An image file's bytes. */
  public interface Contents {
    ByteBuffer get() throws IOException;
  }
}
