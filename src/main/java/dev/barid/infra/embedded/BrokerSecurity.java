package dev.barid.infra.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.infra.Secret;
import java.security.MessageDigest;
import java.util.Set;
import javax.security.auth.Subject;
import org.apache.activemq.artemis.core.security.CheckType;
import org.apache.activemq.artemis.core.security.Role;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;
import org.apache.activemq.artemis.spi.core.security.ActiveMQSecurityManager5;
import org.apache.activemq.artemis.spi.core.security.jaas.UserPrincipal;
import org.apache.activemq.artemis.utils.CompositeAddress;
import org.jspecify.annotations.Nullable;

/** The hub has the rights that {@code broker.xml} gives its role, and everyone else those that {@link BrokerClients} gives. */
final class BrokerSecurity implements ActiveMQSecurityManager5 {
    /** No tenant's name has a colon. */
    static final String HUB_USER = "barid:hub";

    private static final String HUB_ROLE = "hub";

    private final Secret hubPassword;
    private final BrokerClients clients;

    BrokerSecurity(Secret hubPassword, BrokerClients clients) {
        this.hubPassword = hubPassword;
        this.clients = clients;
    }

    @Override
    public @Nullable Subject authenticate(
            @Nullable String user, @Nullable String password, RemotingConnection connection, String domain) {
        if (user == null || password == null) {
            return null;
        }
        boolean known = user.equals(HUB_USER)
                ? MessageDigest.isEqual(password.getBytes(UTF_8), hubPassword.bytes())
                : clients.mayLogIn(user, password);
        return known ? new Subject(true, Set.of(new UserPrincipal(user)), Set.of(), Set.of()) : null;
    }

    /** @param target an address, or {@code address::queue} */
    @Override
    public boolean authorize(Subject subject, Set<Role> roles, CheckType action, String target) {
        String user = getUserFromSubject(subject);
        if (user.equals(HUB_USER)) {
            return roles.stream().anyMatch(role -> role.getName().equals(HUB_ROLE) && action.hasRole(role));
        }
        // Queue names are one space for all addresses, so a guest free to choose one could take a lane's.
        String address = CompositeAddress.extractAddressName(target);
        return address.equals(CompositeAddress.extractQueueName(target)) && clients.isAllowed(user, action, address);
    }

    /** Artemis asks only managers of an older kind. */
    @Override
    public boolean validateUser(String user, String password) {
        return false;
    }

    @Override
    public boolean validateUserAndRole(String user, String password, Set<Role> roles, CheckType action) {
        return false;
    }
}
