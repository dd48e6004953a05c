package dev.backlot.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.backlot.Pack;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Cache servers that are busy, far away or behind HTTPS, and must not be taken for bad ones. */
class SoundServersTest {
  private static final int MODELS = 20;
  private static final InetSocketAddress LOOPBACK =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  private final Map<String, byte[]> entries = new ConcurrentHashMap<>();
  private final ScheduledExecutorService later = Executors.newSingleThreadScheduledExecutor();
  private final Path folder;
  private final Commands backlot;
  private HttpServer server;
  private String sources = "~/art";

  SoundServersTest(@TempDir Path folder) throws IOException {
    this.folder = folder;
    backlot = new Commands(folder);
    server = HttpServer.create();
    for (int i = 1; i <= MODELS; i++) {
      new Pack(folder).strip("art/" + i + ".obj", i);
    }
  }

  @AfterEach
  void stop() {
    server.stop(0);
    later.shutdownNow();
  }

  @ParameterizedTest
  @ValueSource(ints = {429, 502, 503, 504})
  void aServerThatIsBusyNowAndThenGetsEveryUpload(int status) throws IOException {
    AtomicInteger requests = new AtomicInteger();
    String url =
        start(
            exchange -> {
              if (requests.incrementAndGet() % 7 == 1) {
                refuse(exchange, status);
              } else {
                serve(exchange);
              }
            });

    Commands.Run run = compile("out", url);

    assertThat(run.err()).isEmpty();
    assertThat(entries).hasSize(MODELS);
  }

  @Test
  void aServerThatSaysWhenToComeBackIsLeftAloneUntilThen() throws IOException {
    AtomicLong busyUntil = new AtomicLong();
    AtomicInteger refused = new AtomicInteger();
    String url =
        start(
            exchange -> {
              if (exchange.getRequestMethod().equals("PUT")) {
                busyUntil.compareAndSet(0, System.currentTimeMillis() + 2000);
              }
              if (System.currentTimeMillis() < busyUntil.get()) {
                refused.incrementAndGet();
                exchange.getResponseHeaders().add("Retry-After", "2");
                refuse(exchange, 503);
              } else {
                serve(exchange);
              }
            });

    assertThat(compile("out", url).err()).isEmpty();

    assertThat(entries).hasSize(MODELS);
    // Only the requests that were already under way.
    assertThat(refused).hasValueBetween(1, MODELS);
  }

  @Test
  void aServerAFifthOfASecondAwayGetsEveryUploadAndIsAsked() throws IOException {
    String url =
        start(
            exchange -> {
              var unused =
                  later.schedule(
                      () -> {
                        serve(exchange);
                        return true;
                      },
                      200,
                      TimeUnit.MILLISECONDS);
            });

    assertThat(compile("first", url).out()).contains(MODELS + " uploaded");
    assertThat(compile("second", url).out()).contains(MODELS + " hits");
  }

  @Test
  void credentialsGoOverHttpsToAServerThatIsTrusted() throws Exception {
    // This server makes its handshakes one after another, so many at once would be slow.
    sources = "~/art/1.obj";
    SSLContext trusted = selfSigned();
    HttpsServer secure = HttpsServer.create();
    secure.setHttpsConfigurator(new HttpsConfigurator(trusted));
    server = secure;
    String login = "Basic " + Base64.getEncoder().encodeToString("build:hush".getBytes(UTF_8));
    String url =
        start(
                exchange -> {
                  if (login.equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
                    serve(exchange);
                  } else {
                    refuse(exchange, 401);
                  }
                })
            .replace("http://", "https://build:hush@");
    assertThat(compile("untrusted", url).err()).contains("no certificate that this Java trusts");

    SSLContext usual = SSLContext.getDefault();
    SSLContext.setDefault(trusted);
    try {
      assertThat(compile("stranger", url.replace("hush", "guess")).err())
          .contains("refuses this user");
      assertThat(entries).isEmpty();
      assertThat(compile("first", url).out()).contains("1 uploaded");
      assertThat(compile("second", url).out()).contains("1 hits");
    } finally {
      SSLContext.setDefault(usual);
    }
  }

  private SSLContext selfSigned()
      throws IOException, InterruptedException, GeneralSecurityException {
    Path file = folder.resolve("server.p12");
    String password = "only-a-test";
    List<String> command =
        new ArrayList<>(
            List.of(
                System.getProperty("java.home") + "/bin/keytool",
                "-keystore",
                file.toString(),
                "-storepass",
                password));
    command.addAll(
        List.of("-genkeypair -keyalg EC -dname CN=localhost -ext SAN=ip:127.0.0.1".split(" ")));
    assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
    KeyStore store = KeyStore.getInstance(file.toFile(), password.toCharArray());
    KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(store, password.toCharArray());
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(store);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
    return context;
  }

  private String start(HttpHandler handler) throws IOException {
    server.bind(LOOPBACK, 100);
    server.createContext("/", handler);
    server.start();
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  private Commands.Run compile(String out, String url) {
    return backlot.run("compile", sources, "--out", "~/" + out, "--remote-cache", url);
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      String path = exchange.getRequestURI().getPath();
      if (exchange.getRequestMethod().equals("PUT")) {
        entries.put(path, exchange.getRequestBody().readAllBytes());
        exchange.sendResponseHeaders(201, -1);
      } else if (entries.containsKey(path)) {
        exchange.sendResponseHeaders(200, entries.get(path).length);
        exchange.getResponseBody().write(entries.get(path));
      } else {
        exchange.sendResponseHeaders(404, -1);
      }
    }
  }

  private static void refuse(HttpExchange exchange, int status) throws IOException {
    try (exchange) {
      exchange.getRequestBody().readAllBytes();
      exchange.sendResponseHeaders(status, -1);
    }
  }
}
