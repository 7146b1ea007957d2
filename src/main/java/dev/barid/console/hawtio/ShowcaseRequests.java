package dev.barid.console.hawtio;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.EnumSet;
import java.util.Set;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerConnection;
import javax.management.ObjectInstance;
import javax.management.ObjectName;
import org.jolokia.server.core.request.BadRequestException;
import org.jolokia.server.core.request.EmptyResponseException;
import org.jolokia.server.core.request.JolokiaRequest;
import org.jolokia.server.core.request.NotChangedException;
import org.jolokia.server.core.service.api.JolokiaContext;
import org.jolokia.server.core.service.request.AbstractRequestHandler;
import org.jolokia.server.core.util.RequestType;
import org.jolokia.server.core.util.jmx.MBeanServerAccess;
import org.jolokia.service.jmx.api.CommandHandler;
import org.jolokia.service.jmx.api.CommandHandlerManager;
import org.jspecify.annotations.Nullable;

/** Runs Jolokia's commands on the showcase. Its own handler would run them on every MBean of the JVM. */
final class ShowcaseRequests extends AbstractRequestHandler {
    private static final Set<RequestType> ALLOWED =
            EnumSet.of(RequestType.LIST, RequestType.SEARCH, RequestType.READ, RequestType.EXEC);

    private record OneServer(MBeanServer server) implements MBeanServerAccess {
        @Override
        public void each(@Nullable ObjectName pattern, MBeanEachCallback callback) throws IOException, JMException {
            for (ObjectInstance bean : server.queryMBeans(pattern, null)) {
                callback.callback(server, bean);
            }
        }

        @Override
        public <R> R call(ObjectName name, MBeanAction<R> action, Object... arguments) throws IOException, JMException {
            return action.execute(server, name, arguments);
        }

        @Override
        public Set<ObjectName> queryNames(ObjectName pattern) {
            return server.queryNames(pattern, null);
        }

        @Override
        public boolean hasMBeansListChangedSince(long time) {
            return true;
        }

        @Override
        public Set<MBeanServerConnection> getMBeanServers() {
            return Set.of(server);
        }
    }

    private final Showcase showcase;
    private @Nullable CommandHandlerManager commands;

    ShowcaseRequests(Showcase showcase) {
        super("jmx", 1);
        this.showcase = showcase;
    }

    @Override
    public void init(JolokiaContext context) {
        commands = new CommandHandlerManager(context);
    }

    @Override
    public boolean canHandle(JolokiaRequest request) {
        return true;
    }

    @Override
    public <R extends JolokiaRequest> Object handleRequest(R request, Object previous)
            throws IOException, JMException, NotChangedException, BadRequestException, EmptyResponseException {
        if (!ALLOWED.contains(request.getType())) {
            throw new SecurityException(
                    "The hub allows no request of the type " + request.getType().getName() + ".");
        }
        CommandHandler<R> command = requireNonNull(commands).getCommandHandler(request.getType());
        MBeanServer server = showcase.current();
        return command.handleAllServersAtOnce(request)
                ? command.handleAllServerRequest(new OneServer(server), request, previous)
                : command.handleSingleServerRequest(server, request);
    }

    @Override
    public void destroy() throws JMException {
        requireNonNull(commands).destroy();
    }
}
