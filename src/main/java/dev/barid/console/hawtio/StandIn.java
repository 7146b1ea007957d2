package dev.barid.console.hawtio;

import java.util.Arrays;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.management.Attribute;
import javax.management.AttributeList;
import javax.management.AttributeNotFoundException;
import javax.management.DynamicMBean;
import javax.management.JMException;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanException;
import javax.management.MBeanInfo;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/** Shows some attributes of another MBean, read-only, and offers operations of its own in place of some of that one's. */
final class StandIn implements DynamicMBean {
    interface Operation {
        Object run(Object[] arguments) throws JMException;
    }

    interface Mask {
        @Nullable
        Object apply(String attribute, @Nullable Object value);
    }

    private final MBeanServer server;
    private final ObjectName original;
    private final Predicate<String> attributes;
    private final Mask mask;
    private final Map<String, Operation> operations;
    private final MBeanInfo info;

    /** @param operations by their signatures, such as {@code stop()} */
    StandIn(
            MBeanServer server,
            ObjectName original,
            Predicate<String> attributes,
            Mask mask,
            Map<String, Operation> operations)
            throws JMException {
        this.server = server;
        this.original = original;
        this.attributes = attributes;
        this.mask = mask;
        this.operations = operations;
        MBeanInfo whole = server.getMBeanInfo(original);
        this.info = new MBeanInfo(
                whole.getClassName(),
                whole.getDescription(),
                Stream.of(whole.getAttributes())
                        .filter(each -> attributes.test(each.getName()))
                        .map(each -> new MBeanAttributeInfo(
                                each.getName(), each.getType(), each.getDescription(), true, false, false))
                        .toArray(MBeanAttributeInfo[]::new),
                null,
                Stream.of(whole.getOperations())
                        .filter(each -> operations.containsKey(signatureOf(each)))
                        .toArray(MBeanOperationInfo[]::new),
                null);
    }

    private static String signatureOf(MBeanOperationInfo operation) {
        return signature(
                operation.getName(),
                Arrays.stream(operation.getSignature())
                        .map(parameter -> parameter.getType())
                        .toArray(String[]::new));
    }

    private static String signature(String name, String[] types) {
        return name + "(" + String.join(",", types) + ")";
    }

    @Override
    public MBeanInfo getMBeanInfo() {
        return info;
    }

    @Override
    public @Nullable Object getAttribute(String name) throws AttributeNotFoundException, MBeanException {
        if (!attributes.test(name)) {
            throw new AttributeNotFoundException("The hub does not show this attribute.");
        }
        try {
            return mask.apply(name, server.getAttribute(original, name));
        } catch (JMException e) {
            throw new MBeanException(e);
        }
    }

    @Override
    public AttributeList getAttributes(String[] names) {
        var values = new AttributeList();
        for (String name : names) {
            try {
                values.add(new Attribute(name, getAttribute(name)));
            } catch (JMException leftOut) {
                // By the contract of this method. The caller asks again for each that is missing, and learns why.
            }
        }
        return values;
    }

    @Override
    public void setAttribute(Attribute attribute) throws AttributeNotFoundException {
        throw new AttributeNotFoundException("No attribute can be written.");
    }

    @Override
    public AttributeList setAttributes(AttributeList values) {
        return new AttributeList();
    }

    @Override
    public Object invoke(String name, Object[] arguments, String[] types) throws MBeanException {
        Operation operation = operations.get(signature(name, types));
        if (operation == null) {
            throw new SecurityException("The hub does not offer this operation.");
        }
        try {
            return operation.run(arguments);
        } catch (JMException e) {
            throw new MBeanException(e);
        }
    }
}
