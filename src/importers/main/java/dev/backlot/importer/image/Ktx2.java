package dev.backlot.importer.image;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.PixelFormat;
import dev.backlot.importer.source.Faults;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.util.ktx.KTX;
import org.lwjgl.util.ktx.ktxTexture2;

/** Reads KTX2 with libktx, which undoes its supercompression and transcodes Basis Universal. */
final class Ktx2 {
  private static final String VULKAN_FORMATS =
      """
      2 A4B4G4R4, 3 A4R4G4B4, 4 B5G6R5, 5 R5G6B5, 6 A1B5G5R5, 7 A1R5G5B5, 8 B5G5R5A1, 9 R8,
      10 R8 signed, 15 R8 sRGB, 16 R8G8, 17 R8G8 signed, 22 R8G8 sRGB, 23 R8G8B8, 29 R8G8B8 sRGB,
      30 B8G8R8, 36 B8G8R8 sRGB, 37 R8G8B8A8, 38 R8G8B8A8 signed, 43 R8G8B8A8 sRGB, 44 B8G8R8A8,
      50 B8G8R8A8 sRGB, 58 B10G10R10A2, 64 R10G10B10A2, 70 R16, 76 R16 float, 77 R16G16,
      83 R16G16 float, 84 R16G16B16, 90 R16G16B16 float, 91 R16G16B16A16, 97 R16G16B16A16 float,
      100 R32 float, 103 R32G32 float, 106 R32G32B32 float, 109 R32G32B32A32 float,
      122 R11G11B10 float, 131 BC1, 132 BC1 sRGB, 133 BC1, 134 BC1 sRGB, 135 BC2, 136 BC2 sRGB,
      137 BC3, 138 BC3 sRGB, 139 BC4, 140 BC4 signed, 141 BC5, 142 BC5 signed, 143 BC6H,
      144 BC6H signed, 145 BC7, 146 BC7 sRGB, 147 ETC2, 148 ETC2 sRGB, 149 ETC2_A1,
      150 ETC2_A1 sRGB, 151 ETC2_EAC, 152 ETC2_EAC sRGB
      """;
  private static final int FIRST_ASTC = 157;
  private static final int LAST_ASTC = 184;
  private static final int LEVEL_INDEX = 80;

  private Ktx2() {}

  static DecodedImage decode(Decoding decoding, ByteBuffer file) throws CompileException {
    checkHeader(decoding, file);
    try (MemoryStack stack = MemoryStack.stackPush()) {
      PointerBuffer out = stack.callocPointer(1);
      check(
          KTX.ktxTexture2_CreateFromMemory(file, KTX.KTX_TEXTURE_CREATE_LOAD_IMAGE_DATA_BIT, out));
      ktxTexture2 texture = ktxTexture2.create(out.get(0));
      decoding.atEnd(() -> KTX.ktxTexture2_Destroy(texture));
      String container = unpack(texture);
      TexelLayout layout = TexelLayout.find(VULKAN_FORMATS, texture.vkFormat(), "KTX2");
      int width = texture.baseWidth();
      int height = texture.baseHeight();
      long data = MemoryUtil.memAddress(Objects.requireNonNull(texture.pData()));
      List<List<ByteBuffer>> images = new ArrayList<>();
      for (int level = 0; level < TexelLayout.levels(texture.numLevels(), width, height); level++) {
        long bytes = layout.bytes(Math.max(1, width >> level), Math.max(1, height >> level), 1);
        images.add(new ArrayList<>());
        for (int face = 0; face < texture.numFaces(); face++) {
          check(KTX.ktxTexture2_GetImageOffset(texture, level, 0, face, out));
          if (out.get(0) < 0 || out.get(0) + bytes > texture.dataSize()) {
            throw Faults.damaged("A mip level is smaller than the KTX2 header says it is.");
          }
          int size = Faults.checkBuffer(decoding.job().limits(), bytes, "The image");
          images
              .get(level)
              .add(Texels.littleEndian(MemoryUtil.memByteBuffer(data + out.get(0), size)));
        }
      }
      if (texture.numLayers() > 1 || texture.baseDepth() > 1) {
        decoding.job().warn(Dds.ONLY_FIRST_LAYER);
      }
      DecodedImage picture = layout.picture(decoding, container, width, height, images);
      return upright(decoding, picture, texture.orientation().y() == KTX.KTX_ORIENT_Y_UP);
    }
  }

  private static void checkHeader(Decoding decoding, ByteBuffer file) throws CompileException {
    Cursor cursor = new Cursor(file, ByteOrder.LITTLE_ENDIAN);
    decoding.check(PixelFormat.BC1, cursor.at(20).u32(), Math.max(1, cursor.u32()));
    long levels = Math.max(1, cursor.at(40).u32());
    cursor.at(LEVEL_INDEX).need(24 * levels);
    for (int at = LEVEL_INDEX; at < LEVEL_INDEX + 24 * levels; at += 24) {
      cursor.at(file.getLong(at)).skip(file.getLong(at + 8));
      Faults.checkBuffer(decoding.job().limits(), file.getLong(at + 16), "The image");
    }
  }

  /** Brings the texture to a format in the table, and returns what to call its source. */
  private static String unpack(ktxTexture2 texture) throws CompileException {
    if (KTX.ktxTexture2_NeedsTranscoding(texture)) {
      // Blocks cannot be given mips or be turned over, so only then does it stay compressed.
      boolean ready = texture.numLevels() > 1 && texture.orientation().y() != KTX.KTX_ORIENT_Y_UP;
      int plain = ready ? KTX.KTX_TTF_BC7_RGBA : KTX.KTX_TTF_RGBA32;
      int target = KTX.ktxTexture2_IsHDR(texture) ? KTX.KTX_TTF_RGBA_HALF : plain;
      check(KTX.ktxTexture2_TranscodeBasis(texture, target, 0));
      return "KTX2, Basis Universal";
    }
    if (texture.vkFormat() >= FIRST_ASTC && texture.vkFormat() <= LAST_ASTC) {
      check(KTX.ktxTexture2_DecodeAstc(texture));
      return "KTX2, ASTC";
    }
    return "KTX2";
  }

  /** Turns an image over if its file stores the bottom row first. */
  static DecodedImage upright(Decoding decoding, DecodedImage picture, boolean bottomFirst)
      throws CompileException {
    if (bottomFirst && picture.format().compressed()) {
      decoding.job().warn("The blocks are stored bottom row first, and are shown upside down.");
      return picture;
    }
    return new Orientation(false, bottomFirst, false).apply(decoding, picture);
  }

  private static void check(int status) throws CompileException {
    if (status != KTX.KTX_SUCCESS) {
      throw Faults.damaged("The KTX2 cannot be decoded: " + KTX.ktxErrorString(status));
    }
  }
}
