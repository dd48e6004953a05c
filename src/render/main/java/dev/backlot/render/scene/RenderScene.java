package dev.backlot.render.scene;

/** What a frame shows: models on a stage, one texture, or a model's UVs. */
public sealed interface RenderScene permits ModelStage, TextureView, UvView {}
