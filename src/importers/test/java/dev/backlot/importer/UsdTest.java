package dev.backlot.importer;

import static dev.backlot.compiler.CompileException.Reason.DAMAGED;
import static dev.backlot.compiler.CompileException.Reason.TOO_LARGE;
import static dev.backlot.compiler.CompileException.Reason.UNSUPPORTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backlot.format.Attribute;
import dev.backlot.format.Material;
import dev.backlot.format.Material.Slot;
import dev.backlot.format.Model;
import dev.backlot.format.Node;
import dev.backlot.format.Primitive;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.TextureBinding.Channel;
import dev.backlot.format.Vec3;
import dev.backlot.format.pose.Extent;
import dev.backlot.format.pose.Pose;
import dev.backlot.format.pose.PosedModel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What OpenUSD's boxes cannot show: surfaces, packages, variants, and bad stages. */
class UsdTest extends Importing {
  private static final String HEAD = "#usda 1.0\n";

  private static String quad(String more) {
    return """
    def Mesh "Quad" {
      int[] faceVertexCounts = [4]
      int[] faceVertexIndices = [0, 1, 2, 3]
      point3f[] points = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)]
      %s
    }
    """
        .formatted(more);
  }

  /** Takes the surface's inputs, and those of the texture {@code </M/T>}. */
  private static String textured(String surface, String texture) {
    return HEAD
        + quad(
            """
            rel material:binding = </M>
            texCoord2f[] primvars:st = [(0, 0), (2, 0), (2, 1), (0, 1)] (interpolation = "vertex")
            """)
        + """
        def Material "M" {
          token outputs:surface.connect = </M/S.outputs:surface>
          def Shader "S" { token info:id = "UsdPreviewSurface"; %s }
          def Shader "T" { token info:id = "UsdUVTexture"; asset inputs:file = @a.png@; %s }
          def Shader "P" {
            token info:id = "UsdTransform2d"
            float inputs:rotation = 90
            float2 inputs:scale = (2, 3)
            float2 inputs:translation = (0.5, 0.25)
          }
        }
        """
            .formatted(surface, texture);
  }

  private static byte[] usdz(Object... namesAndContents) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(file)) {
      for (int i = 0; i < namesAndContents.length; i += 2) {
        zip.putNextEntry(new ZipEntry((String) namesAndContents[i]));
        zip.write(bytes(namesAndContents[i + 1]));
      }
    }
    return file.toByteArray();
  }

  @Test
  void primvarsHaveEveryInterpolationAndMayBeIndexed() throws IOException {
    Primitive part =
        part(
            model(
                "a.usda",
                HEAD
                    + quad(
                        """
                        texCoord2f[] primvars:st = [(0.5, 0.25), (0, 1)] (interpolation = "faceVarying")
                        int[] primvars:st:indices = [1, 0, 1, 1]
                        color3f[] primvars:displayColor = [(0, 1, 0)] (interpolation = "uniform")
                        float[] primvars:displayOpacity = [1, 0, 1, 1] (interpolation = "varying")
                        normal3f[] normals = [(0, 0.6, 0.8)] (interpolation = "constant")
                        """)));
    assertNear(valueAt(part, Attribute.UV0, 1, 0, 0), 0.5, 0.75);
    assertNear(valueAt(part, Attribute.COLOUR, 1, 0, 0), 0, 1, 0, 0);
    assertNear(valueAt(part, Attribute.NORMAL, 1, 0, 0), 0, 0.6, 0.8);
  }

  @Test
  void aLeftHandedFaceIsTurnedOver() throws IOException {
    assertFacesForward(
        part(
            model(
                "a.usda",
                HEAD
                    + quad("token orientation = \"leftHanded\"")
                        .replace("0, 1, 2, 3", "3, 2, 1, 0"))));
  }

  @ParameterizedTest
  @CsvSource({"catmullClark, 4", "none, 6"})
  void aCageIsSmoothAndAPlainMeshIsFlat(String scheme, int vertices) throws IOException {
    String folded =
        quad("token subdivisionScheme = \"" + scheme + "\"")
            .replace("[4]", "[3, 3]")
            .replace("0, 1, 2, 3", "0, 1, 2, 0, 2, 3")
            .replace("(0, 1, 0)", "(0, 1, 3)");
    assertThat(model("a.usda", HEAD + folded).facts().vertices()).isEqualTo(vertices);
  }

  @ParameterizedTest
  @CsvSource({"rightHanded, 1", "leftHanded, -1"})
  void aCageIsSmoothAcrossItsSubsets(String orientation, int up) throws IOException {
    Model roof =
        model(
            "a.usda",
            HEAD
                + """
                def Material "M" {}
                def Mesh "Roof" {
                  token orientation = "%s"
                  int[] faceVertexCounts = [3, 3]
                  int[] faceVertexIndices = [0, 1, 2, 1, 0, 3]
                  point3f[] points = [(0, 1, 0), (0, 1, 1), (1, 0, 0), (-1, 0, 0)]
                  def GeomSubset "Left" { int[] indices = [1]; rel material:binding = </M> }
                }
                """
                    .formatted(orientation));
    assertThat(roof.primitives().toList())
        .hasSize(2)
        .allSatisfy(side -> assertNear(valueAt(side, Attribute.NORMAL, 0, 1, 0), 0, up, 0));
  }

  @ParameterizedTest
  @CsvSource({
    "Cube, double size = 3, 3, 3, 3",
    "Sphere, double radius = 2, 4, 4, 4",
    "Cylinder, double height = 5, 2, 2, 5",
    "Cone, token axis = \"X\"; double height = 5, 5, 2, 2",
    "Capsule, token axis = \"Y\", 1, 2, 1",
    "Plane, double width = 6, 6, 2, 0"
  })
  void aBuiltInShapeHasItsSizeAndAxis(String type, String inputs, int x, int y, int z)
      throws IOException {
    Model model = model("a.usda", HEAD + "def " + type + " \"A\" { " + inputs + " }");
    assertNear(model.facts().bounds().size(), x, y, z);
  }

  @Test
  void pointsAndCamerasAreRead() throws IOException {
    Model model =
        model(
            "a.usda",
            HEAD
                + """
                def Points "Dust" { point3f[] points = [(0, 0, 0), (1, 2, 3)] }
                def Camera "Eye" { float focalLength = 10; float verticalAperture = 20 }
                """);
    assertThat(model.facts().points()).isEqualTo(2);
    assertThat(model.viewpoints().get(0).height()).isCloseTo(Math.PI / 2, within(1e-6));
  }

  @Test
  void aTextureKeepsItsChannelItsPlaceAndItsColourSpace() throws IOException {
    TextureBinding map =
        material(
                model(
                    "a.usda",
                    textured(
                        "float inputs:roughness.connect = </M/T.outputs:g>",
                        """
                        float4 inputs:scale = (1, -1, 1, 1); float4 inputs:bias = (0, 1, 0, 0)
                        token inputs:sourceColorSpace = "sRGB"; token inputs:wrapT = "mirror"
                        float2 inputs:st.connect = </M/P.outputs:result>
                        """)))
            .textures()
            .get(Slot.ROUGHNESS);
    assertThat(map.channel()).isEqualTo(new Channel(1, -1, 1, true));
    assertThat(map.sampler().wrapV()).isEqualTo(TextureBinding.Wrap.MIRROR);
    // (s, t) = (1, 1) is scaled to (2, 3), turned to (-3, 2), and moved to (-2.5, 2.25).
    TextureBinding.UvTransform place = map.transform();
    assertNear(new double[] {place.uu() + place.u0(), place.vu() + place.v0()}, -2.5, 1 - 2.25);
  }

  @Test
  void theSpecularWorkflowAndACutOutAreRead() throws IOException {
    Material material =
        material(
            model(
                "a.usda",
                textured(
                    """
                    int inputs:useSpecularWorkflow = 1; color3f inputs:specularColor = (1, 0.5, 0)
                    color3f inputs:diffuseColor.connect = </M/T.outputs:rgb>
                    float inputs:opacity.connect = </M/T.outputs:a>; float inputs:opacityThreshold = 0.25
                    """,
                    "token inputs:sourceColorSpace = \"raw\"")));
    assertThat(material.shading()).isEqualTo(Material.Shading.SPECULAR_GLOSSINESS);
    assertNear(material.specular(), 1, 0.5, 0);
    assertThat(material.alpha()).isEqualTo(Material.Alpha.MASK);
    assertThat(material.alphaCutoff()).isEqualTo(0.25);
    assertThat(material.textures().get(Slot.BASE_COLOUR).srgb(Slot.BASE_COLOUR)).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "float inputs:opacity = 0.5 | | 0 | 1",
        "float inputs:opacity.connect = </M/T.outputs:a> | | 1 | 0",
        "float inputs:opacity.connect = </M/T.outputs:a> | float4 inputs:scale = (1, 1, 1, -1); float4 inputs:bias = (0, 0, 0, 1) | -1 | 1"
      })
  void aColoursAlphaCountsOnlyAsItIsConnected(
      String opacity, String texture, double scale, double bias) throws IOException {
    write("a.png", Images.png());
    String surface = "color3f inputs:diffuseColor.connect = </M/T.outputs:rgb>; " + opacity;
    Material material =
        material(model("a.usda", textured(surface, texture == null ? "" : texture)));
    assertThat(material.textures().get(Slot.BASE_COLOUR).channel())
        .extracting("scale", "bias")
        .containsExactly(scale, bias);
  }

  @Test
  void primvarsFeedOtherInputsThanTheColour() throws IOException {
    Model model =
        model(
            "a.usda",
            HEAD
                + quad(
                    "rel material:binding = </M>; float[] primvars:o = [0.2]; float[] primvars:r = [0.125]")
                + """
        def Material "M" {
          token outputs:surface.connect = </M/S.outputs:surface>
          def Shader "S" {
            token info:id = "UsdPreviewSurface"
            float inputs:opacity.connect = </M/O.outputs:result>
            float inputs:roughness.connect = </M/R.outputs:result>
          }
          def Shader "O" { token info:id = "UsdPrimvarReader_float"; string inputs:varname = "o" }
          def Shader "R" { token info:id = "UsdPrimvarReader_float"; string inputs:varname = "r" }
        }
        """);
    assertThat(material(model).roughness()).isEqualTo(0.125);
    assertThat(material(model).alpha()).isEqualTo(Material.Alpha.BLEND);
    assertNear(value(part(model), Attribute.COLOUR, 0), 1, 1, 1, 0.2);
  }

  @Test
  void aMovingMatrixKeepsItsShear() throws IOException {
    Model model =
        model(
            "a.usda",
            HEAD
                + "(startTimeCode = 0; endTimeCode = 24)\n"
                + quad(
                    """
        matrix4d xformOp:transform.timeSamples = {
          0: ((1, 0, 0, 0), (1, 1, 0, 0), (0, 0, 1, 0), (0, 0, 0, 1)),
          24: ((1, 0, 0, 0), (1, 1, 0, 0), (0, 0, 1, 0), (5, 0, 0, 1))
        }
        uniform token[] xformOpOrder = ["xformOp:transform"]
        """));
    assertNear(model.facts().bounds().size(), 2, 1, 0);
    assertThat(model.clips()).hasSize(1);
  }

  @Test
  void aHundredTurnsBetweenTwoKeysAreAClip() throws IOException {
    Model model =
        model(
            "a.usda",
            HEAD
                + "(startTimeCode = 0; endTimeCode = 240)\n"
                + quad(
                    "float xformOp:rotateZ.timeSamples = {0: 0, 240: 36000}; uniform token[] xformOpOrder = [\"xformOp:rotateZ\"]"));
    assertThat(model.clips()).hasSize(1);
  }

  @Test
  void aBlockedPrimvarIsInherited() throws IOException {
    Model model =
        model(
            "a.usda",
            HEAD
                + "def Xform \"A\" { color3f[] primvars:displayColor = [(1, 0, 0)]\n"
                + quad("color3f[] primvars:displayColor = None")
                + "}");
    assertNear(material(model).baseColour(), 1, 0, 0, 1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "rel look = </B>; rel material:binding = </Quad.look> | B",
        "rel collection:c:includes = </Quad>; rel material:binding:collection:Z = [</Quad.collection:c>, </A>]; rel material:binding:collection:g = [</Quad.collection:c>, </B>] | B",
        "rel material:binding = </A>; def GeomSubset \"S\" { int[] indices = [0]; token familyName = \"other\"; rel material:binding = </B> } | A",
        "rel collection:c:includes = </Quad/S>; rel material:binding:collection:a = [</Quad.collection:c>, </B>]; def GeomSubset \"S\" { int[] indices = [0]; token familyName = \"materialBind\" } | B"
      })
  void theMaterialIsTheOneThatOpenUsdBinds(String bindings, String name) throws IOException {
    Model model =
        model("a.usda", HEAD + quad(bindings) + "def Material \"A\" {}\ndef Material \"B\" {}");
    assertThat(material(model).name()).isEqualTo(name);
  }

  @Test
  void aLayerOfMaterialsShowsThemOnBalls() throws IOException {
    Model model = model("a.usda", textured("", "").replace("def Mesh", "over Mesh"));
    assertThat(model.metadata()).containsEntry(Model.SHOWS, "\"material\"");
    assertThat(model.materials()).extracting(Material::name).containsExactly("M");
  }

  @Test
  void aPackageMayHoldAnotherWithItsTiles() throws IOException {
    String tiled =
        textured("color3f inputs:diffuseColor.connect = </M/T.outputs:rgb>", "")
            .replace("a.png", "../Maps/a.<UDIM>.png");
    byte[] inner =
        usdz("geo/a.usda", tiled, "maps/a.1001.png", Images.png(), "maps/a.1002.png", Images.png());
    Model model =
        model("a.usdz", usdz("root.usda", HEAD + "(subLayers = [@./in.usdz@])", "in.usdz", inner));
    assertThat(job.embedded).containsOnlyKeys("a.1001.png", "a.1002.png");
    assertThat(model.primitives().map(Primitive::material).distinct()).hasSize(2);
  }

  @Test
  void variantsAreOfferedAndChosenAndTheirFilesAreKnown() throws IOException {
    write("b.png", Images.png());
    write("big.usda", HEAD + "def Cube \"A\" { double size = 8; asset map = @b.png@ }");
    String stage =
        HEAD
            + """
            def "A" (variantSets = "size"; variants = { string size = "small" }) {
              variantSet "size" = {
                "small" { def Cube "Box" {} }
                "big" (references = @big.usda@</A>) {}
              }
            }
            """;
    Model small = model("a.usda", stage);
    assertThat(small.variants()).containsExactly("size=big", "size=small");
    assertNear(small.facts().bounds().size(), 2, 2, 2);
    assertThat(job.spaces).containsKey("b.png");
    arguments.put("variant", "size=big");
    assertNear(model("a.usda", stage).facts().bounds().size(), 8, 8, 8);
    arguments.put("variant", "size=huge");
    assertRefused("a.usda", stage, UNSUPPORTED, "only size=big, size=small");
  }

  @Test
  void visibilityIsAnimatedAndAProxyIsListedButHidden() throws IOException {
    Model model =
        model(
            "a.usda",
            HEAD
                + "(endTimeCode = 48)"
                + quad("token visibility.timeSamples = { 0: \"inherited\", 24: \"invisible\" }")
                + "def Cube \"Proxy\" { token purpose = \"proxy\" }");
    assertThat(model.nodes()).extracting(Node::hidden).containsExactly(false, true);
    assertThat(new PosedModel(model, new Pose(0, 0.9, Map.of())).hides(0)).isFalse();
    assertThat(new PosedModel(model, new Pose(0, 1.1, Map.of())).hides(0)).isTrue();
  }

  @Test
  void aMovingPrimKeepsItsShear() throws IOException {
    Model model =
        model(
            "a.usda",
            HEAD
                + "(endTimeCode = 24)"
                + quad(
                    """
                    float3 xformOp:scale = (4, 1, 1); float xformOp:rotateZ.timeSamples = { 0: 0, 24: 45 }
                    token[] xformOpOrder = ["xformOp:scale", "xformOp:rotateZ"]
                    """));
    Vec3 size = Extent.of(new PosedModel(model, new Pose(0, 1, Map.of()))).bounds().size();
    assertNear(size, 4 * Math.sqrt(2), Math.sqrt(2), 0);
  }

  @Test
  void referencesToOneFileShareItsMesh() throws IOException {
    write("leaf.usda", HEAD + quad(""));
    String prim = "def \"%s\" (references = @leaf.usda@</Quad>) {}\n";
    Model model = model("a.usda", HEAD + prim.formatted("A") + prim.formatted("B"));
    assertThat(model.meshes()).hasSize(1);
    assertThat(model.facts().triangles()).isEqualTo(4);
  }

  @Test
  void aPartThatIsBoundOutsideItselfWearsEachCopysOwnMaterial() throws IOException {
    String stage =
        HEAD
            + "class \"Wheel\" {"
            + quad("rel material:binding = </Car/Paint>")
            + """
            }
            class "Car" {
              def "Wheel" (references = </Wheel>) {}
              def Material "Paint" {
                token outputs:surface.connect = </Car/Paint/S.outputs:surface>
                def Shader "S" { token info:id = "UsdPreviewSurface" }
              }
            }
            def "Plain" (references = </Car>) {}
            def "Shiny" (references = </Car>) { over "Paint" { over "S" { float inputs:metallic = 1 } } }
            """;
    assertThat(model("a.usda", stage).materials())
        .extracting(Material::metallic)
        .containsExactly(0.0, 1.0);
  }

  @Test
  void aFileAsEditorsSaveItIsTheSame() throws IOException {
    String saved = "\uFEFF" + (HEAD + "# A note\n" + quad("")).replace("\n", "\r\n");
    assertThat(model("a.usd", saved).facts().triangles()).isEqualTo(2);
    assertRefused("a.usda", saved.getBytes(StandardCharsets.UTF_16LE), UNSUPPORTED, "UTF-16");
  }

  @Test
  void aMissingDamagedOrCircularLayerCostsOnlyItself() throws IOException {
    write("cut.usda", HEAD + "def \"A\" {");
    String stage =
        HEAD
            + "(subLayers = [@gone.usda@, @cut.usda@, @a.usda@])"
            + quad("")
            + "def \"Loop\" { def \"Back\" (references = </Loop>) {} }"
            + "def PointInstancer \"P\" { rel prototypes = </P>; int[] protoIndices = [0]; point3f[] positions = [(0, 0, 0)] }";
    assertThat(model("a.usda", stage).facts().triangles()).isEqualTo(2);
    assertWarned("\"cut.usda\" is left out. The file ends");
    assertWarned("sublayer of itself");
    assertWarned("back to itself");
  }

  @Test
  void aDamagedMeshIsNamed() throws IOException {
    String broken = HEAD + quad("").replace("2, 3]", "2, 9]");
    assertRefused("a.usda", broken, DAMAGED, "\"/Quad\" is damaged");
    assertThat(model("a.usda", broken + "def Cube \"B\" {}").facts().triangles()).isEqualTo(12);
    assertWarned("\"/Quad\" is left out");
  }

  @Test
  void aStageThatExplodesIsRefused() throws IOException {
    write("0.usda", HEAD + "def \"A\" {" + quad("") + "}");
    StringBuilder diamonds = new StringBuilder(HEAD + "def \"L0\" {}\n");
    String tenfold = "";
    for (int level = 1; level < 20; level++) {
      String child = "def \"C%d\" (references = @" + (level - 1) + ".usda@</A>) {}\n";
      tenfold =
          HEAD
              + IntStream.range(0, 10)
                  .mapToObj(child::formatted)
                  .collect(Collectors.joining("", "def \"A\" {", "}"));
      write(level + ".usda", tenfold);
      diamonds.append(
          "def \"L%d\" (references = </L%d>; payload = </L%<d>) {}\n".formatted(level, level - 1));
    }
    assertRefused("a.usda", tenfold, TOO_LARGE, "4,000,000 objects");
    StringBuilder inward = new StringBuilder(HEAD + "def \"L0\" {" + quad("") + "}");
    for (int level = 1; level < 20; level++) {
      String child = "def \"C%d\" (references = </L" + (level - 1) + ">) {}\n";
      inward.append(
          IntStream.range(0, 10)
              .mapToObj(child::formatted)
              .collect(Collectors.joining("", "def \"L" + level + "\" {", "}")));
    }
    assertRefused("a.usda", inward.toString(), TOO_LARGE, "4,000,000 objects");
    assertRefused("a.usda", diamonds.toString(), TOO_LARGE, "arcs to one prim");
    assertRefused("a.usda", HEAD + "def \"A\" {".repeat(2000), TOO_LARGE, "1,000 levels");
    assertRefused("a.usda", HEAD + "(a = " + "[".repeat(2000), TOO_LARGE, "nested");
  }
}
