package dev.backlot.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.backlot.Pack;
import dev.backlot.base.Disk;
import dev.backlot.format.Model;
import dev.backlot.format.ModelFile;
import dev.backlot.format.TextureLink;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A downloaded model can name any file, and nothing that hands data on takes one from beyond its
 * reach.
 */
class ReachTest {
  private static final int PRIVATE = 0x515253;
  private static final String PIXELS = "QRS\u00ff".repeat(4);

  private Pack pack;
  private Commands backlot;
  private Path photo;

  @BeforeEach
  void start(@TempDir Path folder) {
    pack = new Pack(folder);
    backlot = new Commands(folder);
    photo = pack.png("private/photo.png", 2, PRIVATE);
  }

  private List<String> contentsOf(String folder) throws IOException {
    List<String> contents = new ArrayList<>();
    for (Path file : Disk.filesBelow(pack.path(folder), photo)) {
      contents.add(Files.readString(file, ISO_8859_1));
    }
    return contents.subList(1, contents.size());
  }

  private void assertStaysBehind(String command, String path) throws IOException {
    Commands.Run run = backlot.run(command, path, "--out", "~/" + command);
    String bytes = Files.readString(photo, ISO_8859_1);
    assertThat(contentsOf(command))
        .isNotEmpty()
        .noneMatch(text -> text.contains(bytes) || text.contains(PIXELS));
    assertThat(run.err()).contains("photo.png lies outside", "--search ~/private");
  }

  @ParameterizedTest
  @ValueSource(strings = {"copy", "export", "compile"})
  void anImageOutsideIsLeftOutHoweverTheModelLeadsToIt(String command) throws IOException {
    pack.cube("downloads/pack/absolute.obj", "map_Kd " + photo);
    pack.cube("downloads/pack/upwards.obj", "map_Kd ../../private/photo.png");
    pack.cube("downloads/pack/linked.obj", "map_Kd wood.png\nmap_Ke tex/photo.png");
    Files.createSymbolicLink(pack.path("downloads/pack/wood.png"), photo);
    Files.createSymbolicLink(pack.path("downloads/pack/tex"), photo.getParent());
    assertStaysBehind(command, "~/downloads/pack");
  }

  @Test
  void theFactsNameWhatIsOutsideAndASearchFolderAllowsIt() throws IOException {
    pack.cube("downloads/tile.obj", "map_Kd " + photo);
    assertThat(
            backlot.run("inspect", "--json", "~/downloads").json().get(0).get("outside").toString())
        .isEqualTo("[\"~/private/photo.png\"]");
    assertStaysBehind("copy", "~/downloads");
    backlot.run("copy", "~/downloads", "--out", "~/allowed", "--search", "~/private");
    assertThat(pack.path("allowed/textures/photo.png")).hasSameBinaryContentAs(photo);
  }

  @Test
  void aCompiledModelCannotLeadOutEither() throws IOException {
    pack.cube("art/tile.obj", "map_Kd wood.png");
    pack.png("art/wood.png", 2, Pack.RED);
    backlot.run("compile", "~/art", "--out", "~/built");
    Model model = ModelFile.read(pack.path("built/tile.obj.blmodel"));
    ModelFile.write(
        model.edit(
            copy ->
                copy.textures.set(
                    0,
                    new TextureLink("wood.png", TextureLink.Origin.FILE, "../private/photo.png"))),
        Files.createDirectory(pack.path("downloads")).resolve("tile.blmodel"));
    assertStaysBehind("export", "~/downloads");
  }

  @Test
  void neitherItsPixelsNorItsPictureReachAServer() throws Exception {
    pack.cube("downloads/tile.obj", "map_Kd " + photo);
    pack.strip("downloads/plain.obj", 2);
    List<String> uploads = new CopyOnWriteArrayList<>();
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          uploads.add(new String(exchange.getRequestBody().readAllBytes(), ISO_8859_1));
          exchange.sendResponseHeaders(exchange.getRequestMethod().equals("PUT") ? 201 : 404, -1);
          exchange.close();
        });
    server.start();
    try {
      backlot.run(
          "render",
          "~/downloads",
          "--out",
          "~/out",
          "--remote-cache",
          "http://127.0.0.1:" + server.getAddress().getPort());
    } finally {
      server.stop(0);
    }
    assertThat(uploads)
        .anyMatch(text -> text.contains("BACKLOT"))
        .noneMatch(text -> text.contains(PIXELS) || text.contains("photo.png"));
  }

  @Test
  void aHiddenFileIsNeverPlantedInAProject() throws IOException {
    pack.cube("pack/tile.obj", "map_Kd .vscode/tasks.json");
    pack.text("pack/.vscode/tasks.json", "{}");
    assertThat(backlot.run("copy", "~/pack/tile.obj", "--out", "~/project").err())
        .contains("tasks.json lies outside");
    backlot.run(
        "copy",
        "~/pack/tile.obj",
        "--out",
        "~/project",
        "--overwrite",
        "--search",
        "~/pack/.vscode");
    assertThat(pack.path("project/.vscode")).doesNotExist();
  }

  @Test
  void ordinaryNeighboursComeAlong() throws IOException {
    pack.text("game/.git/HEAD", "");
    pack.cube("game/art/props/b.obj", "map_Kd ../../shared/b.png");
    pack.png("game/shared/b.png", 2, Pack.RED);
    pack.cube("pack/models/a.obj", "map_Kd ../Textures/a.png");
    pack.png("pack/Textures/a.png", 2, Pack.RED);
    pack.cube("disk/c.obj", "map_Kd c.png");
    pack.png("disk/c.png", 2, Pack.RED);
    Files.createSymbolicLink(
        Files.createDirectory(pack.path("library")).resolve("own"), pack.path("disk"));
    Commands.Run run =
        backlot.run(
            "copy", "~/game/art/props/b.obj", "~/pack/models/a.obj", "~/library", "--out", "~/out");
    assertThat(run.err()).isEmpty();
    assertThat(Stream.of("textures/a.png", "textures/b.png", "own/c.png"))
        .allMatch(name -> Files.exists(pack.path("out/" + name)));
  }
}
