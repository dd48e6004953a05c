/**
 * Unity's prefabs, scenes, materials and import settings, from their text form. Unity is
 * left-handed, and negates X as it imports a model; here X is negated again. It runs in a worker.
 */
@NullMarked
package dev.backlot.importer.unity;

import org.jspecify.annotations.NullMarked;
