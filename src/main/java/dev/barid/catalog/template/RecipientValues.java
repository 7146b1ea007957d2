package dev.barid.catalog.template;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * What a message takes from its recipient rather than from its request.
 *
 * @param attributes of the profile, which templates read as {@code user.<name>}
 * @param unreadCount of the inbox
 */
public record RecipientValues(
        @Nullable String locale, @Nullable ZoneId zone, Params attributes, int unreadCount) {
    /** The count is read only as a push leaves. Until then, checks and previews take the message itself as the only one. */
    public RecipientValues(@Nullable String locale, @Nullable ZoneId zone, Params attributes) {
        this(locale, zone, attributes, 1);
    }

    /** A tenant's own, for a recipient who has none. */
    public record Defaults(
            @JsonProperty("locale") String locale,
            @JsonProperty("time_zone") ZoneId zone) {}

    public static RecipientValues in(@Nullable String locale) {
        return new RecipientValues(locale, null, Params.NONE);
    }

    public RecipientValues withUnreadCount(int count) {
        return new RecipientValues(locale, zone, attributes, count);
    }

    @Override
    public String toString() {
        return "RecipientValues";
    }
}
