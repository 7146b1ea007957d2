package dev.barid.catalog.template;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.barid.infra.EnumNames;

/** One field of a message, with its maximum length in characters. */
public enum MessagePart {
    /** About ten SMS segments, and the most that Twilio takes. */
    BODY(1_600),
    SUBJECT(500),
    TITLE(500),
    /** The link that a tap on a push or an inbox message opens. */
    URL(2_000),
    TEXT(500_000),
    HTML(500_000);

    private final int maxLength;

    MessagePart(int maxLength) {
        this.maxLength = maxLength;
    }

    int maxLength() {
        return maxLength;
    }

    @JsonValue
    @Override
    public String toString() {
        return EnumNames.of(this);
    }
}
