package dev.backlot.gdx;

import com.badlogic.gdx.graphics.Texture;

/** A texture whose image is replaced in place. Its filters and wrapping stay. */
final class LiveTexture extends Texture implements GlImage.Holder {
  LiveTexture() {
    super(GlImage.NONE);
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
