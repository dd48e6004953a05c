/** The loader core. Start at {@link dev.backlot.asset.Assets}. */
module dev.backlot.loader {
  requires java.management;
  requires static jdk.jfr;
  requires static org.jspecify;

  exports dev.backlot.asset;
  exports dev.backlot.asset.internal;
}
