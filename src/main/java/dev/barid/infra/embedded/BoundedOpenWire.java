package dev.barid.infra.embedded;

import dev.barid.infra.input.JsonBody;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import io.netty.handler.codec.TooLongFrameException;
import java.util.List;
import java.util.Map;
import org.apache.activemq.artemis.api.core.BaseInterceptor;
import org.apache.activemq.artemis.core.protocol.openwire.OpenWireProtocolManager;
import org.apache.activemq.artemis.core.protocol.openwire.OpenWireProtocolManagerFactory;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.spi.core.protocol.ProtocolManager;
import org.apache.activemq.artemis.utils.uri.BeanSupport;
import org.slf4j.LoggerFactory;

/** Limits the size of an OpenWire message, which is one frame that Artemis would read into the heap at any size. */
final class BoundedOpenWire extends OpenWireProtocolManagerFactory {
    /** Well above the limit for a request, so that a request that is merely too large still gets an answer. */
    private static final int MAX_FRAME_BYTES = 4 * JsonBody.MAX_BYTES;

    @Override
    @SuppressWarnings("rawtypes") // As Artemis declares it.
    public ProtocolManager createProtocolManager(
            ActiveMQServer server,
            Map<String, Object> parameters,
            List<BaseInterceptor> incoming,
            List<BaseInterceptor> outgoing)
            throws Exception {
        BeanSupport.stripPasswords(parameters);
        return BeanSupport.setData(
                new OpenWireProtocolManager(this, server, incoming, outgoing) {
                    @Override
                    public void addChannelHandlers(ChannelPipeline pipeline) {
                        pipeline.addLast(new FrameLimit());
                        super.addChannelHandlers(pipeline);
                    }
                },
                parameters);
    }

    private static final class FrameLimit extends LengthFieldBasedFrameDecoder {
        FrameLimit() {
            super(MAX_FRAME_BYTES, 0, Integer.BYTES);
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext channel, Throwable cause) {
            if (cause instanceof TooLongFrameException) {
                LoggerFactory.getLogger(BoundedOpenWire.class)
                        .warn(
                                "Closed the connection from {}, which sent a message of over {} MiB",
                                channel.channel().remoteAddress(),
                                MAX_FRAME_BYTES >> 20);
                var unused = channel.close();
            } else {
                channel.fireExceptionCaught(cause);
            }
        }
    }
}
