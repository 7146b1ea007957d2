package dev.barid.recipient.consent;

import dev.barid.policy.Word;
import dev.barid.recipient.Subject;
import org.jspecify.annotations.Nullable;

/**
 * A word, with whose it is and where it came from.
 *
 * @param cause names the event, if it can come twice, so that a copy of an old one cannot undo a newer
 */
public record Statement(
        Subject subject, Word word, String source, @Nullable String cause) {}
