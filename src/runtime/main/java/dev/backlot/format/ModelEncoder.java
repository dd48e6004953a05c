package dev.backlot.format;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.TreeMap;

/** Describes a model in the order that {@link ModelDecoder} reads: summary, stand-in, meshes. */
final class ModelEncoder {
  private final ContainerWriter out;

  ModelEncoder(ContainerWriter out) {
    this.out = out;
  }

  void model(Model model) {
    facts(model.facts());
    out.list(model.clips(), clip -> out.text(clip.name()));
    out.list(model.textures(), this::link);
    out.list(model.standIns(), this::mesh);
    out.list(model.nodes(), this::node);
    out.list(model.materials(), this::material);
    out.list(model.skins(), this::skin);
    model.clips().forEach(this::clip);
    ExtrasCodec.write(model, out);
    out.endStandIn();
    out.list(model.meshes(), this::mesh);
    ExtrasCodec.writeOfMeshes(model, out);
  }

  private void facts(ModelFacts facts) {
    out.i64(facts.triangles());
    out.i64(facts.vertices());
    out.i64(facts.lines());
    out.i64(facts.points());
    bounds(facts.bounds());
    out.f64(facts.area());
    out.choice(facts.up());
    out.f64(facts.metresPerUnit());
  }

  private void bounds(Bounds bounds) {
    out.vec3(bounds.min());
    out.vec3(bounds.max());
  }

  private void link(TextureLink link) {
    out.text(link.name());
    out.choice(link.origin());
    out.text(link.path());
  }

  private void node(Node node) {
    out.text(node.name());
    out.i32(node.parent());
    out.flag(node.transform() instanceof Transform.Matrix);
    if (node.transform() instanceof Transform.Matrix matrix) {
      out.vec3(matrix.x());
      out.vec3(matrix.y());
      out.vec3(matrix.z());
      out.vec3(matrix.translation());
    } else if (node.transform() instanceof Transform.Trs trs) {
      out.vec3(trs.translation());
      out.vec4(trs.rotation());
      out.vec3(trs.scale());
    }
    out.i32(node.mesh());
    out.i32(node.skin());
  }

  private void mesh(Mesh mesh) {
    out.text(mesh.name());
    out.list(mesh.primitives(), this::primitive);
    out.list(
        mesh.morphs(),
        morph -> {
          out.text(morph.name());
          out.f64(morph.weight());
        });
  }

  private void primitive(Primitive primitive) {
    out.choice(primitive.topology());
    out.i32(primitive.material());
    Primitive.Streams shared = primitive.shared();
    streams(shared.attributes());
    out.buffer(shared.indices());
    out.list(shared.morphs(), this::streams);
    bounds(primitive.bounds());
  }

  private void streams(Map<Attribute, ByteBuffer> streams) {
    out.list(
        new TreeMap<>(streams).entrySet(),
        stream -> {
          out.choice(stream.getKey());
          out.buffer(stream.getValue());
        });
  }

  private void material(Material material) {
    out.text(material.name());
    out.choice(material.shading());
    out.vec4(material.baseColour());
    out.f64(material.metallic());
    out.f64(material.roughness());
    out.vec3(material.specular());
    out.vec3(material.emissive());
    out.choice(material.alpha());
    out.f64(material.alphaCutoff());
    out.flag(material.doubleSided());
    out.list(
        new TreeMap<>(material.textures()).entrySet(),
        slot -> {
          out.choice(slot.getKey());
          binding(slot.getValue());
        });
  }

  void binding(TextureBinding binding) {
    out.i32(binding.texture());
    out.i32(binding.uvSet());
    out.f64(binding.strength());
    TextureBinding.Sampler sampler = binding.sampler();
    out.choice(sampler.wrapU());
    out.choice(sampler.wrapV());
    out.flag(sampler.smoothMagnify());
    out.flag(sampler.smoothMinify());
    out.flag(sampler.mipmaps());
    TextureBinding.UvTransform map = binding.transform();
    out.vec3(new Vec3(map.uu(), map.uv(), map.u0()));
    out.vec3(new Vec3(map.vu(), map.vv(), map.v0()));
  }

  private void skin(Skin skin) {
    out.list(skin.joints(), out::i32);
    out.buffer(skin.inverseBinds());
  }

  private void clip(Clip clip) {
    out.f64(clip.seconds());
    out.list(
        clip.channels(),
        channel -> {
          out.i32(channel.node());
          out.choice(channel.property());
          out.choice(channel.interpolation());
          channel.shared().forEach(out::buffer);
        });
  }
}
