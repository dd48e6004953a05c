package dev.backlot.ui.details;

import dev.backlot.asset.AssetId;
import dev.backlot.ui.common.Shell;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A line that names another file.
 *
 * @param target the asset that a click selects, if there is one
 * @param broken whether the remark tells of a fault
 * @param embedded the image that a click previews, if it has no file
 */
record FileLink(
    String text,
    @Nullable Path target,
    String remark,
    boolean broken,
    @Nullable AssetId<?> embedded) {
  FileLink(String text, @Nullable Path target, String remark, boolean broken) {
    this(text, target, remark, broken, null);
  }

  boolean leadsAnywhere() {
    return target != null || embedded != null;
  }

  void follow(Shell shell) {
    if (target != null) {
      shell.reveal(target);
    } else if (embedded != null) {
      shell.preview(embedded);
    }
  }
}
