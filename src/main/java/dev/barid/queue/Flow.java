package dev.barid.queue;

/**
 * The ready work of one key, as it was found a moment ago.
 *
 * @param head the first turn that nobody has claimed. Reading from here skips the index entries of finished work
 */
public record Flow(FairnessKey key, long head) {}
