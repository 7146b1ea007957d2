package dev.barid.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import dev.barid.recipient.consent.Link;
import dev.barid.recipient.consent.Links;
import dev.barid.recipient.consent.Subscriptions;
import java.io.IOException;
import java.util.Map;
import org.springframework.core.io.ClassPathResource;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** The page behind an unsubscribe link. GET changes nothing, because mail scanners follow links. */
@Component
public class PreferencePage {
    private static final Map<String, String> HEADERS = Map.of(
            "Content-Security-Policy",
                    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'self'; frame-ancestors 'none'",
            "Cache-Control", "no-store",
            "Referrer-Policy", "no-referrer",
            "X-Robots-Tag", "noindex");

    private final Template template;
    private final Links links;
    private final Subscriptions subscriptions;

    PreferencePage(Links links, Subscriptions subscriptions) throws IOException {
        this.template = Mustache.compiler()
                .nullValue("")
                .compile(new ClassPathResource("pages/preferences.html").getContentAsString(UTF_8));
        this.links = links;
        this.subscriptions = subscriptions;
    }

    public Reply show(ApiRequest request) {
        return links.read(request.inPath("token"))
                .map(link -> page(link, false))
                .orElseGet(this::unknownLink);
    }

    /** A mailbox's one-click POST has no query, and its body says only that it is one. The page's buttons add a query. */
    public Reply choose(ApiRequest request) {
        JsonNode query = request.query();
        return links.read(request.inPath("token"))
                .map(link -> {
                    subscriptions.choose(
                            link,
                            query.has("all") ? null : query.path("type").asString(link.type()),
                            query.path("subscribe").asString("").equals("true"));
                    return page(link, true);
                })
                .orElseGet(this::unknownLink);
    }

    private Reply page(Link link, boolean saved) {
        Subscriptions.View view = subscriptions.of(link);
        return html(
                200,
                Map.of(
                        "page",
                        view,
                        "saved",
                        saved,
                        "messages",
                        switch (link.channel()) {
                            case SMS -> "texts";
                            case EMAIL -> "e-mails";
                            case PUSH -> "notifications";
                            case INBOX -> "inbox messages";
                        }));
    }

    private Reply unknownLink() {
        return html(404, Map.of("page", false));
    }

    private Reply html(int status, Map<String, Object> values) {
        return new Reply(status, "text/html; charset=UTF-8", template.execute(values), HEADERS);
    }
}
