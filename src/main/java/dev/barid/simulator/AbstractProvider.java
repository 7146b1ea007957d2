package dev.barid.simulator;

import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** What every provider has, whatever its wire format. */
abstract class AbstractProvider implements SimulatedProvider {
    final CallLog<Call> callLog = new CallLog<>(Call::at);
    final UnansweredCalls unanswered = new UnansweredCalls();
    final Delays delays = new Delays();
    final ReceiptSender receiptSender = new ReceiptSender(delays);
    final Door door;
    private final Map<Forced, String> forcedRecipients;

    AbstractProvider(Clock clock, Map<Forced, String> forcedRecipients) {
        this.door = new Door(clock);
        this.forcedRecipients = forcedRecipients;
    }

    @Override
    public List<Call> calls() {
        return callLog.matching(call -> true);
    }

    @Override
    public List<Call> callsTo(String to) {
        return callLog.matching(call -> call.to().equals(to));
    }

    @Override
    public void onCall(Consumer<Call> listener) {
        callLog.listen(listener);
    }

    @Override
    public Faults faults() {
        return door.faults();
    }

    @Override
    public void setFaults(Faults faults) {
        door.setFaults(faults);
    }

    @Override
    public void releaseHeldReceipts() {
        receiptSender.releaseHeld();
    }

    @Override
    public void reset() {
        door.reset();
        delays.cancelAll();
        receiptSender.forgetUnsent();
        callLog.clear();
        unanswered.dropAll();
    }

    @Override
    public boolean canForce(Forced outcome) {
        return forcedRecipients.containsKey(outcome);
    }

    @Override
    public String recipientFor(Forced outcome) {
        String recipient = forcedRecipients.get(outcome);
        if (recipient == null) {
            throw new IllegalArgumentException("This provider's protocol has no outcome " + outcome);
        }
        return recipient;
    }

    void stop() {
        unanswered.close();
        delays.close();
        receiptSender.close();
    }
}
