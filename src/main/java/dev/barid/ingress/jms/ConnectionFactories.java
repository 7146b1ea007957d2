package dev.barid.ingress.jms;

import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;

/** Makes factories that log in to the broker as the hub. The caller may tune its factory, and closes it. */
public interface ConnectionFactories {
    ActiveMQConnectionFactory create();
}
