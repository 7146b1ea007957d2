package dev.barid.api.rest;

import com.samskivert.mustache.Template;
import dev.barid.api.web.Reply;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.RecipientTexts;
import dev.barid.catalog.SendingRules;
import dev.barid.catalog.Tenant;
import dev.barid.delivery.search.LinkAddresses;
import dev.barid.recipient.consent.SignedLinks;
import dev.barid.recipient.consent.SubscriptionService;
import dev.barid.recipient.consent.UnsubscribeLink;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import tools.jackson.databind.JsonNode;

/** The page behind a signed unsubscribe link. GET changes nothing, because mail scanners follow links. */
@Controller
class PreferencePageController {
    private static final int LEFT_TO_RIGHT_ISOLATE = 0x2066;
    private static final int END_OF_ISOLATE = 0x2069;

    private final Template template;
    private final SignedLinks links;
    private final Catalog catalog;
    private final SubscriptionService subscriptions;
    private final LinkAddresses addresses;

    PreferencePageController(
            SignedLinks links, SubscriptionService subscriptions, Catalog catalog, LinkAddresses addresses) {
        this.template = HostedPages.template("preferences");
        this.catalog = catalog;
        this.links = links;
        this.addresses = addresses;
        this.subscriptions = subscriptions;
    }

    @GetMapping(SignedLinks.PATH + "{token}")
    Reply show(ApiRequest request) {
        return links.read(request.pathVariable("token"))
                .map(link -> page(link, request, request.query().has("saved")))
                .orElseGet(this::unknownLink);
    }

    @PostMapping(SignedLinks.PATH + "{token}")
    Reply choose(ApiRequest request) {
        String token = request.pathVariable("token");
        JsonNode query = request.query();
        UnsubscribeLink link = links.read(token).orElse(null);
        if (link == null) {
            return unknownLink();
        }
        apply(link, query);
        // A mailbox's one-click POST names no choice, and RFC 8058 forbids redirecting it.
        boolean isButton = Stream.of("type", "all", "everything").anyMatch(query::has);
        return isButton ? redirectTo(token + "?saved=true" + keptQuery(request)) : page(link, request, true);
    }

    /** In the query, {@code all} is all marketing, and {@code everything} includes service messages. */
    private void apply(UnsubscribeLink link, JsonNode query) {
        boolean subscribe = query.path("subscribe").asString("").equals("true");
        if (!query.has("all") && !query.has("everything")) {
            subscriptions.chooseType(link, query.path("type").asString(link.type()), subscribe);
        } else if (!subscribe) {
            subscriptions.stop(link, query.has("all") ? SendingRules.MARKETING : null);
        } else {
            // Marketing cannot come again while everything is stopped.
            subscriptions.allow(link, null);
            if (query.has("all")) {
                subscriptions.allow(link, SendingRules.MARKETING);
            }
        }
    }

    /** Keeps Back and reload from repeating a choice. The target is relative, as a proxy may add a path prefix. */
    private static Reply redirectTo(String target) {
        return HostedPages.reply(303, "", null).withHeader("Location", target);
    }

    private Reply page(UnsubscribeLink link, ApiRequest request, boolean saved) {
        // A link outlives its tenant, and must still stop that tenant's messages if it comes back.
        Optional<Tenant> tenant = catalog.tenant(link.tenant());
        RecipientTexts texts = tenant.map(known -> RecipientTexts.of(known, HostedPages.languagesOf(request)))
                .orElseGet(() -> RecipientTexts.builtIn(List.of()));
        URI logo = tenant.map(known -> known.branding().logo()).orElse(null);
        var words = new HashMap<>(texts.texts());
        words.replaceAll((key, text) -> text.replace("{messages}", texts.get("messages." + link.channel())));
        var values = Map.of(
                "page",
                subscriptions.of(link, texts),
                "address",
                addresses
                        .maskedAddressOf(link)
                        .map(masked -> texts.get("forAddress").replace("{address}", leftToRight(masked)))
                        .stream()
                        .toList(),
                "brand",
                tenant.map(known -> known.vars().get("brand")).orElse(link.tenant()),
                "logo",
                logo == null ? false : logo.toString(),
                "saved",
                saved,
                "texts",
                texts,
                "text",
                words,
                "marketingTitle",
                texts.categoryTitle(SendingRules.MARKETING),
                "keptQuery",
                keptQuery(request));
        return HostedPages.reply(200, template.execute(values), logo);
    }

    /** Keeps the parts of a phone number in their order within Arabic or Hebrew text. */
    private static String leftToRight(String text) {
        return Character.toString(LEFT_TO_RIGHT_ISOLATE) + text + Character.toString(END_OF_ISOLATE);
    }

    private static String keptQuery(ApiRequest request) {
        return HostedPages.localeIn(request.query().path("locale").asString(""))
                .map(tag -> "&locale=" + tag)
                .orElse("");
    }

    private Reply unknownLink() {
        return HostedPages.reply(
                404, template.execute(Map.of("page", false, "texts", RecipientTexts.builtIn(List.of()))), null);
    }
}
