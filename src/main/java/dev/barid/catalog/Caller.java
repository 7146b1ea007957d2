package dev.barid.catalog;

import dev.barid.infra.EnumNames;
import dev.barid.infra.input.Problem;
import java.util.Set;
import org.apache.commons.codec.digest.DigestUtils;

/** The holder of one API key: its tenant, and what the key may do. */
public record Caller(Tenant tenant, Set<ApiScope> scopes) {
    /** Keys are looked up by digest, so the time that a look-up takes reveals nothing about a key. */
    public static String digestOf(String apiKey) {
        return "sha256:" + DigestUtils.sha256Hex(apiKey);
    }

    public void requireToSend(TrafficClass trafficClass) {
        require(trafficClass == TrafficClass.BULK ? ApiScope.CAMPAIGNS : ApiScope.SEND);
    }

    public void require(ApiScope scope) {
        if (!scopes.contains(scope)) {
            throw Problem.forbidden("This API key lacks the scope " + EnumNames.of(scope) + ".");
        }
    }
}
