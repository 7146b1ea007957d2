package dev.barid.recipient;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.barid.platform.Names;
import dev.barid.platform.input.Field;
import dev.barid.platform.input.Values;
import java.time.Instant;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** @param app which of the tenant's apps the token is for */
public record Device(
        String token, Platform platform, @Nullable String app, Instant registeredAt) {
    private static final Pattern TOKEN = Pattern.compile("[!-~]{1,4096}");

    public enum Platform {
        APNS,
        FCM;

        @JsonValue
        @Override
        public String toString() {
            return Names.of(this);
        }
    }

    public static Device read(String token, Field fields, Instant now) {
        if (!TOKEN.matcher(token).matches()) {
            fields.fault("The token must be up to 4,096 printable characters, without spaces");
        }
        return new Device(
                token,
                fields.at("platform").required().or(Platform.FCM, Values.oneOf(Platform.class)),
                fields.at("app").optional(Values::callersId).orElse(null),
                now);
    }

    @Override
    public String toString() {
        return "Device[" + platform + "]";
    }
}
