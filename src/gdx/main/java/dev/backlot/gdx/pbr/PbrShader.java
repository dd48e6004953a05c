package dev.backlot.gdx.pbr;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Camera;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.OrthographicCamera;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g3d.Renderable;
import com.badlogic.gdx.graphics.g3d.Shader;
import com.badlogic.gdx.graphics.g3d.utils.RenderContext;
import com.badlogic.gdx.graphics.g3d.utils.TextureDescriptor;
import com.badlogic.gdx.graphics.glutils.ShaderProgram;
import com.badlogic.gdx.math.Matrix3;
import com.badlogic.gdx.math.Vector3;
import dev.backlot.format.Layers;
import dev.backlot.format.Material.Alpha;
import dev.backlot.format.Material.Slot;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import dev.backlot.gdx.Morphs;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Gives one variant of the renderer's surface shader its uniforms. */
final class PbrShader implements Shader {

  private final Variant variant;
  private final PbrShaderProvider provider;
  private final ShaderProgram program;
  private final Map<String, Integer> locations = new HashMap<>();
  private final Matrix3 turn = new Matrix3();
  private final float[] bones;
  private final float[] morphs = new float[2 * Variant.MOST_MORPHS];
  private @Nullable RenderContext context;

  PbrShader(Variant variant, PbrShaderProvider provider) {
    this.variant = variant;
    this.provider = provider;
    program = Glsl.program("model.vert", "model.frag", variant.defines());
    bones = new float[16 * variant.bones()];
  }

  @Override
  public void init() {}

  @Override
  public int compareTo(Shader other) {
    return 0;
  }

  @Override
  public boolean canRender(Renderable part) {
    return part.material.has(PbrMaterial.TYPE)
        && variant.equals(Variant.of(part, provider.surroundings != null));
  }

  /** A uniform that this variant does not use is at -1, where OpenGL ignores what is set. */
  private int at(String name) {
    return locations.computeIfAbsent(
        name, first -> Gdx.gl.glGetUniformLocation(program.getHandle(), name));
  }

  private void set(String name, double x, double y, double z) {
    program.setUniformf(at(name), (float) x, (float) y, (float) z);
  }

  @Override
  public void begin(Camera camera, RenderContext given) {
    context = given;
    program.bind();
    program.setUniformMatrix(at("uViewProjection"), camera.combined);
    Vector3 ahead = camera.direction;
    if (camera instanceof OrthographicCamera) {
      program.setUniformf(at("uEye"), -ahead.x, -ahead.y, -ahead.z, 0);
    } else {
      program.setUniformf(at("uEye"), camera.position.x, camera.position.y, camera.position.z, 1);
    }
    program.setUniformf(at("uExposure"), provider.exposure);
    Surroundings sky = provider.surroundings;
    if (sky == null) {
      // The studio turns with the camera.
      turn.setToRotation(Vector3.Y, (float) -Math.toDegrees(Math.atan2(-ahead.x, -ahead.z)));
    } else {
      turn.idt();
      bind("uSpecularLight", 0, GL20.GL_TEXTURE_CUBE_MAP, sky.specular);
      bind("uDiffuseLight", 1, GL20.GL_TEXTURE_CUBE_MAP, sky.diffuse);
      program.setUniformf(at("uRoughestLevel"), Surroundings.SPECULAR_LEVELS - 1);
    }
    program.setUniformMatrix(at("uLightTurn"), turn);
    given.setDepthTest(GL20.GL_LEQUAL);
  }

  private void bind(String name, int unit, int target, int texture) {
    Gdx.gl.glActiveTexture(GL20.GL_TEXTURE0 + unit);
    Gdx.gl.glBindTexture(target, texture);
    program.setUniformi(at(name), unit);
  }

  @Override
  public void render(Renderable part) {
    RenderContext state = Objects.requireNonNull(context);
    PbrMaterial own = (PbrMaterial) part.material.get(PbrMaterial.TYPE);
    boolean mirrored = part.worldTransform.det3x3() < 0;
    boolean blends = variant.alpha() == Alpha.BLEND;
    Gdx.gl.glFrontFace(mirrored ? GL20.GL_CW : GL20.GL_CCW);
    state.setCullFace(own.material.doubleSided() ? GL20.GL_NONE : GL20.GL_BACK);
    state.setBlending(blends, GL20.GL_SRC_ALPHA, GL20.GL_ONE_MINUS_SRC_ALPHA);
    state.setDepthMask(!blends);
    program.setUniformMatrix(at("uModel"), part.worldTransform);
    program.setUniformf(at("uPiece"), mirrored ? -1 : 1, 0);
    bindFactors(own.material);
    int unit = 3;
    for (Slot slot : variant.maps()) {
      bindMap(slot, own, unit++);
    }
    for (int i = 0; variant.bones() > 0 && i < part.bones.length; i++) {
      System.arraycopy(part.bones[i].val, 0, bones, 16 * i, 16);
    }
    if (variant.bones() > 0) {
      program.setUniformMatrix4fv(at("uBones"), bones, 0, bones.length);
    }
    if (part.material.get(Morphs.TYPE) instanceof Morphs targets) {
      bindMorphs(targets);
    }
    part.meshPart.render(program);
  }

  /** A factor whose map is not there is often 1, which alone would glow or turn to metal. */
  private void bindFactors(dev.backlot.format.Material material) {
    Predicate<Slot> absent =
        slot -> material.textures().containsKey(slot) && !variant.maps().contains(slot);
    Vec4 base = material.baseColour();
    Vec3 glow = absent.test(Slot.EMISSIVE) ? Vec3.ZERO : material.emissive();
    Vec3 tint = material.layers().colour(Layers.Term.SPECULAR_COLOUR);
    program.setUniformf(
        at("uBaseColour"), (float) base.x(), (float) base.y(), (float) base.z(), (float) base.w());
    program.setUniformf(
        at("uMetallicRoughness"),
        absent.test(Slot.METALLIC_ROUGHNESS) || absent.test(Slot.METALLIC)
            ? 0
            : (float) material.metallic(),
        (float) material.roughness());
    program.setUniformf(
        at("uCutoff"), variant.alpha() == Alpha.MASK ? (float) material.alphaCutoff() : 0);
    program.setUniformf(at("uIOR"), (float) material.layers().number(Layers.Term.IOR));
    program.setUniformf(at("uSPECULAR"), (float) material.layers().number(Layers.Term.SPECULAR));
    set("uSPECULAR_COLOUR", tint.x(), tint.y(), tint.z());
    set("uSpecular", material.specular().x(), material.specular().y(), material.specular().z());
    set("uEmissive", glow.x(), glow.y(), glow.z());
  }

  private void bindMap(Slot slot, PbrMaterial own, int unit) {
    TextureDescriptor<Texture> map = Objects.requireNonNull(own.maps.get(slot));
    TextureBinding binding = own.material.textures().getOrDefault(slot, TextureBinding.of(0));
    bind("t" + slot, unit, GL20.GL_TEXTURE_2D, map.texture.getTextureObjectHandle());
    map.texture.unsafeSetFilter(map.minFilter, map.magFilter);
    map.texture.unsafeSetWrap(map.uWrap, map.vWrap);
    TextureBinding.UvTransform t = binding.transform();
    float second = binding.uvSet() == 1 ? 1 : 0;
    float first = 1 - second;
    String name = "m" + slot;
    program.setUniformf(
        at(name + ".u"),
        (float) t.uu() * first,
        (float) t.uv() * first,
        (float) t.uu() * second,
        (float) t.uv() * second);
    program.setUniformf(
        at(name + ".v"),
        (float) t.vu() * first,
        (float) t.vv() * first,
        (float) t.vu() * second,
        (float) t.vv() * second);
    program.setUniformf(at(name + ".offset"), (float) t.u0(), (float) t.v0());
    program.setUniformf(at(name + ".strength"), (float) binding.strength());
    TextureBinding.Channel channel = binding.channel();
    boolean inAlpha =
        slot == Slot.OPACITY && map.texture.getTextureData().getFormat() == Pixmap.Format.RGBA8888;
    set(
        name + ".channel",
        channel.index() >= 0 ? channel.index() : inAlpha ? 3 : 0,
        channel.scale(),
        channel.bias());
    set(name + ".kind", binding.srgb(slot) ? 1 : 0, 0, 0);
  }

  private void bindMorphs(Morphs targets) {
    int count = 0;
    for (int target = 0; target < targets.weights.length && count < Variant.MOST_MORPHS; target++) {
      if (targets.weights[target] != 0) {
        morphs[2 * count] = (float) target * targets.vertices();
        morphs[2 * count++ + 1] = targets.weights[target];
      }
    }
    bind("uOffsets", 2, GL20.GL_TEXTURE_2D, targets.texture());
    program.setUniformi(at("uMorphCount"), count);
    program.setUniform2fv(at("uMorphs"), morphs, 0, morphs.length);
  }

  @Override
  public void end() {
    Gdx.gl.glFrontFace(GL20.GL_CCW);
    // Units have been bound behind its back.
    Objects.requireNonNull(context).textureBinder.begin();
  }

  @Override
  public void dispose() {
    program.dispose();
  }
}
