<?xml version="1.0" encoding="UTF-8"?>
<!-- The types of model that shared-mime-info does not know in every version. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="model/gltf-binary"><comment>glTF model</comment><glob pattern="*.glb"/></mime-type>
  <mime-type type="model/gltf+json"><comment>glTF model</comment><glob pattern="*.gltf"/></mime-type>
  <mime-type type="model/obj"><comment>OBJ model</comment><glob pattern="*.obj" weight="60"/></mime-type>
  <mime-type type="model/vnd.collada+xml"><comment>Collada model</comment><glob pattern="*.dae"/></mime-type>
  <mime-type type="model/x-fbx"><comment>FBX model</comment><glob pattern="*.fbx"/></mime-type>
  <mime-type type="model/x-ply"><comment>PLY model</comment><glob pattern="*.ply"/></mime-type>
  <mime-type type="model/x-off"><comment>OFF model</comment><glob pattern="*.off"/></mime-type>
</mime-info>
