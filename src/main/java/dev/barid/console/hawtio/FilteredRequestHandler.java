package dev.barid.console.hawtio;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.EnumSet;
import java.util.Set;
import javax.management.JMException;
import org.jolokia.server.core.request.BadRequestException;
import org.jolokia.server.core.request.EmptyResponseException;
import org.jolokia.server.core.request.JolokiaRequest;
import org.jolokia.server.core.request.NotChangedException;
import org.jolokia.server.core.service.api.JolokiaContext;
import org.jolokia.server.core.service.request.AbstractRequestHandler;
import org.jolokia.server.core.util.RequestType;
import org.jolokia.service.jmx.api.CommandHandler;
import org.jolokia.service.jmx.api.CommandHandlerManager;
import org.jspecify.annotations.Nullable;

/** Runs Jolokia's commands on the {@link FilteredMBeanServer}. Jolokia's own handler would run them on every MBean. */
final class FilteredRequestHandler extends AbstractRequestHandler {
    private static final Set<RequestType> ALLOWED =
            EnumSet.of(RequestType.LIST, RequestType.SEARCH, RequestType.READ, RequestType.EXEC);

    private final FilteredMBeanServer server;
    private @Nullable CommandHandlerManager commands;

    FilteredRequestHandler(FilteredMBeanServer server) {
        super("jmx", 1);
        this.server = server;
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
        return command.handleAllServersAtOnce(request)
                ? command.handleAllServerRequest(server, request, previous)
                : command.handleSingleServerRequest(server.connection(), request);
    }

    @Override
    public void destroy() throws JMException {
        requireNonNull(commands).destroy();
    }
}
