package dev.backlot.importer.image;

import dev.backlot.compiler.CompileException;
import dev.backlot.format.PixelFormat;
import dev.backlot.importer.source.Faults;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.util.ktx.KTX;
import org.lwjgl.util.ktx.ktxTexture2;

/** Reads KTX2 with libktx, which undoes its supercompression and transcodes Basis Universal. */
final class Ktx2 {
  private static final Pattern SWIZZLE = Pattern.compile("KTXswizzle\0([rgba01]{4})");
  private static final int PREMULTIPLIED = 1;
  private static final int FIRST_ASTC = 157;
  private static final int LAST_ASTC = 184;
  private static final int LEVEL_INDEX = 80;

  private Ktx2() {}

  static DecodedImage decode(Decoding decoding, ByteBuffer file) throws CompileException {
    checkHeader(decoding, file);
    Cursor cursor = new Cursor(file, ByteOrder.LITTLE_ENDIAN);
    boolean premultiplied = (cursor.at(cursor.at(48).u32() + 15).u8() & PREMULTIPLIED) != 0;
    long notesLength = cursor.at(60).u32();
    ByteBuffer notes = cursor.at(cursor.at(56).u32()).take(notesLength);
    String swizzle = swizzle(StandardCharsets.ISO_8859_1.decode(notes).toString());
    try (MemoryStack stack = MemoryStack.stackPush()) {
      PointerBuffer out = stack.callocPointer(1);
      check(
          KTX.ktxTexture2_CreateFromMemory(file, KTX.KTX_TEXTURE_CREATE_LOAD_IMAGE_DATA_BIT, out));
      ktxTexture2 texture = ktxTexture2.create(out.get(0));
      decoding.atEnd(() -> KTX.ktxTexture2_Destroy(texture));
      String container = unpack(texture, !premultiplied && swizzle.matches("rgb[a1]"));
      TexelLayout layout = new TexelLayout(FormatNames.vulkan(texture.vkFormat()), "KTX2");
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
      DecodedImage picture =
          Corrections.of(swizzle, layout.has("opaque"), premultiplied)
              .apply(decoding, layout.picture(decoding, container, width, height, images));
      return upright(decoding, picture, texture.orientation().y() == KTX.KTX_ORIENT_Y_UP);
    }
  }

  /** Finds the swizzle in a file's keys and values. */
  static String swizzle(String notes) {
    Matcher stated = SWIZZLE.matcher(notes);
    return stated.find() ? stated.group(1) : Corrections.UNCHANGED;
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
  private static String unpack(ktxTexture2 texture, boolean asStored) throws CompileException {
    if (KTX.ktxTexture2_NeedsTranscoding(texture)) {
      // Blocks cannot be given mips, be turned over or be corrected.
      boolean ready =
          asStored && texture.numLevels() > 1 && texture.orientation().y() != KTX.KTX_ORIENT_Y_UP;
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
    return new Orientation(false, bottomFirst).apply(decoding, picture);
  }

  private static void check(int status) throws CompileException {
    if (status != KTX.KTX_SUCCESS) {
      throw Faults.damaged("The KTX2 cannot be decoded: " + KTX.ktxErrorString(status));
    }
  }
}
