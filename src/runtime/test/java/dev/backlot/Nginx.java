package dev.backlot;

import static org.awaitility.Awaitility.await;

import dev.backlot.base.Disk;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A shared cache on a loopback port, set up as the manual says. */
public final class Nginx implements AutoCloseable {
  private final Path folder;
  private final int port;
  private final Process process;

  /** Takes lines to add to the server's configuration. */
  public Nginx(Path folder, String... more) throws IOException {
    this.folder = Files.createDirectories(folder);
    try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    String server =
        Files.readString(Path.of("docs/studio.md"))
            .split("```nginx", -1)[1]
            .split("```", -1)[0]
            .replace("/srv/backlot", folder.toString())
            .replace("listen 8080;", "listen 127.0.0.1:" + port + ";" + String.join("\n", more));
    String own =
        Stream.of("proxy", "fastcgi", "uwsgi", "scgi")
            .map(kind -> kind + "_temp_path unused;")
            .collect(Collectors.joining());
    Path configuration =
        Files.writeString(
            folder.resolve("nginx.conf"),
            "daemon off; master_process off; pid pid; events {} http { access_log log; %s %s }"
                .formatted(own, server));
    process =
        new ProcessBuilder(
                "/usr/sbin/nginx",
                "-e",
                "stderr",
                "-p",
                folder.toString(),
                "-c",
                configuration.toString())
            .redirectError(folder.resolve("errors").toFile())
            .start();
    await()
        .pollInterval(Duration.ofMillis(10))
        .ignoreExceptions()
        .until(
            () -> {
              new Socket(InetAddress.getLoopbackAddress(), port).close();
              return true;
            });
  }

  public String url() {
    return "http://127.0.0.1:" + port;
  }

  /** Returns the files below {@code ac} or {@code cas}. */
  public List<Path> entries(String kind) {
    return Disk.list(folder.resolve(kind));
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
