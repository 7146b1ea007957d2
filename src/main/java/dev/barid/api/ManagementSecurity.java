package dev.barid.api;

import dev.barid.platform.input.Problem;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletRequest;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.http.HttpMethod;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.core.userdetails.UsernameNotFoundException;
import org.springframework.security.web.AuthenticationEntryPoint;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.firewall.DefaultHttpFirewall;
import org.springframework.security.web.firewall.FirewalledRequest;
import org.springframework.security.web.firewall.HttpFirewall;
import org.springframework.security.web.firewall.StrictHttpFirewall;

/** Everything on the management port needs an operator's login, but for the two probes. */
@Configuration(proxyBeanMethods = false)
class ManagementSecurity {
    @Bean
    SecurityFilterChain managementPort(HttpSecurity http, Environment environment) {
        int publicPort = environment.getRequiredProperty("server.port", Integer.class);
        AuthenticationEntryPoint askForLogin = (request, response, failure) -> {
            response.setHeader("WWW-Authenticate", "Basic realm=\"Barid\", charset=\"UTF-8\"");
            Problems.replyTo(new Problem(Problem.Code.UNAUTHENTICATED, "Log in as an operator."))
                    .writeTo(response);
        };
        return http.securityMatcher(request -> request.getLocalPort() != publicPort)
                .authorizeHttpRequests(requests -> requests.dispatcherTypeMatchers(DispatcherType.ERROR)
                        .permitAll()
                        .requestMatchers("/actuator/health/liveness", "/actuator/health/readiness")
                        .permitAll()
                        .requestMatchers(HttpMethod.GET)
                        .authenticated()
                        .requestMatchers(ManagementSecurity::isFromAnotherSite)
                        .denyAll()
                        .anyRequest()
                        .hasRole(Operator.Role.ADMIN.name()))
                .httpBasic(basic -> basic.authenticationEntryPoint(askForLogin))
                .exceptionHandling(failures -> failures.authenticationEntryPoint(askForLogin)
                        .accessDeniedHandler((request, response, denied) -> Problems.replyTo(new Problem(
                                        Problem.Code.FORBIDDEN,
                                        "Only an admin may do this, and not from another site's page."))
                                .writeTo(response)))
                .sessionManagement(sessions -> sessions.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
                // Scripts have no token to send. The check for other sites stands in for one.
                .csrf(AbstractHttpConfigurer::disable)
                .logout(AbstractHttpConfigurer::disable)
                .build();
    }

    /** On the public port no rule goes by the path, and user ids in it may hold what the strict firewall refuses. */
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

    /** A browser resends a Basic login on any page's behalf, and names that page in {@code Origin}. */
    private static boolean isFromAnotherSite(HttpServletRequest request) {
        String origin = request.getHeader("Origin");
        return origin != null && !origin.endsWith("://" + request.getHeader("Host"));
    }

    /** The passwords come from the configuration as they are, so hashing them here would protect nothing. */
    @Bean
    UserDetailsService operatorLogins(Operators operators) {
        return name -> operators.all().stream()
                .filter(operator -> operator.user().equals(name))
                .findFirst()
                .map(operator -> User.withUsername(name)
                        .password("{noop}" + operator.password().value())
                        .roles(operator.role().name())
                        .build())
                .orElseThrow(() -> new UsernameNotFoundException("No such operator"));
    }
}
