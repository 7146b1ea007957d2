package dev.barid.api.auth;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Optional;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.AuthenticatedPrincipal;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.authority.AuthorityUtils;
import org.springframework.security.core.context.SecurityContext;
import org.springframework.security.web.context.HttpSessionSecurityContextRepository;

/** An operator, as configured at the time of logging in. */
record OperatorPrincipal(Operator operator) implements AuthenticatedPrincipal {
    /** Returns who is logged in to the request's session. */
    static Optional<OperatorPrincipal> of(HttpServletRequest request) {
        return Optional.ofNullable(request.getSession(false))
                .map(session -> (SecurityContext)
                        session.getAttribute(HttpSessionSecurityContextRepository.SPRING_SECURITY_CONTEXT_KEY))
                .map(SecurityContext::getAuthentication)
                .map(Authentication::getPrincipal)
                .map(OperatorPrincipal.class::cast);
    }

    /** A change of tenants ends no session, as an operator's tenants are read at each request. */
    boolean isStillValidFor(Operator current) {
        return current.password().equals(operator.password()) && current.role() == operator.role();
    }

    Authentication asAuthentication() {
        var roles = AuthorityUtils.createAuthorityList("ROLE_" + operator.role().name());
        return UsernamePasswordAuthenticationToken.authenticated(this, null, roles);
    }

    @Override
    public String getName() {
        return operator.user();
    }
}
