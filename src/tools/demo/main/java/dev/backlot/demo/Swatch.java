package dev.backlot.demo;

import java.util.DoubleSummaryStatistics;
import java.util.List;

/** The cells of the shared atlas. Each is a gradient, which shades a shape from top to bottom. */
enum Swatch {
  WOOD(0xD39A5C, 0x96592F),
  PALE_WOOD(0xF0C688, 0xC48A50),
  DARK_WOOD(0x8A5634, 0x54301F),
  BARK(0x8C5F3E, 0x593826),
  STRAW(0xFBDD7E, 0xD49E3C),
  GOLD(0xFFDC62, 0xE0921E),
  ORANGE(0xFFA63A, 0xD9561C),
  AUTUMN(0xFFC24A, 0xD9502A),
  RED(0xF2604C, 0xB22E34),
  PINK(0xFFD0D6, 0xE887A4),
  PLUM(0xA872C4, 0x60388A),
  BLUE(0x5FA8E0, 0x2E5E9E),
  TEAL(0x52C2B2, 0x1F7580),
  WATER(0x7ADAE8, 0x3A9ED0),
  PINE(0x58B06A, 0x1C6250),
  LEAF(0xB4DC52, 0x3F9140),
  TURF(0x8CC04C, 0x58953A),
  EARTH(0xB07A4C, 0x6B452F),
  CLIFF(0x9A8C84, 0x4A4658),
  STONE(0xCFD0CE, 0x858C99),
  IRON(0x6E7888, 0x363C4A),
  COAL(0x55494C, 0x2A2428),
  CREAM(0xFFF8E6, 0xE6CFA6),
  WOOL(0xFFFFFA, 0xDDD2C4);

  private static final int COLUMNS = 8;
  private static final int ROWS = 3;
  private static final double MARGIN = 0.12;
  private static final List<Swatch> ALL = List.of(values());

  static final Surface ATLAS = Surface.textured(Bitmap.of("atlas.png", 512, 384, Swatch::texel));

  private final int top;
  private final int bottom;

  Swatch(int top, int bottom) {
    this.top = top;
    this.bottom = bottom;
  }

  Shape paint(Shape shape) {
    DoubleSummaryStatistics heights =
        shape.corners().mapToDouble(corner -> corner.position().y()).summaryStatistics();
    double range = Math.max(0.25, heights.getMax() - heights.getMin());
    double middle = (heights.getMax() + heights.getMin()) / 2;
    int column = ALL.indexOf(this) % COLUMNS;
    int row = ALL.indexOf(this) / COLUMNS;
    return shape.map(
        corner -> {
          double down = (middle - corner.position().y()) / range;
          return corner.withUv(
              (column + 0.5) / COLUMNS, (row + 0.5 + down * (1 - 2 * MARGIN)) / ROWS);
        });
  }

  private static Colour texel(double u, double v) {
    Swatch swatch = ALL.get(COLUMNS * (int) (v * ROWS) + (int) (u * COLUMNS));
    double down = (v * ROWS % 1 - MARGIN) / (1 - 2 * MARGIN);
    return Colour.of(swatch.top).mix(swatch.bottom, down);
  }
}
