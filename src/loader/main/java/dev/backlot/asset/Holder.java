package dev.backlot.asset;

/** Whoever keeps an asset loaded. */
public sealed interface Holder {
  /** Returns a name for people. */
  String name();

  /**
   * A handle or a slot.
   *
   * @param name as given at the request
   */
  record Named(String name) implements Holder {}

  /**
   * A group.
   *
   * @param group of which the asset is a member
   */
  record Group(LoadGroup group) implements Holder {
    @Override
    public String name() {
      return group.name();
    }
  }

  /**
   * Another asset.
   *
   * @param id of the asset that depends on this one
   */
  record Asset(AssetId<?> id) implements Holder {
    @Override
    public String name() {
      return id.name();
    }
  }
}
