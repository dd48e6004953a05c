package dev.backlot.render.scene;

/** What a frame shows: models on a stage, or one texture. */
public sealed interface RenderScene permits ModelStage, TextureView {}
