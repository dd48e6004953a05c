package dev.backlot.ui.browser;

import dev.backlot.base.Disk;
import dev.backlot.base.Location;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.Facts;
import dev.backlot.catalog.facts.Units;
import dev.backlot.format.ModelFacts;
import dev.backlot.format.TextureFacts;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The one figure that says most about an asset: "12.4k tris", "512 × 512". */
public final class Headline {
  private static final Pattern TO_INSTALL = Pattern.compile("^Install (\\w+)");

  private Headline() {}

  public static String of(CatalogEntry entry) {
    Facts facts = entry.facts().orElse(null);
    if (facts instanceof Facts.OfModel model) {
      return model.contents().isGeometry()
          ? of(model.model(), model.clips().size())
          : model.contents().shows();
    } else if (facts instanceof Facts.OfTexture texture) {
      TextureFacts image = texture.texture();
      return image.faces() > 1 ? image.width() + "² cube" : image.width() + " × " + image.height();
    } else if (facts instanceof Facts.Failed failed && entry.kind() != AssetKind.ARCHIVE) {
      Matcher program = TO_INSTALL.matcher(failed.reason());
      return program.find() ? "install " + program.group(1) : "failed";
    }
    return entry.kind() == AssetKind.ARCHIVE ? ofArchive(entry.path()) : "";
  }

  /** A zip or a Unity package on the disk is listed as a file only if it cannot be opened. */
  private static String ofArchive(Path file) {
    return Disk.extension(file).matches("zip|unitypackage") && !Location.mayBePacked(file)
        ? "failed"
        : "unpack it";
  }

  private static String of(ModelFacts model, int clips) {
    if (model.triangles() > 0) {
      return Units.brief(model.triangles()) + (model.triangles() == 1 ? " tri" : " tris");
    } else if (model.lines() > 0) {
      return Units.brief(model.lines()) + " lines";
    } else if (model.points() > 0) {
      return Units.brief(model.points()) + " points";
    }
    return clips > 0 ? Units.count(clips, "clip") : "no geometry";
  }
}
