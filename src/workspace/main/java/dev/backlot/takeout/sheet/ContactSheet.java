package dev.backlot.takeout.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.backlot.base.ControlCharacters;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.entry.Totals;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.Description;
import dev.backlot.catalog.facts.Field;
import dev.backlot.catalog.facts.Units;
import dev.backlot.catalog.problems.Problem;
import dev.backlot.catalog.search.Budget;
import dev.backlot.marks.FileMarks;
import dev.backlot.workspace.thumbnails.PictureJob;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One HTML file that shows some assets to someone who has no Backlot. */
public final class ContactSheet {
  /** By which a later report knows that it may replace this one. */
  private static final String SIGNATURE = "<meta name=\"generator\" content=\"Backlot\">";

  private static final int SIDE = 192;
  private static final List<Field> FIGURES =
      List.of(
          Field.TRIANGLES,
          Field.MEMORY,
          Field.FILE,
          Field.METRES,
          Field.MAP,
          Field.MATERIALS,
          Field.BONES,
          Field.CLIPS);

  private final String title;
  private final List<Card> cards;

  /** An asset whose facts have been read, under the name that the reader should see. */
  public record Card(CatalogEntry entry, String folder, FileMarks marks, List<Problem> problems) {}

  public ContactSheet(String title, List<Card> cards) {
    this.title = title;
    this.cards = cards;
  }

  public static List<Card> cards(
      List<CatalogEntry> entries,
      Function<CatalogEntry, String> folders,
      Function<CatalogEntry, FileMarks> marks,
      List<Problem> problems,
      List<Budget> budgets) {
    Map<Path, List<Problem>> byFile =
        Stream.concat(
                problems.stream(), budgets.stream().flatMap(budget -> budget.problemsIn(entries)))
            .sorted(Comparator.comparing(Problem::kind))
            .collect(Collectors.groupingBy(Problem::path));
    return entries.stream()
        .map(
            entry ->
                new Card(
                    entry,
                    folders.apply(entry),
                    marks.apply(entry),
                    byFile.getOrDefault(entry.path(), List.of())))
        .toList();
  }

  public static boolean isOne(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(400), UTF_8).contains(SIGNATURE);
    } catch (IOException e) {
      return false;
    }
  }

  /** Draws each asset as it goes, and says why of any that has no picture. */
  public void write(
      OutputStream stream, SheetPictures pictures, BiConsumer<Card, Optional<String>> step)
      throws IOException {
    Writer out = new OutputStreamWriter(stream, UTF_8);
    out.write(head());
    pictures.draw(
        cards.stream().map(card -> card.entry.path()).toList(),
        SIDE,
        (index, outcome) -> {
          out.write(article(cards.get(index), index, outcome));
          step.accept(cards.get(index), outcome.failure());
        });
    out.write("</main>\n<script>\n" + resource("sheet.js") + "</script>\n</body>\n</html>\n");
    out.flush();
  }

  private String head() throws IOException {
    long troubled = cards.stream().filter(ContactSheet::hasError).count();
    String summary =
        Units.count(cards.size(), "asset")
            + " · "
            + Totals.of(cards.stream().map(Card::entry).toList()).words()
            + " of memory · "
            + (troubled == 0 ? "none has errors" : Units.count(troubled) + " with errors")
            + " · "
            + Units.date(Instant.now());
    String orders =
        FIGURES.stream()
            .map(
                measure ->
                    "<option value=\"" + measure.term() + "\">" + measure.title() + "</option>")
            .collect(Collectors.joining());
    return """
        <!doctype html>
        <html lang="en">
        <head>
        <meta charset="utf-8">
        %s
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <link rel="icon" href="data:,">
        <title>%s</title>
        <style>
        %s</style>
        </head>
        <body>
        <header>
        <h1>%s</h1>
        <p>%s</p>
        <form>
        <input id="words" type="search" placeholder="Filter by name, tag, note or problem" aria-label="Filter">
        <select id="kind" aria-label="Show"><option value="">Everything</option><option value="model">Models</option><option value="texture">Textures</option><option value="error">With errors</option><option value="favourite">Favourites</option></select>
        <select id="order" aria-label="Sort by"><option value="index">As listed</option><option value="name">Name</option>%s</select>
        <output id="count"></output>
        </form>
        </header>
        <main>
        """
        .formatted(
            SIGNATURE, text(title), resource("sheet.css"), text(title), text(summary), orders);
  }

  private static boolean hasError(Card card) {
    return card.problems.stream().anyMatch(problem -> problem.kind().isError());
  }

  private static String article(Card card, int index, PictureJob.Outcome outcome)
      throws IOException {
    CatalogEntry entry = card.entry;
    StringBuilder html =
        new StringBuilder(
            "<article class=\""
                + entry.kind().label()
                + (hasError(card) ? " error" : "")
                + (card.marks.favourite() ? " favourite" : "")
                + "\" data-index=\""
                + index
                + "\"");
    Description asset = entry.description();
    FIGURES.forEach(
        measure ->
            Optional.ofNullable(measure.of(asset))
                .ifPresent(
                    value ->
                        html.append(" data-")
                            .append(measure.term())
                            .append("=\"")
                            .append(value)
                            .append('"')));
    html.append(">\n<figure>");
    if (outcome.picture().isPresent()) {
      ByteArrayOutputStream png = new ByteArrayOutputStream();
      outcome.picture().get().writePng(png);
      html.append("<img alt=\"\" src=\"data:image/png;base64,")
          .append(Base64.getEncoder().encodeToString(png.toByteArray()))
          .append("\">");
    } else {
      html.append("No picture");
    }
    html.append("</figure>\n")
        .append(
            "<h2>"
                + Stream.of(entry.name().split("(?<=[_-])|(?=\\.)|(?<=\\p{Ll})(?=\\p{Lu})", -1))
                    .map(ContactSheet::text)
                    .collect(Collectors.joining("<wbr>"))
                + "</h2>")
        .append(element("p", "folder", card.folder))
        .append("<dl>");
    if (Field.WIDTH.of(asset) != null) {
      html.append("<dt>Pixels</dt>")
          .append(element("dd", "", Field.WIDTH.words(asset) + " × " + Field.HEIGHT.words(asset)));
    }
    FIGURES.stream()
        .filter(
            measure ->
                measure.number(asset) > 0
                    && (measure != Field.MAP || entry.kind() == AssetKind.MODEL))
        .forEach(
            measure ->
                html.append(element("dt", "", measure.title()))
                    .append(element("dd", "", measure.words(asset))));
    html.append("</dl>\n").append(element("p", "folder", Field.COPYRIGHT.words(asset)));
    card.marks.tags().forEach(tag -> html.append(element("span", "tag", tag)));
    html.append(element("p", "note", card.marks.note()));
    card.problems.forEach(
        problem ->
            html.append(
                element("p", problem.kind().isError() ? "fault" : "remark", problem.message())));
    Stream.concat(outcome.failedTextures().stream(), outcome.failure().stream())
        .filter(
            reason -> card.problems.stream().noneMatch(problem -> problem.message().equals(reason)))
        .forEach(reason -> html.append(element("p", "fault", reason)));
    return html + "</article>\n";
  }

  private static String element(String name, String style, String words) {
    return words.isEmpty()
        ? ""
        : "<"
            + name
            + (style.isEmpty() ? "" : " class=\"" + style + "\"")
            + ">"
            + text(words)
            + "</"
            + name
            + "> ";
  }

  private static String text(String words) {
    return words
        .lines()
        .map(ControlCharacters::escape)
        .collect(Collectors.joining("\n"))
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;")
        .replace("'", "&#39;");
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = Objects.requireNonNull(ContactSheet.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
