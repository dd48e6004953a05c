package dev.backlot.importer.image;

import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Job;
import dev.backlot.format.PixelFormat;
import dev.backlot.format.Storage;
import dev.backlot.importer.source.Faults;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** One image's job: its limits, and the memory that is freed when it ends. */
final class Decoding implements AutoCloseable {
  private final Job job;
  private final Storage storage = new Storage();
  private final List<Runnable> releases = new ArrayList<>();

  Decoding(Job job) {
    this.job = job;
  }

  Job job() {
    return job;
  }

  Storage storage() {
    return storage;
  }

  /** Refuses a header's size if it is empty or past the limits; else returns the image's bytes. */
  int check(PixelFormat format, long width, long height) throws CompileException {
    int limit = job.limits().textureSide();
    if (width <= 0 || height <= 0) {
      throw Faults.damaged("The image's header gives it no width or no height.");
    }
    if (width > limit || height > limit) {
      throw Faults.tooLarge(
          "The image is "
              + Faults.count(width)
              + " x "
              + Faults.count(height)
              + " pixels; the limit is "
              + Faults.count(limit)
              + " a side.");
    }
    return Faults.checkBuffer(job.limits(), format.bytes((int) width, (int) height), "The image");
  }

  ByteBuffer allocate(PixelFormat format, int width, int height) throws CompileException {
    return storage.allocate(check(format, width, height));
  }

  /** Frees a native decoder's result when the job ends, which saves copying it. */
  void atEnd(Runnable release) {
    releases.add(release);
  }

  @Override
  public void close() {
    releases.forEach(Runnable::run);
    storage.close();
  }
}
