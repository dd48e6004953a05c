package dev.backlot.compiler;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * One run of a plug-in. Every file but the source is reached through {@link #find} or {@link
 * #link}, so that the compiler knows when the output is stale. Both forgive backslashes, letter
 * case, quotes, percent-encoding and paths from another machine, report what is missing to the
 * user, and never open a URL, a network share, a device or a pipe.
 */
public interface Job {
  /** Returns the file to compile: absolute, a regular file, and within the size limit. */
  Path source();

  /** Returns the value of one of the plug-in's arguments, or its default. */
  String argument(String name);

  /** Returns the limits to check before allocating what a header asks for. */
  Limits limits();

  /** Returns where to write the main output. */
  Path output();

  /** Returns where to write a further output, named as the main one plus "." and the suffix. */
  Path output(String suffix);

  /**
   * Finds a side file whose contents the plug-in will read.
   *
   * @param reference as the file writes it
   * @param from the file that makes the reference
   */
  Optional<Path> find(String reference, Path from);

  /** Tells whether {@link #find} would succeed, without reporting a reference to the user. */
  boolean exists(String reference, Path from);

  /**
   * Finds another asset that the output refers to, such as a texture. A build compiles it too.
   *
   * @param arguments for the plug-in that compiles it; those that it does not know are ignored
   * @return the path by which the output should name it: relative to its own folder, or absolute
   *     where no way leads there, as to another drive
   */
  Optional<String> link(String reference, Path from, Map<String, String> arguments);

  /**
   * Hands over an asset that the source holds inside it, to be compiled like a file of its own.
   *
   * @param fileName unique within the job; its extension chooses the plug-in
   * @return the path by which the output should name it, relative to its own folder
   */
  String embed(String fileName, ByteBuffer contents, Map<String, String> arguments)
      throws IOException;

  /** Returns a folder for the job's own use, which is deleted when it ends. */
  Path scratch() throws IOException;

  /**
   * Has the plug-in for another format write this job's outputs. It gets those of this job's
   * arguments that it knows. What the file refers to is looked for in the scratch folder, and then
   * as if the source had named it.
   *
   * @param converted a file in the scratch folder, whose extension chooses the plug-in
   */
  void convert(Path converted) throws IOException;

  /**
   * Finds a program on the user's machine, and waits for a turn to run it: only a few jobs do so at
   * once. The job's limits of time and memory cover its processes, and they end if it is cancelled.
   * The result, or the failure, is stale once the program is another.
   *
   * @param name in lower case and with no extension: {@code blender}
   */
  Optional<Path> program(String name);

  /**
   * Tells whether the output is not wanted, but only what the source links and embeds. No build
   * asks that: each shard reads its own sources alone.
   */
  default boolean isSurvey() {
    return false;
  }

  /** Reports what is being done, and how much of the whole job is done, from 0 to 1. */
  void progress(String stage, double fraction);

  /** Tells the user about something that the output lacks or had to guess. */
  void warn(String message);
}
