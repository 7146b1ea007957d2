package dev.barid.api.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.function.Uncheck;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.CacheControl;
import org.springframework.http.MediaType;
import org.springframework.web.servlet.function.RequestPredicates;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerResponse;

/**
 * Serves the web components' sources in {@code inbox/} as one classic script. Modules would need CORS on every site that
 * embeds them, and a request each.
 */
@Configuration(proxyBeanMethods = false)
class InboxScript {
    private static final String PATH = "/inbox/barid-inbox.js";

    /** They share one scope, and each uses only those before it. */
    private static final List<String> PARTS =
            List.of("styles", "dom", "client", "web-push", "element", "inbox-row", "inbox", "preferences");

    @Bean
    RouterFunction<ServerResponse> inboxScriptRoute() {
        String script = PARTS.stream()
                .map(part ->
                        Uncheck.get(() -> new ClassPathResource("inbox/" + part + ".js").getContentAsString(UTF_8)))
                .collect(joining("\n", "(() => {\n\"use strict\";\n\n", "})();\n"));
        String etag = '"' + DigestUtils.sha256Hex(script) + '"';
        return RouterFunctions.route(
                RequestPredicates.GET(PATH).or(RequestPredicates.HEAD(PATH)),
                request -> ServerResponse.ok()
                        .contentType(new MediaType("text", "javascript", UTF_8))
                        .cacheControl(CacheControl.noCache())
                        .eTag(etag)
                        .body(script));
    }
}
