package dev.backlot.importer.usd.stage;

import dev.backlot.importer.usd.layer.Numbers;
import dev.backlot.importer.usd.layer.Spec;
import dev.backlot.importer.usd.layer.Values;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.joml.Quaterniond;
import org.jspecify.annotations.Nullable;

/**
 * An attribute or a relationship of a composed prim. Its values are those at the stage's start,
 * unless a time is given. Two are equal if the same layers say the same of them.
 */
public final class Property {
  /** One that no layer has. */
  public static final Property NONE = new Property(List.of(), 0);

  private final List<Opinion> opinions;
  private final double start;

  /** The strongest opinion that has a value. */
  private final @Nullable Opinion source;

  private final Values.@Nullable Samples samples;
  private final Values.TimeOffset offset;

  Property(List<Opinion> opinions, double start) {
    this.opinions = opinions;
    this.start = start;
    Opinion giver = null;
    Values.Samples own = null;
    for (int i = 0; giver == null && i < opinions.size(); i++) {
      Spec spec = opinions.get(i).spec();
      own =
          spec.get("timeSamples", Values.Samples.class).filter(all -> all.size() > 0).orElse(null);
      giver = own != null || spec.has("default") ? opinions.get(i) : null;
    }
    source = giver;
    samples = own;
    offset = giver == null || own == null ? Values.TimeOffset.NONE : giver.time();
  }

  public boolean exists() {
    return !opinions.isEmpty();
  }

  public boolean hasValue() {
    return value(start) != Values.BLOCKED;
  }

  /** Returns the layer that gives its value, from which a file's name leads. */
  public Optional<Layer> layer() {
    return Optional.ofNullable(source).map(opinion -> opinion.member().layer());
  }

  /** Returns a field of its metadata, such as its type's name; empty if it has none. */
  public String metadata(String field) {
    return Opinion.strongest(opinions, field, String.class).orElse("");
  }

  public double metadata(String field, double fallback) {
    return Opinion.strongest(opinions, field, Numbers.class).orElse(Numbers.NONE).first(fallback);
  }

  public boolean hasSpline() {
    return opinions.stream().anyMatch(opinion -> opinion.spec().has("spline"));
  }

  /** Tells whether a layer says what a relationship names, if only that it is nothing. */
  public boolean statesTargets() {
    return opinions.stream().anyMatch(opinion -> opinion.spec().has("targetPaths"));
  }

  /** Returns the paths that a relationship names. */
  public List<String> targets() {
    return paths("targetPaths");
  }

  /** Returns the attribute that feeds it, as a prim's path, a dot and a name. */
  public Optional<String> connection() {
    return paths("connectionPaths").stream().findFirst();
  }

  private List<String> paths(String field) {
    return Opinion.compose(
        opinions,
        field,
        (item, site) -> item instanceof String path ? site.onStage(path) : Optional.empty());
  }

  public boolean changes() {
    return samples != null && samples.size() > 1;
  }

  /** Returns the stage's times at which it has samples, if it changes. */
  public DoubleStream times() {
    Values.Samples all = samples;
    return all == null || all.size() < 2
        ? DoubleStream.empty()
        : IntStream.range(0, all.size()).mapToDouble(i -> offset.apply(all.time(i)));
  }

  private int sampleBefore(Values.Samples all, double time) {
    // Rounding must not put the time of a sample just before that sample.
    return all.before(offset.undo(time) + 1e-6);
  }

  /** Returns the time of the sample that holds at a time; that time itself if it has none. */
  public double heldSince(double time) {
    return samples == null ? time : offset.apply(samples.time(sampleBefore(samples, time)));
  }

  /** Returns the value of the last sample that is not after a time. */
  private Object value(double time) {
    if (samples != null) {
      return samples.value(sampleBefore(samples, time));
    }
    return source == null
        ? Values.BLOCKED
        : source.spec().get("default", Object.class).orElse(Values.BLOCKED);
  }

  public String text(String fallback) {
    return textAt(start, fallback);
  }

  public String textAt(double time, String fallback) {
    return value(time) instanceof String text ? text : fallback;
  }

  public List<String> texts() {
    return Values.listOf(value(start), String.class);
  }

  /** Returns the numbers of the last sample that is not after a time. */
  public Numbers heldAt(double time) {
    return value(time) instanceof Numbers numbers ? numbers : Numbers.NONE;
  }

  /** Returns all its numbers; none if it has no value. */
  public Numbers numbers() {
    Numbers held = heldAt(start);
    return changes() && held.size() > 0 && !held.areWhole() && heldSince(start) < start
        ? new Numbers(element(start, 0, held.size()))
        : held;
  }

  public double number(double fallback) {
    return numbers().first(fallback);
  }

  /** Returns an element at a time, on the line between two samples; nothing if there is none. */
  public double[] element(double time, int index, int width) {
    Numbers held = heldAt(time);
    double[] from = held.element(index, width);
    int before = samples == null ? 0 : sampleBefore(samples, time);
    if (samples == null
        || from.length == 0
        || before + 1 == samples.size()
        || !(samples.value(before + 1) instanceof Numbers next)
        || next.size() != held.size()) {
      return from;
    }
    double share =
        Math.max(0, offset.undo(time) - samples.time(before))
            / (samples.time(before + 1) - samples.time(before));
    double[] to = next.element(index, width);
    if (width == 4 && metadata("typeName").startsWith("quat")) {
      Quaterniond turn =
          new Quaterniond(from[0], from[1], from[2], from[3])
              .normalize()
              .slerp(new Quaterniond(to[0], to[1], to[2], to[3]).normalize(), share);
      return new double[] {turn.x, turn.y, turn.z, turn.w};
    }
    Arrays.setAll(to, i -> from[i] + share * (to[i] - from[i]));
    return to;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Property that
        && offset.equals(that.offset)
        && specs().equals(that.specs());
  }

  @Override
  public int hashCode() {
    return opinions.isEmpty() ? 0 : opinions.get(0).spec().hashCode();
  }

  private List<Spec> specs() {
    return opinions.stream().map(Opinion::spec).toList();
  }
}
