package dev.barid.recipient;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.barid.catalog.QuietHours;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.template.Params;
import dev.barid.infra.input.BadValue;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import java.util.HashMap;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a tenant has told the hub about a user. Consent is stored separately.
 *
 * @param attributes texts and booleans, which templates read as {@code user.<name>}
 */
public record Profile(
        @JsonUnwrapped Contact contact,
        @Nullable QuietHours quietHours,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) Params attributes) {
    private static final int MAX_ATTRIBUTES = 100;
    private static final int MAX_ATTRIBUTE_LENGTH = 2_000;

    /** Of all values together, as a campaign reads thousands of profiles at once. */
    private static final int MAX_TOTAL_LENGTH = 8_000;

    private static final Function<String, String> ATTRIBUTE_NAME = Parsers.matching(
            Pattern.compile("[A-Za-z]\\w{0,63}"), "named with up to 64 letters, digits and underscores");

    public static Profile read(String userId, Field fields, Tenant tenant) {
        return new Profile(
                Contact.readProfile(userId, fields, tenant),
                QuietHours.read(fields.at("quiet_hours")),
                readAttributes(fields.at("attributes")));
    }

    /** A number becomes the text that the caller wrote. */
    public static Params readAttributes(Field attributes) {
        var values = new HashMap<String, Object>();
        for (Field entry : attributes.upTo(MAX_ATTRIBUTES, "entries").entries()) {
            if (entry.isPresent() && entry.parseName(ATTRIBUTE_NAME).isPresent()) {
                values.put(
                        entry.name(),
                        entry.node().isBoolean()
                                ? entry.node().booleanValue()
                                : entry.orElse("", Profile::checkLength));
            }
        }
        var read = new Params(values);
        limitPassedBy(read).ifPresent(attributes::reject);
        return read;
    }

    /** Names the limit that the attributes pass together, if they do. */
    public static Optional<String> limitPassedBy(Params attributes) {
        if (attributes.values().size() > MAX_ATTRIBUTES) {
            return Optional.of("may hold up to " + MAX_ATTRIBUTES + " entries");
        }
        int length = attributes.values().values().stream()
                .mapToInt(value -> value.toString().length())
                .sum();
        return length > MAX_TOTAL_LENGTH
                ? Optional.of("may hold up to " + MAX_TOTAL_LENGTH + " characters in all")
                : Optional.empty();
    }

    private static String checkLength(String value) {
        BadValue.check(
                value.length() <= MAX_ATTRIBUTE_LENGTH, "is longer than " + MAX_ATTRIBUTE_LENGTH + " characters");
        return value;
    }
}
