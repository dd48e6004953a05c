package dev.backlot.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.backlot.format.Material;
import dev.backlot.format.Model;
import dev.backlot.format.pose.Extent;
import dev.backlot.format.pose.Pose;
import dev.backlot.format.pose.PosedModel;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Stages of a rule or two each, as text and as crates, beside what OpenUSD computes for them. */
class UsdStagesTest extends Importing {
  static Path samples() throws URISyntaxException {
    return Path.of(UsdStagesTest.class.getResource("usd/expected.jsonl").toURI()).getParent();
  }

  static Stream<Arguments> stages() throws IOException, URISyntaxException {
    Path samples = samples();
    return Files.readAllLines(samples.resolve("expected.jsonl")).stream()
        .map(line -> JsonParser.parseString(line).getAsJsonObject())
        .flatMap(
            row ->
                Stream.of("text/%s.usda", "crate/%s.usdc")
                    .map(name -> name.formatted(row.get("path").getAsString()))
                    .filter(name -> Files.exists(samples.resolve(name)))
                    .map(name -> Arguments.of(name, row)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("stages")
  void aStageIsWhatOpenUsdMakesOfIt(String name, JsonObject row) throws Exception {
    Path stage = samples().resolve(name);
    try (Stream<Path> parts = Files.list(stage.resolveSibling("parts"))) {
      for (Path part : parts.toList()) {
        write("parts/" + part.getFileName(), Files.readAllBytes(part));
      }
    }
    Model model = model(stage.getFileName().toString(), Files.readAllBytes(stage));
    if (row.has("excuse")) {
      assertWarned(row.get("excuse").getAsString());
      return;
    }
    assertThat(model.facts().triangles()).isEqualTo(row.get("triangles").getAsLong());
    assertPose(model, Pose.REST, row.get("rest"));
    if (row.has("clips")) {
      JsonObject clip = row.getAsJsonObject("clips").getAsJsonObject("Stage");
      double seconds = clip.get("seconds").getAsDouble();
      assertThat(model.clips().get(0).seconds()).isCloseTo(seconds, within(1e-4));
      for (int i = 0; i < 8; i++) {
        assertPose(
            model,
            new Pose(0, seconds * (i + 0.5) / 8, Map.of()),
            clip.getAsJsonArray("poses").get(i));
      }
    }
    if (row.has("materials")) {
      assertThat(model.materials())
          .extracting(Material::name)
          .containsAll(row.getAsJsonObject("materials").keySet());
    }
  }

  private static void assertPose(Model model, Pose pose, JsonElement expected) {
    Extent extent = Extent.of(new PosedModel(model, pose));
    assertThat(
            Stream.of(extent.bounds().min(), extent.bounds().max(), extent.centre())
                .flatMapToDouble(point -> DoubleStream.of(point.x(), point.y(), point.z()))
                .toArray())
        .containsExactly(new Gson().fromJson(expected, double[].class), within(0.03));
  }
}
