package dev.backlot.agent;

import dev.backlot.ipc.watch.Managers;
import java.lang.instrument.Instrumentation;

/** What {@code -javaagent:backlot-agent.jar} starts. */
public final class BacklotAgent {
  private BacklotAgent() {}

  public static void premain(String options, Instrumentation instrumentation) {
    instrumentation.addTransformer(new ManagerHooks());
  }

  /**
   * Shows one {@code AssetManager} in Attach, where the flag cannot be given. The monitor then
   * cannot name the lines that ask for assets.
   */
  public static <T> T watch(T assetManager) {
    Managers.watch(assetManager, null);
    return assetManager;
  }
}
