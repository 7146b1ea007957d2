package dev.barid.cli.remote;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.URI;
import java.time.Duration;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.protocol.HttpCoreContext;
import org.apache.hc.core5.http.protocol.RequestContent;

/**
 * One request on a connection of its own, never repeated. The JDK's clients lose the reply when a large upload is
 * refused before its end, and are slower to start.
 */
final class Wire implements AutoCloseable {
    private static final Duration TO_CONNECT = Duration.ofSeconds(10);

    private final Socket socket;

    private Wire(Socket socket) {
        this.socket = socket;
    }

    static Wire open(URI url, Duration timeout) throws IOException {
        boolean secure = url.getScheme().equals("https");
        int port = url.getPort() >= 0 ? url.getPort() : secure ? 443 : 80;
        var socket = new Socket();
        try {
            socket.connect(new InetSocketAddress(url.getHost(), port), (int) TO_CONNECT.toMillis());
            socket.setSoTimeout((int) timeout.toMillis());
            return new Wire(secure ? withTls(socket, url.getHost(), port) : socket);
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }

    private static Socket withTls(Socket plain, String host, int port) throws IOException {
        var socket =
                (SSLSocket) ((SSLSocketFactory) SSLSocketFactory.getDefault()).createSocket(plain, host, port, true);
        SSLParameters parameters = socket.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        socket.setSSLParameters(parameters);
        socket.startHandshake();
        return socket;
    }

    ClassicHttpResponse exchange(ClassicHttpRequest request) throws IOException, HttpException {
        var connection = new DefaultBHttpClientConnection(Http1Config.DEFAULT);
        connection.bind(socket);
        RequestContent.INSTANCE.process(request, request.getEntity(), HttpCoreContext.create());
        connection.sendRequestHeader(request);
        try {
            connection.sendRequestEntity(request);
            connection.flush();
        } catch (SocketException hungUp) {
            // A hub that has refused stops reading. If there is no reply either, the next line says so.
        }
        ClassicHttpResponse response = connection.receiveResponseHeader();
        connection.receiveResponseEntity(response);
        return response;
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
