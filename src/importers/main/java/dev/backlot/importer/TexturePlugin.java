package dev.backlot.importer;

import dev.backlot.compiler.Job;
import dev.backlot.format.TextureFile;
import dev.backlot.importer.image.TextureCompiler;
import java.io.IOException;
import java.util.List;

/** Compiles images of every format that Backlot reads. */
public final class TexturePlugin extends BuiltInPlugin {
  public TexturePlugin() {
    super(
        "texture",
        3,
        TextureFile.EXTENSION,
        "png jpg jpeg jfif tga bmp gif psd psb pnm ppm pgm pbm pfm tif tiff webp hdr exr dds ktx"
            + " ktx2");
  }

  @Override
  public List<Argument> arguments() {
    return List.of(
        new Argument("max-size", "0", "\\d{1,9}", "The longest side in pixels; 0 keeps the size"),
        new Argument(
            "compress",
            "false",
            "true|false|bc7",
            "Block compression: BC1, BC3 with alpha, BC4 for linear grey, or BC5 for a normal map; bc7 takes the place of the first two"),
        new Argument(
            "normal-map",
            "auto",
            "auto|true|false",
            "Whether compression keeps only X and Y; auto goes by the file's name"),
        new Argument(
            "colour-space",
            "auto",
            "auto|srgb|linear",
            "How mips are filtered; auto goes by the file's header, then by its name"));
  }

  @Override
  void read(Job job) throws IOException {
    TextureCompiler.compile(job);
  }
}
