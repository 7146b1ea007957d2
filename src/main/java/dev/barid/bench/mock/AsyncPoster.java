package dev.barid.bench.mock;

import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.pool.AbstractChannelPoolHandler;
import io.netty.channel.pool.FixedChannelPool;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.timeout.ReadTimeoutHandler;
import io.netty.util.concurrent.Future;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Posts JSON to one URL with no thread for a request. Requests beyond its connections wait their turn. */
public final class AsyncPoster {
    /** The status of a request that got no answer. */
    private static final int NO_ANSWER = 0;

    private static final int TIMEOUT_SECONDS = 60;
    private static final int MAX_REPLY_BYTES = 1 << 20;

    private final URI url;
    private final FixedChannelPool pool;

    /** Its connections close with the event loop. */
    public AsyncPoster(EventLoopGroup loop, URI url, int connections) {
        this.url = url;
        var bootstrap =
                new Bootstrap().group(loop).channel(NioSocketChannel.class).remoteAddress(url.getHost(), url.getPort());
        this.pool = new FixedChannelPool(
                bootstrap,
                new AbstractChannelPoolHandler() {
                    @Override
                    public void channelCreated(Channel channel) {
                        channel.pipeline()
                                .addLast(
                                        new ReadTimeoutHandler(TIMEOUT_SECONDS),
                                        new HttpClientCodec(),
                                        new HttpObjectAggregator(MAX_REPLY_BYTES),
                                        new Exchange());
                    }
                },
                connections);
    }

    public record Post(String bearerToken, String json) {}

    /** Gives the reply's status. The request is made only when it has a connection, so that a backlog stays small. */
    public CompletableFuture<Integer> post(Supplier<Post> request) {
        var status = new CompletableFuture<Integer>();
        Future<Channel> connection = pool.acquire();
        var unused = connection.addListener(done -> {
            if (done.isSuccess()) {
                Channel channel = connection.getNow();
                channel.pipeline().get(Exchange.class).start(channel, request.get(), status);
            } else {
                status.complete(NO_ANSWER);
            }
        });
        return status;
    }

    /** Holds the one request that is under way on a connection. */
    @SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the connection, which ends the exchange.
    private final class Exchange extends SimpleChannelInboundHandler<FullHttpResponse> {
        private @Nullable CompletableFuture<Integer> awaited;

        void start(Channel channel, Post post, CompletableFuture<Integer> status) {
            awaited = status;
            ByteBuf body = ByteBufUtil.writeUtf8(channel.alloc(), post.json());
            var request = new DefaultFullHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.POST, url.getRawPath(), body);
            request.headers()
                    .add(HttpHeaderNames.HOST, url.getRawAuthority())
                    .add(HttpHeaderNames.AUTHORIZATION, "Bearer " + post.bearerToken())
                    .add(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.APPLICATION_JSON)
                    .addInt(HttpHeaderNames.CONTENT_LENGTH, body.readableBytes());
            channel.writeAndFlush(request, channel.voidPromise());
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, FullHttpResponse reply) {
            if (!HttpUtil.isKeepAlive(reply)) {
                context.close();
            }
            end(context, reply.status().code());
        }

        @Override
        public void channelInactive(ChannelHandlerContext context) {
            end(context, NO_ANSWER);
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            context.close();
        }

        private void end(ChannelHandlerContext context, int status) {
            CompletableFuture<Integer> ended = awaited;
            awaited = null;
            if (ended != null) {
                pool.release(context.channel());
                ended.complete(status);
            }
        }
    }
}
