package dev.barid.ingress.jms;

import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.concurrent.atomic.AtomicInteger;

/** Counts the times that it is deserialised in this process, which is the hub's and the broker's too. */
final class DeserializationProbe implements Serializable {
    static final AtomicInteger TRIPPED = new AtomicInteger();

    private static final long serialVersionUID = 1;

    private void readObject(ObjectInputStream unused) {
        TRIPPED.incrementAndGet();
    }
}
