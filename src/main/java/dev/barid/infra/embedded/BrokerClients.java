package dev.barid.infra.embedded;

import org.apache.activemq.artemis.core.security.CheckType;
import org.apache.activemq.artemis.core.server.ActiveMQServer;

/** The logins and permissions of the embedded broker's other users. The broker's own roles give them nothing. */
public interface BrokerClients {
    /** Called once, before the broker starts. */
    void prepare(ActiveMQServer broker);

    /** Gives the running broker the settings for clients that a reload has added. */
    void provisionNewClients();

    boolean mayLogIn(String user, String password);

    /** Creates the queues of a client that may log in, unless they exist. */
    void beforeLogin(String user) throws Exception;

    /** @param address also the name of the address's queue, if there is one */
    boolean isAllowed(String user, CheckType action, String address);

    /** Whether an address must be hidden from the management consoles. */
    boolean isPrivate(String address);
}
