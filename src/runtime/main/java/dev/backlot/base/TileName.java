package dev.backlot.base;

import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The name of a texture that comes in UDIM tiles. Tile 1001 + u + 10 v covers the UVs from (u, v)
 * to (u + 1, v + 1), with v running up.
 */
public record TileName(String pattern) {
  public static final int FIRST = 1001;
  private static final Pattern TOKEN =
      Pattern.compile("(?i:<udim>|%3Cudim%3E|%\\(udim\\)d|<uvtile>)|<[uvUV]>");
  private static final Pattern FIRST_NUMBER =
      Pattern.compile("(?<!\\d)1001(?=[^\\d/\\\\]*\\.\\w+$)");

  /** Returns a name that has a token in the place of the tile's number. */
  public static Optional<TileName> withToken(String name) {
    return TOKEN.matcher(name).find() ? Optional.of(new TileName(name)) : Optional.empty();
  }

  /** Returns the name of all the tiles, if this could be the first of them. */
  public static Optional<TileName> ofFirstTile(String name) {
    return withToken(FIRST_NUMBER.matcher(name).replaceFirst("<UDIM>"));
  }

  /** Returns a file's name with what may be its tile's number taken out. */
  public static String withoutNumber(String name) {
    return name.replaceFirst("(?<!\\d)1\\d{3}(?=\\D*$)|u\\d+_v\\d+", "<UDIM>");
  }

  /** Returns one tile's name. Mudbox and Blender count u and v from 1, and ZBrush from 0. */
  public String of(int tile) {
    int u = (tile - FIRST) % 10;
    int v = (tile - FIRST) / 10;
    return TOKEN
        .matcher(pattern)
        .replaceAll(
            token ->
                switch (token.group()) {
                  case "<u>" -> "" + u;
                  case "<v>" -> "" + v;
                  case "<U>" -> "" + (u + 1);
                  case "<V>" -> "" + (v + 1);
                  default ->
                      token.group().equalsIgnoreCase("<uvtile>")
                          ? "u" + (u + 1) + "_v" + (v + 1)
                          : "" + tile;
                });
  }

  /** Tells whether a name is that of one of its tiles. */
  public boolean covers(String name) {
    return withoutNumber(name).equals(withoutNumber(of(FIRST)));
  }
}
