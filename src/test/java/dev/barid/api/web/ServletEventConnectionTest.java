package dev.barid.api.web;

import static dev.barid.testing.Eventually.eventually;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.channel.inbox.EventConnection;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.net.InetAddress;
import java.net.Socket;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.catalina.core.StandardContext;
import org.junit.jupiter.api.Test;
import org.springframework.boot.tomcat.TomcatWebServer;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;

class ServletEventConnectionTest {
    private final LinkedBlockingQueue<EventConnection> opened = new LinkedBlockingQueue<>();

    private TomcatWebServer startServer() {
        var factory = new TomcatServletWebServerFactory(0);
        factory.setAddress(InetAddress.getLoopbackAddress());
        factory.addContextValves(new DisconnectValve());
        var server = (TomcatWebServer) factory.getWebServer(context -> {
            var servlet = context.addServlet("streams", new HttpServlet() {
                @Override
                protected void doGet(HttpServletRequest request, HttpServletResponse response) {
                    opened.add(ServletEventConnection.open(request, response));
                }
            });
            servlet.setAsyncSupported(true);
            servlet.addMapping("/");
        });
        server.start();
        return server;
    }

    /** Tomcat fails to complete about one such request in twenty, hence the many. */
    @Test
    void streamsWhoseClientsVanishLeaveNothingForAShutdownToWaitFor() throws Exception {
        TomcatWebServer server = startServer();
        try {
            for (int client = 0; client < 200; client++) {
                EventConnection stream;
                try (var socket = new Socket(InetAddress.getLoopbackAddress(), server.getPort())) {
                    socket.setSoTimeout(30_000);
                    socket.setSoLinger(true, 0);
                    socket.getOutputStream().write("GET / HTTP/1.1\r\nHost: hub\r\n\r\n".getBytes(US_ASCII));
                    stream = opened.poll(30, TimeUnit.SECONDS);
                    assertThat(socket.getInputStream().read()).isEqualTo('H');
                }
                for (int write = 0; write < 50 && !stream.isClosed(); write++) {
                    if (stream.isReady()) {
                        stream.write(":\n\n");
                    }
                }
                stream.close();
            }

            var context = (StandardContext) server.getTomcat().getHost().findChildren()[0];
            eventually(() -> assertThat(context.getInProgressAsyncCount()).isZero());
        } finally {
            server.stop();
            server.destroy();
        }
    }
}
