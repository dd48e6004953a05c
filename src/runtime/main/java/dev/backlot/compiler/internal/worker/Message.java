package dev.backlot.compiler.internal.worker;

import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Limits;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the compiler and a worker say to each other. A job is an order, talk, and one ending. */
public sealed interface Message {
  /**
   * To the worker: the order.
   *
   * @param code where the plug-in's class is, if the worker's class path lacks it
   */
  record Compile(
      @Nullable Path code,
      String className,
      Path source,
      Path output,
      Limits limits,
      Map<String, String> arguments)
      implements Message {}

  /**
   * To the worker: the file that it asked for, or what to call the asset; null if it is missing.
   */
  record Answer(@Nullable Path file, @Nullable String name) implements Message {}

  /** From the worker, which then waits for an {@link Answer}. */
  sealed interface Question extends Message {}

  /** See {@link dev.backlot.compiler.Job#find}. */
  record Find(String reference, Path from) implements Question {}

  /** See {@link dev.backlot.compiler.Job#exists}. */
  record Exists(String reference, Path from) implements Question {}

  /** See {@link dev.backlot.compiler.Job#link}. */
  record Link(String reference, Path from, Map<String, String> arguments) implements Question {}

  /** Asks what to call an asset that has just been written at this path beside the output. */
  record Embed(String path, Map<String, String> arguments) implements Question {}

  /** From the worker, which waits for its turn and an {@link Answer}. */
  record Program(String name) implements Message {}

  /** From the worker, which waits for the {@link Compile} order that goes on with this file. */
  record Convert(Path file) implements Message {}

  /** From the worker: how far it has come. */
  record Working(String stage, double fraction) implements Message {}

  /** From the worker: something for the user. */
  record Warning(String text) implements Message {}

  /** From the worker: the digest of a file that it was given. */
  record Hashed(Path file, String digest) implements Message {}

  /** The last message of a job. */
  sealed interface Ending extends Message {}

  /** The job succeeded. */
  record Done() implements Ending {}

  /**
   * The job failed.
   *
   * @param sound whether the worker can be trusted with another
   */
  record Failed(CompileException.Reason reason, String message, String trace, boolean sound)
      implements Ending {}

  /** Stands for the end of the worker's output. */
  record Exited() implements Ending {}
}
