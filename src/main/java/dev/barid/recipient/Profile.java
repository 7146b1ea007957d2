package dev.barid.recipient;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.barid.catalog.QuietHours;
import org.jspecify.annotations.Nullable;

/** What a tenant has told the hub about a user. It says nothing of consent. */
public record Profile(
        @JsonUnwrapped Contact contact, @Nullable QuietHours quietHours) {}
