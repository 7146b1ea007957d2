package dev.barid.api.auth;

import static dev.barid.api.web.ServletRequests.wantsPage;
import static org.springframework.http.HttpMethod.GET;
import static org.springframework.http.HttpMethod.POST;

import dev.barid.api.web.ProblemReplies;
import dev.barid.infra.input.Problem;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Clock;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AuthorizeHttpRequestsConfigurer;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.csrf.CsrfFilter;
import org.springframework.security.web.firewall.DefaultHttpFirewall;
import org.springframework.security.web.firewall.FirewalledRequest;
import org.springframework.security.web.firewall.HttpFirewall;
import org.springframework.security.web.firewall.StrictHttpFirewall;
import org.springframework.security.web.header.writers.ReferrerPolicyHeaderWriter.ReferrerPolicy;
import org.springframework.security.web.savedrequest.HttpSessionRequestCache;
import org.springframework.security.web.savedrequest.RequestCache;
import org.springframework.security.web.servlet.util.matcher.PathPatternRequestMatcher;
import org.springframework.security.web.util.matcher.RequestMatcher;

/** Who may do what on the management port. A browser logs in by a form or by single sign-on, and a script by HTTP Basic. */
@Configuration(proxyBeanMethods = false)
class ManagementSecurity {
    private static final String LOGIN = LoginRedirects.FORM;
    private static final String REFUSED = "/console/refused";
    private static final String ADMIN = Operator.Role.ADMIN.name();
    private static final String SUPPORT = Operator.Role.SUPPORT.name();
    private static final String CAMPAIGNS = Operator.Role.CAMPAIGNS.name();

    /** Hawtio reads by POST too. Its {@code RouteControl} keeps the role {@code support} from changing anything. */
    private static final RequestMatcher JOLOKIA =
            PathPatternRequestMatcher.withDefaults().matcher(POST, "/hawtio/jolokia/**");

    @Bean
    SecurityFilterChain managementPort(
            HttpSecurity http, Environment environment, @Nullable SsoSettings sso, Clock clock) {
        int publicPort = environment.getRequiredProperty("server.port", Integer.class);
        if (sso != null) {
            http.with(new SsoLogin(sso, clock));
        }
        return http.securityMatcher(request -> request.getLocalPort() != publicPort)
                .authorizeHttpRequests(ManagementSecurity::authorize)
                .formLogin(form -> form.loginPage(LOGIN)
                        .successHandler(LoginRedirects::toRequestedPage)
                        .failureHandler((request, response, failure) -> LoginRedirects.toForm("wrong", response)))
                .logout(logout -> logout.logoutUrl("/console/logout")
                        .logoutSuccessHandler((request, response, login) -> LoginRedirects.toForm("out", response)))
                .httpBasic(basic -> basic.authenticationEntryPoint(ManagementSecurity::askForLogin))
                .requestCache(cache -> cache.requestCache(requestedPageCache()))
                .csrf(csrf -> csrf.requireCsrfProtectionMatcher(ManagementSecurity::needsCsrfToken))
                // With no referrer at all, a browser would not name the origin of the console's own posts.
                .headers(headers -> headers.referrerPolicy(referrer -> referrer.policy(ReferrerPolicy.SAME_ORIGIN)))
                .exceptionHandling(failures -> failures.authenticationEntryPoint(ManagementSecurity::askForLogin)
                        .accessDeniedHandler((request, response, denied) -> refuse(request, response)))
                .build();
    }

    /** The first rule that matches a request decides. */
    private static void authorize(
            AuthorizeHttpRequestsConfigurer<HttpSecurity>.AuthorizationManagerRequestMatcherRegistry rules) {
        rules.dispatcherTypeMatchers(DispatcherType.ERROR, DispatcherType.FORWARD)
                .permitAll();
        rules.requestMatchers("/actuator/health/liveness", "/actuator/health/readiness")
                .permitAll();
        rules.requestMatchers(GET, LOGIN, "/console/console.css", "/console/console.js")
                .permitAll();
        rules.requestMatchers(request -> isUnsafeMethod(request) && isFromAnotherSite(request))
                .denyAll();
        rules.requestMatchers(GET, "/", "/console", "/console/", "/console/logout")
                .authenticated();
        rules.requestMatchers(GET, "/console/campaigns/**", "/console/reports/**", "/console/catalog/**")
                .authenticated();
        rules.requestMatchers(POST, "/console/campaigns/**").hasAnyRole(ADMIN, CAMPAIGNS);
        rules.requestMatchers(POST, "/console/search").hasAnyRole(ADMIN, SUPPORT);
        rules.requestMatchers(JOLOKIA).hasAnyRole(ADMIN, SUPPORT);
        rules.requestMatchers(GET).hasAnyRole(ADMIN, SUPPORT);
        rules.anyRequest().hasRole(ADMIN);
    }

    /** The public port has no security rule by path, and a user id in a path may hold what the strict firewall refuses. */
    @Bean
    HttpFirewall firewall(Environment environment) {
        int publicPort = environment.getRequiredProperty("server.port", Integer.class);
        var lenient = new DefaultHttpFirewall();
        lenient.setAllowUrlEncodedSlash(true);
        return new StrictHttpFirewall() {
            @Override
            public FirewalledRequest getFirewalledRequest(HttpServletRequest request) {
                return request.getLocalPort() == publicPort
                        ? lenient.getFirewalledRequest(request)
                        : super.getFirewalledRequest(request);
            }
        };
    }

    /** Remembers the page to show after a login. A page's polls and the logout are not remembered. */
    @SuppressWarnings("NullAway") // Null is how Spring is told to add no parameter to the page's URL.
    private static RequestCache requestedPageCache() {
        var cache = new HttpSessionRequestCache();
        cache.setRequestMatcher(request -> wantsPage(request)
                && !isUnsafeMethod(request)
                && !request.getRequestURI().endsWith("/logout"));
        cache.setMatchingRequestParameterName(null);
        return cache;
    }

    private static void askForLogin(HttpServletRequest request, HttpServletResponse response, Exception cause)
            throws IOException {
        if (wantsPage(request) && request.getHeader("Authorization") == null) {
            LoginRedirects.to(LOGIN, response);
            return;
        }
        // A page whose session has ended goes back to the form, and should not open the browser's own dialog.
        if (request.getRequestedSessionId() == null) {
            response.setHeader("WWW-Authenticate", "Basic realm=\"Barid\", charset=\"UTF-8\"");
        }
        ProblemReplies.replyTo(new Problem(Problem.Code.UNAUTHENTICATED, "Log in as an operator."))
                .writeTo(response);
    }

    private static void refuse(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        if (!wantsPage(request)) {
            String why =
                    "Your role may not do this, or the request came from another site's page or lacks its session's token.";
            ProblemReplies.replyTo(Problem.forbidden(why)).writeTo(response);
        } else if (request.getServletPath().equals(LOGIN)) {
            // The login form's CSRF token has expired.
            LoginRedirects.toForm("again", response);
        } else {
            request.getRequestDispatcher(REFUSED).forward(request, response);
        }
    }

    private static boolean isUnsafeMethod(HttpServletRequest request) {
        return CsrfFilter.DEFAULT_CSRF_MATCHER.matches(request);
    }

    /** Neither a script nor Hawtio has a token to send. {@link #isFromAnotherSite} protects their calls instead. */
    private static boolean needsCsrfToken(HttpServletRequest request) {
        return isUnsafeMethod(request)
                && !JOLOKIA.matches(request)
                && (OperatorPrincipal.of(request).isPresent()
                        || request.getServletPath().equals(LOGIN));
    }

    /**
     * A browser resends a Basic login for any site's page, but says which site asked. {@code Sec-Fetch-Site} is sent only
     * over TLS or to loopback, and is preferred to {@code Origin} because a proxy may change {@code Host}.
     */
    private static boolean isFromAnotherSite(HttpServletRequest request) {
        String site = request.getHeader("Sec-Fetch-Site");
        if (site != null) {
            return !site.equals("same-origin");
        }
        String origin = request.getHeader("Origin");
        return origin != null && !origin.endsWith("://" + request.getHeader("Host"));
    }
}
