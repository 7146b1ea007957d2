package dev.barid.console.pages.search;

import dev.barid.console.view.Badge;
import org.jspecify.annotations.Nullable;

/**
 * One line of a timeline.
 *
 * @param when an instant, or words where there is none
 */
record TimelineEntry(
        Object when, Badge.Tone tone, String text, @Nullable String aside) {
    TimelineEntry(Object when, Badge.Tone tone, String text) {
        this(when, tone, text, null);
    }
}
