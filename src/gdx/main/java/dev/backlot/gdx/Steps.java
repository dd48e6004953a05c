package dev.backlot.gdx;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;

/** Work for the render thread, in pieces short enough for a frame. */
final class Steps {
  private static final int BYTES_A_STEP = 512 << 10;

  private final Queue<Runnable> left = new ArrayDeque<>();
  private int all;

  interface Slice {
    void upload(int firstRow, int rows, ByteBuffer bytes);
  }

  void add(Runnable step) {
    left.add(step);
    all++;
  }

  /** Adds a step for each few rows of the data. */
  void addSlices(ByteBuffer data, int rowBytes, Slice slice) {
    int rows = data.limit() / rowBytes;
    int most = Math.max(1, BYTES_A_STEP / rowBytes);
    for (int row = 0; row < rows; row += most) {
      int first = row;
      int count = Math.min(most, rows - row);
      add(() -> slice.upload(first, count, data.slice(first * rowBytes, count * rowBytes)));
    }
  }

  /** Takes one step, and returns the share that is done. */
  double advance() {
    if (!left.isEmpty()) {
      left.remove().run();
    }
    return left.isEmpty() ? 1 : 1 - (double) left.size() / all;
  }
}
