package dev.barid.app;

import dev.barid.infra.alert.ThrottledLog;
import org.apache.camel.component.jms.JmsComponent;
import org.apache.camel.support.LifecycleStrategySupport;
import org.springframework.jms.UncategorizedJmsException;
import org.springframework.stereotype.Component;

/** Logs a broker outage now and then. The consumers' own log is off, as some forty of them would log every reconnection attempt. */
@Component
class BrokerOutageLogger extends LifecycleStrategySupport {

    private final ThrottledLog failureLog;

    BrokerOutageLogger(ThrottledLog failureLog) {
        this.failureLog = failureLog;
    }

    @Override
    public void onComponentAdd(String name, org.apache.camel.Component component) {
        if (component instanceof JmsComponent jms && jms.getExceptionListener() == null) {
            jms.setExceptionListener(failure -> failureLog.report(name, new UncategorizedJmsException(failure)));
        }
    }
}
