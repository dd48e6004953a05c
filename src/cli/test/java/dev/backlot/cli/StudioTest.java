package dev.backlot.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.backlot.Nginx;
import dev.backlot.Pack;
import dev.backlot.base.Digest;
import dev.backlot.base.Disk;
import dev.backlot.catalog.entry.AssetFile;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.entry.Listing;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.FactCache;
import dev.backlot.compiler.BuildMain;
import dev.backlot.compiler.Progress;
import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.compiler.host.Cache;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.format.ModelFile;
import dev.backlot.workspace.Services;
import dev.backlot.workspace.Workspace;
import dev.backlot.workspace.loading.ReadFilter;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The shared cache and shards, through the commands. */
@EnabledOnOs(OS.LINUX)
class StudioTest {
  /** Three models, two of them with an embedded image, two textures, and one as a normal map. */
  private static final int JOBS = 8;

  @TempDir static Path folder;

  private static Pack pack;
  private static Commands backlot;
  private static Map<String, String> whole;
  private static Nginx warm;

  @BeforeAll
  static void compileOnce() throws IOException {
    pack = new Pack(folder);
    backlot = new Commands(folder);
    checkOut("art");
    warm = new Nginx(folder.resolve("warm"));
    assertThat(compile("art", "whole", "--remote-cache", warm.url()).out())
        .contains("0 hits", JOBS + " uploaded");
    whole = contents("whole");
  }

  @AfterAll
  static void stop() {
    warm.close();
  }

  /** The bump map is linear only because a model says so, and the embedded images are twins. */
  private static void checkOut(String name) throws IOException {
    pack.cube(name + "/crate.obj", "map_Kd paint.png\nnorm bumps.png");
    pack.png(name + "/paint.png", 128, Pack.RED);
    pack.png(name + "/bumps.png", 128, Pack.BLUE);
    String image =
        Base64.getEncoder()
            .encodeToString(Files.readAllBytes(pack.png("green.png", 8, Pack.GREEN)));
    ByteBuffer corners =
        ByteBuffer.allocate(36).order(ByteOrder.LITTLE_ENDIAN).putFloat(12, 1).putFloat(28, 1);
    for (String model : List.of("a", "b")) {
      pack.text(
          name + "/" + model + ".gltf",
          """
          {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
           "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
           "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
           "textures": [{"source": 0}], "images": [{"name": "%s", "uri": "data:image/png;base64,%s"}],
           "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
           "bufferViews": [{"buffer": 0, "byteLength": 36}],
           "buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64,%s"}]}
          """
              .formatted(model, image, Base64.getEncoder().encodeToString(corners.array())));
    }
  }

  private static Commands.Run compile(String in, String out, String... more) {
    Commands.Run run =
        backlot.run(
            Stream.concat(Stream.of("compile", "~/" + in, "--out", "~/" + out), Stream.of(more))
                .toArray(String[]::new));
    assertThat(run.status()).as(run.err()).isZero();
    return run;
  }

  private static Map<String, String> contents(String... outs) throws IOException {
    Map<String, String> digests = new TreeMap<>();
    for (String out : outs) {
      try (Stream<Path> files = Files.walk(pack.path(out))) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          digests.put(Disk.relative(pack.path(out), file), Digest.of(file));
        }
      }
    }
    digests.keySet().removeIf(name -> name.startsWith(".backlot/"));
    return digests;
  }

  @Test
  void aCheckoutElsewhereFetchesTheSameBytesAndCompilesOnlyWhatItChanges() throws IOException {
    checkOut("deep/down/art");
    String[] reading = {"--remote-cache", warm.url(), "--remote-read-only"};
    assertThat(compile("deep/down/art", "second", reading).out())
        .contains(JOBS + " hits, 0 misses");
    assertThat(contents("second")).isEqualTo(whole);

    pack.text(
        "deep/down/art/crate.mtl", "newmtl paint\nKd 0 1 0\nmap_Kd paint.png\nnorm bumps.png\n");
    assertThat(compile("deep/down/art", "second", reading).out())
        .contains("0 hits, 1 misses, 0 uploaded");
    assertThat(contents("second")).isNotEqualTo(whole);
    assertThat(backlot.run("cache", "info").out())
        .containsPattern("Shared +\\d+ hits, \\d+ misses");
  }

  @Test
  void aModelThatABuildSharedLinksThisCheckoutsTextures() throws IOException {
    checkOut("mine");
    try (HostCompiler compiler =
        HostCompiler.of(ResourceCompiler.builder().cacheFolder(pack.path("cache")))) {
      compiler.setSharedCache(warm.url(), true);
      Path output = compiler.compile(pack.path("mine/crate.obj"), Map.of(), Progress.NONE).output();
      assertThat(compiler.cache().traffic()).isEqualTo(new Cache.Traffic(1, 0, 0));
      assertThat(ModelFile.readSummary(output).textures())
          .extracting(link -> output.resolveSibling(link.path()).toRealPath())
          .containsExactlyInAnyOrder(
              pack.path("mine/paint.png").toRealPath(), pack.path("mine/bumps.png").toRealPath());
    }
  }

  @Test
  void shardsAddUpToTheWholeWithAServerOrWithout() throws IOException {
    assertThat(whole.keySet()).anyMatch(name -> name.startsWith("shared/"));
    for (int i = 1; i <= 3; i++) {
      compile("art", "alone" + i, "--shard", i + "/3");
      compile("art", "served" + i, "--shard", i + "/3", "--remote-cache", warm.url());
      assertThat(contents("alone" + i).keySet())
          .filteredOn(name -> name.endsWith(".blmodel"))
          .hasSize(1);
    }
    assertThat(contents("alone1", "alone2", "alone3")).isEqualTo(whole);
    assertThat(contents("served1", "served2", "served3")).isEqualTo(whole);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0/2", "3/2", "1", "a/b", "1/99999999999"})
  void aShardThatIsNoneIsWrongUsage(String shard) {
    Commands.Run run = backlot.run("compile", "~/art", "--out", "~/none", "--shard", shard);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("I/N");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ac", "cas"})
  void aSpoiledCutMissingOversizedOrSwappedEntryIsAMissAndIsMended(String kind) throws IOException {
    try (Nginx server = new Nginx(folder.resolve("spoiled-" + kind))) {
      assertThat(compile("art", kind + "1", "--remote-cache", server.url()).out())
          .contains(JOBS + " uploaded");
      List<Path> entries = server.entries(kind);
      byte[] previous = Files.readAllBytes(entries.get(entries.size() - 1));
      for (int i = 0; i < entries.size(); i++) {
        byte[] bytes = Files.readAllBytes(entries.get(i));
        switch (i % 5) {
          case 0 -> Files.write(entries.get(i), previous);
          case 1 -> Files.write(entries.get(i), Arrays.copyOf(bytes, bytes.length / 2));
          case 2 -> Files.delete(entries.get(i));
          case 3 -> Files.write(entries.get(i), Arrays.copyOf(bytes, 40 << 20));
          default ->
              Files.write(
                  entries.get(i),
                  ByteBuffer.wrap(bytes.clone()).put(40, (byte) ~bytes[40]).array());
        }
        previous = bytes;
      }
      // A twin may find what the other has just uploaded.
      assertThat(compile("art", kind + "2", "--remote-cache", server.url()).out())
          .containsPattern(kind.equals("ac") ? ": [01] hits" : ": 5 hits");
      assertThat(contents(kind + "2")).isEqualTo(whole);
      assertThat(compile("art", kind + "3", "--remote-cache", server.url()).out())
          .contains(JOBS + " hits");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "'return 403;', refuses this user",
    "'if ($request_method = PUT) { return 507; }', is full",
    "'return 302 http://127.0.0.1:1/;', another address",
    "'return 444;', cannot be reached"
  })
  void aServerAtFaultCostsOneNoticeThatHoldsNoPassword(
      String rule, String notice, @TempDir Path own) throws IOException {
    try (Nginx server = new Nginx(own, rule)) {
      String out = Disk.name(own);
      Commands.Run run =
          compile("art", out, "--remote-cache", server.url().replace("//", "//kim:hush@"));
      assertThat(run.err().lines()).singleElement().asString().contains(notice);
      assertThat(run.err() + run.out()).doesNotContain("hush");
      assertThat(contents(out)).isEqualTo(whole);
    }
  }

  @Test
  void anEntryThatTricklesInFarBeyondTheUsualSizeIsLeft(@TempDir Path own) throws IOException {
    try (Nginx server = new Nginx(own, "limit_rate 2m;")) {
      compile("art", "filled", "--remote-cache", server.url());
      for (Path entry : server.entries("ac")) {
        Files.write(entry, new byte[30 << 20]);
      }

      assertThat(compile("art", "trickled", "--remote-cache", server.url()).err())
          .contains("too slow");
    }
  }

  @Test
  void aServerThatNeverAnswersIsLeft() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
      Commands.Run run =
          compile("art", "silent", "--remote-cache", "http://127.0.0.1:" + silent.getLocalPort());
      assertThat(run.err().lines()).singleElement().asString().contains("too slow");
    }
  }

  @Test
  void aColleaguesWindowGetsFactsAndThumbnailsWithoutCompiling(@TempDir Path own)
      throws IOException {
    checkOut("ours/art");
    try (Nginx server = new Nginx(own.resolve("server"))) {
      browse("art", server, own.resolve("first"));
      Cache.Usage usage = browse("ours/art", server, own.resolve("second"));
      assertThat(usage.entries()).isZero();
    }
  }

  private static Cache.Usage browse(String art, Nginx server, Path home) {
    new Pack(home)
        .text(
            "config/settings.json", "{\"version\": 1, \"sharedCache\": \"" + server.url() + "\"}");
    Path crate = pack.path(art + "/crate.obj");
    CatalogEntry entry = new CatalogEntry(AssetFile.of(crate, AssetKind.MODEL), new Listing(""));
    try (Workspace workspace =
        new Workspace(
            new Services(home.resolve("cache"), home.resolve("config")),
            () -> {},
            ReadFilter.NONE)) {
      HostCompiler compiler = workspace.pipeline().compiler();
      workspace.thumbnails().want(List.of(entry), 128);
      await()
          .atMost(Duration.ofMinutes(1))
          .pollInSameThread()
          .until(() -> !workspace.pump(Duration.ofSeconds(1)) && workspace.thumbnails().isIdle());
      assertThat(workspace.thumbnails().of(entry)).isPresent();
      assertThat(new FactCache(compiler).read(crate, AssetKind.MODEL).textures())
          .containsExactlyInAnyOrder(pack.path(art + "/paint.png"), pack.path(art + "/bumps.png"));
      // The model, its two textures, its facts and its picture.
      await()
          .until(
              () ->
                  compiler.cache().traffic().uploads() == 5
                      || compiler.cache().traffic().hits() == 2);
      return compiler.cache().usage();
    }
  }

  @Test
  void shardsAddUpToTheWholeAlsoWhenAModelFails() throws IOException {
    checkOut("flawed");
    pack.text("flawed/broken.obj", "mtllib crate.mtl\nusemtl paint\nf 1 2 3\n");

    assertThat(backlot.run("compile", "~/flawed", "--out", "~/flawed0").status()).isOne();
    for (int i = 1; i <= 3; i++) {
      backlot.run("compile", "~/flawed", "--out", "~/flawed" + i, "--shard", i + "/3");
    }

    assertThat(contents("flawed1", "flawed2", "flawed3")).isEqualTo(contents("flawed0"));
  }

  @Test
  void aGamesBuildFetchesWhatTheCommandUploaded() throws IOException {
    checkOut("game");
    Path manifest =
        pack.text(
            "game/assets.json",
            """
        {"version": 1, "assets": [{"name": "crate", "parts": ["crate.obj"]}]}""");
    Path log = folder.resolve("warm/log");
    long before = Files.readAllLines(log).size();

    BuildMain.main(
        new String[] {
          manifest.toString(),
          pack.path("game-out").toString(),
          "--remote-cache=" + warm.url(),
          "--remote-read-only"
        });

    assertThat(Files.readAllLines(log).stream().skip(before))
        .anyMatch(line -> line.matches(".*GET /cas/.* 200 .*"))
        .noneMatch(line -> line.contains("PUT"));
    assertThat(contents("game-out").values()).contains(whole.get("paint.png.bltex"));
  }
}
