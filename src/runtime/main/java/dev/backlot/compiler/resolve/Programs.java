package dev.backlot.compiler.resolve;

import dev.backlot.base.OperatingSystem;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;

/** The user's own programs that plug-ins run: where they are, and how many may run at once. */
public final class Programs {
  /** Such a program takes a gigabyte and several cores. */
  public final Semaphore turns =
      new Semaphore(Math.max(2, Runtime.getRuntime().availableProcessors() / 4), true);

  private final Map<String, Path> named = new ConcurrentHashMap<>();

  /** Returns whether that changes anything. */
  public boolean set(String name, Optional<Path> file) {
    Path now = file.map(Path::toAbsolutePath).orElse(null);
    return !Objects.equals(now, now == null ? named.remove(name) : named.put(name, now));
  }

  /** One that the user has named is never replaced by another that happens to be there. */
  public Optional<Path> find(String name) {
    Path chosen = named.get(name);
    Stream<Path> places =
        chosen != null ? Stream.of(chosen) : Stream.concat(onThePath(), usualFolders(name));
    return places
        .flatMap(
            place ->
                Stream.of(
                    place,
                    place.resolve(name),
                    place.resolve(name + ".exe"),
                    place.resolve("Contents/MacOS/" + title(name))))
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst();
  }

  private static Stream<Path> onThePath() {
    return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
        .map(folder -> new File(folder.replace("\"", "")))
        .filter(folder -> folder.isAbsolute() && folder.isDirectory())
        .map(File::toPath);
  }

  /** Installers put the version in a folder's name, so the last by name comes first. */
  private static Stream<Path> usualFolders(String name) {
    String home = System.getProperty("user.home");
    Stream<String> parents =
        switch (OperatingSystem.CURRENT) {
          case WINDOWS ->
              Stream.of("ProgramFiles", "ProgramFiles(x86)")
                  .flatMap(variable -> Stream.ofNullable(System.getenv(variable)))
                  .flatMap(folder -> Stream.of(folder, folder + "/Steam/steamapps/common"));
          case MAC -> Stream.of("/Applications", home + "/Applications");
          default -> Stream.of("/opt", "/snap/bin", home + "/.steam/steam/steamapps/common");
        };
    return parents
        .flatMap(parent -> startingWith(name, new File(parent)))
        .flatMap(
            folder ->
                Stream.concat(
                    startingWith(name, folder).filter(File::isDirectory), Stream.of(folder)))
        .map(File::toPath);
  }

  private static Stream<File> startingWith(String name, File folder) {
    File[] found =
        folder.listFiles((parent, child) -> child.toLowerCase(Locale.ROOT).startsWith(name));
    return found == null ? Stream.empty() : Stream.of(found).sorted(Comparator.reverseOrder());
  }

  private static String title(String name) {
    return name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1);
  }
}
