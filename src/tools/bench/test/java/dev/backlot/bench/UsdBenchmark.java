package dev.backlot.bench;

import dev.backlot.compiler.Progress;
import dev.backlot.compiler.ResourceCompiler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A crate beside a GLB of the same mesh, compiled in a warm worker; and whole processes on stages
 * of many references and instances, beside a tenth of them.
 */
final class UsdBenchmark implements Benchmark {
  private static final int RUNS = 15;

  /** Writes the mesh of the workloads' GLB as a crate. */
  private static final String MAKE =
      """
      import json, struct, sys, numpy
      from pxr import Sdf, Usd, UsdGeom, Vt
      data = open(sys.argv[1], "rb").read()
      size = struct.unpack_from("<I", data, 12)[0]
      gltf = json.loads(data[20:20 + size])
      def read(index, kind, width):
          accessor = gltf["accessors"][index]
          start = 28 + size + gltf["bufferViews"][accessor["bufferView"]].get("byteOffset", 0)
          return numpy.frombuffer(data, kind, accessor["count"] * width, start).reshape(-1, width)
      part = gltf["meshes"][0]["primitives"][0]
      named = part["attributes"]
      stage = Usd.Stage.CreateNew(sys.argv[2])
      mesh = UsdGeom.Mesh.Define(stage, "/Torus")
      corners = read(part["indices"], "<i4", 1).ravel()
      mesh.CreateSubdivisionSchemeAttr("none")
      mesh.CreateFaceVertexIndicesAttr(Vt.IntArray.FromNumpy(corners))
      mesh.CreateFaceVertexCountsAttr(Vt.IntArray([3] * (len(corners) // 3)))
      mesh.CreatePointsAttr(Vt.Vec3fArray.FromNumpy(read(named["POSITION"], "<f4", 3)))
      if "NORMAL" in named:
          mesh.CreateNormalsAttr(Vt.Vec3fArray.FromNumpy(read(named["NORMAL"], "<f4", 3)))
      if "TEXCOORD_0" in named:
          uvs = UsdGeom.PrimvarsAPI(mesh).CreatePrimvar("st", Sdf.ValueTypeNames.TexCoord2fArray, "vertex")
          uvs.Set(Vt.Vec2fArray.FromNumpy(read(named["TEXCOORD_0"], "<f4", 2)))
      stage.Save()
      """;

  private static final String QUAD =
      """
      def Mesh "Leaf" {
        int[] faceVertexCounts = [4]
        int[] faceVertexIndices = [0, 1, 2, 3]
        point3f[] points = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)]
      }
      """;

  @Override
  public void measure(Report report, Inputs inputs) throws Exception {
    crate(report, inputs);
    growth(report, inputs, "10,000 references, each to a file", 10_000, UsdBenchmark::references);
    growth(report, inputs, "A million instances", 1_000_000, UsdBenchmark::instances);
  }

  private static void crate(Report report, Inputs inputs) throws Exception {
    Path workloads = inputs.workloads().orElse(null);
    String python = System.getenv("BACKLOT_USD_PYTHON");
    if (workloads == null || python == null) {
      report.skipped("A crate", "it needs the workloads, and BACKLOT_USD_PYTHON to write it");
      return;
    }
    Path glb = workloads.resolve("torus.glb");
    Path crate = inputs.newFolder().resolve("torus.usdc");
    var unused = Cost.of(inputs, Map.of(), python, "-c", MAKE, glb, crate);
    try (ResourceCompiler compiler =
        ResourceCompiler.builder().cacheFolder(inputs.newFolder()).build()) {
      double[][] times = new double[2][RUNS];
      for (int run = 0; run < 2 * RUNS; run++) {
        Path source = run % 2 == 0 ? crate : glb;
        times[run % 2][run / 2] =
            Timing.millis(() -> compiler.recompile(source, Map.of(), Progress.NONE));
      }
      report.within(
          "A million triangles as a crate",
          Timing.median(times[0]),
          "GLB",
          Timing.median(times[1]),
          "ms",
          1.25);
    }
    List<Cost> ours = new ArrayList<>();
    List<Cost> theirs = new ArrayList<>();
    for (int run = 0; run < RUNS; run++) {
      ours.add(compile(inputs, crate));
      theirs.add(compile(inputs, glb));
    }
    report.within(
        "The same, whole process",
        Cost.median(ours).millis(),
        "GLB",
        Cost.median(theirs).millis(),
        "ms",
        1.25);
  }

  private interface Stage {
    /** Returns the root layer's prims, and may write other layers. */
    String write(Path folder, int count) throws IOException;
  }

  private static void growth(Report report, Inputs inputs, String what, int count, Stage stage)
      throws Exception {
    Cost tenth = compile(inputs, count / 10, stage);
    Cost whole = compile(inputs, count, stage);
    report.within(what, whole.millis(), "a tenth", tenth.millis(), "ms", 10);
    report.within("Its largest process", whole.megabytes(), "a tenth", tenth.megabytes(), "MB", 10);
  }

  private static Cost compile(Inputs inputs, int count, Stage stage) throws Exception {
    Path folder = inputs.newFolder();
    return compile(
        inputs,
        Files.writeString(folder.resolve("root.usda"), "#usda 1.0\n" + stage.write(folder, count)));
  }

  private static Cost compile(Inputs inputs, Path source) throws Exception {
    return Cost.of(
        inputs,
        Map.of("BACKLOT_CACHE_DIR", inputs.newFolder().toString()),
        inputs.launcher(),
        "compile",
        source,
        "--out",
        inputs.newFolder());
  }

  private static String references(Path folder, int count) throws IOException {
    StringBuilder prims = new StringBuilder();
    for (int i = 0; i < count; i++) {
      Files.writeString(folder.resolve(i + ".usda"), "#usda 1.0\n" + QUAD);
      prims.append(
          """
          def "Leaf%d" (references = @./%d.usda@</Leaf>) {
            double3 xformOp:translate = (%d, 0, %d)
            uniform token[] xformOpOrder = ["xformOp:translate"]
          }
          """
              .formatted(i, i, i % 100, i / 100));
    }
    return prims.toString();
  }

  private static String instances(Path folder, int count) {
    return """
    def PointInstancer "Field" {
      rel prototypes = </Field/Leaf>
      int[] protoIndices = [%s]
      point3f[] positions = [%s]
      %s
    }
    """
        .formatted(
            "0, ".repeat(count),
            IntStream.range(0, count)
                .mapToObj(i -> "(" + i % 1000 + ", 0, " + i / 1000 + ")")
                .collect(Collectors.joining(", ")),
            QUAD);
  }
}
