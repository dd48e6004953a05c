package dev.backlot.compiler.internal.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpRequest;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Where a server is, and what to tell it of the user. As text it is the place alone. */
public final class Address {
  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)localhost|127(\\.\\d{1,3}){3}|\\[(0*:)+0*1]");

  private final String base;
  private final String authorization;

  private Address(String base, String authorization) {
    this.base = base;
    this.authorization = authorization;
  }

  /**
   * Reads a URL, and the credentials in it or in the environment.
   *
   * @throws IllegalArgumentException with a message for the user, which quotes neither
   */
  public static Address of(String url, Map<String, String> environment) {
    URI uri;
    try {
      uri = new URI(url.strip());
    } catch (URISyntaxException e) {
      throw wrong();
    }
    String scheme = String.valueOf(uri.getScheme()).toLowerCase(Locale.ROOT);
    if (!scheme.matches("https?")
        || uri.getHost() == null
        || uri.getPort() > 0xFFFF
        || uri.getRawQuery() != null
        || uri.getRawFragment() != null) {
      throw wrong();
    }
    String token = environment.getOrDefault("BACKLOT_REMOTE_TOKEN", "").strip();
    if (!token.matches("\\p{Graph}*")) {
      throw new IllegalArgumentException("BACKLOT_REMOTE_TOKEN must be one word in ASCII.");
    }
    String user = environment.getOrDefault("BACKLOT_REMOTE_USER", "");
    String login =
        user.isEmpty()
            ? uri.getUserInfo()
            : user + ":" + environment.getOrDefault("BACKLOT_REMOTE_PASSWORD", "");
    if (scheme.equals("http")
        && (login != null || !token.isEmpty())
        && !LOOPBACK.matcher(uri.getHost()).matches()) {
      throw new IllegalArgumentException(
          "Credentials are not sent over http://, where others could read them. Use an https:// URL, or no credentials.");
    }
    return new Address(
        scheme
            + "://"
            + uri.getHost()
            + (uri.getPort() < 0 ? "" : ":" + uri.getPort())
            + uri.getRawPath().replaceFirst("/+$", ""),
        !token.isEmpty()
            ? "Bearer " + token
            : login == null
                ? ""
                : "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8)));
  }

  public static boolean isValid(String url) {
    try {
      var unused = of(url.replaceFirst("//[^/]*@", "//"), Map.of());

      return true;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  private static IllegalArgumentException wrong() {
    return new IllegalArgumentException(
        "A shared cache is named by a URL such as https://cache.example/backlot.");
  }

  HttpRequest.Builder request(String path) {
    HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(base + "/" + path));
    return authorization.isEmpty() ? request : request.header("Authorization", authorization);
  }

  @Override
  public String toString() {
    return base;
  }
}
