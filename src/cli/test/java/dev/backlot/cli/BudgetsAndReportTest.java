package dev.backlot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.Pack;
import dev.backlot.cli.Commands.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BudgetsAndReportTest {
  private Pack pack;
  private Commands backlot;

  @BeforeEach
  void start(@TempDir Path folder) {
    pack = new Pack(folder);
    backlot = new Commands(folder);
    pack.cube("kit/crate.obj", "map_Kd WOOD.png\nmap_Ke wood.png");
    pack.png("kit/wood.png", 512, Pack.RED);
    pack.strip("kit/plank.obj", 2);
  }

  @Test
  void memoryCountsEachTextureOnceWithItsMipsEmbeddedOrNot() {
    long mips = 4 * ((1L << 20) - 1) / 3;
    backlot.run("export", "~/kit/crate.obj", "--out", "~/kit");

    List<Long> memory =
        backlot
            .run("inspect", "--json", "~/kit/wood.png", "~/kit/crate.obj", "~/kit/crate.obj.glb")
            .json()
            .stream()
            .map(line -> line.get("memory").getAsLong())
            .toList();

    assertThat(memory.get(0)).isEqualTo(mips);
    assertThat(memory.subList(1, 3))
        .allSatisfy(bytes -> assertThat(bytes).isBetween(mips + 1, mips + 5000));
  }

  @Test
  void fileSizeCountsSideFiles() throws IOException {
    long bytes = Files.size(pack.path("kit/crate.obj")) + Files.size(pack.path("kit/crate.mtl"));

    assertThat(backlot.run("find", "size=" + bytes, "~/kit").lines())
        .containsExactly("~/kit/crate.obj");
  }

  @Test
  void checkFailsWhatABudgetFindsAndUnderStrictWhatIsGuessed() {
    Run plain = backlot.run("check", "~/kit");
    assertThat(plain.status()).isZero();
    assertThat(plain.out()).contains("~/kit/crate.obj: note: Refers to \"WOOD.png\"");
    assertThat(backlot.run("check", "--strict", "~/kit").status()).isEqualTo(1);

    Run over =
        backlot.run(
            "check",
            "~/kit",
            "--fail",
            "type:model memory>1mb",
            "--fail",
            "is:nouv",
            "--fail",
            "tris>1m");
    assertThat(over.status()).isEqualTo(1);
    assertThat(over.lines())
        .filteredOn(line -> line.contains("error"))
        .containsExactly(
            "~/kit/crate.obj: error: Memory 1.4 MB; the limit is 1 MB. Is found by 'type:model memory>1mb'.",
            "~/kit/plank.obj: error: Some of its faces have no UVs. Is found by 'is:nouv'.");
    assertThat(Stream.of("tirs>5", "tris>", ""))
        .allMatch(query -> backlot.run("check", "~/kit", "--fail", query).status() == 2);
  }

  @Test
  void aContactSheetHasEveryAssetKeepsNamesAsTextAndReplacesOnlyItsOwnKind() throws IOException {
    pack.broken("kit/<img src=x onerror=alert(1)>.gltf");
    backlot.run("tag", "add", "<b>hero", "~/kit/crate.obj");

    assertThat(backlot.run("report", "~/kit", "--out", "~/sheet.html").status()).isEqualTo(1);

    String html = Files.readString(pack.path("sheet.html")).replace("<wbr>", "");
    assertThat(html)
        .contains(
            "&lt;img src=x onerror=alert(1)&gt;.gltf",
            "&lt;b&gt;hero",
            "data-tris=\"12\"",
            "WOOD.png",
            "1 with errors")
        .doesNotContain("<img src=x", "<b>", "http:", "https:");
    assertThat(html.split("data:image/png;base64,", -1)).hasSize(4);
    assertThat(backlot.run("report", "~/kit/plank.obj", "--out", "~/sheet.html").status()).isZero();
    assertThat(backlot.run("report", "~/kit/plank.obj", "--out", "~/kit/crate.mtl").err())
        .contains("--overwrite");
  }
}
