package dev.barid.api.web;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ValveBase;
import org.apache.coyote.ActionCode;

/**
 * Lets a stream drop its connection. The servlet API can only complete a reply, and Tomcat then keeps a thread, and
 * its shutdown, waiting until the client has read the rest.
 */
final class DisconnectValve extends ValveBase {
    private static final String ATTRIBUTE = DisconnectValve.class.getName();

    DisconnectValve() {
        super(true);
    }

    /** Returns the action that drops the request's connection. It must not be run once the reply is complete. */
    static Runnable of(HttpServletRequest request) {
        return (Runnable) request.getAttribute(ATTRIBUTE);
    }

    @Override
    public void invoke(Request request, Response response) throws IOException, ServletException {
        Runnable disconnect = () ->
                response.getCoyoteResponse().action(ActionCode.CLOSE_NOW, new IOException("The client does not read"));
        request.setAttribute(ATTRIBUTE, disconnect);
        getNext().invoke(request, response);
    }
}
