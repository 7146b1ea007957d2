package dev.barid.hawtio;

import static java.util.Objects.requireNonNullElse;

import dev.barid.api.Operator;
import dev.barid.platform.Json;
import dev.barid.platform.input.Problem;
import dev.barid.platform.input.ProblemBody;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.core.env.Environment;
import org.springframework.http.MediaType;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.savedrequest.HttpSessionRequestCache;
import org.springframework.security.web.savedrequest.RequestCache;
import org.springframework.security.web.servlet.util.matcher.PathPatternRequestMatcher;
import org.springframework.security.web.util.matcher.RequestMatcher;

/** Jolokia reads by POST too, so this only lets admins and support in. {@link RouteSwitch} tells them apart. */
@Configuration(proxyBeanMethods = false)
class HawtioSecurity {
    /** Where Hawtio goes to log out, and also when a session has ended. */
    static final String LOGOUT = "/hawtio/auth/logout";

    private static final String LOGIN_PAGE = "/console/login";

    @Bean
    @Order(-1)
    SecurityFilterChain hawtioLogin(HttpSecurity http, Environment environment) {
        int publicPort = environment.getRequiredProperty("server.port", Integer.class);
        RequestMatcher hawtio = PathPatternRequestMatcher.withDefaults().matcher("/hawtio/**");
        return http.securityMatcher(request -> request.getLocalPort() != publicPort && hawtio.matches(request))
                .authorizeHttpRequests(requests -> requests.requestMatchers(HawtioSecurity::isFromAnotherSite)
                        .denyAll()
                        .anyRequest()
                        .hasAnyRole(Operator.Role.ADMIN.name(), Operator.Role.SUPPORT.name()))
                .httpBasic(basic ->
                        basic.authenticationEntryPoint((request, response, failure) -> challenge(request, response)))
                .exceptionHandling(failures -> failures.authenticationEntryPoint(
                                (request, response, failure) -> askForLogin(request, response))
                        .accessDeniedHandler((request, response, denied) -> refuse(
                                response,
                                Problem.Code.FORBIDDEN,
                                "Hawtio is for the roles admin and support, and not for another site's page.")))
                // The login page returns to the last request, which must be a page and not one of its polls.
                .requestCache(cache -> cache.requestCache(pagesOnly()))
                // Scripts have no token to send. The check for other sites stands in for one.
                .csrf(AbstractHttpConfigurer::disable)
                .logout(AbstractHttpConfigurer::disable)
                .build();
    }

    private static RequestCache pagesOnly() {
        var cache = new HttpSessionRequestCache();
        cache.setRequestMatcher(
                request -> wantsAPage(request) && !request.getRequestURI().equals(LOGOUT));
        return cache;
    }

    /** A browser sends its login on any page's behalf, and names that page in {@code Origin}. */
    private static boolean isFromAnotherSite(HttpServletRequest request) {
        String origin = request.getHeader("Origin");
        // Behind a proxy, Host may not be the one that the browser asked for.
        return origin != null
                && !"same-origin".equals(request.getHeader("Sec-Fetch-Site"))
                && !origin.endsWith("://" + request.getHeader("Host"));
    }

    static boolean wantsAPage(HttpServletRequest request) {
        return request.getMethod().equals("GET")
                && requireNonNullElse(request.getHeader("Accept"), "").startsWith(MediaType.TEXT_HTML_VALUE);
    }

    private static void askForLogin(HttpServletRequest request, HttpServletResponse response) throws IOException {
        if (wantsAPage(request)) {
            response.setStatus(HttpServletResponse.SC_FOUND);
            response.setHeader("Location", LOGIN_PAGE);
        } else {
            challenge(request, response);
        }
    }

    private static void challenge(HttpServletRequest request, HttpServletResponse response) throws IOException {
        // A page whose session has ended goes back to the login, and should not open the browser's own dialog.
        if (request.getRequestedSessionId() == null) {
            response.setHeader("WWW-Authenticate", "Basic realm=\"Barid\", charset=\"UTF-8\"");
        }
        refuse(response, Problem.Code.UNAUTHENTICATED, "Log in as an operator.");
    }

    private static void refuse(HttpServletResponse response, Problem.Code code, String detail) throws IOException {
        response.setStatus(code.status());
        response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
        response.getOutputStream().write(Json.bytes(ProblemBody.of(new Problem(code, detail))));
    }
}
