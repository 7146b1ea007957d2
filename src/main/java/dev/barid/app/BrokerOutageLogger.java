package dev.barid.app;

import dev.barid.infra.alert.ThrottledLog;
import org.apache.camel.component.jms.JmsComponent;
import org.apache.camel.support.LifecycleStrategySupport;
import org.springframework.jms.UncategorizedJmsException;
import org.springframework.stereotype.Component;

/** Each of some forty consumers would log every try to reconnect. Their log is off, and this tells of it now and then. */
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
