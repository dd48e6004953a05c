package dev.backlot.catalog.words;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * Princeton's dictionary of meanings, in the files that its manual page wndb describes. Each is
 * read when it is first needed.
 */
final class WordNet {
  private static final String FOLDER = "/net/sf/extjwnl/data/wordnet/wn31/";

  /**
   * By the manual page lexnames: the most general nouns, animals, artifacts, bodies, food, places,
   * objects, people, plants, shapes and substances.
   */
  private static final Set<Integer> THINGS = Set.of(3, 5, 6, 8, 13, 15, 17, 18, 20, 25, 27);

  private static final int MOST_SENSES = 4;

  private final Map<String, byte[]> files = new ConcurrentHashMap<>();
  private final Map<Integer, Meaning> nouns = new ConcurrentHashMap<>();

  /**
   * What some synonyms mean.
   *
   * @param id negative for an adjective
   * @param broader what it is a kind of
   */
  record Meaning(int id, boolean isThing, List<Meaning> broader) {
    /** Counts the steps from here up to another; -1 if this is no kind of that. */
    int stepsTo(Meaning other) {
      if (id == other.id) {
        return 0;
      }
      for (Meaning parent : broader) {
        int steps = parent.stepsTo(other);
        if (steps >= 0) {
          return steps + 1;
        }
      }
      return -1;
    }
  }

  /** One meaning of a word, and how likely it is in an asset's name. */
  record Sense(Meaning meaning, double weight) {}

  List<String> singulars(String irregularPlural) {
    return lookUp("noun.exc", irregularPlural).stream().skip(1).toList();
  }

  boolean isAdjective(String word) {
    return !lookUp("index.adj", word).isEmpty();
  }

  /** Takes a base form, with underscores for spaces. The most common sense comes first. */
  List<Sense> senses(String word) {
    List<Sense> senses = new ArrayList<>();
    List<Meaning> all = offsets("index.noun", word).stream().map(this::noun).toList();
    all.stream()
        .filter(Meaning::isThing)
        .limit(MOST_SENSES)
        .forEach(thing -> senses.add(new Sense(thing, 1 / (1 + 0.35 * senses.size()))));
    all.stream()
        .limit(1)
        .filter(first -> !first.isThing)
        .forEach(idea -> senses.add(new Sense(idea, 0.7)));
    offsets("index.adj", word).stream()
        .limit(1)
        .forEach(offset -> senses.add(new Sense(new Meaning(-offset, false, List.of()), 0.8)));
    return senses;
  }

  /** A line of an index has the number of senses third, and ends with their places. */
  private List<Integer> offsets(String index, String word) {
    List<String> line = lookUp(index, word);
    return line.isEmpty()
        ? List.of()
        : line.subList(line.size() - Integer.parseInt(line.get(2)), line.size()).stream()
            .map(Integer::valueOf)
            .toList();
  }

  private Meaning noun(int offset) {
    Meaning known = nouns.get(offset);
    if (known == null) {
      List<String> line = fields(file("data.noun"), offset);
      known =
          new Meaning(
              offset,
              THINGS.contains(Integer.valueOf(line.get(1))),
              IntStream.range(0, line.size())
                  .filter(i -> line.get(i).equals("@"))
                  .mapToObj(i -> noun(Integer.parseInt(line.get(i + 1))))
                  .toList());
      nouns.put(offset, known);
    }
    return known;
  }

  /**
   * Finds a word's line by bisection. Those of the licence start with a space, and so come first.
   */
  private List<String> lookUp(String name, String word) {
    byte[] text = file(name);
    byte[] key = (word + " ").getBytes(UTF_8);
    int low = 0;
    int high = text.length;
    while (low < high) {
      int start = (low + high) >>> 1;
      int end = start;
      while (start > low && text[start - 1] != '\n') {
        start--;
      }
      while (end < text.length && text[end] != '\n') {
        end++;
      }
      int order =
          Arrays.compareUnsigned(
              text, start, Math.min(end, start + key.length), key, 0, key.length);
      if (order == 0) {
        return fields(text, start);
      }
      low = order < 0 ? end + 1 : low;
      high = order < 0 ? high : start;
    }
    return List.of();
  }

  /** Leaves out the definition, which follows a bar. */
  private static List<String> fields(byte[] text, int start) {
    int end = start;
    while (end < text.length && text[end] != '\n' && text[end] != '|') {
      end++;
    }
    return List.of(new String(text, start, end - start, UTF_8).strip().split(" ", -1));
  }

  private byte[] file(String name) {
    return files.computeIfAbsent(
        name,
        missing -> {
          try (InputStream in =
              Objects.requireNonNull(WordNet.class.getResourceAsStream(FOLDER + name), name)) {
            return in.readAllBytes();
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }
}
