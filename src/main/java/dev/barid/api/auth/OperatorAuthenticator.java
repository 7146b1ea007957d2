package dev.barid.api.auth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.security.MessageDigest;
import java.text.Normalizer;
import java.time.Clock;
import org.springframework.security.authentication.AuthenticationProvider;
import org.springframework.security.authentication.BadCredentialsException;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.Authentication;
import org.springframework.security.web.authentication.WebAuthenticationDetails;
import org.springframework.stereotype.Component;

/**
 * Logs an operator in, by the form or by HTTP Basic. An unknown name, a wrong password and a throttled try get the same
 * answer. The passwords come from the configuration as they are, so hashing them here would protect nothing.
 */
@Component
class OperatorAuthenticator implements AuthenticationProvider {
    private final Operators operators;
    private final LoginThrottle throttle;

    OperatorAuthenticator(Operators operators, Clock clock) {
        this.operators = operators;
        this.throttle = new LoginThrottle(clock);
    }

    @Override
    public boolean supports(Class<?> kind) {
        return UsernamePasswordAuthenticationToken.class.isAssignableFrom(kind);
    }

    @Override
    public Authentication authenticate(Authentication attempt) {
        String address = ((WebAuthenticationDetails) requireNonNull(attempt.getDetails())).getRemoteAddress();
        String given = requireNonNull(attempt.getCredentials()).toString();
        return operators
                .named(attempt.getName())
                .filter(operator -> throttle.admit(operator, address, isPasswordOf(operator, given)))
                .map(operator -> new OperatorPrincipal(operator).asAuthentication())
                .orElseThrow(() -> new BadCredentialsException("That user and password do not match"));
    }

    private static boolean isPasswordOf(Operator operator, String given) {
        return MessageDigest.isEqual(
                normalised(given), normalised(operator.password().value()));
    }

    /** Normalised, because an "ü" can be typed or pasted as one character or as two. */
    private static byte[] normalised(String password) {
        return Normalizer.normalize(password, Normalizer.Form.NFC).getBytes(UTF_8);
    }
}
