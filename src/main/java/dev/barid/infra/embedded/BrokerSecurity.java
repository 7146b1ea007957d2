package dev.barid.infra.embedded;

import dev.barid.infra.Secret;
import java.util.Set;
import javax.security.auth.Subject;
import org.apache.activemq.artemis.core.security.CheckType;
import org.apache.activemq.artemis.core.security.Role;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;
import org.apache.activemq.artemis.spi.core.security.ActiveMQSecurityManager5;
import org.apache.activemq.artemis.spi.core.security.jaas.UserPrincipal;
import org.apache.activemq.artemis.utils.CompositeAddress;
import org.jspecify.annotations.Nullable;

/** Gives the hub the rights of its role in {@code broker.xml}, and asks {@link BrokerClients} about everyone else. */
final class BrokerSecurity implements ActiveMQSecurityManager5 {
    /** This cannot clash with a tenant's name, which has no colon. */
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
        boolean known = user.equals(HUB_USER) ? hubPassword.matches(password) : admit(user, password);
        return known ? new Subject(true, Set.of(new UserPrincipal(user)), Set.of(), Set.of()) : null;
    }

    private boolean admit(String user, String password) {
        if (!clients.mayLogIn(user, password)) {
            return false;
        }
        try {
            clients.beforeLogin(user);
            return true;
        } catch (Exception e) {
            throw new IllegalStateException("The queues of " + user + " could not be made", e);
        }
    }

    /** @param target an address, or {@code address::queue} */
    @Override
    public boolean authorize(Subject subject, Set<Role> roles, CheckType action, String target) {
        String user = getUserFromSubject(subject);
        if (user.equals(HUB_USER)) {
            return roles.stream().anyMatch(role -> role.getName().equals(HUB_ROLE) && action.hasRole(role));
        }
        // All addresses share one space of queue names, so a client could otherwise take a lane's name.
        String address = CompositeAddress.extractAddressName(target);
        return address.equals(CompositeAddress.extractQueueName(target)) && clients.isAllowed(user, action, address);
    }

    /** Artemis calls this method and the next only on older kinds of security manager. */
    @Override
    public boolean validateUser(String user, String password) {
        return false;
    }

    @Override
    public boolean validateUserAndRole(String user, String password, Set<Role> roles, CheckType action) {
        return false;
    }
}
