package dev.barid.queue;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.EnumNames;

/** One kind of work in one class, such as {@code sms.bulk}. It has its own queue and consumers. */
public record Lane(String kind, TrafficClass trafficClass) {
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Lane parse(String name) {
        int dot = name.lastIndexOf('.');
        return new Lane(name.substring(0, dot), EnumNames.parse(TrafficClass.class, name.substring(dot + 1)));
    }

    @JsonValue
    @Override
    public String toString() {
        return kind + "." + trafficClass;
    }
}
