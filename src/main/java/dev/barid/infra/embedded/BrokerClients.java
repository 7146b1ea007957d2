package dev.barid.infra.embedded;

import org.apache.activemq.artemis.core.security.CheckType;
import org.apache.activemq.artemis.core.server.ActiveMQServer;

/** Those who use the embedded broker besides the hub. The broker's own roles give them nothing. */
public interface BrokerClients {
    /** Called once, before the broker starts. */
    void prepare(ActiveMQServer broker);

    /** Makes on the running broker what guests that have come since need. */
    void provisionNewClients() throws Exception;

    boolean mayLogIn(String user, String password);

    /** @param address whose one queue, if it has any, bears the same name */
    boolean isAllowed(String user, CheckType action, String address);

    /** Whether no console may see an address. */
    boolean isPrivate(String address);
}
