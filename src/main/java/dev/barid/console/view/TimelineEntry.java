package dev.barid.console.view;

import org.jspecify.annotations.Nullable;

/**
 * One line of a timeline.
 *
 * @param when an instant, or words where there is none
 */
public record TimelineEntry(
        Object when, Badge.Tone tone, String text, @Nullable String aside) {
    public TimelineEntry(Object when, Badge.Tone tone, String text) {
        this(when, tone, text, null);
    }
}
