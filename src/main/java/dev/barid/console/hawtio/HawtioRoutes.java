package dev.barid.console.hawtio;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.api.web.ServletRequests;
import dev.barid.infra.Json;
import dev.barid.infra.input.JsonBody;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import org.jolokia.server.core.request.BadRequestException;
import org.jolokia.server.core.request.EmptyResponseException;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.actuate.autoconfigure.web.ManagementContextConfiguration;
import org.springframework.boot.actuate.autoconfigure.web.ManagementContextType;
import org.springframework.context.annotation.Bean;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.http.CacheControl;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.MediaTypeFactory;
import org.springframework.web.servlet.function.RequestPredicate;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerRequest;
import org.springframework.web.servlet.function.ServerResponse;

/**
 * Serves {@code /hawtio}. The management server loads this class from its imports file, as the component scan
 * would serve it on the public port.
 */
@ManagementContextConfiguration(value = ManagementContextType.CHILD, proxyBeanMethods = false)
public class HawtioRoutes {
    /** The settings that Hawtio's page fetches as it starts. They turn off its own login, as it uses the console's. */
    private static final Map<String, String> SETTINGS = Map.of(
            "plugin", "[]",
            "preset-connections", "[]",
            "keycloak/enabled", "false",
            "proxy/enabled", "false",
            "auth/config/login", "[{\"method\":\"external\",\"name\":\"Barid\"}]",
            "auth/config/oidc", "{}",
            "auth/config/session-timeout", "{\"timeout\":-1}");

    @Bean
    RouterFunction<ServerResponse> hawtio(ObjectProvider<JolokiaAgent> jolokia) {
        var files = RouterFunctions.resourceLookupFunction("/hawtio/**", new ClassPathResource("hawtio-static/"));
        RouterFunctions.Builder routes = RouterFunctions.route();
        SETTINGS.forEach((path, answer) -> routes.GET("/hawtio/" + path, request -> json(200, answer)));
        routes.GET("/hawtio", request -> redirect("/hawtio/"));
        // Hawtio's own first page would be one diagram of all routes.
        RequestPredicate fromABrowser = request -> ServletRequests.wantsPage(request.servletRequest());
        routes.GET("/hawtio/", fromABrowser, request -> redirect("/hawtio/camel/routes"));
        routes.GET(
                "/hawtio/user",
                request -> json(200, Json.text(request.principal().orElseThrow().getName())));
        // Hawtio also comes here when a session has ended.
        routes.GET("/hawtio/auth/logout", request -> redirect("/console/logout"));
        routes.GET("/hawtio/hawtconfig.json", request -> file(new ClassPathResource("hawtio/hawtconfig.json"), false));
        routes.GET("/hawtio/jolokia", request -> json(200, jolokia.getObject().version()));
        routes.GET(
                "/hawtio/jolokia/version",
                request -> json(200, jolokia.getObject().version()));
        // Another site's page can cause a GET that has no Origin header, and Jolokia runs operations on a GET.
        routes.GET("/hawtio/jolokia/**", request -> jolokiaError(405, "Send Jolokia's requests by POST."));
        routes.POST("/hawtio/jolokia/**", request -> callJolokia(jolokia.getObject(), request));
        routes.GET(
                "/hawtio/**",
                request -> files.apply(request)
                        .map(found -> file(found, request.path().startsWith("/hawtio/static/")))
                        .orElseGet(() -> request.path().contains(".")
                                ? ServerResponse.notFound().build()
                                : file(new ClassPathResource("hawtio-static/index.html"), false)));
        return routes.build();
    }

    private static ServerResponse callJolokia(JolokiaAgent jolokia, ServerRequest request) throws IOException {
        // Read the body first: reading the parameters would consume a body that is sent as a form.
        byte[] body = request.servletRequest().getInputStream().readNBytes(JsonBody.MAX_BYTES);
        try {
            return json(200, jolokia.answer(body, request.servletRequest().getParameterMap()));
        } catch (BadRequestException | EmptyResponseException e) {
            return jolokiaError(400, String.valueOf(e.getMessage()));
        } catch (RuntimeException unparsable) {
            return jolokiaError(400, "This is no Jolokia request.");
        }
    }

    private static ServerResponse redirect(String path) {
        return ServerResponse.status(HttpStatus.FOUND)
                .location(URI.create(path))
                .build();
    }

    private static ServerResponse file(Resource file, boolean namedByItsHash) {
        CacheControl cache =
                namedByItsHash ? CacheControl.maxAge(Duration.ofDays(365)).cachePrivate() : CacheControl.noCache();
        MediaType type = MediaTypeFactory.getMediaType(file).orElse(MediaType.APPLICATION_OCTET_STREAM);
        return ServerResponse.ok().cacheControl(cache).contentType(type).body(file);
    }

    private static ServerResponse jolokiaError(int status, String reason) {
        return json(status, Json.text(Map.of("status", status, "error", reason)));
    }

    private static ServerResponse json(int status, String text) {
        return ServerResponse.status(status)
                .contentType(MediaType.APPLICATION_JSON)
                .body(text.getBytes(UTF_8));
    }
}
