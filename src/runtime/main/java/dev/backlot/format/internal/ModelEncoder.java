package dev.backlot.format.internal;

import dev.backlot.format.Bounds;
import dev.backlot.format.Clip;
import dev.backlot.format.Light;
import dev.backlot.format.Material;
import dev.backlot.format.Mesh;
import dev.backlot.format.Model;
import dev.backlot.format.ModelFacts;
import dev.backlot.format.Node;
import dev.backlot.format.Primitive;
import dev.backlot.format.Skin;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.TextureLink;
import dev.backlot.format.Transform;
import dev.backlot.format.Viewpoint;
import java.util.List;
import java.util.Map;

/** Describes a model in the order that {@link ModelDecoder} reads: summary, stand-in, meshes. */
public record ModelEncoder(ContainerWriter out) {
  public void model(Model model) {
    facts(model.facts());
    out.list(model.clips(), clip -> out.text(clip.name()));
    out.list(model.textures(), this::link);
    out.list(model.standIns(), this::mesh);
    out.list(model.nodes(), this::node);
    out.list(model.materials(), this::material);
    out.list(model.skins(), this::skin);
    model.clips().forEach(this::clip);
    out.list(model.variants(), out::text);
    out.list(model.lights(), this::light);
    out.list(model.viewpoints(), this::viewpoint);
    out.text(model.copyright());
    metadata(model.metadata());
    out.endStandIn();
    out.list(model.meshes(), this::mesh);
  }

  private void facts(ModelFacts facts) {
    List.of(facts.triangles(), facts.vertices(), facts.lines(), facts.points()).forEach(out::i64);
    bounds(facts.bounds());
    out.f64(facts.area());
    out.choice(facts.up());
    out.f64(facts.metresPerUnit());
  }

  private void bounds(Bounds bounds) {
    out.vec3(bounds.min());
    out.vec3(bounds.max());
  }

  private void metadata(Map<String, String> metadata) {
    out.map(metadata, out::text, out::text);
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
      List.of(matrix.x(), matrix.y(), matrix.z(), matrix.translation()).forEach(out::vec3);
    } else if (node.transform() instanceof Transform.Trs trs) {
      out.vec3(trs.translation());
      out.vec4(trs.rotation());
      out.vec3(trs.scale());
    }
    out.i32(node.mesh());
    out.i32(node.skin());
    out.flag(node.hidden());
    out.i32(node.level().index());
    out.f64(node.level().error());
    metadata(node.metadata());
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
    metadata(mesh.metadata());
  }

  private void primitive(Primitive primitive) {
    out.choice(primitive.topology());
    out.i32(primitive.material());
    out.map(
        primitive.attributes(),
        attribute -> {
          out.text(attribute.name());
          out.i32(attribute.width());
        },
        out::buffer);
    out.buffer(primitive.indices());
    out.list(
        primitive.morphs(),
        morph ->
            List.of(morph.vertices(), morph.positions(), morph.normals()).forEach(out::buffer));
    bounds(primitive.bounds());
    out.map(primitive.variants(), out::text, out::i32);
    out.buffer(primitive.innerEdges());
    out.buffer(primitive.tree());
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
    out.map(material.textures(), out::choice, this::binding);
    out.map(material.layers().factors(), out::choice, out::vec3);
    metadata(material.metadata());
  }

  private void binding(TextureBinding binding) {
    out.i32(binding.texture());
    out.i32(binding.uvSet());
    out.f64(binding.strength());
    TextureBinding.Sampler sampler = binding.sampler();
    out.choice(sampler.wrapU());
    out.choice(sampler.wrapV());
    List.of(sampler.smoothMagnify(), sampler.smoothMinify(), sampler.mipmaps()).forEach(out::flag);
    TextureBinding.UvTransform map = binding.transform();
    List.of(map.uu(), map.uv(), map.u0(), map.vu(), map.vv(), map.v0()).forEach(out::f64);
    out.i32(
        binding.channel().index()
            + (binding.channel().otherSpace() ? ModelDecoder.OTHER_SPACE : 0));
    out.f64(binding.channel().scale());
    out.f64(binding.channel().bias());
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
          out.i32(channel.target());
          out.choice(channel.property());
          out.text(channel.pointer());
          out.choice(channel.interpolation());
          out.buffer(channel.times());
          out.buffer(channel.values());
        });
    metadata(clip.metadata());
  }

  private void light(Light light) {
    out.text(light.name());
    out.i32(light.node());
    out.choice(light.kind());
    out.vec3(light.colour());
    List.of(light.intensity(), light.range(), light.innerAngle(), light.outerAngle())
        .forEach(out::f64);
  }

  private void viewpoint(Viewpoint view) {
    out.text(view.name());
    out.i32(view.node());
    out.flag(view.orthographic());
    List.of(view.height(), view.aspect(), view.near(), view.far()).forEach(out::f64);
  }
}
