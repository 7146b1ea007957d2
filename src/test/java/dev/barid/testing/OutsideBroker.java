package dev.barid.testing;

import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.SecurityConfiguration;
import org.apache.activemq.artemis.core.deployers.impl.FileConfigurationParser;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.ActiveMQServers;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.spi.core.security.ActiveMQJAASSecurityManager;
import org.apache.activemq.artemis.spi.core.security.jaas.InVMLoginModule;

/** A stock Artemis with {@code artemis-config/outside-broker.xml}, and none of the hub's code. */
public final class OutsideBroker implements AutoCloseable {
    public static final String PASSWORD = "broker-password";

    private final ActiveMQServer server;

    public OutsideBroker(Path folder, int port) throws Exception {
        Configuration configuration;
        try (InputStream xml = Files.newInputStream(Path.of("artemis-config/outside-broker.xml"))) {
            configuration = new FileConfigurationParser().parseMainConfig(xml);
        }
        configuration.setBrokerInstance(folder.toFile());
        configuration
                .setJournalType(JournalType.NIO)
                .setMaxDiskUsage(-1)
                .setJMXManagementEnabled(false)
                .addAcceptorConfiguration("loopback", "tcp://127.0.0.1:" + port + "?protocols=CORE");
        var users = new SecurityConfiguration(
                Map.of("barid", PASSWORD, "shop", PASSWORD),
                Map.of("barid", List.of("hub"), "shop", List.of("tenant-shop", "producer")));
        server = ActiveMQServers.newActiveMQServer(
                configuration, null, new ActiveMQJAASSecurityManager(InVMLoginModule.class.getName(), users));
        server.start();
    }

    @Override
    public void close() throws Exception {
        server.stop();
    }
}
