package dev.barid.cli.client;

import java.io.IOException;
import java.net.SocketException;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.impl.io.HttpRequestExecutor;
import org.apache.hc.core5.http.io.HttpClientConnection;
import org.apache.hc.core5.http.io.HttpResponseInformationCallback;
import org.apache.hc.core5.http.message.MessageSupport;
import org.apache.hc.core5.http.protocol.HttpContext;

/**
 * Reads the reply even if the hub hung up during the request's body, as it does when it refuses a large upload. Apache's
 * own executor closes the connection when a write fails, and the JDK's clients lose the reply too.
 */
final class EarlyReplyExecutor extends HttpRequestExecutor {
    /** The context has this attribute once a connection is open, so the hub may have seen the request. */
    static final String CONNECTED = "barid.connected";

    @Override
    public ClassicHttpResponse execute(
            ClassicHttpRequest request,
            HttpClientConnection connection,
            HttpResponseInformationCallback unused,
            HttpContext context)
            throws IOException, HttpException {
        context.setAttribute(CONNECTED, true);
        connection.sendRequestHeader(request);
        boolean hungUp = false;
        try {
            connection.sendRequestEntity(request);
            connection.flush();
        } catch (SocketException e) {
            hungUp = true;
        }
        ClassicHttpResponse response = connection.receiveResponseHeader();
        if (hungUp) {
            response.setHeader("Connection", "close");
        }
        if (MessageSupport.canResponseHaveBody(request.getMethod(), response)) {
            connection.receiveResponseEntity(response);
        }
        return response;
    }
}
