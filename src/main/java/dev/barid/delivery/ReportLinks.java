package dev.barid.delivery;

import dev.barid.provider.spi.AttemptId;
import dev.barid.recipient.consent.SignedLinks;
import java.net.URI;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** The signed link in each push, by which its app reports it with no key of its own. */
@Component
public class ReportLinks {
    public static final String PATH = "/r/";

    private final SignedLinks links;

    ReportLinks(SignedLinks links) {
        this.links = links;
    }

    URI urlOf(AttemptId attempt) {
        return links.sign(PATH, attempt.toString());
    }

    public Optional<AttemptId> read(String token) {
        return links.verify(PATH, token).flatMap(AttemptId::parse);
    }
}
