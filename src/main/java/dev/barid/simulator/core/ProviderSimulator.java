package dev.barid.simulator.core;

import com.sun.net.httpserver.HttpHandler;
import dev.barid.simulator.core.faults.Delays;
import dev.barid.simulator.core.faults.FaultGate;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.UnansweredCalls;
import dev.barid.simulator.core.http.SimulatedReply;
import dev.barid.simulator.core.receipt.ReceiptSender;
import java.net.URI;
import java.time.Clock;
import java.util.Map;
import java.util.Optional;

/** One provider's side of its API, with the fault injection that all providers share. Safe to use from any thread. */
public abstract class ProviderSimulator {
    public final FaultGate gate;
    public final UnansweredCalls unanswered = new UnansweredCalls();
    protected final Delays delays = new Delays();
    protected final ReceiptSender receiptSender = new ReceiptSender(delays);
    protected final Clock clock;
    protected final URI baseUrl;

    protected ProviderSimulator(SimulatorContext context) {
        this.clock = context.clock();
        this.baseUrl = context.url();
        this.gate = new FaultGate(clock);
    }

    /** What this provider serves on the shared HTTP port, by path prefix. */
    public Map<String, HttpHandler> handlers() {
        return Map.of();
    }

    /** The line that {@code barid simulate} prints: the provider's name in ten columns, its address and credentials. */
    public Optional<String> summary() {
        return Optional.empty();
    }

    /** A whole file for a home's {@code providers/}, if the credentials are too long for {@link #summary}. */
    public Optional<String> accountFile() {
        return Optional.empty();
    }

    /**
     * Answers a control request that {@link ControlApi} does not know.
     *
     * @throws IllegalArgumentException with the reason, for bad input
     */
    protected abstract SimulatedReply control(ControlRequest request);

    /** Discards the recorded calls and what they have made, as part of a {@link #reset}. */
    protected abstract void clear();

    public final Faults faults() {
        return gate.faults();
    }

    /** Applies to the calls that arrive from now on. */
    public final void setFaults(Faults faults) {
        gate.setFaults(faults);
    }

    /** Discards the faults and all that calls have left behind, and drops unanswered calls. A webhook's URL is kept. */
    public final void reset() {
        gate.reset();
        delays.cancelAll();
        clear();
        receiptSender.discardUnsent();
        unanswered.dropAll();
    }

    /** Drops unanswered calls and unsent receipts rather than waiting for them. */
    public void stop() {
        unanswered.close();
        delays.close();
        receiptSender.close();
    }
}
