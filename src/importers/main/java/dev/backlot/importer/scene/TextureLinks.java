package dev.backlot.importer.scene;

import dev.backlot.compiler.Job;
import dev.backlot.format.TextureLink;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The textures of a model. Each is listed once; its first use decides its colour space. */
public final class TextureLinks {
  private final Job job;
  private final List<TextureLink> links = new ArrayList<>();
  private final Map<List<Object>, Integer> byReference = new HashMap<>();
  private final Map<String, Integer> byPath = new HashMap<>();
  private final Map<Integer, Integer> embedded = new HashMap<>();

  private final Set<String> stems = new HashSet<>();
  private final Set<Mention> mentions = new LinkedHashSet<>();

  private record Mention(String reference, Path from) {}

  TextureLinks(Job job) {
    this.job = job;
  }

  /** Returns the index of a texture file, found or missing. */
  public int link(String reference, Path from, ImageUse use) {
    return byReference.computeIfAbsent(
        List.of(reference, from),
        key -> {
          Optional<String> path = job.link(reference, from, use.arguments());
          return path.isEmpty()
              ? add(new TextureLink(reference, TextureLink.Origin.MISSING, ""))
              : byPath.computeIfAbsent(
                  path.get(),
                  found -> add(new TextureLink(reference, TextureLink.Origin.FILE, found)));
        });
  }

  /** Notes an image file that the source names, drawn or not, so that it never counts as unused. */
  public void mention(String reference, Path from) {
    mentions.add(new Mention(reference, from));
  }

  /** Reports the mentions that nothing draws. One that leads nowhere costs the user nothing. */
  void reportMentions() {
    for (Mention mention : mentions) {
      if (!byReference.containsKey(List.of(mention.reference, mention.from))
          && job.exists(mention.reference, mention.from)) {
        job.link(mention.reference, mention.from, Map.of());
      }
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
    if (index == null) {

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
