/** The loader core. Start at {@link dev.backlot.asset.Assets}. */
module dev.backlot.loader {
  requires static jdk.jfr;
  requires static org.jspecify;

  exports dev.backlot.asset;
  exports dev.backlot.ipc;
  exports dev.backlot.ipc.watch;
}
