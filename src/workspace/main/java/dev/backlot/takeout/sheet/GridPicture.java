package dev.backlot.takeout.sheet;

import dev.backlot.catalog.entry.CatalogEntry;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Function;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Assets as a grid of named tiles, in one PNG. */
public final class GridPicture {
  /** More would make a picture that few programs open. */
  public static final int MOST_ASSETS = 1000;

  private static final int SIDE = 160;
  private static final int GAP = 12;
  private static final int CAPTION = 36;

  private GridPicture() {}

  public static void write(
      OutputStream out,
      List<CatalogEntry> entries,
      Function<CatalogEntry, String> figure,
      boolean light,
      SheetPictures pictures,
      Runnable step)
      throws IOException {
    int columns = (int) Math.min(entries.size(), Math.ceil(Math.sqrt(entries.size() * 1.8)));
    int rows = (entries.size() + columns - 1) / columns;
    BufferedImage sheet =
        new BufferedImage(
            GAP + columns * (SIDE + GAP),
            GAP + rows * (SIDE + CAPTION + GAP),
            BufferedImage.TYPE_3BYTE_BGR);
    Graphics2D pen = sheet.createGraphics();
    pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    pen.setFont(new Font(Font.SANS_SERIF, Font.PLAIN, 11));
    pen.setColor(new Color(light ? 0xFFFFFF : 0x0D1117));
    pen.fillRect(0, 0, sheet.getWidth(), sheet.getHeight());
    pictures.draw(
        entries.stream().map(CatalogEntry::path).toList(),
        SIDE,
        (index, outcome) -> {
          int x = GAP + index % columns * (SIDE + GAP);
          int y = GAP + index / columns * (SIDE + CAPTION + GAP);
          pen.setColor(new Color(light ? 0xEAEEF2 : 0x22272E));
          pen.fillRoundRect(x, y, SIDE, SIDE, 10, 10);
          outcome
              .picture()
              .ifPresent(
                  picture -> {
                    BufferedImage tile = new BufferedImage(SIDE, SIDE, BufferedImage.TYPE_INT_ARGB);
                    tile.getRaster().setDataElements(0, 0, SIDE, SIDE, picture.argb());
                    pen.drawImage(tile, x, y, null);
                  });
          caption(pen, entries.get(index).name(), x, y + SIDE + 15, light ? 0x1F2328 : 0xE6EDF3);
          caption(
              pen, figure.apply(entries.get(index)), x, y + SIDE + 30, light ? 0x59636E : 0x9198A1);
          step.run();
        });
    pen.dispose();
    try (ImageOutputStream png = new MemoryCacheImageOutputStream(out)) {
      ImageIO.write(sheet, "png", png);
    }
  }

  private static void caption(Graphics2D pen, String whole, int left, int baseline, int rgb) {
    String text = whole;
    for (int kept = whole.length() / 2;
        kept > 0 && pen.getFontMetrics().stringWidth(text) > SIDE;
        kept--) {
      text = whole.substring(0, kept) + "…" + whole.substring(whole.length() - kept);
    }
    pen.setColor(new Color(rgb));
    pen.drawString(text, left + (SIDE - pen.getFontMetrics().stringWidth(text)) / 2, baseline);
  }
}
