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
 * A yes or a no that a tenant has collected, by API or in a file.
 *
 * @param dated whether it came with its own time
 */
public record CollectedConsent(Contact contact, ConsentEvent event, String source, boolean dated) {
    /** The caller's clock may be a little ahead. */
    private static final Duration SKEW = Duration.ofMinutes(5);

    public static CollectedConsent read(Field fields, Tenant tenant, Catalog catalog, Instant now) {
        Contact contact = Contact.readIdentity(fields, tenant);
        boolean granted = fields.at("granted").required().orElse(false, Parsers::bool);
        Field givenAt = fields.at("given_at");
        // Or a nightly copy of old agreements would overrule every later no.
        if (granted && !givenAt.isPresent()) {
            givenAt.reject("is required for a yes, which lifts only what was refused before it");
        }
        ConsentScope scope = ConsentScope.read(fields, tenant, catalog);
        return new CollectedConsent(
                contact,
                scope.event(
                        granted ? ConsentEvent.Answer.YES : ConsentEvent.Answer.NO,
                        ConsentEvent.Via.API,
                        givenAt.orElse(now, text -> requirePast(Parsers.instant(text), now))),
                fields.at("source").orElse("api", Parsers::externalId),
                givenAt.isPresent());
    }

    public static Instant requirePast(Instant time, Instant now) {
        if (time.isAfter(now.plus(SKEW))) {
            throw new BadValue("is in the future");
        }
        if (time.isBefore(Instant.EPOCH)) {
            throw new BadValue("is before 1970");
        }
        return time.isAfter(now) ? now : time;
    }
}
