package dev.backlot.render.pose;

import dev.backlot.format.Bounds;
import dev.backlot.format.Material;
import dev.backlot.format.Model;
import dev.backlot.format.Primitive;
import dev.backlot.format.pose.PartId;
import dev.backlot.format.pose.Piece;
import dev.backlot.format.pose.PosedModel;
import dev.backlot.render.scene.ModelStage;
import dev.backlot.render.scene.ShownModel;
import dev.backlot.render.scene.Vectors;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.joml.Matrix4d;
import org.joml.Vector3d;

/** A stage's models, posed, turned upright and put in their places. */
public final class Arrangement {
  /** Up to this many models stand in one row. More stand in several, the tallest at the back. */
  private static final int ROW = 6;

  private record Standing(Matrix4d matrix, BoundingBox box, Vector3d size) {}

  /**
   * One model.
   *
   * @param matrix from the model's space to the stage
   */
  public record StagedModel(ShownModel shownModel, PosedModel posed, Matrix4d matrix) {
    /** Returns its box at rest, in its own space. */
    public Bounds rest() {
      return posed.model().facts().bounds();
    }

    /**
     * Returns whether there is no mesh, as in a file of animations, so that bones are all to see.
     */
    public boolean onlyBones() {
      return shownModel.model().meshes().isEmpty();
    }

    /** Returns the matrix from a node to the stage; for -1, the model's own. */
    public Matrix4d toStage(int node) {
      return matrix.mul(Vectors.of(posed.world(node)), new Matrix4d());
    }

    /** Returns whether the file, in this pose, hides a node. */
    public boolean hides(int node) {
      return posed.hides(node);
    }

    /** Returns where a node is on the stage. */
    public Vector3d position(int node) {
      return matrix.transformPosition(Vectors.of(posed.world(node).origin()));
    }
  }

  /**
   * One visible piece.
   *
   * @param matrix from its vertices to the stage
   */
  public record Placed(
      int index,
      ShownModel shownModel,
      Piece piece,
      Material material,
      Matrix4d matrix,
      boolean selected) {
    public boolean isSurface() {
      return piece.primitive().topology() == Primitive.Topology.TRIANGLES;
    }
  }

  public final List<StagedModel> places = new ArrayList<>();
  public final List<Placed> pieces = new ArrayList<>();

  /** Holds the visible pieces in their pose. */
  public final BoundingBox visible = new BoundingBox();

  /** Holds every model at rest, and so stays still while they move. */
  public final BoundingBox rest = new BoundingBox();

  /** Holds the figure that is shown for scale, if one is. */
  public final BoundingBox figure = new BoundingBox();

  /** The caller holds a lease on each model. */
  public Arrangement(ModelStage stage, Function<Model, Poses> poses, boolean simplified) {
    for (ShownModel shownModel : stage.shownModels()) {
      places.add(
          new StagedModel(
              shownModel,
              poses.apply(shownModel.model()).of(shownModel.model(), shownModel.pose()),
              shownModel.upright()));
    }
    if (stage.inCells()) {
      standInCells();
    } else if (places.size() > 1) {
      standSideBySide();
    }
    for (int index = 0; index < places.size(); index++) {
      StagedModel place = places.get(index);
      rest.add(place.rest(), place.matrix);
      for (int node = 0;
          place.onlyBones() && node < place.shownModel.model().nodes().size();
          node++) {
        visible.add(place.position(node));
      }
      Predicate<PartId> drawn = place.shownModel.visibility().drawn(place.shownModel.model());
      Predicate<PartId> tinted = place.shownModel.visibility().tinted(place.shownModel.model());
      for (Piece piece : simplified ? place.posed.standIns() : place.posed.pieces()) {
        if (drawn.test(piece.part())) {
          Matrix4d matrix = place.matrix.mul(Vectors.of(piece.place()), new Matrix4d());
          Material material = place.posed.materials().get(piece.primitive().material());
          pieces.add(
              new Placed(
                  index, place.shownModel, piece, material, matrix, tinted.test(piece.part())));
          visible.add(piece.bounds(), matrix);
        }
      }
    }
  }

  /** Returns the metres in one of the stage's units. */
  public double metres() {
    return places.size() == 1 ? places.get(0).shownModel.model().facts().unitInMetres() : 1;
  }

  /** Stands a person of 1.8 m to the left of the models, level with their lowest point. */
  public void makeRoomForFigure() {
    Vector3d feet = new Vector3d(rest.min.x - 0.45 / metres(), rest.min.y, rest.centre().z);
    if (feet.isFinite()) {
      figure
          .add(new Vector3d(-0.3, 0, -0.15).div(metres()).add(feet))
          .add(new Vector3d(0.3, 1.8, 0.15).div(metres()).add(feet));
      visible.add(figure.bounds(), new Matrix4d());
    }
  }

  /** Scales each to metres, and stands it on the ground. */
  private void standSideBySide() {
    List<Standing> all = new ArrayList<>();
    double gap = 0;
    for (StagedModel place : places) {
      place.matrix.scale(place.shownModel.model().facts().unitInMetres());
      BoundingBox box = new BoundingBox().add(place.rest(), place.matrix);
      all.add(new Standing(place.matrix, box, Vectors.of(box.bounds().size())));
      gap += 0.5 * box.radius() / places.size();
    }
    int columns = ROW;
    if (all.size() > ROW) {
      columns = (int) Math.ceil(Math.sqrt(2.0 * all.size()));
      all.sort(Comparator.comparingDouble(each -> -each.size.y));
    }
    double front = 0;
    for (int first = 0; first < all.size(); first += columns) {
      List<Standing> row = all.subList(first, Math.min(all.size(), first + columns));
      double depth = row.stream().mapToDouble(each -> each.size.z).max().orElse(0);
      double width = row.stream().mapToDouble(each -> each.size.x).sum();
      double left = -(width + gap * (row.size() - 1)) / 2;
      double middle = first == 0 ? 0 : front + 3 * gap + depth / 2;
      for (Standing each : row) {
        BoundingBox box = each.box;
        each.matrix.translateLocal(left - box.min.x, -box.min.y, middle - box.centre().z);
        left += each.size.x + gap;
      }
      front = middle + depth / 2;
    }
  }

  /** Scales each to fit a cell of side 1, in rows from the back left. */
  private void standInCells() {
    int columns = (int) Math.ceil(Math.sqrt(places.size()));
    int rows = (places.size() + columns - 1) / columns;
    for (int i = 0; i < places.size(); i++) {
      StagedModel place = places.get(i);
      BoundingBox box = new BoundingBox().add(place.rest(), place.matrix);
      Vector3d size = Vectors.of(box.bounds().size());
      int row = i / columns;
      place
          .matrix
          .translateLocal(-box.centre().x, -box.min.y, -box.centre().z)
          .scaleLocal(0.75 / Math.max(1e-12, size.get(size.maxComponent())))
          .translateLocal(i % columns - (columns - 1) / 2.0, 0, row - (rows - 1) / 2.0);
    }
  }
}
