"""Turns what Blender's glTF exporter would drop in silence into something that it writes."""
from typing import Callable, Iterator

import bpy

Warn = Callable[[str], object]
Colour = tuple[float, ...]

ROUGH_SHADERS = {"BSDF_DIFFUSE", "BSDF_TOON", "BSDF_VELVET", "BSDF_SHEEN", "SUBSURFACE_SCATTERING", "BSDF_TRANSLUCENT"}
METAL_SHADERS = {"BSDF_GLOSSY", "BSDF_ANISOTROPIC", "BSDF_METALLIC"}
GLASS_SHADERS = {"BSDF_GLASS", "BSDF_REFRACTION"}
NOT_PROCEDURAL = {"TEX_IMAGE", "TEX_COORD"}
EXPORTED_SOURCES = {"TEX_IMAGE", "VERTEX_COLOR", "ATTRIBUTE", "GROUP"}


def show_armatures() -> None:
    """Artists hide a rig to see the mesh, and the exporter would drop its skin and its clips."""
    scene = bpy.context.scene
    for thing in [each for each in scene.objects if each.visible_get()]:
        rigs = [one.object for one in thing.modifiers if one.type == "ARMATURE"] + [thing.parent]
        for rig in [each for each in rigs if each and each.type == "ARMATURE"]:
            if rig.name not in scene.collection.objects:
                scene.collection.objects.link(rig)
            rig.hide_viewport = rig.hide_render = False
            rig.hide_set(False)


def has_nodes(thing: bpy.types.Object) -> bool:
    return any(one.type == "NODES" for one in thing.modifiers)


def frozen(evaluated: bpy.types.Object) -> bpy.types.Mesh:
    mesh = bpy.data.meshes.new_from_object(evaluated)
    for index, material in enumerate(evaluated.data.materials):
        mesh.materials[index] = material and material.original
    return mesh


def freeze_nodes() -> None:
    """Makes objects of what geometry nodes and particles place, and meshes of what the nodes make."""
    graph = bpy.context.evaluated_depsgraph_get()
    meshes, placed = {}, []
    for each in graph.object_instances:
        owner = each.parent and each.parent.original
        if owner and each.object.type == "MESH" and (has_nodes(owner) or each.particle_system) and not owner.hide_render:
            key = each.object.data.as_pointer()
            if key not in meshes:
                meshes[key] = frozen(each.object)
            placed.append((each.object.name, meshes[key], owner, each.parent.matrix_world.inverted_safe() @ each.matrix_world))
    made = [(each, frozen(each.evaluated_get(graph))) for each in bpy.context.scene.objects
            if each.type == "MESH" and has_nodes(each) and each.visible_get() and not each.library
            and not each.data.shape_keys and not any(one.type == "ARMATURE" for one in each.modifiers)]
    for thing, mesh in made:
        thing.modifiers.clear()
        thing.data = mesh
    for name, mesh, owner, matrix in placed:
        thing = bpy.data.objects.new(name, mesh)
        thing.parent, thing.matrix_basis = owner, matrix
        bpy.context.scene.collection.objects.link(thing)


def upstream(socket: bpy.types.NodeSocket) -> Iterator[bpy.types.Node]:
    seen, pending = set(), [socket]
    while pending:
        for link in pending.pop(0).links:
            if link.from_node.name not in seen:
                seen.add(link.from_node.name)
                pending += link.from_node.inputs
                yield link.from_node


def mean(colours: list[Colour]) -> Colour:
    return tuple(sum(channel) / len(colours) for channel in zip(*colours))


def mean_colour(socket: bpy.types.NodeSocket) -> Colour:
    """Estimates what a network of procedural nodes looks like from afar."""
    if not socket.is_linked:
        return tuple(socket.default_value)
    node = socket.links[0].from_node
    if node.type == "VALTORGB":
        return mean([node.color_ramp.evaluate(step / 10) for step in range(2, 9)])
    if node.type == "RGB":
        return tuple(node.outputs[0].default_value)
    inputs = [mean_colour(each) for each in node.inputs if each.type == "RGBA" and each.enabled]
    return mean(inputs) if inputs else (0.5, 0.5, 0.5, 1)


def as_principled(tree: bpy.types.NodeTree, shader: bpy.types.Node, surface: bpy.types.NodeSocket) -> bpy.types.Node:
    node = tree.nodes.new("ShaderNodeBsdfPrincipled")
    for old, new in (("Color", "Base Color"), ("Base Color", "Base Color"), ("Roughness", "Roughness"), ("Normal", "Normal")):
        if old in shader.inputs:
            node.inputs[new].default_value = shader.inputs[old].default_value
            for link in shader.inputs[old].links:
                tree.links.new(link.from_socket, node.inputs[new])
    if shader.type in ROUGH_SHADERS:
        node.inputs["Roughness"].default_value = 1
    node.inputs["Metallic"].default_value = shader.type in METAL_SHADERS
    node.inputs["Transmission Weight" if "Transmission Weight" in node.inputs else "Transmission"].default_value = (
        shader.type in GLASS_SHADERS)
    tree.links.new(node.outputs[0], surface)
    return node


def simplify_materials(warn: Warn) -> None:
    for material in [each for each in bpy.data.materials if each.users and each.use_nodes and each.node_tree]:
        tree = material.node_tree
        output = tree.get_output_node("ALL") or tree.get_output_node("EEVEE") or tree.get_output_node("CYCLES")
        nodes = list(upstream(output.inputs[0])) if output else []
        shader = next((each for each in nodes if each.type == "BSDF_PRINCIPLED"), None)
        older = [each for kinds in (ROUGH_SHADERS, GLASS_SHADERS, METAL_SHADERS) for each in nodes if each.type in kinds]
        if older and (shader or len(older) > 1):
            warn(f'The material "{material.name}" mixes shaders; only one is drawn.')
        if older and not shader:
            shader = as_principled(tree, older[0], output.inputs[0])
        if any(each.type.startswith("TEX_") and each.type not in NOT_PROCEDURAL for each in nodes):
            warn(f'The material "{material.name}" has a procedural texture, which is drawn as one colour. Bake it to an image.')
        colour = shader and shader.inputs["Base Color"]
        if colour and colour.is_linked and not any(each.type in EXPORTED_SOURCES for each in upstream(colour)):
            colour.default_value = mean_colour(colour)
            tree.links.remove(colour.links[0])
