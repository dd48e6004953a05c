package dev.backlot.example;

import dev.backlot.asset.Dependency;
import dev.backlot.content.LoadedTexture;
import java.util.List;

/** The game's own type of asset: the names and textures of a material library. */
record Palette(List<String> materials, List<Dependency<LoadedTexture>> textures) {}
