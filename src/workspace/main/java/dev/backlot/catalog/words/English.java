package dev.backlot.catalog.words;

import dev.backlot.base.CaseFold;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.core.WhitespaceTokenizer;
import org.apache.lucene.analysis.en.EnglishMinimalStemFilter;
import org.apache.lucene.analysis.en.KStemFilter;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;
import org.apache.lucene.analysis.miscellaneous.WordDelimiterGraphFilter;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;

/** Splits text into words, and finds their base forms. */
final class English {
  private static final int SPLITS =
      WordDelimiterGraphFilter.GENERATE_WORD_PARTS
          | WordDelimiterGraphFilter.GENERATE_NUMBER_PARTS
          | WordDelimiterGraphFilter.SPLIT_ON_CASE_CHANGE
          | WordDelimiterGraphFilter.SPLIT_ON_NUMERICS
          | WordDelimiterGraphFilter.STEM_ENGLISH_POSSESSIVE;

  /** Lucene does not split "SUVPolice" or "TShirt". */
  private static final Pattern AFTER_CAPITALS =
      Pattern.compile("(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll}{2})");

  /** Such as "wooden" and "snowy". */
  private static final Pattern MADE_OF = Pattern.compile("(\\p{L}{4,})(en|y)");

  private final Analyzer splitter =
      analyzer(words -> new ASCIIFoldingFilter(new WordDelimiterGraphFilter(words, SPLITS, null)));
  private final List<Analyzer> stemmers =
      List.of(analyzer(KStemFilter::new), analyzer(EnglishMinimalStemFilter::new));
  private final WordNet wordNet;

  English(WordNet wordNet) {
    this.wordNet = wordNet;
  }

  private static Analyzer analyzer(UnaryOperator<TokenStream> filter) {
    return new Analyzer() {
      @Override
      protected TokenStreamComponents createComponents(String field) {
        Tokenizer source = new WhitespaceTokenizer();
        return new TokenStreamComponents(source, filter.apply(source));
      }
    };
  }

  /** Returns the words of a text, in lower case and without accents. */
  List<String> split(String text) {
    List<String> words =
        run(
            splitter,
            AFTER_CAPITALS
                .matcher(Normalizer.normalize(text, Normalizer.Form.NFKC))
                .replaceAll(" "));
    words.replaceAll(CaseFold::of);
    return words;
  }

  /** Returns a word, and what it may be without an ending. */
  List<String> forms(String word) {
    if (Character.isDigit(word.charAt(0))) {
      int start = 0;
      while (start < word.length() - 1 && word.charAt(start) == '0') {
        start++;
      }
      return List.of(word.substring(start));
    }
    Set<String> forms = new LinkedHashSet<>(List.of(word));
    forms.addAll(wordNet.singulars(word));
    stemmers.forEach(stemmer -> forms.addAll(run(stemmer, word)));
    if (word.matches(".*(s|x|z|ch|sh|o)es") && word.length() > 4) {
      forms.add(word.substring(0, word.length() - 2));
    }
    Matcher madeOf = MADE_OF.matcher(word);
    if (madeOf.matches() && wordNet.isAdjective(word)) {
      forms.add(madeOf.group(1));
      forms.add(madeOf.group(1) + "e");
    }
    return List.copyOf(forms);
  }

  private static List<String> run(Analyzer analyzer, String text) {
    List<String> words = new ArrayList<>();
    try (TokenStream stream = analyzer.tokenStream("", text)) {
      CharTermAttribute word = stream.addAttribute(CharTermAttribute.class);
      stream.reset();
      while (stream.incrementToken()) {
        words.add(word.toString());
      }
      stream.end();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return words;
  }
}
