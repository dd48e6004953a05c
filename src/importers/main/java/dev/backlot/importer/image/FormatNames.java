package dev.backlot.importer.image;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The names of the pixel formats that DDS and KTX give by number, spelt as {@link TexelLayout}
 * reads them. Those that it cannot read are here too, so that a refusal can say what it met.
 */
final class FormatNames {
  private static final String DXGI =
      """
      1-2 R32G32B32A32 float, 3-4 R32G32B32A32 integer, 5-6 R32G32B32 float, 7-8 R32G32B32 integer,
      9-10 R16G16B16A16 float, 11 R16G16B16A16, 12 R16G16B16A16 integer, 13 R16G16B16A16 signed,
      14 R16G16B16A16 signed integer, 15-16 R32G32 float, 17-18 R32G32 integer,
      19-22 depth and stencil, 23-24 R10G10B10A2, 25 R10G10B10A2 integer, 26 R11G11B10 float,
      27-28 R8G8B8A8, 29 R8G8B8A8 sRGB, 30 R8G8B8A8 integer, 31 R8G8B8A8 signed,
      32 R8G8B8A8 signed integer, 33-34 R16G16 float, 35 R16G16, 36 R16G16 integer,
      37 R16G16 signed, 38 R16G16 signed integer, 39-41 R32 float, 42-43 R32 integer,
      44-47 depth and stencil, 48-49 R8G8, 50 R8G8 integer, 51 R8G8 signed, 52 R8G8 signed integer,
      53 R16, 54 R16 float, 55-56 R16, 57 R16 integer, 58 R16 signed, 59 R16 signed integer,
      60-61 R8, 62 R8 integer, 63 R8 signed, 64 R8 signed integer, 65 A8, 66 one bit a texel,
      67 RGB9E5 float, 68-69 RGB 4:2:2, 70-71 BC1, 72 BC1 sRGB, 73-74 BC2, 75 BC2 sRGB, 76-77 BC3,
      78 BC3 sRGB, 79-80 BC4, 81 BC4 signed, 82-83 BC5, 84 BC5 signed, 85 B5G6R5, 86 B5G5R5A1,
      87 B8G8R8A8, 88 B8G8R8X8, 89 R10G10B10A2 with XR bias, 90 B8G8R8A8, 91 B8G8R8A8 sRGB,
      92 B8G8R8X8, 93 B8G8R8X8 sRGB, 94-95 BC6H, 96 BC6H signed, 97-98 BC7, 99 BC7 sRGB,
      100-110 YUV video, 111-114 palette, 115 B4G4R4A4, 130-132 YUV video, 133-187 ASTC,
      191 A4B4G4R4
      """;

  private static final String DIRECT3D =
      """
      20 B8G8R8, 21 B8G8R8A8, 22 B8G8R8X8, 23 B5G6R5, 28 A8, 32 R8G8B8A8, 34 R16G16,
      36 R16G16B16A16, 40-41 palette, 50 L8, 51 L8A8, 60 R8G8 signed, 63 R8G8B8A8 signed,
      64 R16G16 signed, 70-80 depth and stencil, 81 L16, 82-83 depth and stencil,
      110 R16G16B16A16 signed, 111 R16 float, 112 R16G16 float, 113 R16G16B16A16 float,
      114 R32 float, 115 R32G32 float, 116 R32G32B32A32 float, 117 R8G8 signed
      """;

  private static final String OPENGL_COMPRESSED =
      """
      33776 BC1 opaque, 33777 BC1, 33778 BC2, 33779 BC3, 35916 BC1 opaque sRGB, 35917 BC1 sRGB,
      35918 BC2 sRGB, 35919 BC3 sRGB, 36283 BC4, 36284 BC4 signed, 36285 BC5, 36286 BC5 signed,
      36492 BC7, 36493 BC7 sRGB, 36494 BC6H signed, 36495 BC6H, 36196 ETC1, 37488 EAC_R11,
      37489 EAC_R11 signed, 37490 EAC_RG11, 37491 EAC_RG11 signed, 37492 ETC2, 37493 ETC2 sRGB,
      37494 ETC2_A1, 37495 ETC2_A1 sRGB, 37496 ETC2_EAC, 37497 ETC2_EAC sRGB, 34480-34481 FXT1,
      34798 ATC, 35986-35987 ATC, 34809-34810 3Dc, 35412-35415 PVRTC, 35840-35843 PVRTC,
      37175-37176 PVRTC, 37872-37873 PVRTC, 35728-35737 palette, 35952-35955 LATC, 37808-37865 ASTC
      """;

  private static final String OPENGL_PACKED =
      """
      32818 B2G3R3, 32819 A4B4G4R4, 32820 A1B5G5R5, 32821 A8B8G8R8, 32822 A2B10G10R10,
      33634 R3G3B2, 33635 B5G6R5, 33636 R5G6B5, 33637 R4G4B4A4, 33638 R5G5B5A1, 33639 R8G8B8A8,
      33640 R10G10B10A2, 34042 depth and stencil, 35899 R11G11B10 float, 35902 RGB9E5 float,
      36269 depth and stencil
      """;

  private static final String OPENGL_CHANNELS =
      """
      6401 stencil, 6402-6403 R, 6404 G, 6405 B, 6406 A, 6407 RGB, 6408 RGBA, 6409 L, 6410 LA,
      32992 BGR, 32993 BGRA, 33319 RG, 33320 RG integer, 35904 RGB, 35906 RGBA, 36244 R integer,
      36248 RGB integer, 36249 RGBA integer, 36250 BGR integer, 36251 BGRA integer
      """;

  /** Where a range has several formats, they differ in kind as {@link #VULKAN_KINDS} lists. */
  private static final String VULKAN_RUNS =
      """
      9-15 R8, 16-22 R8G8, 23-29 R8G8B8, 30-36 B8G8R8, 37-43 R8G8B8A8, 44-50 B8G8R8A8,
      51-57 R8G8B8A8, 58-63 B10G10R10A2, 64-69 R10G10B10A2, 70-76 R16, 77-83 R16G16,
      84-90 R16G16B16, 91-97 R16G16B16A16
      """;

  private static final List<String> VULKAN_KINDS =
      List.of("", " signed", " integer", " signed integer", " integer", " signed integer");

  private static final String VULKAN =
      """
      1 G4R4, 2 A4B4G4R4, 3 A4R4G4B4, 4 B5G6R5, 5 R5G6B5, 6 A1B5G5R5, 7 A1R5G5B5, 8 B5G5R5A1,
      98-99 R32 integer, 100 R32 float, 101-102 R32G32 integer, 103 R32G32 float,
      104-105 R32G32B32 integer, 106 R32G32B32 float, 107-108 R32G32B32A32 integer,
      109 R32G32B32A32 float, 110-121 64-bit channels, 122 R11G11B10 float, 123 RGB9E5 float,
      124 R16, 125 X8 D24 depth, 126 R32 float, 127-130 depth and stencil, 131 BC1 opaque,
      132 BC1 opaque sRGB, 133 BC1, 134 BC1 sRGB, 135 BC2, 136 BC2 sRGB, 137 BC3, 138 BC3 sRGB,
      139 BC4, 140 BC4 signed, 141 BC5, 142 BC5 signed, 143 BC6H, 144 BC6H signed, 145 BC7,
      146 BC7 sRGB, 147 ETC2, 148 ETC2 sRGB, 149 ETC2_A1, 150 ETC2_A1 sRGB, 151 ETC2_EAC,
      152 ETC2_EAC sRGB, 153 EAC_R11, 154 EAC_R11 signed, 155 EAC_RG11, 156 EAC_RG11 signed,
      1000054000-1000054007 PVRTC, 1000066000-1000066013 ASTC HDR, 1000156000-1000156033 YUV video,
      1000288000-1000288029 ASTC 3D, 1000330000-1000330003 YUV video, 1000340000 B4G4R4A4,
      1000340001 R4G4B4A4, 1000470000 R5G5B5A1, 1000470001 A8
      """;

  private static final Pattern ENTRY = Pattern.compile("(\\d+)(?:-(\\d+))? ([^,\n]+)[,\n]");

  private record Entry(String name, int place) {}

  private FormatNames() {}

  static String dxgi(int number) {
    return name(DXGI, number);
  }

  static String direct3d(int number) {
    return name(DIRECT3D, number);
  }

  static String vulkan(int number) {
    return find(VULKAN_RUNS, number)
        .map(
            run -> {
              String last = run.name.endsWith("8") ? " sRGB" : " float";
              return run.name + (run.place < 6 ? VULKAN_KINDS.get(run.place) : last);
            })
        .orElseGet(() -> name(VULKAN, number));
  }

  /** Takes what glTexImage2D does. A type of 0 means that the format is compressed. */
  static String openGl(int type, int order, int internal) {
    if (type == 0) {
      return name(OPENGL_COMPRESSED, internal);
    }
    String channels = name(OPENGL_CHANNELS, order);
    String size =
        switch (type) {
          case 0x1400, 0x1401 -> "8";
          case 0x1402, 0x1403, 0x140B, 0x8D61 -> "16";
          case 0x1404, 0x1405, 0x1406 -> "32";
          default -> "";
        };
    if (size.isEmpty()) {
      String packed = name(OPENGL_PACKED, type);
      return channels.startsWith("BGR")
          ? packed.replace('R', '_').replace('B', 'R').replace('_', 'B')
          : packed;
    }
    boolean srgb =
        internal == 0x8C41 || internal == 0x8C43 || internal == 0x8FBD || internal == 0x8FBE;
    String kind = type >= 0x1406 ? " float" : type % 2 == 0 ? " signed" : srgb ? " sRGB" : "";
    return channels.replaceAll("([A-Z])", "$1" + size).replaceFirst("(?= integer)|$", kind);
  }

  private static String name(String table, int number) {
    return find(table, number)
        .map(Entry::name)
        .orElse("that no standard names (" + Integer.toUnsignedString(number) + ")");
  }

  private static Optional<Entry> find(String table, int number) {
    for (Matcher entry = ENTRY.matcher(table); entry.find(); ) {
      int first = Integer.parseInt(entry.group(1));
      int last = entry.group(2) == null ? first : Integer.parseInt(entry.group(2));
      if (number >= first && number <= last) {
        return Optional.of(new Entry(entry.group(3), number - first));
      }
    }
    return Optional.empty();
  }
}
