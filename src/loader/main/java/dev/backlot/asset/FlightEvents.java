package dev.backlot.asset;

import java.nio.file.Path;
import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;

/**
 * Reads and finish steps, for Flight Recorder. Its classes are slow to load, so none is touched
 * until a recording has been started.
 */
final class FlightEvents {
  private static final boolean PRESENT = ModuleLayer.boot().findModule("jdk.jfr").isPresent();

  private FlightEvents() {}

  /** Begins an event, and returns what ends it. */
  static Runnable read(AssetId<?> id) {
    return isOn() ? Read.begin(id) : () -> {};
  }

  /** Begins an event, and returns what ends it. */
  static Runnable finish(AssetId<?> id) {
    return isOn() ? Finish.begin(id) : () -> {};
  }

  private static boolean isOn() {
    return PRESENT && FlightRecorder.isInitialized();
  }

  @Category("Backlot")
  @StackTrace(false)
  abstract static class Step extends Event {
    @Label("Asset")
    String asset = "";

    @Label("Type")
    String type = "";

    Runnable of(AssetId<?> id) {
      asset = id.file().map(Path::toString).orElse(id.name());
      type = id.type().name();
      begin();
      return this::commit;
    }
  }

  @Name("dev.backlot.Load")
  @Label("Asset load")
  @Description("A loader's read, on a worker")
  static final class Read extends Step {
    static Runnable begin(AssetId<?> id) {
      return new Read().of(id);
    }
  }

  @Name("dev.backlot.Finish")
  @Label("Asset finish")
  @Description("One step of a finish, on the main thread")
  static final class Finish extends Step {
    static Runnable begin(AssetId<?> id) {
      return new Finish().of(id);
    }
  }
}
