package dev.backlot.compiler;

import java.time.Duration;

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

  public static final Limits DEFAULT =
      new Limits(
          4L << 30,
          16_384,
          Integer.MAX_VALUE - 64,
          200_000_000,
          1_000,
          Duration.ofMinutes(10),
          12L << 30);
}
