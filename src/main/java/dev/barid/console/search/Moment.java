package dev.barid.console.search;

import dev.barid.console.Badge;
import org.jspecify.annotations.Nullable;

/**
 * One line of a timeline.
 *
 * @param when an instant, or words where there is none
 */
record Moment(
        Object when, Badge.Tone tone, String text, @Nullable String aside) {}
