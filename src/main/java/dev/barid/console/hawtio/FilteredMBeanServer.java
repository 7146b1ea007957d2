package dev.barid.console.hawtio;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Proxy;
import java.util.Collections;
import java.util.Set;
import java.util.stream.Stream;
import javax.management.AttributeList;
import javax.management.AttributeNotFoundException;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanInfo;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import javax.management.MBeanServer;
import javax.management.MBeanServerConnection;
import javax.management.ObjectInstance;
import javax.management.ObjectName;
import org.jolokia.server.core.util.jmx.MBeanServerAccess;
import org.jspecify.annotations.Nullable;

/**
 * The JVM's MBean server, read-only and seen through the {@link MBeanAllowList}.
 *
 * <p>Jolokia's {@code Restrictor} cannot do this job: it only allows or forbids, so it cannot mask a value, replace an
 * operation or leave one out of a listing, and a read of all attributes fails at the first that it forbids.
 */
final class FilteredMBeanServer implements MBeanServerAccess {
    private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    private final MBeanAllowList allowList;
    private final MBeanServerConnection connection;

    FilteredMBeanServer(MBeanAllowList allowList) {
        this.allowList = allowList;
        this.connection = (MBeanServerConnection) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {MBeanServerConnection.class},
                (proxy, method, args) -> switch (method.getName()) {
                    case "getMBeanInfo" -> getMBeanInfo(requireAllowed(args[0]));
                    case "getAttribute" -> getAttribute(requireAllowed(args[0]), (String) args[1]);
                    case "getAttributes" -> {
                        requireAllowed(args[0]);
                        // Jolokia asks again for each attribute that is missing here.
                        yield new AttributeList();
                    }
                    case "invoke" ->
                        invoke(requireAllowed(args[0]), (String) args[1], (Object[]) args[2], (String[]) args[3]);
                    default -> throw new SecurityException("The hub does not offer " + method.getName() + ".");
                });
    }

    MBeanServerConnection connection() {
        return connection;
    }

    @Override
    public Set<MBeanServerConnection> getMBeanServers() {
        return Collections.singleton(connection);
    }

    @Override
    public Set<ObjectName> queryNames(@Nullable ObjectName pattern) {
        return server.queryNames(pattern, null).stream()
                .filter(allowList::allows)
                .collect(toSet());
    }

    @Override
    public void each(@Nullable ObjectName pattern, MBeanEachCallback callback) throws IOException, JMException {
        for (ObjectName name : queryNames(pattern)) {
            callback.callback(connection, new ObjectInstance(name, null));
        }
    }

    @Override
    public <R> R call(ObjectName name, MBeanAction<R> action, Object... arguments) throws IOException, JMException {
        return action.execute(connection, name, arguments);
    }

    @Override
    public boolean hasMBeansListChangedSince(long time) {
        return true;
    }

    private ObjectName requireAllowed(Object argument) throws InstanceNotFoundException {
        if (argument instanceof ObjectName name && allowList.allows(name) && server.isRegistered(name)) {
            return name;
        }
        throw new InstanceNotFoundException(argument.toString());
    }

    private MBeanInfo getMBeanInfo(ObjectName name) throws JMException {
        MBeanInfo whole = server.getMBeanInfo(name);
        Set<String> operations = allowList.operationsOf(name).keySet();
        return new MBeanInfo(
                whole.getClassName(),
                whole.getDescription(),
                Stream.of(whole.getAttributes())
                        .filter(each -> allowList.allowsAttribute(each.getName()))
                        .map(each -> new MBeanAttributeInfo(
                                each.getName(), each.getType(), each.getDescription(), true, false, false))
                        .toArray(MBeanAttributeInfo[]::new),
                null,
                Stream.of(whole.getOperations())
                        .filter(each -> operations.contains(signature(
                                each.getName(), Stream.of(each.getSignature()).map(MBeanParameterInfo::getType))))
                        .toArray(MBeanOperationInfo[]::new),
                null);
    }

    private @Nullable Object getAttribute(ObjectName name, String attribute) throws JMException {
        if (!allowList.allowsAttribute(attribute)) {
            throw new AttributeNotFoundException("The hub does not show this attribute.");
        }
        return allowList.mask(attribute, server.getAttribute(name, attribute));
    }

    private Object invoke(ObjectName name, String operation, Object[] arguments, String[] types) throws JMException {
        MBeanAllowList.Operation allowed = allowList.operationsOf(name).get(signature(operation, Stream.of(types)));
        if (allowed == null) {
            throw new SecurityException("The hub does not offer this operation.");
        }
        return allowed.run(server, arguments);
    }

    private static String signature(String operation, Stream<String> types) {
        return types.collect(joining(",", operation + "(", ")"));
    }
}
