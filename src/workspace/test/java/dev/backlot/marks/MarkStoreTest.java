package dev.backlot.marks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backlot.Pack;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MarkStoreTest {
  private static final Path CART = Path.of("/art/cart.obj");
  private static final Path WELL = Path.of("/art/props/well.obj");

  @TempDir Path config;
  private final List<String> notices = new ArrayList<>();

  /** Tags one more file after another, and prints each number once its edit has returned. */
  public static void main(String[] args) throws IOException {
    MarkStore store = new MarkStore(Path.of(args[0]), System.err::println);
    for (int i = 1; ; i++) {
      tag(store, "child", Path.of("/art/" + i + ".obj"));
      System.out.println(i);
    }
  }

  private MarkStore open() {
    return new MarkStore(config, notices::add);
  }

  private static List<Mark.Change> tag(MarkStore store, String name, Path... files)
      throws IOException {
    return store.edit(editor -> editor.set(Mark.Kind.TAG, name, List.of(files), true));
  }

  @Test
  void twoProcessesEditAtOnceAndAKillLosesNoFinishedEdit() throws Exception {
    Process child =
        new ProcessBuilder(
                ProcessHandle.current().info().command().orElseThrow(),
                "-Dorg.sqlite.tmpdir=" + config,
                "-cp",
                System.getProperty("java.class.path"),
                MarkStoreTest.class.getName(),
                config.toString())
            .start();
    MarkStore store = open();
    int finished = 0;
    try (BufferedReader lines = child.inputReader()) {
      for (int i = 0; i < 10; i++) {
        finished = Integer.parseInt(lines.readLine());
        tag(store, "own" + i, CART);
      }
    } finally {
      child.destroyForcibly().waitFor();
    }

    Marks marks = open().refresh();
    assertThat(marks.of(CART).tags()).hasSize(10);
    assertThat(IntStream.rangeClosed(1, finished))
        .allMatch(i -> marks.of(Path.of("/art/" + i + ".obj")).tags().contains("child"));
    assertThat(notices).isEmpty();
  }

  @Test
  void renamingOntoAnotherTagMergesThemAndCanBeUndone() throws IOException {
    MarkStore store = open();
    tag(store, "Prop", CART);
    tag(store, "props", CART, WELL);

    List<Mark.Change> merge = store.edit(editor -> editor.rename(Mark.Kind.TAG, "props", "PROP"));
    assertThat(open().refresh().names(Mark.Kind.TAG)).containsExactly("Prop");
    assertThat(store.marks().of(WELL).tags()).containsExactly("Prop");

    store.edit(editor -> editor.revert(merge));
    assertThat(open().refresh().of(CART).tags()).containsExactly("Prop", "props");
    assertThat(store.marks().of(WELL).tags()).containsExactly("props");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "This is no database, though it is long enough to have a header."})
  void aDamagedDatabaseIsSetAsideAndItsBackupMergesWithLaterMarks(String damage)
      throws IOException {
    MarkStore before = open();
    tag(before, "old", CART);
    before.backUp();
    Files.writeString(config.resolve("library.db"), damage);

    MarkStore store = open();
    tag(store, "new", CART);
    store.backUp();

    assertThat(notices).singleElement().asString().contains("is damaged", "library.db.damaged");
    assertThat(store.offeredBackup()).isPresent();
    store.restore();
    assertThat(open().refresh().of(CART).tags()).containsExactly("new", "old");
    assertThat(store.offeredBackup()).isEmpty();
  }

  @Test
  void theBackupOfADeletedDatabaseIsOfferedAndNotOverwritten() throws IOException {
    MarkStore before = open();
    tag(before, "old", CART);
    before.backUp();
    Files.delete(config.resolve("library.db"));

    MarkStore store = open();
    tag(store, "new", CART);
    store.backUp();
    store.restore();

    assertThat(store.marks().of(CART).tags()).containsExactly("new", "old");
  }

  @ParameterizedTest
  @ValueSource(strings = {"library-1.db", "library-2.db"})
  void aDatabaseOfEachVersionOpensWhole(String name) throws IOException {
    sample(name, "library.db");

    Marks marks = open().refresh();

    assertThat(marks.roots()).containsExactly(Path.of("/art"));
    assertHoldsTheSample(marks);
  }

  @Test
  void aSearchOfVersionOneKeepsItsMeaningBeforeAndAfterAnEdit() throws Exception {
    try (Connection old =
            DriverManager.getConnection("jdbc:sqlite:" + sample("library-1.db", "library.db"));
        Statement statement = old.createStatement()) {
      statement.execute("INSERT INTO marks VALUES ('SEARCH', 'Crates', '', 'rate -lod')");
    }

    assertThat(open().refresh().query("Crates")).contains("name:rate -name:lod");
    open().edit(editor -> editor.set(Mark.Kind.TAG, "new", List.of(CART), true));
    assertThat(open().refresh().query("Crates")).contains("name:rate -name:lod");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
        crate                   | name:crate
        (oak OR pine) tris > 5k | (name:oak OR name:pine) tris>5k
        "old cart" -tag:hero    | name:"old cart" -tag:hero
        -(*.glb AND props/)     | -(name:*.glb AND name:props/)
        """)
  void theWordsOfVersionOneBecomeNames(String saved, String now) {
    assertThat(SearchText.fromVersion1(saved)).isEqualTo(now);
  }

  @ParameterizedTest
  @ValueSource(strings = {"marks-1.json", "marks-2.json"})
  void sharedMarksOfEachVersionOpenWholeAndAreWrittenAsTheLatest(String name) throws IOException {
    Path file = sample(name, "in.json");
    Marks marks = SharedMarks.read(file, Path.of("/art"));
    assertHoldsTheSample(marks);

    SharedMarks.write(marks, Path.of("/art"), config.resolve("out.json"));
    assertThat(config.resolve("out.json"))
        .hasSameTextualContentAs(sample("marks-2.json", "latest.json"), UTF_8);
  }

  @Test
  void anImportMergesAndLosesNothingOfEitherSide() throws IOException {
    MarkStore store = open();
    tag(store, "HERO", WELL);
    store.edit(
        editor -> {
          editor.setNote(List.of(CART), "Mine");
          editor.saveSearch("Heavy", "tris>1m");
        });
    Marks shared = SharedMarks.read(sample("marks-1.json", "in.json"), Path.of("/art"));

    store.edit(editor -> editor.merge(shared));

    assertThat(store.marks().of(CART))
        .isEqualTo(new FileMarks(true, List.of("HERO"), List.of(), "Mine\nRäder <fix>"));
    assertThat(store.marks().names(Mark.Kind.SEARCH)).hasSize(2);
    assertThat(store.edit(editor -> editor.merge(shared))).isEmpty();
  }

  @Test
  void sharedMarksAreReadAsPeopleSaveThemAndStayBelowTheirRoot() throws IOException {
    Pack pack = new Pack(config);
    Path model = pack.strip("art/Props/Well.obj", 1);
    String json =
        "\uFEFF{\"version\": 1,\r\n\"assets\": [{\"path\": \"%s\", \"favourite\": true}]}";

    assertThat(
            SharedMarks.read(
                    pack.text("a.json", json.formatted("props\\\\well.OBJ")), pack.path("art"))
                .files())
        .containsExactly(model);
    assertThatThrownBy(
            () ->
                SharedMarks.read(pack.text("a.json", json.formatted("../x.obj")), pack.path("art")))
        .hasMessageContaining("does not lie below");
  }

  private static void assertHoldsTheSample(Marks marks) {
    assertThat(marks.of(CART))
        .isEqualTo(new FileMarks(true, List.of("hero"), List.of(), "Räder <fix>"));
    assertThat(marks.of(WELL)).isEqualTo(new FileMarks(false, List.of(), List.of("Village"), ""));
    assertThat(marks.query("Heavy")).contains("tris>50k");
  }

  private Path sample(String name, String as) throws IOException {
    try (InputStream in = MarkStoreTest.class.getResourceAsStream(name)) {
      Files.copy(in, config.resolve(as));
    }
    return config.resolve(as);
  }
}
