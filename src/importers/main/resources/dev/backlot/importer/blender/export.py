"""Runs inside Blender, and writes a file's scene as glTF. BlenderRun answers each ask()."""
import json
import os
import re
import sys

import bpy

sys.path.insert(0, os.path.dirname(__file__))
import simplify

VERSION = "Blender %d.%d" % bpy.app.version[:2]


def ask(*words: str) -> list[str]:
    os.write(1, ("\nBACKLOT " + json.dumps(words) + "\n").encode())
    return json.loads(sys.stdin.buffer.readline())


def load(source: str) -> None:
    try:
        bpy.ops.wm.open_mainfile(filepath=source, load_ui=False, use_scripts=False)
    except RuntimeError as error:
        print(error, flush=True)
        ask("damaged", f"{VERSION} cannot open the file. It is damaged, cut short, or from a later Blender.")
    if bpy.data.version[:2] > bpy.app.version_file[:2]:
        ask("warn", f"The file is from a later Blender than {VERSION}, so something may be missing.")


def locate(kind: str, path: str, owner: bpy.types.Library | None, source: str) -> str | None:
    """A path that starts with two slashes is relative to the file that holds it."""
    holder = bpy.path.abspath(owner.filepath) if owner else source
    return next(iter(ask(kind, path.removeprefix("//"), holder)), None)


def own_asset(library: bpy.types.Library) -> str | None:
    """Returns where this Blender has one of the libraries that every Blender ships, such as that of Auto Smooth."""
    below = re.search(r"datafiles[/\\]assets[/\\](.*)", library.filepath)
    return below and os.path.join(bpy.utils.system_resource("DATAFILES", path="assets"), below[1].replace("\\", "/"))


def find_libraries(source: str) -> None:
    """Reloading one can bring in more. Blender has opened them wherever they are, so one that Backlot refuses must go."""
    seen = set()
    while fresh := [each for each in bpy.data.libraries if each.name not in seen and not each.packed_file]:
        library = fresh[0]
        seen.add(library.name)
        if getattr(library, "is_archive", False) or any(each.is_archive for each in getattr(library, "archive_libraries", ())):
            continue
        loaded = bpy.path.abspath(library.filepath)
        found = own_asset(library) or locate("library", library.filepath, None, source)
        if not found and os.path.exists(loaded):
            bpy.data.libraries.remove(library)
        elif found and os.path.exists(found) and os.path.realpath(found) != os.path.realpath(loaded):
            library.filepath = found
            library.reload()


def find_images(source: str) -> dict[str, str]:
    """Returns the path of each image with UDIM tiles, by the name of the image that stands in for it."""
    tiled = {}
    for image in [each for each in bpy.data.images if each.filepath and not each.packed_file and each.source != "GENERATED"]:
        if image.source == "TILED":
            stand_in = bpy.data.images.new(f"BacklotTiles{len(tiled)}x", 1, 1)
            path = re.sub(r"1\d{3}(?=\D*$)", "<UDIM>", image.filepath) if "<" not in image.filepath else image.filepath
            tiled[stand_in.name] = bpy.path.abspath(path, library=image.library) if image.library else path.removeprefix("//")
            image.user_remap(stand_in)
        elif not (found := locate("image", image.filepath, image.library, source)):
            bpy.data.images.remove(image)
        elif os.path.realpath(found) != os.path.realpath(image.filepath_from_user()):
            image.filepath = found
    return tiled


def export(result: str, tiled: dict[str, str]) -> None:
    if bpy.context.object and bpy.context.object.mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")
    simplify.show_armatures()
    simplify.freeze_nodes()
    simplify.simplify_materials(lambda message: ask("warn", message))
    morphed = {each.name for each in bpy.context.scene.objects
               if each.type == "MESH" and each.data.shape_keys and len(each.data.shape_keys.key_blocks) > 1}
    modified = [each for each in bpy.data.objects if any(one.type != "ARMATURE" for one in each.modifiers)]
    wanted = dict(export_format="GLTF_SEPARATE", export_apply=bool(modified), export_yup=False, export_cameras=True,
                  use_active_scene=True, use_visible=True, use_renderable=True)
    known = bpy.ops.export_scene.gltf.get_rna_type().properties.keys()
    bpy.ops.export_scene.gltf(filepath=result, **{name: value for name, value in wanted.items() if name in known})
    with open(result, encoding="utf-8") as file:
        document = json.load(file)
    if any(node.get("name") in morphed and "mesh" in node and "targets" not in document["meshes"][node["mesh"]]["primitives"][0]
           for node in document.get("nodes", [])):
        ask("warn", "Blender drops the shape keys of a mesh when it applies its modifiers.")
    for image in document.get("images", []):
        if names := re.findall(r"BacklotTiles\d+x", image.get("name", "")):
            image["uri"] = tiled[names[-1]]
            if len(set(names)) > 1:
                ask("warn", "Blender joins two maps into one, which it cannot do for UDIM tiles; one stands for both.")
    conventions = {"up": "Z", "metresPerUnit": bpy.context.scene.unit_settings.scale_length}
    document["asset"]["extensions"] = {"BACKLOT_conventions": conventions}
    with open(result, "w", encoding="utf-8") as file:
        json.dump(document, file)


def main() -> None:
    source, result = ask("task")
    try:
        import numpy
    except ImportError:
        ask("unsupported", "Install NumPy, which Blender's glTF exporter needs. On Debian it is python3-numpy.")
    # The exporter of Blender 3.4 and earlier uses a name that NumPy 1.24 removed.
    numpy.__dict__.setdefault("bool", bool)
    ask("progress", "Opening in Blender", "0.1")
    load(source)
    find_libraries(source)
    tiled = find_images(source)
    ask("progress", "Exporting from Blender", "0.3")
    export(result, tiled)


main()
