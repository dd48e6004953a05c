package dev.backlot.compiler.internal.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AddressTest {
  @Test
  void credentialsGoIntoTheRequestAndNeverIntoText() {
    assertThat(header("https://a.example", Map.of())).isEmpty();
    assertThat(header("https://a.example", Map.of("BACKLOT_REMOTE_TOKEN", "t0\n")))
        .contains("Bearer t0");
    assertThat(
            header(
                "https://a.example",
                Map.of("BACKLOT_REMOTE_USER", "a", "BACKLOT_REMOTE_PASSWORD", "b")))
        .contains("Basic YTpi");
    assertThat(header("https://a:b@a.example", Map.of())).contains("Basic YTpi");
    assertThat(Address.of("HTTPS://a:b@a.example:8/c/", Map.of()))
        .hasToString("https://a.example:8/c");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "hush",
        "ftp://a:hush@b",
        "http://a:hush @b",
        "http://b/?key=hush",
        "http://hush:99999"
      })
  void aWrongUrlIsNotQuoted(String url) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Address.of(url, Map.of()))
        .withMessageNotContaining("hush");
  }

  private static Optional<String> header(String url, Map<String, String> environment) {
    return Address.of(url, environment)
        .request("ac/0")
        .build()
        .headers()
        .firstValue("Authorization");
  }

  @Test
  void credentialsGoOverPlainHttpOnlyToThisMachine() {
    Map<String, String> token = Map.of("BACKLOT_REMOTE_TOKEN", "secret");
    assertThatThrownBy(() -> Address.of("http://cache.example", token))
        .hasMessageContaining("https://");
    assertThatThrownBy(() -> Address.of("http://ann:pw@127.0.0.1.example", Map.of()))
        .hasMessageContaining("https://");
    for (String url :
        List.of(
            "https://cache.example",
            "http://localhost:80",
            "http://127.0.0.1",
            "http://[::1]:80")) {
      assertThat(Address.of(url, token)).hasToString(url);
    }
  }
}
