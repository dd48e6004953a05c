package dev.backlot.format;

import dev.backlot.format.internal.Container;
import dev.backlot.format.internal.ContainerReader;
import dev.backlot.format.internal.ContainerWriter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Reads and writes compiled textures. Reading throws {@link DamagedFileException} for a file that
 * is not whole; the caller closes the {@link Storage} of what it reads.
 */
public final class TextureFile {
  /** The extension of a compiled texture, without the dot. */
  public static final String EXTENSION = "bltex";

  private static final String ALIAS = "alias";
  private static final String ORIENTATION = "orientation";
  private static final int LARGEST_ALIAS = 4096;
  private static final int STAND_IN_SIDE = 256;

  /** A texture no larger than this loads too quickly to be worth a stand-in. */
  private static final int LIGHT_SIDE = 1024;

  private TextureFile() {}

  /**
   * Writes a texture; the same texture gives the same bytes. Its buffers may be on the heap.
   *
   * @throws IllegalArgumentException if a level's size or length is wrong
   */
  public static void write(Texture texture, Path file) throws IOException {
    check(texture);
    ContainerWriter out = new ContainerWriter();
    TextureFacts facts = texture.facts();
    out.text(facts.encoding());
    out.i32(facts.width());
    out.i32(facts.height());
    out.i32(facts.faces());
    out.flag(facts.alpha());
    Vec4 mean = facts.mean();
    out.flag(mean != null);
    if (mean != null) {
      out.vec4(mean);
    }
    if (facts.orientation() != 1) {
      out.section(ORIENTATION, () -> out.i32(facts.orientation()));
    }
    out.choice(texture.format());
    out.flag(texture.srgb());
    List<Texture.Level> levels = texture.levels();
    int large =
        side(levels.get(0)) <= LIGHT_SIDE
            ? levels.size()
            : (int) levels.stream().filter(level -> side(level) > STAND_IN_SIDE).count();
    out.list(levels.subList(large, levels.size()), level -> write(level, out));
    out.endStandIn();
    out.list(levels.subList(0, large), level -> write(level, out));
    out.write(Container.TEXTURE, file);
  }

  private static void write(Texture.Level level, ContainerWriter out) {
    out.i32(level.width());
    out.i32(level.height());
    out.list(level.faces(), out::buffer);
  }

  /**
   * Writes a tiny file that reads as another compiled texture.
   *
   * @param way from the file's folder to the other, with forward slashes
   */
  public static void writeAlias(String way, Path file) throws IOException {
    ContainerWriter out = new ContainerWriter();
    out.section(ALIAS, () -> out.text(way));
    out.write(Container.ALIAS, file);
  }

  /** Returns the file that holds a texture's data: another, if a build stored it once for many. */
  public static Path storedAt(Path file) throws IOException {
    return Files.size(file) > LARGEST_ALIAS
        ? file
        : ContainerReader.read(
            file, Container.TEXTURE, in -> in.isAlias() ? aliased(file, in) : file);
  }

  private static Path aliased(Path file, ContainerReader in) throws IOException {
    Path way = file.getFileSystem().getPath(in.section(ALIAS, ContainerReader::text, ""));
    if (way.getRoot() != null) {
      throw new IllegalArgumentException("An alias is relative.");
    }
    return file.resolveSibling(way).normalize();
  }

  private static <T> T read(Path file, ContainerReader.Reading<T> part) throws IOException {
    return ContainerReader.read(storedAt(file), Container.TEXTURE, part);
  }

  /** Reads a whole texture. */
  public static Texture read(Path file) throws IOException {
    return read(
        file,
        in ->
            texture(in, true)
                .orElseThrow(() -> new IllegalArgumentException("A texture needs a level.")));
  }

  /** Reads only the small mips of a large texture; empty for one that is small or has no mips. */
  public static Optional<Texture> readStandIn(Path file) throws IOException {
    return read(file, in -> texture(in, false));
  }

  /** Reads only a texture's description. */
  public static TextureFacts readFacts(Path file) throws IOException {
    return read(file, TextureFile::facts);
  }

  private static TextureFacts facts(ContainerReader in) throws IOException {
    return new TextureFacts(
        in.text(),
        in.i32(),
        in.i32(),
        in.i32(),
        in.flag(),
        in.flag() ? in.vec4() : null,
        in.section(ORIENTATION, ContainerReader::i32, 1));
  }

  private static Optional<Texture> texture(ContainerReader in, boolean whole) throws IOException {
    TextureFacts facts = facts(in);
    PixelFormat format = in.choice(PixelFormat.class);
    boolean srgb = in.flag();
    List<Texture.Level> levels = new ArrayList<>(in.list(TextureFile::level));
    if (whole) {
      levels.addAll(0, in.list(TextureFile::level));
    }
    if (levels.isEmpty()) {
      return Optional.empty();
    }
    Texture texture = new Texture(facts, format, srgb, levels, in.storage());
    check(texture);
    return Optional.of(texture);
  }

  private static Texture.Level level(ContainerReader in) throws IOException {
    return new Texture.Level(in.i32(), in.i32(), in.list(ContainerReader::buffer));
  }

  private static int side(Texture.Level level) {
    return Math.max(level.width(), level.height());
  }

  private static void check(Texture texture) {
    int faces = texture.facts().faces();
    require(!texture.levels().isEmpty() && (faces == 1 || faces == 6));
    int width = texture.levels().get(0).width();
    int height = texture.levels().get(0).height();
    require(width > 0 && height > 0);
    for (Texture.Level level : texture.levels()) {
      require(level.width() == width && level.height() == height && level.faces().size() == faces);
      for (ByteBuffer face : level.faces()) {
        require(face.limit() == texture.format().bytes(width, height));
      }
      width = Math.max(1, width / 2);
      height = Math.max(1, height / 2);
    }
  }

  private static void require(boolean holds) {
    if (!holds) {
      throw new IllegalArgumentException("A texture's levels have the wrong size or number.");
    }
  }
}
