package dev.barid.provider.smpp;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.barid.catalog.template.MessagePart;
import dev.barid.provider.spi.Adapter;
import dev.barid.provider.spi.CallFailedException;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Explanation;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.Refusal;
import dev.barid.provider.spi.message.MessageSender;
import dev.barid.provider.spi.message.OutboundMessage;
import dev.barid.provider.spi.message.ProviderSession;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.lang3.StringUtils;
import org.jsmpp.PDUStringException;
import org.jsmpp.SMPPConstant;
import org.jsmpp.bean.OptionalParameter;
import org.jspecify.annotations.Nullable;

/**
 * A call has one submit unanswered at a time, so the account's {@code in_flight} is the window, and the slots that are reserved
 * for login codes keep a part of it free. Nothing queues here.
 */
final class SmppAdapter implements MessageSender, ProviderSession {

    private static final byte HAS_HEADER = 0x40;
    private static final byte NONE = 0;
    private static final byte WANTS_RECEIPT = 1;
    private static final String PARTLY_SENT = "partly_sent_";
    private static final int MAX_ID_LENGTH = 64;
    private static final Duration MAX_VALIDITY = Duration.ofDays(2);

    /** The tags that India's operators have agreed on. */
    private static final Map<String, Short> DLT_TAGS =
            Map.of("dlt_entity_id", (short) 0x1400, "dlt_template_id", (short) 0x1401);

    private final SmppProvider.Settings settings;
    private final SmppBinding binding;

    private volatile @Nullable EventStore store;

    SmppAdapter(SmppProvider.Settings settings, Adapter.Context context) {
        this.settings = settings;
        this.binding = new SmppBinding(settings.login(), context, this::receive);
    }

    @Override
    public CompletableFuture<List<CallOutcome>> send(List<OutboundMessage> batch, CallGate gate) {
        List<byte[]> submits;
        try {
            submits = submitsOf(batch.get(0));
        } catch (PDUStringException quotesTheField) {
            return completedFuture(List.of(Refusal.REJECTED.outcome(codeOf(quotesTheField.getErrorCode()))));
        }
        return binding.bound()
                .thenCompose(connection -> gate.permit()
                        .thenCompose(permitted -> permitted
                                ? submit(connection, submits, 0)
                                : CompletableFuture.<CallOutcome>completedFuture(CallGate.WITHHELD)))
                .handle(MessageSender.single(outcome -> outcome));
    }

    /** Each segment waits for the reply to the one before, so that a refusal of the first has sent nothing. */
    private CompletableFuture<CallOutcome> submit(SmppConnection connection, List<byte[]> submits, int index) {
        return connection
                .request(submits.get(index))
                .handle((reply, failure) -> failure == null ? outcomeOf(reply) : CallFailedException.outcomeOf(failure))
                .thenCompose(outcome -> {
                    if (outcome instanceof CallOutcome.Accepted) {
                        return index + 1 < submits.size()
                                ? submit(connection, submits, index + 1)
                                : completedFuture(outcome);
                    }
                    return completedFuture(index == 0 ? outcome : partlySent(outcome));
                });
    }

    /** The earlier segments are on their way, and some phones show them. */
    private static CallOutcome partlySent(CallOutcome ofSegment) {
        return Failure.NO_ANSWER.outcome(PARTLY_SENT + ofSegment.errorCode().orElseThrow());
    }

    private CallOutcome outcomeOf(SmppConnection.Reply reply) {
        if (reply.status() == SMPPConstant.STAT_ESME_ROK) {
            boolean hasId = !reply.id().isEmpty() && reply.id().length() <= MAX_ID_LENGTH;
            return new CallOutcome.Accepted(hasId ? SmppReceipts.canonical(reply.id()) : null);
        }
        String code = codeOf(reply.status());
        return settings.errorCodes().find(code).orElse(Refusal.REJECTED).outcome(code);
    }

    /** Only the last segment asks for a receipt, as a delivery keeps one id by which a receipt can find it. */
    private List<byte[]> submitsOf(OutboundMessage message) throws PDUStringException {
        var text = new SmppText(message.content().get(MessagePart.BODY), settings.alphabet());
        List<OptionalParameter> options = dltOptionsOf(message);
        List<byte[]> segments = text.segments((byte) message.attempt().hashCode());
        if (segments.size() > 1 && settings.longTexts() == SmppProvider.LongTexts.PAYLOAD) {
            options.add(new OptionalParameter.Message_payload(text.whole()));
            segments = List.of(new byte[0]);
        }
        String from = message.from();
        boolean isNumber = from.startsWith("+");
        byte kindOfSender = isNumber
                ? SMPPConstant.TON_INTERNATIONAL
                : StringUtils.isNumeric(from) ? SMPPConstant.TON_NETWORK_SPECIFIC : SMPPConstant.TON_ALPHANUMERIC;
        var submits = new ArrayList<byte[]>(segments.size());
        for (byte[] segment : segments) {
            submits.add(SmppConnection.PDUS.submitSm(
                    0,
                    "",
                    kindOfSender,
                    isNumber ? SMPPConstant.NPI_ISDN : SMPPConstant.NPI_UNKNOWN,
                    isNumber ? from.substring(1) : from,
                    SMPPConstant.TON_INTERNATIONAL,
                    SMPPConstant.NPI_ISDN,
                    message.to().substring(1),
                    segments.size() > 1 ? HAS_HEADER : NONE,
                    NONE,
                    NONE,
                    "",
                    validityOf(message.timeLeft()),
                    submits.size() == segments.size() - 1 ? WANTS_RECEIPT : NONE,
                    NONE,
                    text.coding(),
                    NONE,
                    segment,
                    options.toArray(OptionalParameter[]::new)));
        }
        return submits;
    }

    private static List<OptionalParameter> dltOptionsOf(OutboundMessage message) {
        var options = new ArrayList<OptionalParameter>();
        DLT_TAGS.forEach((key, tag) -> Optional.ofNullable(
                        message.content().data().get(key))
                .filter(id -> !id.isEmpty())
                .ifPresent(id -> options.add(new OptionalParameter.OctetString(tag, id.getBytes(US_ASCII)))));
        return options;
    }

    /** In SMPP's relative form, YYMMDDhhmmss000R. */
    private static String validityOf(Duration timeLeft) {
        Duration valid = Duration.ofSeconds(Math.max(1, Math.min(timeLeft.toSeconds(), MAX_VALIDITY.toSeconds())));
        long digits = ((valid.toDays() * 100 + valid.toHoursPart()) * 100 + valid.toMinutesPart()) * 100
                + valid.toSecondsPart();
        return StringUtils.leftPad(Long.toString(digits), 12, '0') + "000R";
    }

    static String codeOf(int status) {
        return String.format(Locale.ROOT, "0x%02X", status);
    }

    private CompletableFuture<?> receive(byte[] pdu) {
        return Objects.requireNonNull(store, "The hub is not ready for events")
                .store(List.of(SmppReceipts.eventOf(pdu, settings)));
    }

    @Override
    public void keepOpen(EventStore events) throws CallFailedException {
        store = events;
        CallFailedException.await(binding.bound());
    }

    @Override
    public Optional<ProviderSession> session() {
        return Optional.of(this);
    }

    @Override
    public boolean reportsFailures() {
        return true;
    }

    @Override
    public void close() {
        binding.close();
    }

    @Override
    public Optional<String> providerName() {
        return Optional.of("The SMS centre");
    }

    @Override
    public Optional<Explanation> explain(String code) {
        return code.startsWith(PARTLY_SENT)
                ? Optional.of(new Explanation("took only the first parts of a long text", null))
                : settings.errorCodes().explain(code);
    }
}
