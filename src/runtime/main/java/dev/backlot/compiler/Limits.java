package dev.backlot.compiler;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a job may take. Input past a limit is refused.
 *
 * @param textureSide pixels along either side of an image
 * @param bufferBytes one vertex stream, index list or image
 * @param triangles drawn, each instance counted
 * @param nodeDepth levels of nodes in a scene
 * @param workerBytes resident memory of a worker process
 */
public record Limits(
    long sourceBytes,
    int textureSide,
    int bufferBytes,
    long triangles,
    int nodeDepth,
    Duration jobTime,
    long workerBytes) {

  private static final List<String> NAMES =
      List.of(
          "source-bytes",
          "texture-side",
          "buffer-bytes",
          "triangles",
          "node-depth",
          "job-seconds",
          "worker-bytes");

  public static final Limits DEFAULT =
      new Limits(
          4L << 30,
          16_384,
          Integer.MAX_VALUE - 64,
          200_000_000,
          1_000,
          Duration.ofMinutes(10),
          12L << 30);

  /**
   * Returns these limits with one changed, as a user writes it.
   *
   * @param name source-bytes, texture-side, buffer-bytes, triangles, node-depth, job-seconds or
   *     worker-bytes
   * @param value a whole number, perhaps followed by K, M or G: powers of 1,024 for bytes, and of
   *     1,000 otherwise
   * @throws IllegalArgumentException with a message for the user
   */
  public Limits with(String name, String value) {
    if (!NAMES.contains(name)) {
      throw new IllegalArgumentException(
          "There is no limit named " + name + ". There are: " + String.join(", ", NAMES) + ".");
    }
    long[] all = {sourceBytes, textureSide, bufferBytes, triangles, nodeDepth, -1, workerBytes};
    all[NAMES.indexOf(name)] = amount(name, value);
    return new Limits(
        all[0],
        (int) Math.min(all[1], Integer.MAX_VALUE),
        (int) Math.min(all[2], DEFAULT.bufferBytes),
        all[3],
        (int) Math.min(all[4], Integer.MAX_VALUE),
        all[5] < 0 ? jobTime : Duration.ofSeconds(Math.min(all[5], Integer.MAX_VALUE)),
        all[6]);
  }

  private static long amount(String name, String value) {
    Matcher parts =
        Pattern.compile("([1-9]\\d{0,17}) ?(?:([KMG])(?:I?B)?)?")
            .matcher(value.strip().toUpperCase(Locale.ROOT));
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "The limit "
              + name
              + " must be a number such as 600, 200M or 4G, not \""
              + value
              + "\".");
    }
    int power = parts.group(2) == null ? 0 : "KMG".indexOf(parts.group(2)) + 1;
    return (long)
        (Long.parseLong(parts.group(1)) * Math.pow(name.endsWith("bytes") ? 1024 : 1000, power));
  }
}
