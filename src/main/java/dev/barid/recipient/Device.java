package dev.barid.recipient;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.provider.spi.message.PushPlatform;
import java.time.Instant;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A push token of one user.
 *
 * @param app which of the tenant's apps the token is for
 */
public record Device(
        @JsonProperty("token") String token,
        @JsonProperty("platform") PushPlatform platform,
        @JsonProperty("app") @Nullable String app,
        @JsonProperty("registered_at") Instant registeredAt,
        @JsonProperty("active") boolean active) {
    private static final Pattern TOKEN = Pattern.compile("[!-~]{1,4096}");

    public static Device read(String token, Field fields, Instant now) {
        fields.rejectIf(
                !TOKEN.matcher(token).matches(), "The token must be up to 4,096 printable characters, without spaces");
        PushPlatform platform =
                fields.at("platform").required().orElse(PushPlatform.FCM, Parsers.oneOf(PushPlatform.class));
        return new Device(token, platform, fields.at("app").orNull(Parsers::externalId), now, true);
    }

    Device deactivated() {
        return new Device(token, platform, app, registeredAt, false);
    }

    @Override
    public String toString() {
        return "Device[" + platform + "]";
    }
}
