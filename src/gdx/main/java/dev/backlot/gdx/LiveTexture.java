package dev.backlot.gdx;

import com.badlogic.gdx.graphics.Texture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A texture whose image is replaced in place. Its filters and wrapping stay. */
final class LiveTexture extends Texture implements GlImage.Holder {
  /** Null while libGDX's constructor runs. */
  private final @Nullable Supplier<ImageSize> coming;

  private @Nullable ImageSize expected;

  /**
   * Takes the way to its size before it has loaded, which a sprite or a region asks for only once.
   */
  LiveTexture(Supplier<ImageSize> coming) {
    super(GlImage.NONE);
    this.coming = coming;
  }

  private ImageSize expected() {
    if (expected == null && coming != null) {
      expected = coming.get();
    }
    return expected == null ? ImageSize.UNKNOWN : expected;
  }

  @Override
  public int getWidth() {
    return image().bytes() == 0 ? expected().width() : super.getWidth();
  }

  @Override
  public int getHeight() {
    return image().bytes() == 0 ? expected().height() : super.getHeight();
  }

  @Override
  public GlImage image() {
    return getTextureData() instanceof GlImage image ? image : GlImage.NONE;
  }

  @Override
  public void replace(int handle, GlImage image) {
    delete();
    glHandle = handle;
    load(image);
  }
}
