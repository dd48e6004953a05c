"""Runs inside Blender, and writes a file's scene as glTF. BlenderRun answers each ask()."""
import json
import os
import sys

import bpy

IMPORTERS = {"USD": "usd_import", "Alembic": "alembic_import"}
VERSION = "Blender %d.%d" % bpy.app.version[:2]


def ask(*words: str) -> list[str]:
    os.write(1, ("\nBACKLOT " + json.dumps(words) + "\n").encode())
    return json.loads(sys.stdin.buffer.readline())


def load(kind: str, source: str) -> None:
    if kind in IMPORTERS and IMPORTERS[kind] not in dir(bpy.ops.wm):
        ask("unsupported", f"This {VERSION} was built without {kind}. Install one from blender.org, "
                           "and name it in Settings.")
    try:
        if kind in IMPORTERS:
            bpy.ops.wm.read_homefile(use_empty=True)
            getattr(bpy.ops.wm, IMPORTERS[kind])(filepath=source)
        else:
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


def find_libraries(source: str) -> None:
    """Reloading one can bring in more."""
    seen = set()
    while fresh := [each for each in bpy.data.libraries if each.name not in seen and not each.packed_file]:
        library = fresh[0]
        seen.add(library.name)
        loaded = os.path.exists(bpy.path.abspath(library.filepath))
        found = locate("library", library.filepath, None, source)
        if found and not loaded:
            library.filepath = found
            library.reload()


def find_images(source: str) -> None:
    for image in bpy.data.images:
        if image.filepath and not image.packed_file and image.source in ("FILE", "TILED", "SEQUENCE"):
            tiles = [str(tile.number) for tile in image.tiles] if "<UDIM>" in image.filepath else [""]
            found = [locate("image", image.filepath.replace("<UDIM>", tile), image.library, source) for tile in tiles]
            if image.source == "FILE" and found[0] and not os.path.exists(image.filepath_from_user()):
                image.filepath = found[0]


def export(result: str) -> None:
    if bpy.context.object and bpy.context.object.mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")
    meshes = [each for each in bpy.context.scene.objects if each.type == "MESH"]
    modified = [each for each in bpy.data.objects if any(one.type != "ARMATURE" for one in each.modifiers)]
    if modified and any(each.data.shape_keys and each.modifiers for each in meshes):
        ask("warn", "Blender drops the shape keys of a mesh when it applies its modifiers.")
    wanted = dict(export_format="GLTF_SEPARATE", export_apply=bool(modified), export_yup=False, export_cameras=True,
                  use_active_scene=True, use_visible=True, use_renderable=True, export_gn_mesh=True)
    known = bpy.ops.export_scene.gltf.get_rna_type().properties.keys()
    bpy.ops.export_scene.gltf(filepath=result, **{name: value for name, value in wanted.items() if name in known})
    with open(result, encoding="utf-8") as file:
        document = json.load(file)
    conventions = {"up": "Z", "metresPerUnit": bpy.context.scene.unit_settings.scale_length}
    document["asset"]["extensions"] = {"BACKLOT_conventions": conventions}
    with open(result, "w", encoding="utf-8") as file:
        json.dump(document, file)


def main() -> None:
    kind, source, result = ask("task")
    try:
        import numpy
    except ImportError:
        ask("unsupported", "Install NumPy, which Blender's glTF exporter needs. On Debian it is python3-numpy.")
    # The exporter of Blender 3.4 and earlier uses a name that NumPy 1.24 removed.
    numpy.__dict__.setdefault("bool", bool)
    ask("progress", "Opening in Blender", "0.1")
    load(kind, source)
    find_libraries(source)
    find_images(source)
    ask("progress", "Exporting from Blender", "0.3")
    export(result)


main()
