package dev.backlot.bench;

import dev.backlot.Pack;
import dev.backlot.UnityProject;
import dev.backlot.base.Disk;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.references.ProjectIndex;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** Listing a Unity package of a gigabyte, and indexing a project of 50,000 files. */
final class ProjectsBenchmark implements Benchmark {
  private static final int FILES = 50_000;

  @Override
  public List<String> javaOptions() {
    return OpenWindow.JAVA_OPTIONS;
  }

  @Override
  public void measure(Report report, Inputs inputs) throws Exception {
    listPackage(report, inputs);
    indexProject(report, new Pack(inputs.newFolder()));
  }

  private static void listPackage(Report report, Inputs inputs) throws Exception {
    Path file = inputs.newFolder().resolve("large.unitypackage");
    Random random = new Random(1);
    try (TarArchiveOutputStream tar =
        new TarArchiveOutputStream(
            new GZIPOutputStream(Files.newOutputStream(file), 1 << 16) {
              {
                def.setLevel(Deflater.BEST_SPEED);
              }
            })) {
      for (int i = 0; Files.size(file) < 1_000_000_000; i++) {
        // Half are packed already, as images are, and half shrink to about a half, as meshes do.
        byte[] asset = new byte[1 << 20];
        random.nextBytes(asset);
        for (int at = 0; i % 2 == 0 && at < asset.length; at++) {
          asset[at] &= 15;
        }
        UnityProject.add(tar, UnityProject.guid("" + i) + "/asset", asset);
        UnityProject.add(
            tar,
            UnityProject.guid("" + i) + "/pathname",
            ("Assets/" + i / 50 + "/" + i + (i % 2 == 0 ? ".fbx" : ".png"))
                .getBytes(StandardCharsets.UTF_8));
      }
    }
    Cost gzip = Cost.of(inputs, Map.of(), "gzip", "-t", file);
    Map<String, String> folders =
        Map.of(
            "BACKLOT_CACHE_DIR",
            "" + inputs.newFolder(),
            "BACKLOT_CONFIG_DIR",
            "" + inputs.newFolder());
    Cost first = Cost.of(inputs, folders, inputs.launcher(), "find", "ext:fbx", file);
    report.within("Listing a 1 GB package", first.millis(), "gzip -t", gzip.millis(), "ms", 1.5);
    report.atMost("  its peak memory", first.megabytes(), "MB", 200);
    report.within(
        "  the second time, whole process",
        Cost.of(inputs, folders, inputs.launcher(), "find", "ext:fbx", file).millis(),
        "gzip -t",
        gzip.millis(),
        "ms",
        0.2);
  }

  private static void indexProject(Report report, Pack pack) throws Exception {
    UnityProject unity = new UnityProject(pack);
    pack.text("ProjectSettings/ProjectVersion.txt", "");
    String objects =
        IntStream.range(1, 20)
            .mapToObj(
                id ->
                    UnityProject.object(
                        10L * id, "Part", 11, "m_LocalPosition: {x: 0.25, y: 1.5, z: 0}"))
            .collect(Collectors.joining());
    for (int i = 0; i < FILES / 8; i++) {
      String name = "Assets/" + i / 10 + "/" + i;
      unity.meta(name + ".png", "");
      pack.text(name + ".png", "");
      unity.asset(
          name + ".mat",
          UnityProject.material(
              UnityProject.STANDARD, UnityProject.map("_MainTex", i + ".png"), "", ""));
      unity.asset(
          name + ".prefab",
          objects,
          UnityProject.mesh(10, UnityProject.CUBE, UnityProject.reference(2100000, i + ".mat")));
      unity.meta(name + ".cs", "");
      pack.text(
          name + ".cs",
          "    transform.position += speed * Time.deltaTime; Debug.Log(\"Moved on\");\n"
              .repeat(40));
    }
    double reading =
        Timing.median(
            3,
            () ->
                Timing.millis(
                    () -> {
                      try (Stream<Path> files = Files.walk(pack.root())) {
                        for (Path file : files.filter(Files::isRegularFile).toList()) {
                          Files.readAllBytes(file);
                        }
                      }
                    }));
    ProjectIndex index =
        new ProjectIndex(
            pack.root(),
            file ->
                Optional.of(AssetKind.TEXTURE).filter(kind -> Disk.extension(file).equals("png")));
    double whole = Timing.millis(index::refresh);
    report.within("Indexing 50,000 files", whole, "reading them", reading, "ms", 5);
    report.within(
        "  after one has changed",
        Timing.median(
            9,
            () ->
                Timing.millis(
                    () -> {
                      index.changed(List.of(pack.path("Assets/0/1.prefab")));
                      index.refresh();
                    })),
        "all",
        whole,
        "ms",
        0.01);
  }
}
