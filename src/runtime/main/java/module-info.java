/** Compiled models and textures, their loaders, and the resource compiler. */
module dev.backlot.runtime {
  requires transitive dev.backlot.loader;
  requires java.net.http;
  requires jdk.unsupported;
  requires static com.google.gson;
  requires static org.apache.commons.compress;
  requires static org.jspecify;

  exports dev.backlot.compiler;
  exports dev.backlot.content;
  exports dev.backlot.format;
  exports dev.backlot.format.pose;

  uses dev.backlot.compiler.Plugin;
}
