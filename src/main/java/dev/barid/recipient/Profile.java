package dev.barid.recipient;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.barid.catalog.QuietHours;
import org.jspecify.annotations.Nullable;

/** What a tenant has told the hub about a user. Consent is stored separately. */
public record Profile(
        @JsonUnwrapped Contact contact, @Nullable QuietHours quietHours) {}
