package dev.backlot.compiler.internal.job;

import dev.backlot.base.Disk;
import dev.backlot.compiler.internal.worker.Message;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One of a job's questions about other files, and its answer, in words that mean the same in any
 * checkout. A job whose source gets the same answers gives the same output.
 *
 * @param reference as the source writes it, or the path of an embedded asset
 * @param from the file that writes it, from the source's folder
 * @param found from the source's folder; empty if it is missing
 * @param name what the output calls the asset; empty if it does not name it
 */
public record Exchange(
    Kind kind,
    String reference,
    String from,
    Map<String, String> arguments,
    String found,
    String name) {
  public enum Kind {
    FIND,
    EXISTS,
    LINK,
    EMBED
  }

  static Exchange of(
      Message.Question question,
      Path folder,
      UnaryOperator<Path> origin,
      @Nullable Path found,
      @Nullable String name) {
    String place = found == null ? "" : Disk.portable(folder, found);
    String called = Objects.requireNonNullElse(name, "");
    Function<Path, String> way = from -> Disk.portable(folder, origin.apply(from));
    if (question instanceof Message.Embed embed) {
      return new Exchange(Kind.EMBED, embed.path(), "", embed.arguments(), place, called);
    } else if (question instanceof Message.Link link) {
      return new Exchange(
          Kind.LINK, link.reference(), way.apply(link.from()), link.arguments(), place, called);
    } else if (question instanceof Message.Exists exists) {
      return new Exchange(
          Kind.EXISTS, exists.reference(), way.apply(exists.from()), Map.of(), place, called);
    }
    Message.Find find = (Message.Find) question;
    return new Exchange(
        Kind.FIND, find.reference(), way.apply(find.from()), Map.of(), place, called);
  }

  /**
   * Returns the question, of a source in this folder.
   *
   * @throws IllegalArgumentException if it is asked from another drive or share
   */
  Message.Question question(Path folder) {
    Path asker = folder.resolve(from).normalize();
    if (!Objects.equals(asker.getRoot(), folder.getRoot())) {
      throw new IllegalArgumentException(from);
    }
    return switch (kind) {
      case FIND -> new Message.Find(reference, asker);
      case EXISTS -> new Message.Exists(reference, asker);
      case LINK -> new Message.Link(reference, asker, arguments);
      case EMBED -> new Message.Embed(reference, arguments);
    };
  }
}
