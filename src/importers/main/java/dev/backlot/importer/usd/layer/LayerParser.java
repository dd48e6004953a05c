package dev.backlot.importer.usd.layer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Limits;
import dev.backlot.importer.source.Faults;

/** Reads a layer of either kind, whatever its file is called. */
public final class LayerParser {
  private static final String BYTE_ORDER_MARK = "\357\273\277";

  private LayerParser() {}

  /** Returns what a layer says of itself. Its root prims are the children of that. */
  public static Spec parse(byte[] bytes, Limits limits) throws CompileException {
    String head = new String(bytes, 0, Math.min(bytes.length, 16), ISO_8859_1);
    int start = head.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length() : 0;
    if (head.startsWith("PXR-USDC")) {
      return new CrateParser(bytes, limits).read();
    } else if (head.substring(start).stripLeading().matches("(?s)#(usda|sdf).*")) {
      return new TextParser(bytes, start, limits).read();
    } else if (head.startsWith("\377\376") || head.startsWith("\376\377")) {
      throw Faults.unsupported("It is saved as UTF-16, and USD must be UTF-8.");
    }
    throw Faults.damaged("It is no USD layer: it starts with neither \"#usda\" nor \"PXR-USDC\".");
  }
}
