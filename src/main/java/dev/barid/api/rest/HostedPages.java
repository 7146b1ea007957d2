package dev.barid.api.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import dev.barid.api.web.Reply;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import java.io.StringReader;
import java.net.URI;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.HttpHeaders;
import tools.jackson.databind.node.StringNode;

/** What the pages behind a recipient's links share: their templates, their choice of language, and their headers. */
final class HostedPages {
    private static final int MAX_LANGUAGES = 8;

    private HostedPages() {}

    static Template template(String name) {
        return Mustache.compiler()
                .nullValue("")
                .withLoader(part -> new StringReader(source(part + ".html")))
                .compile(source(name + ".html"));
    }

    static String source(String file) {
        return Uncheck.get(() -> new ClassPathResource("pages/" + file).getContentAsString(UTF_8));
    }

    /** The one that the link names, and then the browser's. */
    static List<String> languagesOf(ApiRequest request) {
        Stream<String> ofBrowser = request.http().getHeader(HttpHeaders.ACCEPT_LANGUAGE) == null
                ? Stream.empty()
                : Collections.list(request.http().getLocales()).stream()
                        .limit(MAX_LANGUAGES)
                        .map(Locale::toLanguageTag);
        return Stream.concat(Stream.of(request.query().path("locale").asString("")), ofBrowser)
                .flatMap(tag -> localeIn(tag).stream())
                .toList();
    }

    /** Nothing in a request may keep a recipient from unsubscribing. */
    static Optional<String> localeIn(String text) {
        return Field.root(StringNode.valueOf(text), ignored -> {}).optional(Parsers::locale);
    }

    /** The link is a credential, so the page is not stored or indexed, and names itself to no other site. */
    static Reply reply(int status, String page, @Nullable URI logo, String... scripts) {
        String policy =
                "default-src 'none'; style-src 'unsafe-inline'; img-src data:%s; form-action 'self'; frame-ancestors 'none'"
                                .formatted(logo == null ? "" : " https://" + logo.getRawAuthority())
                        + (scripts.length == 0
                                ? ""
                                : Stream.of(scripts)
                                        .map(HostedPages::hashOf)
                                        .collect(joining(" ", "; script-src ", "")));
        return new Reply(
                status,
                "text/html; charset=UTF-8",
                page,
                Map.of(
                        "Content-Security-Policy", policy,
                        "Cache-Control", "no-store",
                        "Referrer-Policy", "no-referrer",
                        "X-Robots-Tag", "noindex"));
    }

    private static String hashOf(String script) {
        return "'sha256-" + Base64.getEncoder().encodeToString(DigestUtils.sha256(script)) + "'";
    }
}
