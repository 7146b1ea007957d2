package dev.barid.infra.embedded;

import java.lang.management.ManagementFactory;
import java.util.function.Predicate;
import javax.management.MBeanServer;
import javax.management.ObjectInstance;
import javax.management.ObjectName;
import org.aopalliance.intercept.MethodInterceptor;
import org.springframework.aop.framework.ProxyFactory;

/** Keeps private addresses out of JMX, as an MBean browses, copies and sends with no permission check. */
final class HiddenMBeans {
    private HiddenMBeans() {}

    /** Returns the platform's server, but for one thing: it registers nothing that belongs to such an address. */
    static MBeanServer serverWithout(Predicate<String> isPrivate) {
        var proxy = new ProxyFactory(ManagementFactory.getPlatformMBeanServer());
        proxy.setInterfaces(MBeanServer.class);
        proxy.addAdvice((MethodInterceptor) call -> {
            if (call.getMethod().getName().equals("registerMBean")
                    && call.getArguments()[1] instanceof ObjectName name
                    && name.getKeyProperty("address") != null
                    && isPrivate.test(ObjectName.unquote(name.getKeyProperty("address")))) {
                return new ObjectInstance(name, "hidden");
            }
            return call.proceed();
        });
        return (MBeanServer) proxy.getProxy();
    }
}
