package dev.backlot.gdx;

import com.badlogic.gdx.graphics.CubemapData;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.TextureData;
import com.badlogic.gdx.utils.GdxRuntimeException;

/** What libGDX asks about an image that is on the GPU already. */
record GlImage(int width, int height, boolean mips, boolean alpha, long bytes)
    implements TextureData, CubemapData {
  static final GlImage NONE = new GlImage(1, 1, false, false, 0);

  /** A texture of libGDX's whose image can be replaced. */
  interface Holder {
    GlImage image();

    /** Takes over an OpenGL texture, and deletes the one that it had. */
    void replace(int handle, GlImage image);
  }

  @Override
  public TextureDataType getType() {
    return TextureDataType.Custom;
  }

  @Override
  public boolean isPrepared() {
    return true;
  }

  @Override
  public void prepare() {}

  @Override
  public Pixmap consumePixmap() {
    throw new GdxRuntimeException(
        "The pixels are on the GPU alone. Load them with content().texture.");
  }

  @Override
  public boolean disposePixmap() {
    return false;
  }

  @Override
  public void consumeCustomData(int target) {}

  @Override
  public void consumeCubemapData() {}

  @Override
  public int getWidth() {
    return width;
  }

  @Override
  public int getHeight() {
    return height;
  }

  @Override
  public Pixmap.Format getFormat() {
    return alpha ? Pixmap.Format.RGBA8888 : Pixmap.Format.RGB888;
  }

  @Override
  public boolean useMipMaps() {
    return mips;
  }

  @Override
  public boolean isManaged() {
    return false;
  }
}
