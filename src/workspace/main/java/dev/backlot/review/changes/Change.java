package dev.backlot.review.changes;

import org.jspecify.annotations.Nullable;

/**
 * One way in which two versions differ.
 *
 * @param what the name of a field of {@code inspect}, where there is one
 * @param before a number, a text, a list of either, or null; {@code after} likewise
 * @param words for people: "+1,204 triangles"
 */
public record Change(String what, @Nullable Object before, @Nullable Object after, String words) {}
