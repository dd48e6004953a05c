package dev.backlot.importer.image;

import dev.backlot.format.Storage;
import dev.backlot.format.Texture;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.system.libc.LibCStdlib;
import org.lwjgl.util.ktx.KTX;
import org.lwjgl.util.ktx.ktxBasisParams;
import org.lwjgl.util.ktx.ktxTexture;
import org.lwjgl.util.ktx.ktxTexture2;
import org.lwjgl.util.ktx.ktxTextureCreateInfo;

/**
 * libktx's encoder of Basis Universal, which also leads to BC7. It takes RGBA of a byte a channel,
 * in direct buffers.
 */
public final class Basis {
  private static final int VK_RGBA_UNORM = 37;
  private static final int VK_RGBA_SRGB = 43;
  private static final int VK_RGB_UNORM = 23;
  private static final int VK_RGB_SRGB = 29;
  private static final int ETC1S_QUALITY = 192;
  private static final int ZSTD_LEVEL = 12;

  private Basis() {}

  /**
   * Returns a KTX2 file: ETC1S for colours, and for data UASTC, which is larger and keeps channels
   * apart.
   */
  public static byte[] ktx2(List<Texture.Level> levels, boolean srgb, boolean alpha)
      throws IOException {
    ktxTexture2 texture =
        compressed(levels, srgb, alpha, !srgb, Runtime.getRuntime().availableProcessors());
    try (MemoryStack stack = MemoryStack.stackPush()) {
      check(srgb ? KTX.KTX_SUCCESS : KTX.ktxTexture2_DeflateZstd(texture, ZSTD_LEVEL));
      PointerBuffer data = stack.callocPointer(1);
      PointerBuffer size = stack.callocPointer(1);
      check(KTX.ktxTexture2_WriteToMemory(texture, data, size));
      byte[] file = new byte[Math.toIntExact(size.get(0))];
      MemoryUtil.memByteBuffer(data.get(0), file.length).get(file);
      LibCStdlib.nfree(data.get(0));
      return file;
    } finally {
      KTX.ktxTexture2_Destroy(texture);
    }
  }

  static void toBc7(int width, int height, ByteBuffer rgba, ByteBuffer blocks) throws IOException {
    ktxTexture2 texture =
        compressed(List.of(new Texture.Level(width, height, List.of(rgba))), false, true, true, 1);
    try {
      check(KTX.ktxTexture2_TranscodeBasis(texture, KTX.KTX_TTF_BC7_RGBA, 0));
      blocks.put(0, Objects.requireNonNull(texture.pData()), 0, blocks.limit());
    } finally {
      KTX.ktxTexture2_Destroy(texture);
    }
  }

  private static ktxTexture2 compressed(
      List<Texture.Level> levels, boolean srgb, boolean alpha, boolean uastc, int threads)
      throws IOException {
    try (MemoryStack stack = MemoryStack.stackPush();
        Storage scratch = new Storage()) {
      PointerBuffer made = stack.callocPointer(1);
      check(
          KTX.ktxTexture2_Create(
              ktxTextureCreateInfo
                  .calloc(stack)
                  .vkFormat(
                      alpha
                          ? srgb ? VK_RGBA_SRGB : VK_RGBA_UNORM
                          : srgb ? VK_RGB_SRGB : VK_RGB_UNORM)
                  .baseWidth(levels.get(0).width())
                  .baseHeight(levels.get(0).height())
                  .baseDepth(1)
                  .numDimensions(2)
                  .numLevels(levels.size())
                  .numLayers(1)
                  .numFaces(1),
              KTX.KTX_TEXTURE_CREATE_ALLOC_STORAGE,
              made));
      ktxTexture2 texture = ktxTexture2.create(made.get(0));
      int status = KTX.KTX_SUCCESS;
      for (int level = 0; level < levels.size() && status == KTX.KTX_SUCCESS; level++) {
        ByteBuffer rgba = levels.get(level).faces().get(0);
        status =
            KTX.ktxTexture_SetImageFromMemory(
                ktxTexture.create(made.get(0)),
                level,
                0,
                0,
                alpha ? rgba : withoutAlpha(rgba, scratch));
      }
      if (status == KTX.KTX_SUCCESS) {
        status =
            KTX.ktxTexture2_CompressBasisEx(
                texture,
                ktxBasisParams
                    .calloc(stack)
                    .structSize(ktxBasisParams.SIZEOF)
                    .codec(uastc ? KTX.KTX_BASIS_CODEC_UASTC_LDR_4x4 : KTX.KTX_BASIS_CODEC_ETC1S)
                    .threadCount(threads)
                    .etc1sCompressionLevel(1)
                    .qualityLevel(ETC1S_QUALITY)
                    .uastcFlags(
                        KTX.KTX_PACK_UASTC_LEVEL_FASTER | KTX.KTX_PACK_UASTC_FAVOR_BC7_ERROR));
      }
      if (status != KTX.KTX_SUCCESS) {
        KTX.ktxTexture2_Destroy(texture);
      }
      check(status);
      return texture;
    }
  }

  private static ByteBuffer withoutAlpha(ByteBuffer rgba, Storage storage) {
    ByteBuffer rgb = storage.allocate(rgba.limit() / 4 * 3);
    for (int i = 0; i < rgb.limit(); i++) {
      rgb.put(i, rgba.get(i / 3 * 4 + i % 3));
    }
    return rgb;
  }

  private static void check(int status) throws IOException {
    if (status != KTX.KTX_SUCCESS) {
      throw new IOException("The image cannot be compressed: " + KTX.ktxErrorString(status));
    }
  }
}
