package dev.barid.cli;

import dev.barid.platform.alert.Trouble;
import org.apache.camel.component.jms.JmsComponent;
import org.apache.camel.support.LifecycleStrategySupport;
import org.springframework.jms.UncategorizedJmsException;
import org.springframework.stereotype.Component;

/** Each of some forty consumers would log every try to reconnect. Their log is off, and this tells of it now and then. */
@Component
class BrokerOutages extends LifecycleStrategySupport {

    private final Trouble trouble;

    BrokerOutages(Trouble trouble) {
        this.trouble = trouble;
    }

    @Override
    public void onComponentAdd(String name, org.apache.camel.Component component) {
        if (component instanceof JmsComponent jms && jms.getExceptionListener() == null) {
            jms.setExceptionListener(failure -> trouble.report(name, new UncategorizedJmsException(failure)));
        }
    }
}
