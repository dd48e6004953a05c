package dev.backlot.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backlot.base.FileDigests;
import dev.backlot.base.Notices;
import dev.backlot.compiler.internal.plugin.Plugins;
import dev.backlot.compiler.resolve.InputStamps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ResolverTest extends StudioTest {
  private final InputStamps inputs =
      new InputStamps(
          new Plugins(Plugin.class.getClassLoader(), List.of(), new Notices()), Limits.DEFAULT);
  private final List<Input> consulted = new ArrayList<>();

  private Reference resolve(String written) {
    Path source = studio.path("pack/models/cart.fbx");
    consulted.add(InputStamps.contents(source));
    return inputs
        .resolver(source, false, consulted::add)
        .resolve(written, source, Reference.Kind.LINK);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          wood.png                         | models/wood.png               | false
          ./maps/../maps/wood.png          | models/maps/wood.png          | false
          ../shared/wood.png               | shared/wood.png               | false
          old%20wood+caf%C3%A9.png         | models/old wood+café.png      | false
          100%.png                         | models/100%.png               | false
          maps\\wood.png                   | models/maps/wood.png          | true
          ..\\shared\\wood.png             | shared/wood.png               | true
          gone/../wood.png                 | models/wood.png               | false
          Art/Wood.PNG                     | models/art/wood.png           | true
          ДЕРЕВО.png                       | models/дерево.png             | true
          cafe\u0301.png                   | models/caf\u00e9.png          | true
          caf\u00e9.png                    | models/cafe\u0301.png         | true
          "old wood.png"                   | models/old wood.png           | true
          ` wood.png `                     | models/wood.png               | true
          D:\\art\\cart\\wood.png          | models/wood.png               | true
          D:wood.png                       | models/wood.png               | true
          C:/work/skins/red/wood.png       | models/skins/red/wood.png     | true
          /home/someone/wood.png           | models/Textures/wood.png      | true
          file:///C:/my%20art/old%20oak.png| models/old oak.png            | true
          //textures/wood.png              | models/textures/wood.png      | true
          \\\\server\\share\\wood.png      | models/wood.png               | true
          https://example.org/a/wood.png   | models/wood.png               | true
          wood.png                         | models/cart.fbm/wood.png      | true
          wood.png                         | Textures/wood.png             | true
          """)
  @EnabledOnOs(OS.LINUX)
  void findsAFileHoweverItIsWritten(String written, String onDisk, boolean guessed) {
    studio.write("pack/models/cart.fbx");
    Path file = studio.write("pack/" + onDisk);
    Reference reference = resolve(written);
    assertThat(reference.found()).isEqualTo(file);
    assertThat(reference.guessed()).isEqualTo(guessed);
    assertThat(reference.written()).isEqualTo(written);
    assertThat(inputs.isFresh(consulted, FileDigests.UNKEPT)).isTrue();
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void anExactMatchAlwaysWins() {
    for (String rival : List.of("A B.png", "a b.PNG", "textures/a b.png", "A%20B.png")) {
      studio.write("pack/models/" + rival);
    }
    Path decoded = studio.write("pack/models/a b.png");
    assertThat(resolve("a%20b.png").found()).isEqualTo(decoded);
    Path literal = studio.write("pack/models/a%20b.png");
    assertThat(resolve("a%20b.png").found()).isEqualTo(literal);
  }

  @Test
  void anAbsolutePathThatExistsIsTakenAtItsWord() {
    studio.write("pack/models/wood.png");
    Path far = studio.write("library/wood.png");
    assertThat(resolve(far.toString()).found()).isEqualTo(far);
    assertThat(resolve(far.toUri().toString()).found()).isEqualTo(far);
  }

  @Test
  void theLongestEndOfAPathWins() {
    studio.write("pack/models/skin.png");
    Path red = studio.write("pack/models/red/skin.png");
    assertThat(resolve("E:\\job\\red\\skin.png").found()).isEqualTo(red);
  }

  @Test
  void aMissNamesThePlacesTriedAndASearchFolderMendsIt() {
    studio.write("pack/models/textures/other.png");
    Reference missing = resolve("old/wood.png");
    assertThat(missing.found()).isNull();
    assertThat(missing.tried())
        .containsExactly(
            studio.path("pack/models/old/wood.png"),
            studio.path("pack/models/wood.png"),
            studio.path("pack/models/textures/wood.png"));

    Path located = studio.write("library/Wood.png");
    inputs.setSearchFolders(List.of(located.getParent()));
    assertThat(inputs.isFresh(consulted, FileDigests.UNKEPT)).isFalse();
    assertThat(resolve("old/wood.png").found()).isEqualTo(located);
  }

  @ParameterizedTest
  @ValueSource(strings = {"/", "\\\\", "file://", "smb://", "http://"})
  void aShareOrUrlIsNotTouchedEvenWhereItWouldLeadToAFile(String prefix) {
    Path file = studio.write("elsewhere/wood.png");
    String path = prefix.equals("/") ? file.toString() : file.toString().substring(1);
    assertThat(resolve(prefix + path).found()).isNull();
    assertThat(consulted).allMatch(input -> input.path().startsWith(studio.path("pack")));
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void devicesPipesAndFoldersAreNotFiles() throws IOException, InterruptedException {
    Path folder = studio.write("pack/models/folder.png/inner").getParent();
    Path pipe = folder.resolveSibling("pipe.script");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();
    Files.createSymbolicLink(folder.resolveSibling("zero.png"), Path.of("/dev/zero"));

    for (String written :
        List.of("folder.png", "PIPE.script", "zero.png", "/dev/zero", "/proc/self/status")) {
      assertThat(resolve(written).found()).as(written).isNull();
    }
    assertThatThrownBy(() -> compile(pipe)).hasMessageContaining("not an ordinary file");
  }

  @Test
  void anyTextIsAMissAndNeverAnError() {
    String[] pieces = {
      "/", "\\", "..", ".", "%", "%2F", "%00", "\0", "\"", " ", "C:", "file:", "é", "\ud800", "zq"
    };
    Random random = new Random(7);
    for (int round = 0; round < 500; round++) {
      StringBuilder written = new StringBuilder();
      random.ints(random.nextInt(8), 0, pieces.length).forEach(i -> written.append(pieces[i]));
      assertThat(resolve(written.toString()).found()).as("%s", written).isNull();
    }
    assertThat(resolve("a/".repeat(2000)).found()).isNull();
    assertThat(resolve("a/".repeat(1_000_000)).found()).isNull();
  }
}
