package dev.backlot.ui.preview;

import dev.backlot.render.scene.ShownModel;
import java.util.List;

/**
 * A group's members, each in a cell of the floor.
 *
 * @param group stays equal while the members change, and the camera stays with it
 */
public record FloorScene(Object group, String title, List<ShownModel> cells) {}
