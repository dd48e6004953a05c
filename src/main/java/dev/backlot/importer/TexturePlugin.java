package dev.backlot.importer;

import dev.backlot.compiler.Job;
import dev.backlot.compiler.Plugin;
import dev.backlot.importer.image.TextureCompiler;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** Compiles images of every format that Backlot reads. */
public final class TexturePlugin implements Plugin {
  private static final Set<String> EXTENSIONS =
      Set.of(
          "png jpg jpeg jfif tga bmp gif psd psb pnm ppm pgm pbm pfm tif tiff webp hdr exr dds ktx ktx2"
              .split(" "));

  @Override
  public String name() {
    return "texture";
  }

  @Override
  public int version() {
    return 1;
  }

  @Override
  public Set<String> extensions() {
    return EXTENSIONS;
  }

  @Override
  public String outputExtension() {
    return "bltex";
  }

  @Override
  public List<Argument> arguments() {
    return List.of(
        new Argument("max-size", "0", "\\d{1,9}", "The longest side in pixels; 0 keeps the size"),
        new Argument(
            "compress",
            "false",
            "true|false",
            "Block compression: BC1, BC3 with alpha, or BC4 for linear grey"),
        new Argument(
            "colour-space",
            "auto",
            "auto|srgb|linear",
            "How mips are filtered; auto goes by the file's header, then by its name"));
  }

  @Override
  public void compile(Job job) throws IOException {
    TextureCompiler.compile(job);
  }
}
