package dev.backlot.takeout.fit;

import dev.backlot.format.Storage;
import dev.backlot.format.Texture;
import dev.backlot.format.TextureState;
import dev.backlot.format.TexturedModel;
import dev.backlot.takeout.glb.Exportable;
import dev.backlot.takeout.image.Bitmap;
import dev.backlot.takeout.image.Bitmaps;
import dev.backlot.takeout.image.ImageForm;
import dev.backlot.takeout.image.ImageWriting;
import dev.backlot.takeout.image.MipChain;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One of a model's textures, ever smaller and coarser. */
final class MapLadder extends Ladder {
  private static final int FINE = 92;
  private static final int GOOD = 80;
  private static final int COARSE = 55;
  private static final int SMALLEST_SIDE = 16;

  private final Exportable source;
  private final int index;
  private final Texture texture;
  private final boolean srgb;
  private final Likeness likeness;
  private final Bitmaps bitmaps;
  private final List<ImageWriting> versions = new ArrayList<>();
  private final Map<Integer, byte[]> files = new HashMap<>();

  /**
   * @param finest how the user would have it written otherwise
   */
  MapLadder(
      Exportable source,
      int index,
      ImageWriting finest,
      ImageForm form,
      int side,
      Likeness likeness,
      Bitmaps bitmaps) {
    this.source = source;
    this.index = index;
    this.likeness = likeness;
    this.bitmaps = bitmaps;
    texture = source.content().texture(index).orElseThrow();
    srgb =
        source.model().materials().stream()
            .flatMap(material -> material.textures().entrySet().stream())
            .anyMatch(map -> map.getValue().texture() == index && map.getKey().srgb());
    versions.add(finest);
    for (Texture.Level mip : texture.levels()) {
      int longest = Math.max(mip.width(), mip.height());
      if ((longest >= SMALLEST_SIDE || versions.size() == 1)
          && (finest.maxSize() == 0 || longest <= finest.maxSize())) {
        if (versions.size() == 1) {
          versions.add(new ImageWriting(longest, form, FINE));
        }
        step = longest >= 2 * side || step == 0 ? versions.size() : step;
        versions.add(new ImageWriting(longest, form, GOOD));
        if (longest >= side) {
          versions.add(new ImageWriting(longest, form, COARSE));
        }
      }
    }
  }

  ImageWriting writing() {
    return versions.get(step);
  }

  byte[] file(int at) throws IOException {
    byte[] file = files.get(at);
    if (file == null) {
      ImageWriting how = versions.get(at);
      boolean plain =
          !texture.format().compressed() && !texture.format().hdr() && texture.facts().faces() == 1;
      Texture.Level mip =
          texture.levels().stream()
              .filter(level -> Math.max(level.width(), level.height()) == how.maxSize())
              .findFirst()
              .orElse(null);
      file =
          at > 0 && plain && mip != null
              ? how.form()
                  .encode(
                      Bitmap.of(texture, mip).withAlphaIf(source.readsAlphaOf(index)),
                      srgb,
                      how.quality())
              : how.of(
                  source.files().get(index).orElseThrow(),
                  texture.facts(),
                  srgb,
                  source.readsAlphaOf(index),
                  bitmaps,
                  warning -> {});
      files.put(at, file);
    }
    return file;
  }

  @Override
  int steps() {
    return versions.size();
  }

  @Override
  long bytes(int at) throws IOException {
    return file(at).length;
  }

  @Override
  double measure(int at) throws IOException {
    Texture version = MipChain.decode(file(at), srgb);
    try (Storage storage = version.storage()) {
      List<TextureState> states = new ArrayList<>(source.content().textures());
      states.set(index, new TextureState.Ready(version));
      return likeness.roughError(new TexturedModel(source.model(), states));
    } finally {
      var unused = bitmaps.renderer().forget(version);
    }
  }
}
