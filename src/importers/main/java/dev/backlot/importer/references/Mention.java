package dev.backlot.importer.references;

import dev.backlot.compiler.Reference;

/**
 * Where a file names another.
 *
 * @param start the offset of the name's first byte
 * @param end the offset after its last
 * @param written the name, with the escapes of JSON or XML undone
 */
public record Mention(long start, long end, String written, Reference.Kind kind) {}
