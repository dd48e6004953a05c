package dev.backlot.asset;

import java.io.FileNotFoundException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An asset could not be loaded. The message is a plain sentence for the user. */
public final class LoadException extends Exception {
  private final Reason reason;
  private final transient List<AssetId<?>> cycle;

  /** Creates a failure for a loader to throw. */
  public LoadException(Reason reason, String message) {
    this(reason, message, null);
  }

  /** Creates a failure for a loader to throw, with what caused it. */
  public LoadException(Reason reason, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.reason = reason;
    this.cycle = List.of();
  }

  /** The core's own failures have no stack trace: it would say nothing, and they come in bulk. */
  private LoadException(Reason reason, List<AssetId<?>> cycle, String message) {
    super(message, null, false, false);
    this.reason = reason;
    this.cycle = cycle;
  }

  /** Returns the kind of failure. */
  public Reason reason() {
    return reason;
  }

  @Override
  public String getMessage() {
    return Objects.requireNonNullElse(super.getMessage(), reason.name());
  }

  boolean isCycleThrough(AssetId<?> id) {
    return cycle.contains(id);
  }

  static LoadException cancelled() {
    return new LoadException(Reason.CANCELLED, List.of(), "The load was cancelled.");
  }

  static LoadException cycle(List<AssetId<?>> chain) {
    String names = chain.stream().map(AssetId::name).collect(Collectors.joining(" -> "));
    return new LoadException(Reason.CYCLE, chain, "These assets need each other: " + names + ".");
  }

  static LoadException of(AssetId<?> id, Throwable thrown) {
    if (thrown instanceof LoadException failure) {
      return failure;
    }
    if (thrown instanceof NoSuchFileException || thrown instanceof FileNotFoundException) {
      return new LoadException(Reason.NOT_FOUND, "Not found: " + thrown.getMessage(), thrown);
    }
    if (thrown instanceof OutOfMemoryError) {
      return new LoadException(
          Reason.TOO_LARGE, "There is not enough memory for " + id.name() + ".", thrown);
    }
    if (thrown instanceof InterruptedException || thrown instanceof CancellationException) {
      return cancelled();
    }
    return new LoadException(Reason.FAILED, "Cannot load " + id.name() + ": " + thrown, thrown);
  }

  /** The kinds of failure. */
  public enum Reason {
    /** The file is missing or cannot be opened. */
    NOT_FOUND,
    /** The loader does not read this format, or this feature of it. */
    UNSUPPORTED,
    /** The file is cut short or breaks its format's rules. */
    DAMAGED,
    /** The asset passes a limit, or does not fit in memory. */
    TOO_LARGE,
    /** The asset needs itself, directly or through others. */
    CYCLE,
    /** An asset that it cannot do without has failed. */
    DEPENDENCY,
    /** The request was given up. */
    CANCELLED,
    /** Anything else, such as a fault in the loader. */
    FAILED
  }
}
