package dev.barid.notification.delivery;

import dev.barid.provider.AttemptId;
import dev.barid.recipient.consent.Links;
import java.net.URI;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** The signed link in each push, by which its app reports it with no key of its own. */
@Component
public class ReportLinks {
    public static final String PATH = "/r/";

    private final Links links;

    ReportLinks(Links links) {
        this.links = links;
    }

    URI urlOf(AttemptId attempt) {
        return links.signed(PATH, attempt.toString());
    }

    public Optional<AttemptId> read(String token) {
        return links.verified(PATH, token).flatMap(AttemptId::parse);
    }
}
