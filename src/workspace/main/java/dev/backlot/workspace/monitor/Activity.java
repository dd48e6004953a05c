package dev.backlot.workspace.monitor;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.AssetStatus;
import dev.backlot.content.Content;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;

/** The recent past of the loader, for the timeline and the chart. Times are nanoTime readings. */
public final class Activity {
  /** The lane of the steps that the main thread takes. */
  public static final String MAIN_LANE = "main";

  private static final int KEPT = 4000;
  private static final long SAMPLE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private final Deque<Span> spans = new ArrayDeque<>();
  private final Map<AssetId<?>, Span> running = new HashMap<>();
  private final Deque<Sample> samples = new ArrayDeque<>();

  /** One stage of one asset on one thread. */
  public record Span(String lane, AssetId<?> id, String stage, long start, long end) {
    Span until(long time) {
      return new Span(lane, id, stage, start, Math.max(start, time));
    }

    /** Tells whether a plug-in was at work, and not the loader alone. */
    public boolean isCompiling() {
      return !lane.equals(MAIN_LANE) && !stage.equals(Content.READING);
    }
  }

  /** The memory and the queue's length from a moment on. */
  public record Sample(long time, long bytes, int queued) {}

  public Activity() {}

  /** Returns the stages that have ended, and then those that are running, up to now. */
  public List<Span> spans(long now) {
    List<Span> all = new ArrayList<>(spans);
    running.values().forEach(span -> all.add(span.until(now)));
    return all;
  }

  public List<Sample> samples() {
    return List.copyOf(samples);
  }

  public void note(
      AssetId<?> id, Optional<AssetStatus> before, Optional<AssetStatus> after, long now) {
    Optional<AssetStatus.Timings> was = before.map(AssetStatus::timings);
    Span open = running.remove(id);
    if (after.isEmpty() || after.get().timings().readStart().isEmpty()) {
      if (open != null) {
        keep(spans, open.until(now));
      }
      return;
    }
    AssetStatus status = after.get();
    AssetStatus.Timings times = status.timings();
    long readStart = times.readStart().getAsLong();
    boolean newRead =
        !was.map(AssetStatus.Timings::readStart).equals(Optional.of(times.readStart()));
    if (newRead && open != null) {
      keep(spans, open.until(readStart));
    }
    if (newRead) {
      String stage = times.readEnd().isEmpty() ? status.stage() : Content.READING;
      open = new Span(status.worker(), id, stage, readStart, readStart);
    }
    if (open != null && times.readEnd().isPresent()) {
      keep(spans, open.until(times.readEnd().getAsLong()));
    } else if (open != null && !open.stage().equals(status.stage())) {
      keep(spans, open.until(now));
      running.put(id, new Span(open.lane(), id, status.stage(), now, now));
    } else if (open != null) {
      running.put(id, open);
    }
    OptionalLong finished = times.finishEnd();
    if (finished.isPresent()
        && !was.map(AssetStatus.Timings::finishEnd).equals(Optional.of(finished))) {
      long start = times.finishStart().orElse(finished.getAsLong());
      keep(spans, new Span(MAIN_LANE, id, "finalizing", start, finished.getAsLong()));
    }
  }

  public void sample(long now, long bytes, int queued) {
    Sample last = samples.peekLast();
    if (last != null && last.bytes() == bytes && last.queued() == queued) {
      return;
    }
    boolean tooSoon = last != null && now - last.time() < SAMPLE_NANOS;
    keep(samples, new Sample(tooSoon ? samples.removeLast().time() : now, bytes, queued));
  }

  private static <T> void keep(Deque<T> recent, T latest) {
    recent.add(latest);
    if (recent.size() > KEPT) {
      recent.remove();
    }
  }
}
