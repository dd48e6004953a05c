package dev.backlot.catalog.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.base.CaseFold;
import dev.backlot.catalog.appearance.Appearance;
import dev.backlot.catalog.entry.AssetFile;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.entry.Names;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.Facts;
import dev.backlot.catalog.facts.ModelContents;
import dev.backlot.catalog.problems.Findings;
import dev.backlot.catalog.problems.UnusedTextures;
import dev.backlot.catalog.scan.Inventory;
import dev.backlot.catalog.words.Vocabulary;
import dev.backlot.compiler.Reference;
import dev.backlot.format.Bounds;
import dev.backlot.format.ModelFacts;
import dev.backlot.format.TextureFacts;
import dev.backlot.format.Vec3;
import dev.backlot.marks.Mark;
import dev.backlot.marks.MarkStore;
import dev.backlot.marks.Marks;
import dev.backlot.marks.SearchText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryTest {
  private static final Path ROOT = Path.of("art").toAbsolutePath();

  private final Inventory inventory = new Inventory(ROOT);
  private final Findings findings;

  private final Marks marks;

  QueryTest(@TempDir Path config) throws IOException {
    MarkStore store = new MarkStore(config, notice -> {});
    store.edit(
        editor -> {
          editor.set(
              Mark.Kind.TAG,
              "Hero",
              List.of(ROOT.resolve("old cart.fbx"), ROOT.resolve("wood.png")),
              true);
          editor.set(Mark.Kind.TAG, "hero prop", List.of(ROOT.resolve("spare.png")), true);
          editor.set(
              Mark.Kind.COLLECTION, "Level (1)", List.of(ROOT.resolve("old cart.fbx")), true);
          editor.set(Mark.Kind.FAVOURITE, "", List.of(ROOT.resolve("spare.png")), true);
          editor.setNote(List.of(ROOT.resolve("wood.png")), "Fix the Seam");
        });
    marks = store.marks();
    model("props/Crate_big.GLB", 80_000, "wood.png", List.of("Open"));
    model("props/crate_lod1.obj", 50_000, null, List.of());
    model("old cart.fbx", 12, "wood.png", List.of());
    add("cafe\u0301.obj", AssetKind.MODEL, 3_000_000)
        .learn(new Facts.Failed("", "Cut short.", List.of()), 0);
    texture("wood.png", 4096);
    texture("spare.png", 4095);
    findings =
        new Findings(
            entries(),
            List.of(),
            new UnusedTextures(
                Set.of(inventory.find(ROOT.resolve("spare.png")).orElseThrow()), List.of()),
            CatalogEntry::name);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          CRATE                      | Crate_big.GLB crate_lod1.obj
          crate type:model tris>50k  | Crate_big.GLB
          tris >= 50,000             | Crate_big.GLB crate_lod1.obj
          tris<0.05M                 | old cart.fbx
          tris:12                    | old cart.fbx
          width>=4096                | wood.png
          width>=4k                  | wood.png
          type:textures -wood        | spare.png
          *.glb                      | Crate_big.GLB
          crate_lod?.*               | crate_lod1.obj
          props\\*.obj               | crate_lod1.obj
          props/                     | Crate_big.GLB crate_lod1.obj
          "old cart"                 | old cart.fbx
          ext:FBX                    | old cart.fbx
          size>2mb                   | café.obj
          CAF\u00c9                  | café.obj
          is:failed                  | café.obj
          is:unused                  | spare.png
          is:loaded                  | wood.png
          is:missing                 | crate_lod1.obj
          is:animated                | Crate_big.GLB
          wood tris>                 | wood.png
          """)
  void aSearchFindsExactlyWhatItsTermsSay(String text, String expected) {
    Query query = query(text);
    String found =
        entries().stream().filter(query).map(CatalogEntry::name).collect(Collectors.joining(" "));
    assertThat(CaseFold.of(found)).isEqualTo(CaseFold.of(expected));
    assertThat(query.mistakes()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "memory>67.1mb, wood.png",
    "map>=4k, wood.png",
    "is:npot, spare.png",
    "is:nouv, crate_lod1.obj",
    "materials:2 bones>30 clips>0 parts=1, Crate_big.GLB",
    "metres<1m, old cart.fbx",
    "metres=12cm, old cart.fbx"
  })
  void aSearchFindsWhatIsOverABudget(String text, String expected) {
    aSearchFindsExactlyWhatItsTermsSay(text, expected);
  }

  @ParameterizedTest
  @CsvSource({"polys>5, 'polys'", "tris>many, 'many'", "is:big, 'is:'", "type:sound, 'type:'"})
  void aTermThatIsNotUnderstoodIsNamed(String text, String named) {
    assertThat(query(text).mistakes()).singleElement().asString().contains(named);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    tag:hero                          | old cart.fbx wood.png
    tag:"hero prop"                   | spare.png
    tag:hero* type:texture            | spare.png wood.png
    in:"level (1)"                    | old cart.fbx
    is:favorite                       | spare.png
    note:seam                         | wood.png
    modified>7d                       | old cart.fbx
    modified<7d tag:hero              | wood.png
    cart OR wood                      | old cart.fbx wood.png
    cart OR wood type:texture         | old cart.fbx wood.png
    (cart OR wood) type:texture       | wood.png
    type:texture -(tag:hero OR crate) | spare.png
    (cart OR                          | old cart.fbx
    """)
  void marksAgesAndAlternativesNarrowASearch(String text, String expected) {
    aSearchFindsExactlyWhatItsTermsSay(text, expected);
  }

  @ParameterizedTest
  @CsvSource({
    "tga:hero, Did you mean 'tag'?",
    "is:favuorite, Did you mean 'favourite'?",
    "modified<soon, modified<7d",
    "tris>5k or wood, Write OR",
    "tris>5k && wood, Write OR",
    "`tris>5k`, Unknown filter"
  })
  void aMistypedTermIsExplained(String text, String advice) {
    assertThat(query(text).mistakes()).singleElement().asString().contains(advice);
  }

  @Test
  void aSearchSaysWhetherItsResultCanStillChange() {
    assertThat(
            Stream.of("name:crate modified<7d", "tris>5", "is:unused")
                .map(text -> query(text).usesFacts()))
        .containsExactly(false, true, true);
    assertThat(Stream.of("tris>5", "-is:loaded").map(text -> query(text).usesLoader()))
        .containsExactly(false, true);
  }

  @Test
  void aSavedSearchFollowsARenamedTag() {
    assertThat(
            SearchText.renamed(
                "(tag:Hero OR -tag:\"hero\") tag:heroes hero", "tag", "hero", "main cast"))
        .isEqualTo("(tag:\"main cast\" OR -tag:\"main cast\") tag:heroes hero");
  }

  @Test
  void namesAreOrderedAsPeopleCount() {
    List<String> ordered =
        List.of(
            "a", "a/z", "a b", "rock.obj", "rock2.obj", "rock010.obj", "rock11.obj", "rock_a.obj");
    assertThat(
            ordered.stream().sorted(String::compareTo).sorted(Comparator.comparing(Names::sortKey)))
        .containsExactlyElementsOf(ordered);
  }

  @Test
  void aPatternOfManyStarsEnds() {
    assertThat(Names.matches("*a".repeat(60) + "b", "a".repeat(250))).isFalse();
  }

  private Query query(String text) {
    return new Query(
        text,
        new SearchContext(
            marks,
            new Vocabulary(),
            findings::isUnused,
            findings::isDuplicate,
            entry -> entry.name().equals("wood.png"),
            Twins.NONE,
            file -> new Appearance.Unknown(),
            ROOT,
            TimeUnit.DAYS.toMillis(10)));
  }

  private List<CatalogEntry> entries() {
    return inventory.contents(false, false).entries();
  }

  private CatalogEntry add(String name, AssetKind kind, long bytes) {
    return inventory.add(
        new AssetFile(
            ROOT.resolve(name),
            kind,
            bytes,
            TimeUnit.DAYS.toMillis(name.startsWith("old") ? 1 : 9)));
  }

  private void model(String name, long triangles, String texture, List<String> clips) {
    ModelFacts facts =
        new ModelFacts(
            triangles,
            3,
            0,
            0,
            new Bounds(Vec3.ZERO, new Vec3(1, 2, (double) triangles)),
            0,
            ModelFacts.Up.Y,
            0.01);
    Reference link =
        new Reference(
            "t.png",
            Reference.Kind.LINK,
            texture == null ? null : ROOT.resolve(texture),
            false,
            null,
            List.of());
    add(name, AssetKind.MODEL, 100)
        .learn(
            new Facts.OfModel(
                "",
                facts,
                new ModelContents(
                    1000,
                    0,
                    Collections.nCopies(clips.size() + 1, "paint"),
                    1,
                    40 * clips.size(),
                    texture == null,
                    false,
                    false,
                    List.of(),
                    "",
                    List.of(),
                    "",
                    ""),
                clips,
                List.of(link),
                List.of()),
            0);
  }

  private void texture(String name, int side) {
    TextureFacts facts = new TextureFacts("PNG", side, side, 1, false, null);
    add(name, AssetKind.TEXTURE, 100)
        .learn(new Facts.OfTexture("", facts, 4L * side * side, List.of()), 0);
  }
}
