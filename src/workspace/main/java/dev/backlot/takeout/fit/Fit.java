package dev.backlot.takeout.fit;

import dev.backlot.catalog.facts.Units;
import dev.backlot.format.Model;
import dev.backlot.format.Storage;
import dev.backlot.importer.reduce.LevelsOfDetail;
import dev.backlot.importer.reduce.Pivot;
import dev.backlot.importer.reduce.Reduction;
import dev.backlot.importer.reduce.Rescaling;
import dev.backlot.takeout.image.ImageForm;
import dev.backlot.takeout.image.ImageWriting;
import java.io.IOException;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What an export changes.
 *
 * @param triangles the most that it draws
 * @param share of its triangles that it may draw
 * @param height in metres, in place of the scale; or 0
 * @param smallest the side of the picture in which the smallest file must look the same; or 0
 * @param plain whether that keeps to glTF with no extension that it cannot do without
 * @param split whether each top-level piece is a file of its own
 */
public record Fit(
    long triangles,
    double share,
    int lods,
    double scale,
    double height,
    Pivot pivot,
    int maxSize,
    ImageForm form,
    int smallest,
    boolean plain,
    boolean split) {
  public static final int MOST_LODS = LevelsOfDetail.MOST;
  public static final Fit NOTHING = new Builder().build();

  /** A fit in the making. */
  public static final class Builder {
    public long triangles = Long.MAX_VALUE;
    public double share = 1;
    public int lods;
    public double scale = 1;
    public double height;
    public Pivot pivot = Pivot.KEEP;
    public int maxSize;
    public ImageForm form = ImageForm.KEEP;
    public int smallest;
    public boolean plain;
    public boolean split;

    /** Takes a count or a share, such as "5000", "10k" or "25%". Returns false if it is neither. */
    public boolean readTriangles(String text) {
      Matcher given =
          Pattern.compile("(\\d{1,12}(?:\\.\\d+)?)([%km]?)")
              .matcher(text.replaceAll("[, ]", "").toLowerCase(Locale.ROOT));
      double number = given.matches() ? Double.parseDouble(given.group(1)) : 0;
      if (number > 0 && given.group(2).equals("%")) {
        share = number / 100;
        return share <= 1;
      }
      triangles =
          number > 0
              ? Math.round(
                  number
                      * Math.pow(
                          1000, given.group(2).isEmpty() ? 0 : "km".indexOf(given.group(2)) + 1))
              : 0;
      return triangles > 0;
    }

    public Fit build() {
      return new Fit(
          triangles, share, lods, scale, height, pivot, maxSize, form, smallest, plain, split);
    }
  }

  Fit edit(Consumer<Builder> change) {
    Builder copy = new Builder();
    copy.triangles = triangles;
    copy.share = share;
    copy.lods = lods;
    copy.scale = scale;
    copy.height = height;
    copy.pivot = pivot;
    copy.maxSize = maxSize;
    copy.form = form;
    copy.smallest = smallest;
    copy.plain = plain;
    copy.split = split;
    change.accept(copy);
    return copy.build();
  }

  ImageWriting images() {
    return new ImageWriting(maxSize, form, ImageForm.USUAL_QUALITY);
  }

  /** Returns a model with this fit's triangles, scale and pivot. */
  Model shape(Model model, Storage storage) throws IOException {
    long most = Math.min(triangles, (long) (share * model.facts().triangles()));
    Model fewer = Reduction.to(most, model, storage);
    if (fewer.facts().triangles() == 0 && model.facts().triangles() > 0) {
      throw new IOException("Nothing is left of it at " + Units.count(most, "triangle") + ".");
    }
    double own = Rescaling.heightOf(fewer.facts());
    if (height > 0
        && !(own > 1e-6 * fewer.facts().bounds().size().largest() * fewer.facts().unitInMetres())) {
      throw new IOException("It is flat, and so has no height to set.");
    }
    return Rescaling.apply(fewer, height > 0 ? height / own : scale, pivot, storage);
  }
}
