package dev.barid.recipient.consent;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.Tenant;
import dev.barid.infra.input.BadValue;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.policy.ConsentEvent;
import dev.barid.recipient.Contact;
import java.time.Duration;
import java.time.Instant;

/**
 * An opt-in or opt-out that a tenant has collected, and reports by API or in a file.
 *
 * @param dated whether the tenant said when it was given
 */
public record CollectedConsent(Contact contact, ConsentEvent event, String source, boolean dated) {
    private static final Duration MAX_CLOCK_SKEW = Duration.ofMinutes(5);

    public static CollectedConsent read(Field fields, Tenant tenant, Catalog catalog, Instant now) {
        Contact contact = Contact.readIdentity(fields, tenant);
        boolean granted = fields.at("granted").required().orElse(false, Parsers::bool);
        Field givenAt = fields.at("given_at");
        // Otherwise a nightly copy of old opt-ins would override every later opt-out.
        givenAt.rejectIf(
                granted && !givenAt.isPresent(), "is required for a yes, which lifts only what was refused before it");
        ConsentScope scope = ConsentScope.read(fields, tenant, catalog);
        Instant at = givenAt.orElse(now, text -> requirePast(Parsers.instant(text), now));
        ConsentEvent event =
                scope.event(granted ? ConsentEvent.Answer.YES : ConsentEvent.Answer.NO, ConsentEvent.Via.API, at);
        String source = fields.at("source").orElse("api", Parsers::externalId);
        return new CollectedConsent(contact, event, source, givenAt.isPresent());
    }

    public static Instant requirePast(Instant time, Instant now) {
        BadValue.check(!time.isAfter(now.plus(MAX_CLOCK_SKEW)), "is in the future");
        BadValue.check(!time.isBefore(Instant.EPOCH), "is before 1970");
        return time.isAfter(now) ? now : time;
    }
}
