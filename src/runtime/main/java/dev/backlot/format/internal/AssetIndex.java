package dev.backlot.format.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The file in which a build lists the members of one of a manifest's assets: a line with the
 * version, and then a path a line, from the index's own folder.
 */
public final class AssetIndex {
  public static final String FILE = "asset.blindex";
  public static final String SIGNATURE = "Backlot index ";
  private static final String FIRST_LINE = SIGNATURE + 1;

  private AssetIndex() {}

  public static void write(Collection<String> members, Path file) throws IOException {
    Stream<String> lines =
        members.stream().sorted().map(name -> URLEncoder.encode(name, UTF_8).replace("%2F", "/"));
    Files.writeString(
        file, FIRST_LINE + "\n" + lines.map(line -> line + "\n").collect(Collectors.joining()));
  }

  public static List<Path> read(Path file) throws IOException {
    List<String> lines = Files.readAllLines(file);
    if (lines.isEmpty() || !lines.get(0).equals(FIRST_LINE)) {
      throw new IOException(file + " is damaged, or needs a later Backlot.");
    }
    return lines.stream()
        .skip(1)
        .map(line -> file.resolveSibling(URLDecoder.decode(line, UTF_8)).normalize())
        .toList();
  }
}
