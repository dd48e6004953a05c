package dev.backlot.importer.assimp;

import dev.backlot.format.ModelFacts.Up;
import dev.backlot.format.Node;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.scene.Transforms;
import dev.backlot.importer.source.Faults;
import java.io.IOException;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.lwjgl.assimp.AINode;
import org.lwjgl.assimp.AIScene;

/** Converts Assimp's scene, back in the source's own axes and units. */
final class AssimpNodes {
  /** Z-up formats that Assimp lays on their back so that Y is up. */
  private static final Set<String> TURNED =
      Set.of("3ds", "ase", "dxf", "ifc", "iqm", "md2", "md3", "md5mesh", "md5anim", "mdl");

  private final SceneBuilder scene;
  private final AIScene imported;
  private final String extension;
  private final AssimpClips clips;
  private final List<PlacedNode> places = new ArrayList<>();
  private final Map<String, Integer> byName = new HashMap<>();

  private record PlacedNode(AINode node, int parent, Matrix4d local) {}

  AssimpNodes(SceneBuilder scene, AIScene imported, String extension) {
    this.scene = scene;
    this.imported = imported;
    this.extension = extension;
    clips = new AssimpClips(scene, imported);
  }

  void convert() throws IOException {
    AINode root = imported.mRootNode();
    if (root == null) {
      return;
    }
    flatten(root, -1, upright(root), 1);
    AssimpMeshes meshes = new AssimpMeshes(scene, imported, extension);
    Map<Integer, Integer> morphCounts = new HashMap<>();
    for (int index = 0; index < places.size(); index++) {
      PlacedNode place = places.get(index);
      String name = place.node().mName().dataString();
      List<Integer> own = new ArrayList<>();
      for (IntBuffer list = place.node().mMeshes(); list != null && list.hasRemaining(); ) {
        own.add(list.get());
      }
      int mesh = -1;
      int skin = -1;
      if (!own.isEmpty()) {
        AssimpMeshes.Converted converted = meshes.get(own);
        mesh = converted.mesh();
        skin = converted.rig().addSkin(scene, index, byName);
        morphCounts.put(index, converted.morphs());
      }
      scene.add(
          new Node(
              index == 0 && name.matches("<.*>|RootNode|") ? scene.fileStem() : name,
              place.parent(),
              Transforms.of(place.local().get(new double[16]), clips.moves(name)),
              mesh,
              skin));
    }
    clips.convert(byName, morphCounts);
  }

  /** Lists the nodes, parents first. */
  private void flatten(AINode node, int parent, Matrix4d local, int depth) throws IOException {
    Faults.checkDepth(scene.job().limits(), depth);
    String name = node.mName().dataString();
    List<AINode> children = Structs.list(node.mChildren(), AINode::create);
    int index = places.size();
    places.add(new PlacedNode(node, parent, local));
    byName.putIfAbsent(name, index);
    for (AINode child : children) {
      flatten(child, index, Structs.matrix(child.mTransformation()), depth + 1);
    }
  }

  /** Records the source's conventions, and returns the root's transform without Assimp's turn. */
  private Matrix4d upright(AINode root) {
    Matrix4d matrix = Structs.matrix(root.mTransformation());
    if (extension.equals("dae") || extension.equals("zae")) {
      // A Collada scene has no transform of its own, so the root's is all Assimp's.
      Up up = matrix.m21() != 0 ? Up.Z : matrix.m01() != 0 ? Up.X : Up.Y;
      scene.conventions(up, matrix.getScale(new Vector3d()).x);
      return new Matrix4d();
    } else if (extension.equals("amf") || extension.equals("smd")) {
      scene.conventions(Up.Z, 0);
    } else if (TURNED.contains(extension) && !clips.moves(root.mName().dataString())) {
      scene.conventions(Up.Z, 0);
      return new Matrix4d(1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1).mul(matrix);
    }
    return matrix;
  }
}
