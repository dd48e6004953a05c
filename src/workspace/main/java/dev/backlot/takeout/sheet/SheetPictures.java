package dev.backlot.takeout.sheet;

import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.render.Renderer;
import dev.backlot.workspace.thumbnails.PictureBatch;
import dev.backlot.workspace.thumbnails.PictureJob;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Draws many assets, and hands their pictures over in order. */
public record SheetPictures(HostCompiler compiler, Renderer renderer, int workers) {
  interface Taker {
    void take(int index, PictureJob.Outcome outcome) throws IOException;
  }

  void draw(List<Path> files, int side, Taker taker) throws IOException {
    Map<Integer, PictureJob.Outcome> early = new HashMap<>();
    int[] next = {0};
    List<IOException> failures = new ArrayList<>();
    try {
      new PictureBatch(side, side)
          .run(
              files,
              compiler.confined(),
              renderer,
              workers,
              (outcome, index) -> {
                early.put(index, outcome);
                try {
                  for (; failures.isEmpty() && early.containsKey(next[0]); next[0]++) {
                    taker.take(next[0], Objects.requireNonNull(early.remove(next[0])));
                  }
                } catch (IOException e) {
                  // The pump would only log an exception.
                  failures.add(e);
                  Thread.currentThread().interrupt();
                }
              });
    } catch (InterruptedException e) {
      failures.add(new InterruptedIOException());
    }
    if (!failures.isEmpty()) {
      var unused = Thread.interrupted();
      throw failures.get(0);
    }
  }
}
