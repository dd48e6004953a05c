package dev.backlot.importer.usd.stage;

import dev.backlot.compiler.Job;
import dev.backlot.importer.usd.layer.Spec;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;

/** A root layer, composed with all that it names. */
public final class Stage {
  public final LayerFiles files;
  public final Layer rootLayer;

  /** What stands above the root prims. */
  public final Prim root;

  /** In time codes. */
  public final double start;

  public final double end;

  public Stage(Job job, VariantChoices variants, Consumer<String> warnings) throws IOException {
    files = new LayerFiles(job, warnings);
    rootLayer = files.root();
    Spec own = rootLayer.root;
    start = finite(own.number("startTimeCode", own.number("startFrame", 0)));
    end = finite(own.number("endTimeCode", own.number("endFrame", 0)));
    Composer composer = new Composer(files, variants, warnings);
    composer.start = start;
    root = composer.rootOf(composer.stackOf(rootLayer));
  }

  private static double finite(double time) {
    return Float.isFinite((float) time) ? time : 0;
  }

  /** Returns the active prim that a path, or the path of one of its properties, names. */
  public Optional<Prim> prim(String path) {
    int dot = path.indexOf('.');
    return root.find(dot < 0 ? path : path.substring(0, dot)).filter(Prim::isActive);
  }

  /** Returns the property that a path names. */
  public Property property(String path) {
    return prim(path)
        .map(prim -> prim.property(path.substring(path.indexOf('.') + 1)))
        .orElse(Property.NONE);
  }
}
