package dev.barid.console.hawtio;

import java.util.List;
import java.util.Map;
import javax.management.MBeanInfo;
import javax.management.ObjectName;
import org.jolokia.json.JSONObject;
import org.jolokia.server.core.service.api.DataUpdater;

/** Tells Hawtio which of its buttons to grey out. It enforces nothing. */
final class ButtonPermissions extends DataUpdater {
    ButtonPermissions() {
        super(1);
    }

    @Override
    public String getKey() {
        return "opByString";
    }

    @Override
    public JSONObject extractData(ObjectName name, MBeanInfo info, String filter) {
        boolean mayControl =
                MBeanAllowList.isRoute(name) && RouteControl.currentAdmin().isPresent();
        var buttons = new JSONObject();
        List.of("start()", "stop()").forEach(button -> buttons.put(button, Map.of("canInvoke", mayControl)));
        List.of("suspend()", "remove()").forEach(button -> buttons.put(button, Map.of("canInvoke", false)));
        return buttons;
    }
}
