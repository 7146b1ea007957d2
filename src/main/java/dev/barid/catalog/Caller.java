package dev.barid.catalog;

import dev.barid.platform.Names;
import dev.barid.platform.input.Problem;
import java.util.Set;
import org.apache.commons.codec.digest.DigestUtils;

/** Whoever holds one API key. */
public record Caller(Tenant tenant, Set<Scope> scopes) {
    /** Keys are known by this digest alone, so the time that a look-up takes says nothing about a key. */
    public static String digestOf(String apiKey) {
        return "sha256:" + DigestUtils.sha256Hex(apiKey);
    }

    public void requireToSend(TrafficClass trafficClass) {
        require(trafficClass == TrafficClass.BULK ? Scope.CAMPAIGNS : Scope.SEND);
    }

    public void require(Scope scope) {
        if (!scopes.contains(scope)) {
            throw new Problem(Problem.Code.FORBIDDEN, "This API key lacks the scope " + Names.of(scope) + ".");
        }
    }
}
