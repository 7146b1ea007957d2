package dev.barid.recipient;

import dev.barid.catalog.Channel;
import dev.barid.catalog.Tenant;
import dev.barid.platform.input.Field;
import dev.barid.platform.input.Values;
import java.time.ZoneId;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How to reach one person, normalised. */
public record Contact(
        @Nullable String userId,
        @Nullable String phone,
        @Nullable String email,
        @Nullable ZoneId timeZone,
        @Nullable String locale) {
    public static Contact ofUser(String userId) {
        return new Contact(userId, null, null, null, null);
    }

    /** An empty text counts as left out, as callers' records often hold one for a missing address. */
    public static Contact read(Field fields, Tenant tenant) {
        return new Contact(
                given(fields.at("user_id"), Values::callersId),
                given(fields.at("phone"), phone -> PhoneNumbers.normalise(phone, tenant.region())),
                given(fields.at("email"), EmailAddresses::normalise),
                given(fields.at("time_zone"), Values::zone),
                given(fields.at("locale"), Values::locale));
    }

    private static <T> @Nullable T given(Field field, Function<String, T> parser) {
        return field.node().isString() && field.node().asString().isBlank()
                ? null
                : field.optional(parser).orElse(null);
    }

    public Optional<String> addressOn(Channel channel) {
        return Optional.ofNullable(
                switch (channel) {
                    case SMS -> phone;
                    case EMAIL -> email;
                });
    }

    @Override
    public String toString() {
        return "Contact";
    }
}
