package dev.backlot.format;

/** How texels are stored. Alpha is never premultiplied. */
public enum PixelFormat {
  GREY8(1, 1),
  GREY16(1, 2),
  RGBA8(1, 4),
  RGBA16(1, 8),
  RGBA16F(1, 8),
  RGBA32F(1, 16),
  BC1(4, 8),
  BC2(4, 16),
  BC3(4, 16),
  BC4(4, 8),
  BC4_SIGNED(4, 8),
  BC5(4, 16),
  BC5_SIGNED(4, 16),
  BC6H(4, 16),
  BC6H_SIGNED(4, 16),
  BC7(4, 16);

  private final int blockSide;
  private final int blockBytes;

  PixelFormat(int blockSide, int blockBytes) {
    this.blockSide = blockSide;
    this.blockBytes = blockBytes;
  }

  /** Returns whether texels are stored in blocks of four by four. */
  public boolean compressed() {
    return blockSide > 1;
  }

  /** Returns whether values are linear floats that may pass 1. */
  public boolean hdr() {
    return this == RGBA16F || this == RGBA32F || this == BC6H || this == BC6H_SIGNED;
  }

  /** Returns the size of an image; rows are not padded. */
  public long bytes(int width, int height) {
    return ((width + blockSide - 1L) / blockSide)
        * ((height + blockSide - 1L) / blockSide)
        * blockBytes;
  }
}
