package dev.barid.bench.mock;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.barid.bench.measure.Arrival;
import dev.barid.bench.measure.ArrivalRecorder;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import java.time.Instant;

/** The relay's side of one SMTP connection, which is given whole lines and takes every mail. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the connection, and the caller sees that.
final class SmtpDialogue extends SimpleChannelInboundHandler<ByteBuf> {
    private final ArrivalRecorder recorder;
    private String recipient = "";
    private boolean inContent;

    SmtpDialogue(ArrivalRecorder recorder) {
        this.recorder = recorder;
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        reply(context, "220 relay.example\r\n");
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf line) {
        if (!inContent) {
            String command = line.toString(ISO_8859_1);
            if (command.startsWith("RCPT")) {
                recipient = command.substring(command.indexOf('<') + 1, command.indexOf('>'));
            }
            inContent = command.equals("DATA");
            reply(context, inContent ? "354 Go on\r\n" : command.equals("QUIT") ? "221 Bye\r\n" : "250 OK\r\n");
        } else if (line.readableBytes() == 1 && line.readByte() == '.') {
            inContent = false;
            recorder.add(Arrival.ofMail(Instant.now(), recipient));
            reply(context, "250 OK\r\n");
        }
    }

    private static void reply(ChannelHandlerContext context, String line) {
        context.writeAndFlush(ByteBufUtil.writeAscii(context.alloc(), line), context.voidPromise());
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        context.close();
    }
}
