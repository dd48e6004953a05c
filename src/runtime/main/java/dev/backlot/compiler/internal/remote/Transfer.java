package dev.backlot.compiler.internal.remote;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The body of one request, going either way, and how far it has come. */
final class Transfer {
  private final WaitingClock clock;
  private final long start;
  private final AtomicLong link;
  private final long linkAtStart;
  private volatile long lastByte;
  private volatile boolean answered;

  /**
   * The bytes that a body may have.
   *
   * @param expected the time for any more counts against the server
   */
  record Length(long expected, long most) {
    static Length of(long bytes) {
      return new Length(bytes, bytes);
    }
  }

  /** Takes the count of the bytes that all requests have moved. */
  Transfer(WaitingClock clock, AtomicLong link) {
    this.link = link;
    linkAtStart = link.get();
    this.clock = clock;
    start = clock.millis();
    lastByte = start;
  }

  long millis() {
    return clock.millis() - start;
  }

  long quietMillis() {
    return clock.millis() - lastByte;
  }

  /** Counts also what other requests have moved meanwhile, since they share the way. */
  long bytes() {
    return link.get() - linkAtStart;
  }

  /** Returns whether the server has begun to answer. */
  boolean isAnswered() {
    return answered;
  }

  InputStream sending(InputStream contents) {
    return new FilterInputStream(contents) {
      @Override
      public int read(byte[] into, int from, int most) throws IOException {
        int count = super.read(into, from, most);
        moved(Math.max(0, count));
        return count;
      }
    };
  }

  /** Takes a body. The response then says whether it arrived whole. */
  HttpResponse.BodyHandler<Boolean> receiving(WritableByteChannel into, Length length) {
    return head -> {
      answered = true;
      return head.statusCode() == 200
          ? new Sink(into, length, head.headers().firstValueAsLong("Content-Length").orElse(0))
          : HttpResponse.BodySubscribers.replacing(false);
    };
  }

  private void moved(long count) {
    link.addAndGet(count);
    lastByte = clock.millis();
  }

  private final class Sink implements HttpResponse.BodySubscriber<Boolean> {
    private final CompletableFuture<Boolean> whole = new CompletableFuture<>();
    private final WritableByteChannel into;
    private final Length length;
    private final long announced;
    private long bytes;
    private Flow.@Nullable Subscription subscription;

    Sink(WritableByteChannel into, Length length, long announced) {
      this.into = into;
      this.length = length;
      this.announced = announced;
    }

    @Override
    public CompletionStage<Boolean> getBody() {
      return whole;
    }

    @Override
    public void onSubscribe(Flow.Subscription subscription) {
      this.subscription = subscription;
      subscription.request(Long.MAX_VALUE);
    }

    @Override
    public void onNext(List<ByteBuffer> pieces) {
      try {
        for (ByteBuffer piece : pieces) {
          bytes += piece.remaining();
          moved(bytes <= length.expected() ? piece.remaining() : 0);
          if (Math.max(bytes, announced) > length.most()) {
            throw new IOException("It is longer than it should be.");
          }
          while (piece.hasRemaining()) {
            into.write(piece);
          }
        }
      } catch (IOException e) {
        whole.complete(false);
        Objects.requireNonNull(subscription).cancel();
      }
    }

    @Override
    public void onError(Throwable cut) {
      whole.complete(false);
    }

    @Override
    public void onComplete() {
      whole.complete(true);
    }
  }
}
