package dev.backlot.importer.image;

import dev.backlot.base.Disk;
import dev.backlot.compiler.Job;
import dev.backlot.format.PixelFormat;
import dev.backlot.format.Texture;
import dev.backlot.format.Texture.Level;
import dev.backlot.format.TextureFacts;
import dev.backlot.format.TextureFile;
import dev.backlot.format.Vec4;
import dev.backlot.importer.scene.ImageUse;
import dev.backlot.importer.source.Faults;
import dev.backlot.importer.source.Signature;
import java.io.IOException;
import java.util.List;

/** Takes an image from its source file to its compiled one. */
public final class TextureCompiler {
  /** Tangent-space normals point outwards. A map with less blue on average is of another kind. */
  private static final int OUTWARD_BLUE = 192;

  private TextureCompiler() {}

  public static void compile(Job job) throws IOException {
    Signature signature = Signature.of(job.source());
    try (Decoding decoding = new Decoding(job)) {
      job.progress("Decoding", 0);
      DecodedImage picture = Decoders.decode(decoding, signature);
      TextureFacts facts = Texels.facts(picture);
      long flawed = Texels.notFinite(picture);
      if (flawed > 0) {
        job.warn("Values that are NaN or infinite: " + Faults.count(flawed) + ".");
      }
      boolean srgb = isSrgb(job, picture);
      job.progress("Making mips", 0.6);
      PixelFormat format = picture.format();
      List<Level> levels =
          new Mips(decoding, format, srgb, facts.alpha())
              .chain(picture.levels(), Integer.parseInt(job.argument("max-size")));
      if (!job.argument("compress").equals("false") && !format.compressed()) {
        if (format.hdr()) {
          job.warn("An HDR image cannot be block-compressed, so it is stored in full.");
        } else {
          job.progress("Compressing", 0.7);
          BlockEncoder encoder =
              new BlockEncoder(
                  decoding,
                  format,
                  job.argument("compress").equals("bc7")
                      ? better(blocks(job, format, srgb, facts))
                      : blocks(job, format, srgb, facts));
          levels = encoder.encode(levels);
          format = encoder.target;
        }
      }
      job.progress("Writing", 0.9);
      TextureFile.write(new Texture(facts, format, srgb, levels, decoding.storage()), job.output());
    }
  }

  private static boolean isSrgb(Job job, DecodedImage picture) {
    String choice = job.argument("colour-space");
    if (picture.format().hdr() || !choice.equals("auto")) {
      return !picture.format().hdr() && choice.equals("srgb");
    }
    return switch (picture.space()) {
      case SRGB -> true;
      case LINEAR -> false;
      case UNSTATED -> ImageUse.byName(Disk.name(job.source())) == ImageUse.COLOUR;
    };
  }

  private static PixelFormat blocks(Job job, PixelFormat source, boolean srgb, TextureFacts facts) {
    if (facts.alpha()) {
      return PixelFormat.BC3;
    }
    // GPUs have no sRGB form of BC4 or BC5.
    if (srgb) {
      return PixelFormat.BC1;
    }
    if (Texels.isGrey(source)) {
      return PixelFormat.BC4;
    }
    String choice = job.argument("normal-map");
    boolean normals =
        choice.equals("auto")
            ? ImageUse.byName(Disk.name(job.source())) == ImageUse.NORMAL
            : choice.equals("true");
    Vec4 mean = facts.mean();
    return normals && mean != null && mean.z() > OUTWARD_BLUE ? PixelFormat.BC5 : PixelFormat.BC1;
  }

  private static PixelFormat better(PixelFormat usual) {
    return usual == PixelFormat.BC1 || usual == PixelFormat.BC3 ? PixelFormat.BC7 : usual;
  }
}
