package dev.backlot.compiler.internal.remote;

import dev.backlot.base.Notices;
import dev.backlot.compiler.Progress;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * GET and PUT on one server. One that is busy is asked again. One that fails or is very slow is
 * left alone after one notice, and is probed in the background. One that is only too far to save
 * time still gets uploads.
 */
final class Server {
  private static final long POLL_MILLIS = 20;

  /** No job waits for an upload, and many begin with a handshake at once. */
  private static final long LONGEST_UPLOAD_WAIT = 5000;

  private static final Duration REST = Duration.ofMinutes(1);
  private static final Duration PROBE = Duration.ofMillis(500);

  private final Address address;
  private final Notices notices;
  private final CompletableFuture<HttpClient> client;
  private final WaitingClock clock = new WaitingClock(System::nanoTime);
  private final AtomicLong moved = new AtomicLong();
  final WaitAllowance allowance = new WaitAllowance();
  private final Backoff backoff = new Backoff();
  private volatile long noLookupsUntil = System.nanoTime();
  private final AtomicBoolean noticed = new AtomicBoolean();
  private volatile boolean takesUploads;
  private volatile boolean down;
  private long nextProbe;

  Server(Address address, boolean readOnly, Notices notices) {
    this.address = address;
    this.notices = notices;
    takesUploads = !readOnly;
    client =
        CompletableFuture.supplyAsync(
            () ->
                HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    // Either would reach a host that the user has not named.
                    .proxy(HttpClient.Builder.NO_PROXY)
                    .followRedirects(HttpClient.Redirect.NEVER)
                    .executor(clock)
                    .build());
  }

  synchronized boolean isUp() {
    if (down && System.nanoTime() - nextProbe > 0) {
      nextProbe = System.nanoTime() + REST.toNanos();
      HttpRequest probe = address.request("ac/" + "0".repeat(64)).timeout(PROBE).build();
      var unused =
          client
              .thenCompose(http -> http.sendAsync(probe, HttpResponse.BodyHandlers.discarding()))
              .thenAccept(
                  response -> {
                    if (response.statusCode() == 404) {
                      allowance.restore();
                      down = false;
                    }
                  });
    }
    return !down;
  }

  boolean isWorthAsking() {
    return isUp() && System.nanoTime() - noLookupsUntil >= 0;
  }

  boolean takesUploads() {
    return takesUploads && isUp();
  }

  /** Returns whether the entry is there, and has arrived whole. */
  boolean get(
      String path,
      WritableByteChannel into,
      Transfer.Length length,
      Progress progress,
      boolean awaited) {
    HttpResponse<Boolean> response =
        exchange(transfer -> address.request(path).build(), into, length, progress, awaited);
    if (response != null && response.statusCode() != 200 && response.statusCode() != 404) {
      giveUp(refusal(response.statusCode()));
    }
    return response != null && response.body();
  }

  boolean put(String path, long length, Supplier<InputStream> contents) {
    if (!takesUploads()) {
      return false;
    }
    HttpResponse<Boolean> response =
        exchange(
            transfer ->
                address
                    .request(path)
                    .PUT(
                        length == 0
                            ? HttpRequest.BodyPublishers.noBody()
                            : HttpRequest.BodyPublishers.fromPublisher(
                                HttpRequest.BodyPublishers.ofInputStream(
                                    () -> transfer.sending(contents.get())),
                                length))
                    .build(),
            Channels.newChannel(OutputStream.nullOutputStream()),
            Transfer.Length.of(1 << 16),
            Progress.NONE,
            false);
    if (response != null && response.statusCode() == 413) {
      notice("takes no file of %,d bytes. Such files are not shared.".formatted(length));
    } else if (response != null && response.statusCode() / 100 != 2) {
      takesUploads = false;
      notice(refusal(response.statusCode()) + ". Backlot only reads from it.");
    }
    return response != null && response.statusCode() / 100 == 2;
  }

  /**
   * Returns null if there was no answer. A kept connection may just have closed, so it asks twice.
   *
   * @param awaited whether a job waits for it, as none does for an upload
   */
  private @Nullable HttpResponse<Boolean> exchange(
      Function<Transfer, HttpRequest> request,
      WritableByteChannel into,
      Transfer.Length length,
      Progress progress,
      boolean awaited) {
    for (int failures = 0; isUp(); ) {
      HttpClient http;
      try {
        for (long hold; (hold = backoff.remaining()) > 0; ) {
          if (down || (awaited && hold > WaitAllowance.FAR_MILLIS)) {
            return null;
          }
          TimeUnit.MILLISECONDS.sleep(Math.min(hold, POLL_MILLIS));
        }
        doneWithin(client, Long.MAX_VALUE);
        http = client.join();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        return null;
      }
      Transfer transfer = new Transfer(clock, moved);
      CompletableFuture<HttpResponse<Boolean>> response =
          http.sendAsync(request.apply(transfer), transfer.receiving(into, length));
      try {
        HttpResponse<Boolean> answer = await(response, transfer, progress, awaited);
        if (answer == null) {
          return null;
        } else if (!Backoff.meansBusy(answer.statusCode())) {
          backoff.answered();
          return answer;
        } else if (!backoff.busy(answer.headers())) {
          giveUp("stays busy (HTTP " + answer.statusCode() + ")");
        }
      } catch (ExecutionException e) {
        if (transfer.isAnswered()) {
          return null;
        } else if (e.getCause() instanceof SSLException) {
          giveUp("has no certificate that this Java trusts, or does not speak HTTPS");
        } else if (e.getCause() instanceof ConnectException || ++failures > 1) {
          giveUp("cannot be reached");
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        return null;
      } finally {
        response.cancel(true);
        if (awaited) {
          book(WaitAllowance.late(transfer.millis(), transfer.bytes()));
        }
      }
    }
    return null;
  }

  private void book(long late) {
    if (allowance.spend(clock.millis(), late)) {
      return;
    }
    if (late > WaitAllowance.FAR_MILLIS) {
      giveUp("is too slow");
      return;
    }
    noLookupsUntil = System.nanoTime() + REST.toNanos();
    allowance.restore();
    notice(
        "answers more slowly than these files compile. Backlot compiles them, and still uploads.");
  }

  private @Nullable HttpResponse<Boolean> await(
      CompletableFuture<HttpResponse<Boolean>> response,
      Transfer transfer,
      Progress progress,
      boolean awaited)
      throws ExecutionException, InterruptedException {
    while (!doneWithin(response, POLL_MILLIS)) {
      long waited =
          Math.max(transfer.quietMillis(), WaitAllowance.late(transfer.millis(), transfer.bytes()));
      if (awaited ? allowance.isOver(waited) : waited > LONGEST_UPLOAD_WAIT) {
        giveUp("is too slow");
      }
      if (down || progress.cancelled()) {
        return null;
      }
    }
    return response.get();
  }

  /** A wait on the future itself would have a build's fork-join pool start more jobs meanwhile. */
  private static boolean doneWithin(CompletableFuture<?> future, long millis)
      throws InterruptedException {
    CountDownLatch done = new CountDownLatch(1);
    var unused = future.whenComplete((value, failure) -> done.countDown());
    return done.await(millis, TimeUnit.MILLISECONDS);
  }

  private static String refusal(int status) {
    return switch (status) {
          case 401, 403 -> "refuses this user";
          case 405, 501 -> "takes no uploads";
          case 507 -> "is full";
          default -> status / 100 == 3 ? "points to another address" : "has failed";
        }
        + " (HTTP "
        + status
        + ")";
  }

  private void giveUp(String why) {
    synchronized (this) {
      nextProbe = System.nanoTime() + REST.toNanos();
      down = true;
    }
    notice(why + ". Backlot goes on without it.");
  }

  private void notice(String what) {
    if (!noticed.getAndSet(true)) {
      notices.add("The shared cache at " + address + " " + what);
    }
  }
}
