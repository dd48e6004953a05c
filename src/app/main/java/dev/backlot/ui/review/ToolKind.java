package dev.backlot.ui.review;

import dev.backlot.catalog.facts.AssetKind;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The review tools. One is open at a time. */
enum ToolKind {
  UV_LAYOUT("UV layout", "U", AssetKind.MODEL, UvTool::new),
  RULER("Ruler", "R", AssetKind.MODEL, RulerTool::new),
  MATERIAL("See as a material", "M", AssetKind.TEXTURE, MaterialTool::new),
  HISTOGRAM("Histogram", "Y", AssetKind.TEXTURE, HistogramTool::new),
  COMPARE("Compare", "X", null, CompareTool::new);

  final String title;
  final String key;

  /** What it is for; null for any asset. */
  final @Nullable AssetKind asset;

  @SuppressWarnings("ImmutableEnumChecker") // A constructor has no state.
  final Function<ReviewTool.Context, ReviewTool> make;

  ToolKind(
      String title,
      String key,
      @Nullable AssetKind asset,
      Function<ReviewTool.Context, ReviewTool> make) {
    this.title = title;
    this.key = key;
    this.asset = asset;
    this.make = make;
  }
}
