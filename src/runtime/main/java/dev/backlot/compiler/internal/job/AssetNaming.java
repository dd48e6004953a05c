package dev.backlot.compiler.internal.job;

import dev.backlot.base.Disk;
import dev.backlot.compiler.CompileException;
import java.nio.file.Path;
import java.util.Map;

/** How an output names the other assets that it uses. */
public interface AssetNaming {
  /**
   * In the cache they stay sources, to be compiled when something loads them.
   *
   * @param folder where the output will lie, with no link in its path
   */
  static AssetNaming asSources(Path folder) {
    return new AssetNaming() {
      @Override
      public String linked(Path file, Map<String, String> arguments) {
        return Disk.portable(folder, file);
      }

      @Override
      public String embedded(String besideOutput, Map<String, String> arguments) {
        return besideOutput;
      }

      @Override
      public boolean isTiedToThisMachine() {
        return true;
      }
    };
  }

  String linked(Path file, Map<String, String> arguments) throws CompileException;

  String embedded(String besideOutput, Map<String, String> arguments) throws CompileException;

  /** Tells whether no other machine gives these names, so that a shared output needs new ones. */
  default boolean isTiedToThisMachine() {
    return false;
  }

  /** Says that the names given so far were for an output that is not used. */
  default void forget() {}
}
