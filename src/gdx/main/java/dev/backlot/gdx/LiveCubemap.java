package dev.backlot.gdx;

import com.badlogic.gdx.graphics.Cubemap;

/** A cube map whose image is replaced in place. Its filters and wrapping stay. */
final class LiveCubemap extends Cubemap implements GlImage.Holder {
  LiveCubemap() {
    super(GlImage.NONE);
  }

  @Override
  public GlImage image() {
    return data instanceof GlImage image ? image : GlImage.NONE;
  }

  @Override
  public void replace(int handle, GlImage image) {
    delete();
    glHandle = handle;
    data = image;
    load(image);
  }
}
