package dev.backlot.catalog;

/** What Backlot can show. */
public enum AssetKind {
  MODEL("model"),
  TEXTURE("texture");

  private final String label;

  AssetKind(String label) {
    this.label = label;
  }

  /** Returns the word for this kind in searches, reports and exports. */
  public String label() {
    return label;
  }
}
