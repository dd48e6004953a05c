package dev.backlot.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.Pack;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WindowsArgumentsTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      textBlock =
          """
      inspect "my art\\樽 é.obj" -> inspect|my art\\樽 é.obj
      compile "C:\\my art\\" --out "D:\\a b\\" -> compile|C:\\my art\\|--out|D:\\a b\\
      compile "C:\\my art\\\\"  \\\\nas\\art\\ -> compile|C:\\my art\\|\\\\nas\\art\\
      find "tag:\\"two words\\" x" "" -> find|tag:"two words" x|
      find "tag:""two words"" x" --out="a b" -> find|tag:"two words" x|--out=a b
      """)
  void aLineIsReadAsItsWriterMeantIt(String typed, String words) {
    for (String program :
        List.of("\"C:\\a b\\java.exe\" -cp \"lib\\*\" dev.backlot.Main ", "Backlot.exe ")) {
      assertThat(WindowsArguments.of(program + typed)).containsExactly(words.split("\\|", -1));
    }
  }

  @Test
  void aWildcardOutsideQuotesStandsForWhatItMatches(@TempDir Path temp) {
    Stream.of("a.obj", "B.OBJ", "c.stl").forEach(name -> new Pack(temp).text(name, ""));
    String in = temp + "/";
    assertThat(WindowsArguments.of("x \"" + in + "\"*.obj \"" + in + "*.stl\" no*ne"))
        .containsExactly(in + "B.OBJ", in + "a.obj", in + "*.stl", "no*ne");
  }
}
